//! Placing rooms, clusters and stairs.

use super::{
    Shape, Site,
    floor::{BARE, IN_ROOM},
    growth::{Anchor, Growth, Placed},
};
use crate::{
    grid::{Area, Pos},
    level::Tile,
};

/// How many sites are tried for one element.
pub(super) const TRIES: u32 = 6;

impl Growth<'_> {
    /// Digs the starting room near the middle of the top floor.
    pub fn place_first_room(&mut self) -> Option<Area> {
        let bounds = self.floors[0].tiles.bounds();
        let middle = bounds.shrunk(bounds.width.min(bounds.height) / 4);
        let area = (0..8 * TRIES).find_map(|_| self.starting_room_in(0, middle))?;
        self.dig_room(0, self.plan.start, area);
        Some(area)
    }

    /// A room of the starting element's size round a random tile of `near`, if it fits.
    #[inline]
    pub fn starting_room_in(&mut self, floor: usize, near: Area) -> Option<Area> {
        let Shape::Room { sizes, .. } = self.plan.elements[self.plan.start].shape else {
            return None;
        };
        let pos = self.tile_of(near);
        // On a floor that is nearly full, most tiles can be ruled out before a room is drawn.
        let room = self.floors[floor]
            .fits(Area::new(pos.x, pos.y, 1, 1))
            .then(|| self.room_round(sizes, pos));
        room.filter(|&room| self.floors[floor].fits(room))
    }

    pub fn place_room(
        &mut self,
        element: usize,
        sizes: &[(u32, u32)],
        has_door: bool,
        floor: usize,
        anchor: Anchor,
    ) -> Option<Placed> {
        let (area, entrance) = (0..TRIES).find_map(|attempt| {
            let (area, entrance) = match anchor {
                Anchor::Stair { pos, .. } => (self.room_round(sizes, pos), pos),
                _ => {
                    let (from, heading) = self.way_out(floor, anchor, attempt)?;
                    (self.room_beyond(sizes, from + heading, heading), from + heading)
                }
            };
            (self.floors[floor].fits(area) && self.has_space_for(floor, area))
                .then_some((area, entrance))
        })?;
        self.dig_room(floor, element, area);
        match anchor {
            Anchor::Stair { from, pos } => self.build_stair(from, floor, pos),
            _ if has_door => self.hang_door(floor, entrance),
            _ => self.set(floor, entrance, Tile::FLOOR),
        }
        Some(Placed::at(floor, Anchor::Room(area)))
    }

    pub fn place_cluster(
        &mut self,
        element: usize,
        sizes: &[(u32, u32)],
        most: u32,
        floor: usize,
        anchor: Anchor,
    ) -> Option<Placed> {
        let mut cluster = self.place_room(element, sizes, true, floor, anchor)?;
        // Its rooms are meant to huddle.
        let crowding = std::mem::replace(&mut self.crowding, 100.0);
        for _ in 0..self.rng.below(most) {
            let chosen = self.rng.index(cluster.earlier.len() + 1);
            let beside = cluster.earlier.get(chosen).copied().unwrap_or(cluster.anchor);
            if let Some(room) = self.place_room(element, sizes, true, floor, beside) {
                cluster.earlier.push(std::mem::replace(&mut cluster.anchor, room.anchor));
            }
        }
        self.crowding = crowding;
        Some(cluster)
    }

    /// Finds a place for a stair to floor `to`, or to either side. If it comes out in a room, it is
    /// built. If it comes out in rock, it is built with the room that it rolls for.
    pub fn choose_stair(
        &mut self,
        floor: usize,
        anchor: Anchor,
        to: Option<usize>,
    ) -> Option<Placed> {
        let Anchor::Room(room) = anchor else { return None };
        let (above, below) =
            (floor.checked_sub(1), Some(floor + 1).filter(|&below| below < self.floors.len()));
        let to =
            to.or_else(|| if self.rng.chance(1, 2) { above.or(below) } else { below.or(above) })?;
        (0..TRIES).find_map(|_| {
            let pos = self.tile_of(room);
            let stair = Placed::at(to, Anchor::Stair { from: floor, pos });
            if !self.can_stand(floor, pos, room, Site::Anywhere, true) {
                None
            } else if self.floors[to].is(pos, IN_ROOM)
                && self.can_stand(to, pos, room, Site::Anywhere, true)
            {
                self.build_stair(floor, to, pos);
                Some(Placed { ends: Some("It comes out in a room"), ..stair })
            } else {
                self.floors[to].fits(Area::spanning(pos, pos)).then(|| {
                    self.floors[floor].reserve(pos);
                    stair
                })
            }
        })
    }

    fn build_stair(&mut self, from: usize, to: usize, pos: Pos) {
        self.set(from.min(to), pos, Tile::STAIRS_DOWN);
        self.set(from.max(to), pos, Tile::STAIRS_UP);
    }

    /// A bare tile of a room, or the end of a corridor, and a heading out from it.
    #[inline]
    pub fn way_out(&mut self, floor: usize, anchor: Anchor, attempt: u32) -> Option<(Pos, Pos)> {
        match anchor {
            Anchor::Room(room) => {
                Some(self.wall_of(room)).filter(|way| self.floors[floor].is(way.0, BARE))
            }
            Anchor::Corridor { last, heading, .. } if attempt < TRIES / 2 => Some((last, heading)),
            Anchor::Corridor { last, heading, .. } => Some((last, self.turned(heading))),
            Anchor::Stair { .. } => None,
        }
    }

    /// A tile of `room` against a wall, and the heading through that wall.
    #[inline]
    pub fn wall_of(&mut self, room: Area) -> (Pos, Pos) {
        let (heading, pos) = (Pos::SIDES[self.rng.word() as usize % 4], self.tile_of(room));
        let against_wall =
            |at: i32, step: i32, low: i32, past: i32| [low, at, past - 1][(step + 1) as usize];
        (
            Pos::new(
                against_wall(pos.x, heading.x, room.x, room.right()),
                against_wall(pos.y, heading.y, room.y, room.bottom()),
            ),
            heading,
        )
    }

    #[inline]
    pub fn turned(&mut self, heading: Pos) -> Pos {
        // The top bit of a word gives 1 or -1.
        Pos::new(heading.y, heading.x) * (self.rng.word() as i32 >> 31 | 1)
    }

    #[inline]
    pub fn tile_of(&mut self, area: Area) -> Pos {
        // What is left of the word after choosing a column chooses the row.
        let across = u64::from(self.rng.word()) * u64::from(area.width);
        let down = u64::from(across as u32) * u64::from(area.height);
        area.corner() + Pos::new((across >> 32) as i32, (down >> 32) as i32)
    }

    #[inline]
    fn room_round(&mut self, sizes: &[(u32, u32)], pos: Pos) -> Area {
        let pose = self.rng.index(2 * sizes.len());
        let sides = <[u32; 2]>::from(sizes[pose / 2]);
        let (width, height) = (sides[pose % 2], sides[1 - pose % 2]);
        let corner = pos - self.tile_of(Area::new(0, 0, width, height));
        Area::new(corner.x, corner.y, width, height)
    }

    /// A room whose wall has `entrance` in it.
    #[inline]
    fn room_beyond(&mut self, sizes: &[(u32, u32)], entrance: Pos, heading: Pos) -> Area {
        let area = self.room_round(sizes, entrance);
        let beyond = |at: i32, step: i32, own: i32, length: u32| {
            [at - length as i32, own, at + 1][(step + 1) as usize]
        };
        Area {
            x: beyond(entrance.x, heading.x, area.x, area.width),
            y: beyond(entrance.y, heading.y, area.y, area.height),
            ..area
        }
    }
}
