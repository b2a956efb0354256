//! The search for a shape and its kinds together.

use super::{
    candidate::Candidate,
    effort::Density,
    labeller::Labeller,
    plan::Plan,
    sketch::Sketch,
    walks::{draw, trace},
};
use crate::{
    common::seed::{Seed, SeedRng},
    map::{config::MapConfig, model::Cell},
};

/// Sweeps go on until this many in a row have left no fewer faults: for a new shape, and for one
/// that has been changed a little.
const NEW_PATIENCE: u32 = 4;
const CHANGED_PATIENCE: u32 = 2;
/// A shape is given up after this many changes in a row that were no better, times a factor that
/// is now and then large.
const CHANGES_IN_VAIN: u32 = 12;
/// A search that leans to more rooms or to fewer takes one more fault for so many rooms.
const ROOMS_PER_FAULT: i64 = 4;
/// A larger map is changed in one more place at a time for so many rooms.
const ROOMS_PER_CHANGE: usize = 150;
/// Wandering goes on until the shape has changed at least this often, unless it hardly can.
const LEAST_CHANGES: u32 = 28;
/// The steps that a change costs whatever the size of the map.
const STEPS_OF_ANY_CHANGE: u64 = 180;

pub(super) struct Search<'a> {
    config: &'a MapConfig,
    plan: &'a Plan,
    /// Each has a stream of its own, so that tuning one does not reshuffle another.
    shape_rng: SeedRng,
    rooms: Labeller<'a>,
    edges: Option<Labeller<'a>>,
    directions: u64,
    /// The work so far.
    pub steps: u64,
}

/// Shares are rounded, so some only work out on the fullest maps or on the barest.
#[derive(Clone, Copy, PartialEq)]
enum Lean {
    Neither,
    ToMoreRooms,
    ToFewerRooms,
}

impl Lean {
    /// Lower is better.
    fn score(self, candidate: &Candidate) -> i64 {
        let (cost, rooms) = (candidate.cost() as i64, candidate.graph.cells.len() as i64);
        match self {
            Self::Neither => cost,
            Self::ToMoreRooms => ROOMS_PER_FAULT * cost - rooms,
            Self::ToFewerRooms => ROOMS_PER_FAULT * cost + rooms,
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(config: &'a MapConfig, plan: &'a Plan, seed: Seed) -> Self {
        Self {
            config,
            plan,
            shape_rng: seed.named("shape").rng(),
            rooms: Labeller::new(&plan.rooms, seed.named("kinds")),
            edges: plan.edges.as_ref().map(|edges| Labeller::new(edges, seed.named("edge kinds"))),
            directions: seed.named("directions").0,
            steps: 0,
        }
    }

    /// A candidate with no fault, unless that takes more than about `budget` steps.
    pub fn find(&mut self, density: Density, budget: u64) -> Option<Candidate> {
        let limit = self.steps.saturating_add(budget);
        for attempt in 0_u32.. {
            let lean = match attempt % 3 {
                1 if attempt > 3 => Lean::ToMoreRooms,
                2 if attempt > 3 => Lean::ToFewerRooms,
                _ => Lean::Neither,
            };
            let density = Density { keeps_apart: lean == Lean::ToMoreRooms, ..density };
            let (sketch, rows_drawn) = draw(self.config, self.plan, density, &mut self.shape_rng);
            self.steps += u64::from(rows_drawn) * u64::from(4 + density.walks + self.config.width);

            // 1, 2, 1, 4, 1, 2, 1, 8 and so on, since it is not known whether to persist or start over.
            let persistence = 1 << (attempt + 1).trailing_zeros();
            let found = self.mend(sketch, lean, CHANGES_IN_VAIN * persistence, limit);
            if found.is_some() || self.steps >= limit {
                return found;
            }
        }
        None
    }

    /// Changes a sketch near its faults until none is left, or `patience` changes have been no better.
    fn mend(&mut self, sketch: Sketch, lean: Lean, patience: u32, limit: u64) -> Option<Candidate> {
        let mut best = Candidate::new(self.config, self.plan, sketch, self.directions);
        self.settle(&mut best, NEW_PATIENCE, limit);
        let (mut lowest, mut in_vain) = (lean.score(&best), 0);
        while best.cost() > 0 && in_vain < patience && self.steps < limit {
            let trial = self.changed(&best, &best.trouble(), limit);
            let slack = i64::from(self.shape_rng.chance(1, 4));
            if trial.cost() == 0 || lean.score(&trial) <= lean.score(&best) + slack {
                best = trial;
            }
            in_vain = if lean.score(&best) < lowest { 0 } else { in_vain + 1 };
            lowest = lowest.min(lean.score(&best));
        }
        (best.cost() == 0).then_some(best)
    }

    /// Goes from `map`, which has no fault, by random changes that leave none, for about `budget` steps.
    pub fn wander(&mut self, mut map: Candidate, budget: u64) -> Candidate {
        let (start, mut changes) = (self.steps, 0);
        // The fewer changes there have been, the likelier it is that another seed has made the same.
        let budget_after =
            |changes: u32| budget * u64::from(1 + LEAST_CHANGES.saturating_sub(changes) / 4);
        while self.steps - start < budget_after(changes) {
            let trial = self.changed(&map, &[], u64::MAX);
            if trial.cost() == 0 {
                changes += u32::from(trial.graph != map.graph);
                map = trial;
            }
        }
        map
    }

    /// `old` with its shape or its kinds changed near some `trouble`, or else anywhere, and swept.
    fn changed(&mut self, old: &Candidate, trouble: &[Cell], limit: u64) -> Candidate {
        let (rng, rooms) = (&mut self.shape_rng, &old.graph.cells[old.graph.grid_rooms()]);
        let mut spots: Vec<Cell> = Vec::new();
        for _ in 0..(1 + rooms.len() / ROOMS_PER_CHANGE).min(if trouble.is_empty() {
            usize::MAX
        } else {
            trouble.len()
        }) {
            let among = if trouble.is_empty() || rng.chance(1, 10) { rooms } else { trouble };
            spots.extend(rng.pick(among));
        }

        let mut sketch = old.sketch.clone();
        if trouble.is_empty() && rng.chance(1, 3) {
            sketch.shear(self.config, spots[0].row as usize, rng);
        } else {
            spots.iter().for_each(|&spot| sketch.change_near(self.config, spot, rng));
        }
        trace(self.config, &mut sketch);
        self.steps += (sketch.columns.len() + 6 * rooms.len()) as u64 + STEPS_OF_ANY_CHANGE;
        let mut trial = Candidate::new(self.config, self.plan, sketch, self.directions);
        trial.inherit(old);

        if trial.graph == old.graph || (trouble.is_empty() && rng.chance(1, 5)) {
            let reach = 1 + rng.below(2);
            let is_near = |cell: Cell| {
                spots.iter().any(|spot| {
                    spot.row.abs_diff(cell.row).max(spot.column.abs_diff(cell.column)) <= reach
                })
            };
            trial.rooms.clear(&self.plan.rooms, |room| is_near(trial.graph.cells[room]));
            if let (Some(edges), Some(plan)) = (&mut trial.edges, &self.plan.edges) {
                edges.clear(plan, |link| is_near(trial.graph.ends(link).1));
            }
        }
        self.settle(&mut trial, CHANGED_PATIENCE, limit);
        trial
    }

    /// Sweeps both layers, unless the shape itself is still wrong.
    fn settle(&mut self, candidate: &mut Candidate, patience: u32, limit: u64) {
        if !candidate.shape_faults.is_empty() {
            return;
        }
        let graph = &candidate.graph;
        let steps_left = limit.saturating_sub(self.steps);
        self.steps +=
            self.rooms.settle(&mut candidate.rooms, patience, steps_left, |room| graph.cells[room]);
        if let (Some(labeller), Some(edges)) = (&mut self.edges, &mut candidate.edges) {
            self.steps += labeller.settle(edges, patience, steps_left, |link| graph.ends(link).1);
        }
    }
}
