//! Filling the rooms row by row, and mending dead ends where they are.

use super::{Search, ceilings::Verdict, pick_among};
use crate::{
    common::bits::{Bits, bit, prefer, when},
    map::solver::{Culprit, Setback, plan::KindSet},
};

impl Search<'_> {
    /// Gives a kind to every room that lacks a fitting one.
    pub(super) fn sweep(&mut self) -> Result<(), Setback> {
        let (mut row, mut highest, mut steps_at_highest) = (0, 0, self.steps);
        while row < self.shape.len() {
            if row > highest {
                (highest, steps_at_highest) = (row, self.steps);
            }
            self.steps_stuck = self.steps - steps_at_highest;
            row = match self.fill_row(row) {
                Ok(()) => row + 1,
                Err(column) if self.steps > self.budget || self.steps_stuck > self.patience() => {
                    return Err(Setback { culprit: self.blame(row, column), row: highest });
                }
                Err(column) => self.clear_around(row, column),
            };
        }
        Ok(())
    }

    /// Fails with the column of a room that no kind fits.
    fn fill_row(&mut self, row: usize) -> Result<(), usize> {
        let (allowed, unpinned) = (self.plan.rows[row].allowed, self.unpinned[row]);
        let rooms = if self.plan.ceilings.is_empty() { unpinned } else { self.shape[row].rooms };
        self.steps += u64::from(rooms.count_ones());
        // The first room of a fork has the freer choice, so neither side may always go first.
        let backwards = self.rng.chance(1, 2);
        for column in Bits(if backwards { rooms.reverse_bits() } else { rooms }) {
            let column = column ^ when(backwards, 63);
            let verdict = self.ceilings.arrive(row, column);
            let mut kind = self.board.get(row, column);
            if kind & !verdict.barred == 0 && unpinned & bit(column) != 0 {
                let options = allowed & !verdict.barred & !self.board.clashes(row, column);
                kind = self.pick(options, verdict).ok_or(column)?;
                self.put(row, column, kind);
            }
            self.ceilings.leave(row, column, kind);
        }
        Ok(())
    }

    /// One of `options`: by weight if any has one, and else for a quota's sake.
    #[inline]
    fn pick(&mut self, options: KindSet, verdict: Verdict) -> Option<KindSet> {
        let weighted = options & self.plan.weighted;
        if weighted != 0 {
            return self.pick_by_weight(prefer(weighted, !verdict.ample));
        }
        pick_among(options, self.quotas.shortfalls(), self.rng).or_else(|| {
            let usable = if self.is_last_resort() { options } else { options & self.plan.counted };
            (usable != 0).then(|| bit(self.rng.pick_bit(usable)))
        })
    }

    /// Clears a patch round a dead end, now and then a large one, and gives its lowest row.
    fn clear_around(&mut self, row: usize, column: usize) -> usize {
        let doublings = (self.rng.word() | 1 << 20).trailing_zeros() / 2;
        let reach = 2 << doublings;
        let lowest = row.saturating_sub(reach);
        for row in lowest..self.shape.len().min(row + 2) {
            for near in Bits(self.unpinned[row]).filter(|near| near.abs_diff(column) <= reach + 1) {
                self.put(row, near, 0);
            }
        }
        lowest
    }

    /// The rule that most likely left a room with no kind.
    #[cold]
    fn blame(&self, row: usize, column: usize) -> Culprit {
        let allowed = self.plan.rows[row].allowed;
        let repeated =
            allowed & self.board.clashes(row, column) & !self.board.sibling_clashes(row, column);
        (self.ceilings.blame(row, column, allowed))
            .or_else(|| Bits(repeated).next().map(Culprit::Streak))
            .unwrap_or(Culprit::Forks)
    }
}
