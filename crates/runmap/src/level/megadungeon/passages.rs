//! Passages that no roll asked for, which join one open place to another.

use super::{
    dice::{WayOut, random_turn},
    growth::Growth,
};
use crate::{grid::Pos, level::legend::Tile};

/// The longest straight stretch of a passage.
const LONGEST_LEG: u32 = 8;

/// A way through the rock with at most one bend, which ends in a door onto open floor.
///
/// ```text
/// F1111      F  from, which is open already
///     2      1  the first leg, of no length if there is no bend
///     2      2  the second leg
///     +      +  the door
///     G      G  the goal, which is open already
/// ```
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub from: Pos,
    first: Leg,
    second: Leg,
    /// Whether its first tile is a door too.
    starts_with_door: bool,
}

#[derive(Clone, Copy)]
struct Leg {
    heading: Pos,
    length: u32,
}

impl Leg {
    fn end(self, from: Pos) -> Pos {
        from + self.heading * self.length as i32
    }
}

impl Passage {
    /// The number of tiles that it opens.
    pub fn len(self) -> u32 {
        self.first.length + self.second.length + 1
    }

    pub fn last_heading(self) -> Pos {
        self.second.heading
    }

    /// The open tile that it leads to.
    pub fn goal(self) -> Pos {
        self.last_door() + self.last_heading()
    }

    fn last_door(self) -> Pos {
        self.second.end(self.first.end(self.from)) + self.last_heading()
    }
}

impl Growth<'_> {
    /// The straightest passage that leaves by `way`.
    pub fn find_passage(
        &mut self,
        floor: usize,
        way: WayOut,
        starts_with_door: bool,
    ) -> Option<Passage> {
        let WayOut { from, heading } = way;
        let aside = random_turn(heading, self.rng);
        let floor = &self.floors[floor];

        let straight = floor.probe(from, heading, LONGEST_LEG);
        let has_doors_in_a_row = starts_with_door && straight.free == 1;
        if straight.meets_floor && !has_doors_in_a_row {
            let first = Leg { heading, length: 0 };
            let second = Leg { heading, length: straight.free };
            return Some(Passage { from, first, second, starts_with_door });
        }

        // The first tile is in the wall that the passage leaves by, and cannot be a bend.
        for length in 2..=straight.free {
            let first = Leg { heading, length };
            for turn in [aside, aside * -1] {
                let onward = floor.probe(first.end(from), turn, LONGEST_LEG);
                if onward.meets_floor {
                    let second = Leg { heading: turn, length: onward.free };
                    return Some(Passage { from, first, second, starts_with_door });
                }
            }
        }
        None
    }

    pub fn dig_passage(&mut self, floor: usize, passage: Passage) {
        let mut pos = passage.from;
        for leg in [passage.first, passage.second] {
            for _ in 0..leg.length {
                let is_door = passage.starts_with_door && pos == passage.from;
                pos = pos + leg.heading;
                if is_door {
                    self.hang_door(floor, pos);
                } else {
                    self.set(floor, pos, Tile::FLOOR);
                }
            }
        }
        self.hang_door(floor, passage.last_door());
    }
}
