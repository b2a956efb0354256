//! One attempt at a placement.
//!
//! Things are put down one by one. Each strikes out the cells that it forbids to those still to
//! come. When a sort has too few cells left, the last thing is taken back and tried elsewhere.

use super::things::Thing;
use crate::{
    common::{bounds::Bounds, seed::SeedRng},
    grid::{Pos, Ripple, Selection, Shuffled},
};

/// An attempt may look at this many cells for each one of the grid.
const BUDGET_PER_CELL: i64 = 24;
const LEAST_BUDGET: i64 = 100_000;

/// The walking distance from each thing of one sort to each of another. A sort is an index into the
/// list of things.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DistanceRule {
    pub from: usize,
    pub to: usize,
    pub steps: Bounds,
}

pub(super) struct Search<'a> {
    things: &'a [Thing],
    rules: &'a [DistanceRule],
    /// Where one can walk, with the obstacles so far.
    open: Selection,
    candidates: Candidates,
    /// For each sort, how many are still to be placed.
    missing: Vec<u32>,
    placed: Vec<Placed>,
    ripple: Ripple,
    /// How many more cells it may look at.
    budget: i64,
}

struct Placed {
    sort: usize,
    pos: Pos,
    /// The cells not yet tried in its place.
    untried: Shuffled,
    /// How many candidates had been struck out before it.
    struck_before: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        things: &'a [Thing],
        rules: &'a [DistanceRule],
        open: &Selection,
        candidates: &[Selection],
    ) -> Self {
        Self {
            things,
            rules,
            open: open.clone(),
            candidates: Candidates::new(candidates),
            missing: things.iter().map(|thing| thing.count).collect(),
            placed: Vec::new(),
            ripple: Ripple::new(open),
            budget: LEAST_BUDGET.max(BUDGET_PER_CELL * i64::from(open.bounds().size())),
        }
    }

    /// Places one thing for each sort in `order`, and gives the places of each sort. Every step
    /// back is counted in `setbacks`, against the sort that caused it.
    pub fn run(
        mut self,
        order: &[usize],
        setbacks: &mut [u64],
        rng: &mut SeedRng,
    ) -> Option<Vec<Vec<Pos>>> {
        // The cells still to try for a thing that was just taken back.
        let mut resumed = None;
        while self.budget > 0 {
            let stuck = if let Some(&sort) = order.get(self.placed.len()) {
                let untried = resumed.take().unwrap_or_else(|| self.cells_to_try(sort, rng));
                self.place_next(sort, untried)
            } else if let Some(sort) = self.too_far_apart() {
                Some(sort)
            } else {
                return Some(self.places());
            };
            if let Some(sort) = stuck {
                setbacks[sort] += 1;
                resumed = Some(self.take_back()?);
            }
        }
        None
    }

    /// Things of one sort share one order of cells, so no arrangement is tried twice.
    fn cells_to_try(&self, sort: usize, rng: &mut SeedRng) -> Shuffled {
        match self.placed.last() {
            Some(last) if last.sort == sort => last.untried,
            _ => Shuffled::new(self.open.bounds(), rng),
        }
    }

    /// Puts a thing on the first of `untried` that will do. It names a sort that is stuck: this one
    /// if no cell will do, or one that is left with too few.
    fn place_next(&mut self, sort: usize, mut untried: Shuffled) -> Option<usize> {
        let blocks = self.things[sort].blocks;
        let found = untried.find(|&pos| {
            self.budget -= 1;
            self.candidates.cells[sort].contains(pos) && (!blocks || self.open.can_spare(pos))
        });
        let Some(pos) = found else { return Some(sort) };

        self.placed.push(Placed {
            sort,
            pos,
            untried,
            struck_before: self.candidates.struck.len(),
        });
        self.missing[sort] -= 1;
        if blocks {
            self.open.remove(pos);
        }
        for other in 0..self.things.len() {
            if self.missing[other] > 0 {
                self.narrow(other, sort, pos);
            }
        }
        (0..self.things.len()).find(|&other| self.candidates.counts[other] < self.missing[other])
    }

    /// Strikes out the cells that a thing of `sort` at `pos` forbids to `other`.
    fn narrow(&mut self, other: usize, sort: usize, pos: Pos) {
        self.budget -= self.candidates.strike(other, [pos]);
        if self.things[sort].blocks || self.things[other].blocks {
            self.budget -= self.candidates.strike(other, pos.sides());
        }
        for rule in self.rules.iter().filter(|rule| rule.from == sort && rule.to == other) {
            if rule.steps.least > 0 {
                let too_near = self.ripple.spread(&self.open, pos, rule.steps.least - 1);
                self.budget -= self.candidates.strike(other, too_near.iter().copied());
            }
            if let Some(most) = rule.steps.most {
                self.budget -= self.ripple.spread(&self.open, pos, most).len() as i64;
                let too_far = self.candidates.cells[other].clone().without(self.ripple.reached());
                // Whole selections are worked sixty-four cells at a time.
                self.budget -= i64::from(self.open.bounds().size() / 64);
                self.budget -= self.candidates.strike(other, too_far.iter());
            }
        }
    }

    /// Removes the last thing, and gives the cells still to try for it.
    fn take_back(&mut self) -> Option<Shuffled> {
        let last = self.placed.pop()?;
        self.missing[last.sort] += 1;
        self.open.insert(last.pos);
        self.candidates.restore(last.struck_before);
        Some(last.untried)
    }

    /// A sort that has ended up too far from another. An obstacle can lengthen a way that was
    /// measured before it stood there.
    fn too_far_apart(&mut self) -> Option<usize> {
        let of_sort = |sort: usize| self.placed.iter().filter(move |placed| placed.sort == sort);
        for rule in self.rules {
            let Some(most) = rule.steps.most else { continue };
            for from in of_sort(rule.from) {
                self.budget -= self.ripple.spread(&self.open, from.pos, most).len() as i64;
                if of_sort(rule.to).any(|to| !self.ripple.reached().contains(to.pos)) {
                    return Some(rule.from);
                }
            }
        }
        None
    }

    fn places(&self) -> Vec<Vec<Pos>> {
        let mut places = vec![Vec::new(); self.things.len()];
        for placed in &self.placed {
            places[placed.sort].push(placed.pos);
        }
        places
    }
}

/// For each sort, the cells that it may still take.
struct Candidates {
    cells: Vec<Selection>,
    counts: Vec<u32>,
    /// Each sort and cell that was struck out, in order, to be put back on backtracking.
    struck: Vec<(u32, Pos)>,
}

impl Candidates {
    fn new(cells: &[Selection]) -> Self {
        Self {
            cells: cells.to_vec(),
            counts: cells.iter().map(Selection::len).collect(),
            struck: Vec::new(),
        }
    }

    /// Forbids `cells` to `sort`, and gives the number that it looked at.
    fn strike(&mut self, sort: usize, cells: impl IntoIterator<Item = Pos>) -> i64 {
        let mut looked_at = 0;
        for pos in cells {
            looked_at += 1;
            if self.cells[sort].remove(pos) {
                self.counts[sort] -= 1;
                self.struck.push((sort as u32, pos));
            }
        }
        looked_at
    }

    /// Puts back all but the first `kept` that were struck out.
    fn restore(&mut self, kept: usize) {
        for (sort, pos) in self.struck.drain(kept..) {
            self.cells[sort as usize].insert(pos);
            self.counts[sort as usize] += 1;
        }
    }
}
