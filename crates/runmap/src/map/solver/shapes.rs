//! The shapes that one seed offers, one after another.

use super::{Culprit, Setback, walks::Walks};
use crate::{
    common::seed::Seed,
    map::{config::MapConfig, solver::row_shape::RowShape},
};

/// How far below its trouble a shape is first redrawn.
const FIRST_RETREAT: usize = 8;

pub(super) struct Shapes<'a> {
    config: &'a MapConfig,
    /// The stream that the shape starts on.
    seed: Seed,
    /// Rising rows, at each of which it changes to another stream.
    turns: Vec<(usize, Seed)>,
    /// The highest trouble so far, and how far below the next trouble to go back.
    highest: usize,
    retreat: usize,
}

impl<'a> Shapes<'a> {
    pub fn new(config: &'a MapConfig, seed: Seed) -> Self {
        Self { config, seed, turns: Vec::new(), highest: 0, retreat: FIRST_RETREAT }
    }

    /// Draws the current shape, or gives up at the first row with too many forced moves.
    pub fn draw(&self, steps: &mut u64) -> Result<Vec<RowShape>, Setback> {
        let mut rng = self.seed.rng();
        let mut turns = self.turns.iter().peekable();
        let mut walks = Walks::start(self.config, &mut rng);
        let mut rows = Vec::with_capacity(self.config.height as usize);
        for row in 0..self.config.height as usize - 1 {
            if let Some((_, seed)) = turns.next_if(|turn| turn.0 == row) {
                rng = seed.rng();
            }
            *steps += u64::from(2 + self.config.walks / 4 + self.config.width / 2);
            rows.push(
                walks.advance(&mut rng).ok_or(Setback { culprit: Culprit::ForcedMoves, row })?,
            );
        }
        rows.push(walks.finish());
        Ok(rows)
    }

    /// Moves on to a shape that keeps what lies well below `trouble`. A tall map is sure to have
    /// some bad spot, so starting it over would never end.
    pub fn redraw_below(&mut self, trouble: usize) {
        self.retreat = if trouble > self.highest { FIRST_RETREAT } else { self.retreat + 2 };
        self.highest = self.highest.max(trouble);
        let fresh = self.turns.last().map_or(self.seed, |turn| turn.1).named("redraw");
        match trouble.saturating_sub(self.retreat) {
            0 => *self = Self::new(self.config, fresh),
            row => {
                self.turns.retain(|turn| turn.0 < row);
                self.turns.push((row, fresh));
            }
        }
    }
}
