//! Walks and side trails, all advanced together a row at a time.

use crate::{
    common::{
        bits::{Bits, bit, first, has, prefer, when},
        bounds::Bounds,
        seed::SeedRng,
    },
    map::{
        config::MapConfig,
        solver::row_shape::{ForcedRuns, RowShape},
    },
};

/// Walks on their way up the grid.
pub(super) struct Walks<'a> {
    config: &'a MapConfig,
    columns: Vec<u8>,
    /// The rooms of the row that they have reached.
    rooms: u64,
    forced: ForcedRuns,
}

impl<'a> Walks<'a> {
    pub fn start(config: &'a MapConfig, rng: &mut SeedRng) -> Self {
        let (columns, rooms) = start_walks(config, rng);
        Self { config, columns, rooms, forced: ForcedRuns::new() }
    }

    /// Goes up one row and gives the row left behind, unless it forces a route on for too long.
    #[inline]
    pub fn advance(&mut self, rng: &mut SeedRng) -> Option<RowShape> {
        let config = self.config;
        let mut row = RowDraft::new(config, self.rooms);
        let must_fork = match config.most_forced_moves {
            Some(most) if config.steer => row.keep_forks_possible(&self.forced, most, rng),
            _ => 0,
        };
        for column in &mut self.columns {
            *column = row.step_at_random((*column).into(), rng) as u8;
        }
        if config.steer || config.side_trails > 0 {
            row.add_trails(must_fork, config.side_trails, rng);
        }
        self.rooms = row.shape.next(self.rooms);
        let is_too_long =
            config.most_forced_moves.is_some_and(|most| self.forced.advance(&row.shape) > most);
        (!is_too_long).then_some(row.shape)
    }

    /// The row that they have reached, as the last.
    pub fn finish(self) -> RowShape {
        RowShape { rooms: self.rooms, ..RowShape::default() }
    }
}

/// The column where each walk starts, and the set of those columns.
fn start_walks(config: &MapConfig, rng: &mut SeedRng) -> (Vec<u8>, u64) {
    let wanted =
        config.first_rooms.unwrap_or(Bounds::from(config.width.min(config.walks).min(2)..));
    let mut rooms = 0_u64;
    let walks = (1..=config.walks).rev().map(|walks_left| {
        let count = rooms.count_ones();
        let column = if count == wanted.most_or_max() {
            rng.pick_bit(rooms)
        } else if count + walks_left == wanted.least {
            rng.pick_bit(first(config.width as usize) & !rooms)
        } else {
            rng.below(config.width) as usize
        };
        rooms |= bit(column);
        column as u8
    });
    (walks.collect(), rooms)
}

/// A row whose edges are being drawn.
struct RowDraft {
    shape: RowShape,
    columns: u64,
    /// The columns from which a step to the left is still legal.
    may_go_left: u64,
    may_go_right: u64,
    /// All bits if a diagonal step bars the one that would cross it, and none if not.
    bars: u64,
}

impl RowDraft {
    fn new(config: &MapConfig, rooms: u64) -> Self {
        let columns = first(config.width as usize);
        Self {
            shape: RowShape { rooms, ..RowShape::default() },
            columns,
            may_go_left: columns & !1,
            may_go_right: columns >> 1,
            bars: when(!config.crossings, u64::MAX),
        }
    }

    /// Takes any legal step from `from`, each equally likely, and gives the column it leads to.
    #[inline]
    fn step_at_random(&mut self, from: usize, rng: &mut SeedRng) -> usize {
        let (left, right) =
            (u32::from(has(self.may_go_left, from)), u32::from(has(self.may_go_right, from)));
        let to = from + rng.below(left + 1 + right) as usize - left as usize;
        self.step(from, to);
        to
    }

    #[inline]
    fn step(&mut self, from: usize, to: usize) {
        self.shape.link(from, to);
        self.reserve(from, to);
    }

    /// Bars the step that would cross the one from `from` to `to`.
    #[inline]
    fn reserve(&mut self, from: usize, to: usize) {
        let (from, to) = (bit(from), bit(to) & self.bars);
        self.may_go_left &= !(to & from << 1);
        self.may_go_right &= !(to & from >> 1);
    }

    /// The columns above that a legal step from `from` leads to.
    fn exits(&self, from: usize) -> u64 {
        let from = bit(from);
        (from & self.may_go_left) >> 1 | from | (from & self.may_go_right) << 1
    }

    /// Steers the walks off one diagonal of each room that must fork, and gives those rooms.
    fn keep_forks_possible(&mut self, forced: &ForcedRuns, most: u32, rng: &mut SeedRng) -> u64 {
        let rooms = self.shape.rooms;
        let mut must_fork = forced.reaching(rooms, most);
        // A full row has one diagonal too few for all its rooms to fork, so one forks a row early.
        if must_fork == 0 && rooms == self.columns && forced.reaching(rooms, most - 1) == rooms {
            must_fork = bit(rng.pick_bit(rooms));
        }
        for from in Bits(must_fork) {
            let mut sides = self.exits(from) & !bit(from);
            // Going right would push each such room after it right, and the last into the wall.
            if (self.columns & !must_fork) >> from == 0 {
                sides = prefer(sides, bit(from) >> 1);
            }
            if sides != 0 {
                self.reserve(from, rng.pick_bit(sides));
            }
        }
        must_fork
    }

    /// Carries on the side trails that have not met a walk yet, and starts new ones.
    fn add_trails(&mut self, must_fork: u64, percent: u32, rng: &mut SeedRng) {
        for from in Bits(self.shape.rooms & !self.shape.with_exit()) {
            self.step_trail(from, rng);
        }
        for from in Bits(self.shape.rooms & !self.shape.forks()) {
            if has(must_fork, from) || rng.chance(percent, 100) {
                self.step_trail(from, rng);
            }
        }
    }

    /// Adds an edge from `from`, to a room that is there already if it can, to keep the map airy.
    fn step_trail(&mut self, from: usize, rng: &mut SeedRng) {
        let unused = self.exits(from) & !self.shape.next(bit(from));
        if unused != 0 {
            let to = rng.pick_bit(prefer(unused, self.shape.next(self.shape.rooms)));
            self.step(from, to);
        }
    }
}
