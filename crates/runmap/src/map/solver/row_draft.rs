//! One row while its edges are drawn: first the walks', then the side trails'.

use super::sketch::{Question, Sketch};
use crate::map::{
    config::MapConfig,
    rules::forced_run_ends,
    sets::{Columns, RowShape},
};

pub(super) struct RowDraft<'a> {
    config: &'a MapConfig,
    row: usize,
    shape: RowShape,
    /// The edges that no other may cross: those drawn, and those kept free for a fork.
    kept_clear: RowShape,
    columns: Columns,
    /// The rooms that must fork, or a route would be forced on for too long.
    must_fork: Columns,
}

impl<'a> RowDraft<'a> {
    /// The row after those that `sketch` has.
    pub fn new(config: &'a MapConfig, sketch: &Sketch, row: usize, rooms: Columns) -> Self {
        let mut draft = Self {
            config,
            row,
            shape: RowShape { rooms, ..RowShape::default() },
            kept_clear: RowShape::default(),
            columns: Columns::first(config.width as usize),
            must_fork: Columns::NONE,
        };
        if let (true, Some(most)) = (config.steer, config.most_forced_moves) {
            draft.keep_forks_possible(sketch, most);
        }
        draft
    }

    /// The columns of the next row that a legal step from `from` leads to.
    #[inline]
    pub fn exits(&self, from: usize) -> Columns {
        self.kept_clear.uncrossed(from) & self.columns
    }

    /// The rooms of the next row so far.
    #[inline]
    pub fn reached(&self) -> Columns {
        self.shape.next(self.shape.rooms)
    }

    #[inline]
    pub fn step(&mut self, from: usize, to: usize) {
        self.shape.link(from, to);
        self.keep_clear(from, to);
    }

    #[inline]
    fn keep_clear(&mut self, from: usize, to: usize) {
        if !self.config.crossings {
            self.kept_clear.link(from, to);
        }
    }

    /// Keeps one diagonal free for each room that must fork.
    fn keep_forks_possible(&mut self, sketch: &Sketch, most: u32) {
        let (rooms, dice) = (self.shape.rooms, &sketch.dice);
        let forced_for = |moves: u32| forced_run_ends(&sketch.rows, moves) & rooms;
        self.must_fork = forced_for(most);
        // A full row has one diagonal too few for all its rooms to fork, so one forks a row early.
        if self.must_fork.is_empty() && forced_for(most.saturating_sub(1)) == self.columns {
            self.must_fork =
                dice.pick((self.row, 0), Question::Diagonal, rooms).into_iter().collect();
        }
        for from in self.must_fork.iter() {
            let room = Columns::of(from);
            let mut sides = (self.exits(from) - room).prefer(sketch.lanes[self.row + 1]);
            // Going right would push each such room after it right, and the last into the wall.
            if (self.columns - self.must_fork).iter().all(|free| free < from) {
                sides = sides.prefer(room.left());
            }
            if let Some(to) = dice.pick((self.row, from), Question::Diagonal, sides) {
                self.keep_clear(from, to);
            }
        }
    }

    /// Carries on the side trails that have not met a walk yet, starts new ones, and gives the row.
    #[inline]
    pub fn finish(mut self, sketch: &Sketch) -> RowShape {
        if !self.config.steer && self.config.side_trails == 0 {
            return self.shape;
        }
        let lanes = sketch.lanes[self.row + 1];
        for from in (self.shape.rooms - self.shape.with_exit()).iter() {
            self.add_trail(sketch, from, self.exits(from).prefer(lanes));
        }
        for from in (self.shape.rooms - self.shape.forks()).iter() {
            let percent = self.config.side_trails;
            if self.must_fork.contains(from)
                || sketch.dice.chance((self.row, from), Question::HasTrail, percent)
            {
                let unused = self.exits(from) - self.shape.next(Columns::of(from));
                self.add_trail(sketch, from, unused & (lanes | self.reached()));
            }
        }
        self.shape
    }

    /// It goes to a room that is there already if it can, which keeps the map airy.
    fn add_trail(&mut self, sketch: &Sketch, from: usize, exits: Columns) {
        let exits = exits.prefer(self.reached());
        if let Some(to) = sketch.dice.pick((self.row, from), Question::Trail, exits) {
            self.step(from, to);
        }
    }
}
