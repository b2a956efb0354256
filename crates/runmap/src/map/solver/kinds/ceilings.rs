//! The most of a kind on any route, or in a row, kept by carrying the worst case up the map.

use super::board::Board;
use crate::{
    common::bits::{Bits, bit, has, masks_at, when},
    map::{
        solver::row_shape::RowShape,
        solver::{
            Culprit,
            plan::{Ceiling, KindSet, Plan},
        },
    },
};

/// What the ceilings say about one room.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// The kinds that would break a ceiling here.
    pub barred: KindSet,
    /// The kinds that are better saved for later rows.
    pub ample: KindSet,
}

pub(super) struct Ceilings<'a> {
    ceilings: &'a [Ceiling],
    shape: &'a [RowShape],
    width: usize,
    /// One for each cell and ceiling, with a margin round the grid.
    counts: Vec<Count>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    /// The most on a route up to the room: without it on arriving, and with it on leaving.
    behind: u16,
    /// The most pinned on a route on from the room, without it.
    ahead: u16,
}

impl<'a> Ceilings<'a> {
    pub fn new(plan: &'a Plan, shape: &'a [RowShape]) -> Self {
        let width = plan.config.width as usize;
        let counts = vec![Count::default(); ((shape.len() + 1) * width + 2) * plan.ceilings.len()];
        Self { ceilings: &plan.ceilings, shape, width, counts }
    }

    /// Counts the rooms on `board`, all of them pinned, or names the ceiling that they break.
    pub fn count_pinned(&mut self, board: &Board) -> Result<(), Culprit> {
        for (index, ceiling) in self.ceilings.iter().enumerate() {
            // The most from each room of the row above, with it, and with a margin on both sides.
            let mut above = [0; 66];
            for (row, shape) in self.shape.iter().enumerate().rev() {
                let mut here = [0; 66];
                for column in Bits(shape.rooms) {
                    let ahead = most_linked(shape.links_up(), column, |side| above[column + side]);
                    let cell = self.cell(row, column);
                    self.counts[cell + index].ahead = ahead;
                    here[column + 1] = ceiling.pass(ahead, board.get(row, column));
                    if here[column + 1] > ceiling.most {
                        return Err(ceiling.culprit());
                    }
                }
                above = here;
            }
        }
        Ok(())
    }

    /// Gathers the routes that lead to a room.
    #[inline]
    pub fn arrive(&mut self, row: usize, column: usize) -> Verdict {
        let mut verdict = Verdict::default();
        for (index, ceiling) in self.ceilings.iter().enumerate() {
            let links = row.checked_sub(1).map_or([0; 3], |below| self.shape[below].links_down());
            let (here, stride) = (self.cell(row, column) + index, self.ceilings.len());
            let below = here - (self.width + 1) * stride;
            let behind =
                most_linked(links, column, |side| self.counts[below + side * stride].behind);
            let count = &mut self.counts[here];
            count.behind = behind;
            verdict.barred |= when(behind + count.ahead >= ceiling.most, bit(ceiling.kind));
            // A streak that fills up on a fork would bar the kind from all its next rooms.
            let fills_fork = ceiling.is_streak
                & (behind + 1 >= ceiling.most)
                & has(self.shape[row].forks(), column);
            verdict.ample |= when(fills_fork | (behind >= ceiling.pace[row]), bit(ceiling.kind));
        }
        verdict
    }

    /// Counts the kind of the room last arrived at.
    #[inline]
    pub fn leave(&mut self, row: usize, column: usize, kind: KindSet) {
        let cell = self.cell(row, column);
        for (ceiling, count) in self.ceilings.iter().zip(&mut self.counts[cell..]) {
            count.behind = ceiling.pass(count.behind, kind);
        }
    }

    /// A ceiling that bars one of `kinds` from the room last arrived at.
    pub fn blame(&self, row: usize, column: usize, kinds: KindSet) -> Option<Culprit> {
        let mut standings = self.ceilings.iter().zip(&self.counts[self.cell(row, column)..]);
        let (ceiling, _) = standings.find(|(ceiling, count)| {
            has(kinds, ceiling.kind) && count.behind + count.ahead >= ceiling.most
        })?;
        Some(ceiling.culprit())
    }

    #[inline]
    fn cell(&self, row: usize, column: usize) -> usize {
        ((row + 1) * self.width + column + 1) * self.ceilings.len()
    }
}

/// The greatest `count` of the left, middle and right neighbours that `column` is linked to.
#[inline]
fn most_linked(links: [u64; 3], column: usize, count: impl Fn(usize) -> u16) -> u16 {
    let masks = masks_at(&links, column);
    let linked = |side: usize| count(side) & masks[side] as u16;
    linked(0).max(linked(1)).max(linked(2))
}

impl Ceiling {
    /// What `count` becomes in a room of `kind`.
    #[inline]
    fn pass(&self, count: u16, kind: KindSet) -> u16 {
        let is_counted = has(kind, self.kind);
        when(is_counted | !self.is_streak, count + u16::from(is_counted))
    }

    fn culprit(&self) -> Culprit {
        if self.is_streak { Culprit::Streak(self.kind) } else { Culprit::Route(self.kind) }
    }
}
