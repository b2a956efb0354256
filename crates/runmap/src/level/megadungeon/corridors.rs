//! Digging corridors, and seeing that none ends in nothing.

use super::{
    floor::{BARE, IN_ROOM, WALKABLE},
    growth::{Anchor, Growth, Placed},
    rooms::TRIES,
};
use crate::{
    grid::{Area, Pos},
    level::Tile,
};

/// The longest straight stretch of a corridor that is dug to join two places.
const LONGEST_LEG: u32 = 8;

/// A way through the rock with at most one bend, which ends in a door onto open floor.
#[derive(Clone, Copy)]
pub(super) struct Link {
    from: Pos,
    /// Each leg's heading and length. The door comes after the second.
    legs: [(Pos, u32); 2],
}

impl Link {
    pub fn len(self) -> u32 {
        self.legs[0].1 + self.legs[1].1 + 1
    }

    /// The open tile that it leads to.
    pub fn goal(self) -> Pos {
        let [(first, out), (second, on)] = self.legs;
        self.from + first * out as i32 + second * (on as i32 + 2)
    }
}

impl Growth<'_> {
    pub fn place_corridor(
        &mut self,
        least: u32,
        most: u32,
        has_door: bool,
        floor: usize,
        anchor: Anchor,
    ) -> Option<Placed> {
        let door = u32::from(has_door);
        let wanted = door + least + self.rng.below(most - least + 1);
        let (from, heading, probe) = (0..TRIES).find_map(|attempt| {
            let (from, heading) = match anchor {
                Anchor::Corridor { first, last, heading } => {
                    (self.tile_of(Area::spanning(first, last)), self.turned(heading))
                }
                _ => self.way_out(floor, anchor, attempt)?,
            };
            let probe = self.floors[floor].probe(from, heading, wanted);
            let is_long_enough =
                if probe.meets_floor { probe.free > door } else { probe.free >= door + least };
            // The ground at its root is always open, so the census is taken at its far half.
            let far_half = Area::spanning(
                from + heading * (probe.free / 2 + 1) as i32,
                from + heading * probe.free as i32,
            );
            let can_dig = self.floors[floor].open_count + probe.free < self.most_open
                && self.floors[floor].is(from, BARE);
            (is_long_enough && can_dig && self.has_space_for(floor, far_half))
                .then_some((from, heading, probe))
        })?;

        let (first, last) =
            (from + heading * (1 + door) as i32, from + heading * probe.free as i32);
        if has_door {
            self.hang_door(floor, from + heading);
        }
        Area::spanning(first, last).cells().for_each(|pos| self.set(floor, pos, Tile::FLOOR));
        if probe.meets_floor {
            self.hang_door(floor, last + heading);
        } else {
            self.loose_ends.push((floor, last, heading));
        }
        let ends = probe.meets_floor.then_some("It meets open floor, and joins it by a door");
        Some(Placed { ends, ..Placed::at(floor, Anchor::Corridor { first, last, heading }) })
    }

    /// Loops back, or else removes, each corridor that has come to nothing.
    pub fn tie_loose_ends(&mut self) {
        for (floor, end, heading) in std::mem::take(&mut self.loose_ends) {
            if !self.plan.table.no_dead_ends || self.floors[floor].ways_from(end) > 1 {
                continue;
            }
            let aside = self.turned(heading);
            let link = [heading, aside, aside * -1]
                .into_iter()
                .find_map(|heading| self.find_link(floor, end, heading, false));
            // One that turns right round would only come back to where it began.
            let is_worth_it = |link: &Link| {
                link.legs[1].0 != heading * -1
                    && self.floors[floor].open_count + link.len() <= self.most_open
            };
            if let Some(link) = link.filter(is_worth_it) {
                self.dig_link(floor, link, false);
                self.note(floor, || {
                    format!("A corridor that ended in nothing at {end} is looped back.")
                });
                continue;
            }
            let mut next = Some(end);
            while let Some(pos) = next.filter(|&pos| {
                !self.floors[floor].is(pos, IN_ROOM) && self.floors[floor].ways_from(pos) == 1
            }) {
                self.set(floor, pos, Tile::WALL);
                next = pos.sides().into_iter().find(|&side| self.floors[floor].is(side, WALKABLE));
            }
            self.note(floor, || format!("A corridor that ended in nothing at {end} is removed."));
        }
    }

    /// The straightest way from `from` to other open floor, perhaps `with_door` at its start.
    pub fn find_link(
        &mut self,
        floor: usize,
        from: Pos,
        heading: Pos,
        with_door: bool,
    ) -> Option<Link> {
        let aside = self.turned(heading);
        let floor = &self.floors[floor];
        let straight = floor.probe(from, heading, LONGEST_LEG);
        // Two doors in a row would be one too many.
        if straight.meets_floor && !(with_door && straight.free == 1) {
            return Some(Link { from, legs: [(heading, 0), (heading, straight.free)] });
        }
        let mut bends = (2..=straight.free).flat_map(|out| [(out, aside), (out, aside * -1)]);
        bends.find_map(|(out, aside)| {
            let on = floor.probe(from + heading * out as i32, aside, LONGEST_LEG);
            on.meets_floor.then_some(Link { from, legs: [(heading, out), (aside, on.free)] })
        })
    }

    pub fn dig_link(&mut self, floor: usize, link: Link, with_door: bool) {
        let mut pos = link.from;
        for heading in link
            .legs
            .into_iter()
            .flat_map(|(heading, length)| std::iter::repeat_n(heading, length as usize))
        {
            let is_first = pos == link.from;
            pos = pos + heading;
            if is_first && with_door {
                self.hang_door(floor, pos);
            } else {
                self.set(floor, pos, Tile::FLOOR);
            }
        }
        self.hang_door(floor, pos + link.legs[1].0);
    }
}
