//! The least of a kind on every route, met before anything is left to chance.
//!
//! A cut is a set of rooms that no route can avoid. Routes have two of a kind once two cuts that
//! share no room are pinned to it.

use super::Search;
use crate::{
    common::bits::{Bits, bit, when},
    map::{
        config::ForkRule,
        solver::{Culprit, plan::Guarantee},
    },
};

/// How many places are tried for one cut. The last is the top of the map, which has most room.
const PLACES: usize = 4;

/// One row of a cut that is being looked for.
#[derive(Clone, Copy, Default)]
pub(super) struct CutRow {
    /// The rooms that may join the cut.
    open: u64,
    /// Those that need not, because every route on from them can be cut later.
    passable: u64,
    chosen: u64,
}

impl Search<'_> {
    /// Pins the cuts of every guarantee: spread over the map, or packed towards its top.
    pub(super) fn pin_guarantees(&mut self, spread: bool) -> Result<(), Culprit> {
        let mut cut = Vec::new();
        for guarantee in &self.plan.guarantees {
            let rows = guarantee.rows.len();
            for number in (0..guarantee.cuts).rev() {
                let (from, to) =
                    (number * rows / guarantee.cuts, (number + 1) * rows / guarantee.cuts);
                let mut top = if spread {
                    from + (to - from) / 4 + self.rng.index((to - from) * 3 / 4 + 1)
                } else {
                    rows
                };
                let is_pinned = (1..=PLACES).any(|place| {
                    let last_row = guarantee.rows[top.min(rows - 1)];
                    top = if place + 1 == PLACES { rows } else { top + place };
                    self.pin_cut(guarantee, last_row, &mut cut)
                });
                if !is_pinned {
                    return Err(Culprit::Route(guarantee.kind));
                }
            }
            if self.quotas.is_over(guarantee.kind) {
                return Err(Culprit::Quota(guarantee.kind));
            }
        }
        Ok(())
    }

    /// Fails if the shape has no cut at all for some guarantee, so that trying again is useless.
    pub(super) fn check_each_can_be_cut(&mut self) -> Result<(), Culprit> {
        for guarantee in &self.plan.guarantees {
            if !self.find_passable_rooms(
                guarantee,
                guarantee.rows[guarantee.rows.len() - 1],
                &mut Vec::new(),
            ) {
                return Err(Culprit::Route(guarantee.kind));
            }
        }
        Ok(())
    }

    /// Pins a cut that lies as close under `last_row` as it can.
    fn pin_cut(&mut self, guarantee: &Guarantee, last_row: usize, cut: &mut Vec<CutRow>) -> bool {
        cut.clear();
        while self.steps <= self.budget && self.find_passable_rooms(guarantee, last_row, cut) {
            if self.choose_rooms(guarantee, last_row, cut) {
                for (depth, row) in cut.iter().enumerate() {
                    self.unpinned[last_row - depth] &= !row.chosen;
                }
                return true;
            }
            for (depth, row) in cut.iter_mut().enumerate() {
                Bits(std::mem::take(&mut row.chosen))
                    .for_each(|column| self.put(last_row - depth, column, 0));
            }
        }
        false
    }

    /// Works down from `last_row`, which is `cut[0]`, to a row that can be cut all across.
    fn find_passable_rooms(
        &mut self,
        guarantee: &Guarantee,
        last_row: usize,
        cut: &mut Vec<CutRow>,
    ) -> bool {
        for (depth, row) in (0..=last_row).rev().enumerate() {
            self.steps += 1;
            let shape = &self.shape[row];
            if depth == cut.len() {
                let is_allowed = self.plan.rows[row].allowed & bit(guarantee.kind) != 0;
                cut.push(CutRow {
                    open: when(is_allowed, self.unpinned[row]),
                    ..CutRow::default()
                });
            }
            if let Some(above) = depth.checked_sub(1).map(|depth| cut[depth]) {
                let is_ruled =
                    self.plan.config.forks != ForkRule::Any && !self.plan.rows[row + 1].is_fixed;
                let all_cut = when(is_ruled, shape.forks()) & !shape.leading_to(above.passable);
                cut[depth].passable =
                    shape.rooms & !all_cut & !shape.leading_to(!(above.open | above.passable));
            }
            let CutRow { open, passable, .. } = cut[depth];
            if passable == shape.rooms || (row == 0 && open | passable == shape.rooms) {
                cut[depth + 1..].iter_mut().for_each(|below| below.passable = u64::MAX);
                return true;
            }
        }
        false
    }

    /// Works up, giving the kind to each room that an uncut route cannot pass. Where a neighbour
    /// rules that out, it closes the room to the cut and fails.
    fn choose_rooms(&mut self, guarantee: &Guarantee, last_row: usize, cut: &mut [CutRow]) -> bool {
        let kind = bit(guarantee.kind);
        let mut uncut = u64::MAX;
        for (depth, cut) in cut.iter_mut().enumerate().rev() {
            let row = last_row - depth;
            let needed = uncut & self.shape[row].rooms & !cut.passable;
            self.steps += u64::from(needed.count_ones());
            for column in Bits(needed) {
                if self.board.clashes(row, column) & kind == 0 {
                    self.put(row, column, kind);
                    cut.chosen |= bit(column);
                } else {
                    cut.open &= !bit(column);
                }
            }
            if cut.chosen != needed {
                return false;
            }
            uncut = self.shape[row].next(uncut & !needed);
        }
        true
    }
}
