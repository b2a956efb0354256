//! Digging corridors, and seeing that none ends in nothing.

use super::{
    dice::{WayOut, random_tile, random_turn},
    floor::Probe,
    growth::{Growth, LooseEnd, SITE_TRIES},
    marks::TileMarks,
    passages::Passage,
    placed::{GrowthPoint, PlacedElement},
};
use crate::{
    grid::{Area, Pos},
    level::legend::Tile,
};

impl Growth<'_> {
    pub fn place_corridor(
        &mut self,
        least: u32,
        most: u32,
        has_door: bool,
        floor: usize,
        point: GrowthPoint,
    ) -> Option<PlacedElement> {
        let door_length = u32::from(has_door);
        let wanted_length = door_length + least + self.rng.below(most - least + 1);
        for attempt in 0..SITE_TRIES {
            let Some(way) = self.try_corridor_root(floor, point, attempt) else { continue };
            let probe = self.floors[floor].probe(way.from, way.heading, wanted_length);
            // One that joins open floor is of use however short it is.
            let shortest = if probe.meets_floor { 1 } else { least };
            if probe.free >= door_length + shortest && self.may_dig_corridor(floor, way, probe.free)
            {
                return Some(self.dig_corridor(floor, way, probe, has_door));
            }
        }
        None
    }

    /// A corridor branches from anywhere along the side of another.
    #[inline]
    fn try_corridor_root(
        &mut self,
        floor: usize,
        point: GrowthPoint,
        attempt: u32,
    ) -> Option<WayOut> {
        let GrowthPoint::Corridor { first, last, heading } = point else {
            return self.try_way_out(floor, point, attempt);
        };
        let from = random_tile(Area::spanning(first, last), self.rng);
        Some(WayOut { from, heading: random_turn(heading, self.rng) })
    }

    fn may_dig_corridor(&self, floor: usize, way: WayOut, length: u32) -> bool {
        let WayOut { from, heading } = way;
        let last = from + heading * length as i32;
        let past_the_middle = from + heading * (length / 2 + 1) as i32;
        self.floors[floor].open_count + length < self.most_open
            && self.floors[floor].is(from, TileMarks::BARE)
            // The ground at its root is always open, so the census is taken at its far half.
            && self.has_space_for(floor, Area::spanning(past_the_middle, last))
    }

    fn dig_corridor(
        &mut self,
        floor: usize,
        way: WayOut,
        probe: Probe,
        has_door: bool,
    ) -> PlacedElement {
        let WayOut { from, heading } = way;
        let mut first = from + heading;
        let last = from + heading * probe.free as i32;
        if has_door {
            self.hang_door(floor, first);
            first = first + heading;
        }
        for pos in Area::spanning(first, last).cells() {
            self.set(floor, pos, Tile::FLOOR);
        }
        let mut corridor = PlacedElement::at(floor, GrowthPoint::Corridor { first, last, heading });
        if probe.meets_floor {
            self.hang_door(floor, last + heading);
            corridor.ends_because = Some("It meets open floor, and joins it by a door");
        } else if self.table.settings.no_dead_ends {
            self.loose_ends.push(LooseEnd { floor, pos: last, heading });
        }
        corridor
    }

    /// Loops back, or else removes, each corridor that has come to nothing.
    pub fn tie_loose_ends(&mut self) {
        for LooseEnd { floor, pos, heading } in std::mem::take(&mut self.loose_ends) {
            if self.floors[floor].ways_from(pos) > 1 {
                continue;
            }
            let fate = if let Some(passage) = self.find_way_back(floor, pos, heading) {
                self.dig_passage(floor, passage);
                "looped back"
            } else {
                self.remove_dead_end(floor, pos);
                "removed"
            };
            self.end_frame(floor, || {
                format!("A corridor that ended in nothing at {pos} is {fate}.")
            });
        }
    }

    /// A passage from the `end` of a corridor to other open floor, if one is worth digging.
    fn find_way_back(&mut self, floor: usize, end: Pos, heading: Pos) -> Option<Passage> {
        let aside = random_turn(heading, self.rng);
        let passage = [heading, aside, aside * -1]
            .into_iter()
            .find_map(|heading| self.find_passage(floor, WayOut { from: end, heading }, false))?;
        // One that turns right round would only come back to where it began.
        let turns_round = passage.last_heading() == heading * -1;
        let has_space = self.floors[floor].open_count + passage.len() <= self.most_open;
        (!turns_round && has_space).then_some(passage)
    }

    /// Fills a corridor in, from its `end` back to a room or a fork.
    fn remove_dead_end(&mut self, floor: usize, mut end: Pos) {
        while !self.floors[floor].is(end, TileMarks::IN_ROOM)
            && self.floors[floor].ways_from(end) == 1
        {
            self.set(floor, end, Tile::WALL);
            let is_walkable = |&side: &Pos| self.floors[floor].is(side, TileMarks::WALKABLE);
            let Some(next) = end.sides().into_iter().find(is_walkable) else { break };
            end = next;
        }
    }
}
