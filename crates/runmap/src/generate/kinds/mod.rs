//! The search that gives each room a kind.
//!
//! A sweep fills the rows in order, picking among the kinds that break no rule so far. At a dead
//! end it clears the rooms nearby and goes on from there, so trouble is mended where it is. Then
//! rooms are changed one by one until the shares and counts are met.

mod board;
mod quotas;
mod routes;

use super::{
    Culprit,
    plan::{KindSet, Plan},
};
use crate::{
    SeedRng,
    bits::{Bits, bit, has, prefer, when},
    map::RowShape,
};

use board::Board;
use quotas::Quotas;
use routes::{Advice, Routes};

/// A shape is given up after this many steps for each of its rooms.
const STEPS_PER_ROOM: u64 = 40;

/// The kind index of each cell of `shape`, row by row, or the rule that kept it from having them.
pub(super) fn assign(
    plan: &Plan,
    shape: &[RowShape],
    rng: &mut SeedRng,
    steps: &mut u64,
) -> Result<Vec<u8>, Culprit> {
    let rooms: u32 = shape.iter().map(|row| row.rooms.count_ones()).sum();
    *steps += u64::from(rooms);
    let mut search = Search {
        plan,
        shape,
        board: Board::new(plan, shape),
        quotas: Quotas::new(plan, rooms),
        routes: Routes::new(plan, shape, rng)?,
        rng,
        steps: 0,
        budget: STEPS_PER_ROOM * u64::from(rooms + 10),
    };
    let outcome = search.run();
    *steps += search.steps;
    outcome.map(|()| search.board.kind_indices())
}

struct Search<'a> {
    plan: &'a Plan,
    shape: &'a [RowShape],
    board: Board,
    quotas: Quotas,
    routes: Routes<'a>,
    rng: &'a mut SeedRng,
    steps: u64,
    budget: u64,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Culprit> {
        loop {
            self.sweep()?;
            // Meeting the quotas heeds only a room's neighbours, so routes need another sweep.
            if !self.meet_quotas()? || self.plan.routes.is_empty() {
                return Ok(());
            }
        }
    }

    fn sweep(&mut self) -> Result<(), Culprit> {
        let mut row = 0;
        while row < self.shape.len() {
            row = match self.fill_row(row) {
                Ok(()) => row + 1,
                Err((_, culprit)) if self.steps > self.budget => return Err(culprit),
                Err((column, _)) => self.clear_around(row, column),
            };
        }
        Ok(())
    }

    /// Gives a kind to each room of `row` that lacks a fitting one, or names the one that has none.
    fn fill_row(&mut self, row: usize) -> Result<(), (usize, Culprit)> {
        let rooms = self.shape[row].rooms;
        self.steps += u64::from(rooms.count_ones());
        if self.plan.rows[row].is_fixed && self.plan.routes.is_empty() {
            return Ok(());
        }
        // The first room of a fork has the freer choice, so neither side may always go first.
        let backwards = self.rng.chance(1, 2);
        for column in Bits(if backwards { rooms.reverse_bits() } else { rooms }) {
            let column = column ^ when(backwards, 63);
            self.fill_room(row, column).map_err(|culprit| (column, culprit))?;
        }
        Ok(())
    }

    #[inline]
    fn fill_room(&mut self, row: usize, column: usize) -> Result<(), Culprit> {
        let advice = self.routes.arrive(row, column)?;
        let open = self.plan.rows[row].allowed & advice.allowed;
        let mut kind = self.board.get(row, column);
        if kind & open == 0 {
            let options =
                when(!self.plan.rows[row].is_fixed, open & !self.board.clashes(row, column));
            kind = self.pick(options, advice).ok_or_else(|| self.blame(row, column, advice))?;
            self.put(row, column, kind);
        }
        self.routes.leave(row, column, kind);
        Ok(())
    }

    /// One of `options`: first for the routes' sake, then by weight, then for a quota's sake.
    #[inline]
    fn pick(&mut self, options: KindSet, advice: Advice) -> Option<KindSet> {
        if options & advice.due != 0 && self.rng.chance(1, 2) {
            return Some(bit(self.rng.pick_bit(options & advice.due)));
        }
        let weighted = options & self.plan.weighted;
        if weighted != 0 {
            return Some(self.pick_by_weight(prefer(weighted, !advice.ample)));
        }
        if options & self.quotas.short != 0 {
            return Some(pick_among(options, self.quotas.shortfalls(), self.rng));
        }
        let asked = options
            & (self.plan.counted
                | advice.due
                | advice.required
                | when(self.is_last_resort(), u64::MAX));
        (asked != 0).then(|| bit(self.rng.pick_bit(asked)))
    }

    /// Whether kinds of weight 0, which no rule asks for, may now be used.
    fn is_last_resort(&self) -> bool {
        self.steps > self.budget / 2
    }

    #[inline]
    fn pick_by_weight(&mut self, options: KindSet) -> KindSet {
        if options.is_power_of_two() {
            options
        } else {
            pick_among(options, self.plan.weights.iter().copied(), self.rng)
        }
    }

    #[inline]
    fn put(&mut self, row: usize, column: usize, kind: KindSet) {
        let old = self.board.replace(row, column, kind);
        self.quotas.exchange(old, kind);
    }

    /// Clears a patch round a dead end, now and then a large one, and gives its lowest row.
    fn clear_around(&mut self, row: usize, column: usize) -> usize {
        let reach = 1 + (self.rng.word() | 1 << 12).trailing_zeros() as usize;
        let reach = reach * (1 + reach / 4);
        let lowest = row.saturating_sub(reach);
        for row in lowest..self.shape.len().min(row + 2) {
            let rooms = when(!self.plan.rows[row].is_fixed, self.shape[row].rooms);
            for near in Bits(rooms).filter(|near| near.abs_diff(column) <= reach + 1) {
                self.put(row, near, 0);
            }
        }
        lowest
    }

    /// The rule that most likely left a room with no kind.
    #[cold]
    fn blame(&self, row: usize, column: usize, advice: Advice) -> Culprit {
        let allowed = self.plan.rows[row].allowed;
        let first = |kinds: KindSet| Bits(kinds).next();
        if let Some(kind) = first(advice.required) {
            Culprit::Route(kind)
        } else if allowed & advice.allowed & self.board.sibling_clashes(row, column) != 0 {
            Culprit::Forks
        } else if let Some(kind) = first(allowed & !advice.allowed) {
            self.routes.blame(kind, row, column)
        } else {
            first(allowed & self.plan.unrepeated).map_or(Culprit::Forks, Culprit::Streak)
        }
    }
}

/// One of `options`, each as likely as its weight. At least one must have a weight.
#[inline]
fn pick_among(
    options: KindSet,
    weights: impl Iterator<Item = u32> + Clone,
    rng: &mut SeedRng,
) -> KindSet {
    bit(rng
        .weighted_index(weights.enumerate().map(|(kind, weight)| when(has(options, kind), weight))))
}
