//! The search that gives each room a kind, in three stages.
//!
//! 1. Rooms are pinned: the fixed rows, and those that give every route its least of each kind.
//! 2. A sweep fills the rest row by row, picking among the kinds that break no rule so far. At a
//!    dead end it clears the rooms nearby and goes on from there.
//! 3. Rooms are changed one by one until the shares and counts are met.

mod board;
mod ceilings;
mod guarantees;
mod quotas;
mod sweep;

use super::{
    Culprit, Setback,
    plan::{KindSet, Plan},
};
use crate::{
    common::{
        bits::{Bits, bit, has, when},
        seed::SeedRng,
    },
    map::solver::row_shape::RowShape,
};

use board::Board;
use ceilings::Ceilings;
use quotas::Quotas;

/// A shape is given up after this many steps for each of its rooms.
const STEPS_PER_ROOM: u64 = 40;
/// Or once one spot has taken this many for each column.
const STEPS_STUCK_PER_COLUMN: u64 = 400;

/// The kind index of each cell of `shape`, row by row, or the rule that kept it from having them.
pub(super) fn assign(
    plan: &Plan,
    shape: &[RowShape],
    rng: &mut SeedRng,
    steps: &mut u64,
) -> Result<Vec<u8>, Setback> {
    let rooms: u32 = shape.iter().map(|row| row.rooms.count_ones()).sum();
    let mut search = Search {
        plan,
        shape,
        unpinned: Vec::with_capacity(shape.len()),
        board: Board::new(plan, shape),
        quotas: Quotas::new(plan, rooms),
        ceilings: Ceilings::new(plan, shape),
        rng,
        steps: 0,
        steps_stuck: 0,
        budget: STEPS_PER_ROOM * u64::from(rooms + 10),
    };
    let outcome = search.pin().map_err(Setback::from).and_then(|()| search.fill());
    *steps += search.steps;
    outcome.map(|()| search.board.kind_indices())
}

struct Search<'a> {
    plan: &'a Plan,
    shape: &'a [RowShape],
    /// For each row, the rooms that the later stages may change.
    unpinned: Vec<u64>,
    board: Board,
    quotas: Quotas,
    ceilings: Ceilings<'a>,
    rng: &'a mut SeedRng,
    steps: u64,
    /// The steps since the sweep last got further than before.
    steps_stuck: u64,
    budget: u64,
}

impl Search<'_> {
    fn pin(&mut self) -> Result<(), Culprit> {
        let mut attempts = 0;
        loop {
            attempts += 1;
            self.unpinned.clear();
            let rows = self.shape.iter().zip(&self.plan.rows);
            self.unpinned.extend(rows.map(|(shape, plan)| when(!plan.is_fixed, shape.rooms)));

            if attempts == 2 {
                self.check_each_can_be_cut()?;
            }
            let outcome = self
                .pin_guarantees(attempts % 4 != 0)
                .and_then(|()| self.ceilings.count_pinned(&self.board));
            if outcome.is_ok() || self.steps > self.budget / 4 {
                return outcome;
            }
            for (row, (shape, plan)) in self.shape.iter().zip(&self.plan.rows).enumerate() {
                self.steps += 1;
                let cut = when(!plan.is_fixed, shape.rooms & !self.unpinned[row]);
                Bits(cut).for_each(|column| self.put(row, column, 0));
            }
        }
    }

    fn fill(&mut self) -> Result<(), Setback> {
        loop {
            self.sweep()?;
            // Meeting the quotas heeds only a room's neighbours, so ceilings need another sweep.
            if !self.meet_quotas()? || self.plan.ceilings.is_empty() {
                return Ok(());
            }
        }
    }

    /// Gives a room a kind, or with 0 clears it.
    #[inline]
    fn put(&mut self, row: usize, column: usize, kind: KindSet) {
        let old = self.board.replace(row, column, kind);
        self.quotas.exchange(old, kind);
    }

    /// Whether kinds of weight 0, which no rule asks for, may now be used.
    fn is_last_resort(&self) -> bool {
        self.steps > self.budget / 2 || self.steps_stuck > self.patience() / 2
    }

    /// How many steps the sweep may be stuck for.
    fn patience(&self) -> u64 {
        STEPS_STUCK_PER_COLUMN * u64::from(self.plan.config.width)
    }

    /// One of `options`, which all have a weight.
    #[inline]
    fn pick_by_weight(&mut self, options: KindSet) -> Option<KindSet> {
        if options.is_power_of_two() {
            return Some(options);
        }
        pick_among(options, self.plan.weights.iter().copied(), self.rng)
    }
}

/// One of `options`, each as likely as its weight, unless none has a weight.
#[inline]
fn pick_among(
    options: KindSet,
    weights: impl Iterator<Item = u32> + Clone,
    rng: &mut SeedRng,
) -> Option<KindSet> {
    let weights = weights.enumerate().map(|(kind, weight)| when(has(options, kind), weight));
    rng.weighted_index(weights).map(bit)
}
