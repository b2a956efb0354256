//! Placing rooms and clusters.

use super::{
    dice::{WayOut, random_tile, random_turn, random_wall, room_beyond, room_round},
    growth::{ANY_CROWDING, Growth, SITE_TRIES},
    marks::TileMarks,
    placed::{GrowthPoint, PlacedElement},
};
use crate::{
    grid::{Area, Pos},
    level::legend::Tile,
};

/// Without its first room there is no dungeon, so more sites are tried for that.
const FIRST_ROOM_TRIES: u32 = 8 * SITE_TRIES;

impl Growth<'_> {
    /// Digs the starting room near the middle of the top floor.
    pub fn place_first_room(&mut self) -> Option<Area> {
        let bounds = self.floors[0].tiles.bounds();
        let middle = bounds.shrunk(bounds.width.min(bounds.height) / 4);
        let room = (0..FIRST_ROOM_TRIES).find_map(|_| self.try_starting_room(0, middle))?;
        self.dig_room(0, self.table.start, room);
        Some(room)
    }

    /// A room of the starting element's size round a random tile of `near`, if it fits.
    #[inline]
    pub fn try_starting_room(&mut self, floor: usize, near: Area) -> Option<Area> {
        let floor = &self.floors[floor];
        let pos = random_tile(near, self.rng);
        // On a floor that is nearly full, most tiles can be ruled out before a room is drawn.
        if !floor.fits(Area::new(pos.x, pos.y, 1, 1)) {
            return None;
        }
        let room = room_round(self.table.start_sizes, pos, self.rng);
        floor.fits(room).then_some(room)
    }

    pub fn place_room(
        &mut self,
        element: usize,
        sizes: &[(u32, u32)],
        has_door: bool,
        floor: usize,
        point: GrowthPoint,
    ) -> Option<PlacedElement> {
        let (room, entrance) =
            (0..SITE_TRIES).find_map(|attempt| self.try_room(sizes, floor, point, attempt))?;
        self.dig_room(floor, element, room);
        if let GrowthPoint::Stair { from_floor, pos } = point {
            self.build_stair(from_floor, floor, pos);
        } else if has_door {
            self.hang_door(floor, entrance);
        } else {
            self.set(floor, entrance, Tile::FLOOR);
        }
        Some(PlacedElement::at(floor, GrowthPoint::Room(room)))
    }

    /// A random room that is entered from `point`, and its entrance, if it may be dug.
    #[inline]
    fn try_room(
        &mut self,
        sizes: &[(u32, u32)],
        floor: usize,
        point: GrowthPoint,
        attempt: u32,
    ) -> Option<(Area, Pos)> {
        let (room, entrance) = if let GrowthPoint::Stair { pos, .. } = point {
            (room_round(sizes, pos, self.rng), pos)
        } else {
            let WayOut { from, heading } = self.try_way_out(floor, point, attempt)?;
            let entrance = from + heading;
            (room_beyond(sizes, entrance, heading, self.rng), entrance)
        };
        let may_dig = self.floors[floor].fits(room) && self.has_space_for(floor, room);
        may_dig.then_some((room, entrance))
    }

    pub fn place_cluster(
        &mut self,
        element: usize,
        sizes: &[(u32, u32)],
        most: u32,
        floor: usize,
        point: GrowthPoint,
    ) -> Option<PlacedElement> {
        let mut cluster = self.place_room(element, sizes, true, floor, point)?;
        // Its rooms are meant to huddle.
        let usual_crowding = std::mem::replace(&mut self.most_crowding, ANY_CROWDING);
        for _ in 0..self.rng.below(most) {
            let chosen = self.rng.index(cluster.earlier_rooms.len() + 1);
            let beside = cluster.earlier_rooms.get(chosen).copied().unwrap_or(cluster.point);
            if let Some(room) = self.place_room(element, sizes, true, floor, beside) {
                cluster.earlier_rooms.push(cluster.point);
                cluster.point = room.point;
            }
        }
        self.most_crowding = usual_crowding;
        Some(cluster)
    }

    /// A way out through a wall of a room, or from the end of a corridor: straight on in the early
    /// attempts, and to one side in the later.
    #[inline]
    pub fn try_way_out(
        &mut self,
        floor: usize,
        point: GrowthPoint,
        attempt: u32,
    ) -> Option<WayOut> {
        match point {
            GrowthPoint::Room(room) => self.try_wall(floor, room),
            GrowthPoint::Corridor { last, heading, .. } => {
                let goes_straight = attempt < SITE_TRIES / 2;
                let heading = if goes_straight { heading } else { random_turn(heading, self.rng) };
                Some(WayOut { from: last, heading })
            }
            GrowthPoint::Stair { .. } => None,
        }
    }

    /// A random way out through a wall of `room`, unless something stands before it.
    #[inline]
    pub fn try_wall(&mut self, floor: usize, room: Area) -> Option<WayOut> {
        let way = random_wall(room, self.rng);
        self.floors[floor].is(way.from, TileMarks::BARE).then_some(way)
    }
}
