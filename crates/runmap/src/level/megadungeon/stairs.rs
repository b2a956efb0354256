//! Placing stairs between floors.

use super::{
    dice::random_tile,
    growth::{Growth, SITE_TRIES},
    marks::TileMarks,
    placed::{GrowthPoint, PlacedElement},
    table::Site,
};
use crate::{
    grid::{Area, Pos},
    level::legend::Tile,
};

impl Growth<'_> {
    /// Places a stair in a room, up or down as chance has it.
    pub fn place_stair(&mut self, floor: usize, point: GrowthPoint) -> Option<PlacedElement> {
        let GrowthPoint::Room(room) = point else { return None };
        let above = floor.checked_sub(1);
        let below = (floor + 1 < self.floors.len()).then_some(floor + 1);
        let to_floor = if self.rng.chance(1, 2) { above.or(below) } else { below.or(above) };
        self.place_stair_to(floor, room, to_floor?)
    }

    /// Finds a place in `room` for a stair. If it comes out in a room, it is built. If it comes out
    /// in rock, it is built with the room that it rolls for.
    pub fn place_stair_to(
        &mut self,
        from_floor: usize,
        room: Area,
        to_floor: usize,
    ) -> Option<PlacedElement> {
        for _ in 0..SITE_TRIES {
            let pos = random_tile(room, self.rng);
            // A stair is kept out of the way, as a thing that blocks is.
            let can_stand_on = |floor| self.can_stand(floor, pos, room, Site::Anywhere, true);
            if !can_stand_on(from_floor) {
                continue;
            }
            let mut stair = PlacedElement::at(to_floor, GrowthPoint::Stair { from_floor, pos });
            if self.floors[to_floor].is(pos, TileMarks::IN_ROOM) && can_stand_on(to_floor) {
                self.build_stair(from_floor, to_floor, pos);
                stair.ends_because = Some("It comes out in a room");
                return Some(stair);
            }
            if self.floors[to_floor].fits(Area::spanning(pos, pos)) {
                self.floors[from_floor].reserve(pos);
                return Some(stair);
            }
        }
        None
    }

    pub fn build_stair(&mut self, one_floor: usize, other_floor: usize, pos: Pos) {
        self.set(one_floor.min(other_floor), pos, Tile::STAIRS_DOWN);
        self.set(one_floor.max(other_floor), pos, Tile::STAIRS_UP);
    }
}
