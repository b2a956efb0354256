//! Sweeping one layer for as long as that helps.

use super::{
    candidate::Labelling,
    plan::LayerPlan,
    sweep::{SWEEPS_FOR_LAST_RESORTS, sweep},
};
use crate::{
    common::seed::{Seed, SeedRng},
    map::{
        model::Cell,
        rules::{Board, Faults, KindGuide},
    },
};

/// The steps that a sweep costs whatever the size of the map.
const STEPS_OF_ANY_SWEEP: u64 = 60;

/// Gives one layer its kinds.
pub(super) struct Labeller<'a> {
    plan: &'a LayerPlan,
    guides: Vec<Box<dyn KindGuide>>,
    rng: SeedRng,
}

impl<'a> Labeller<'a> {
    pub fn new(plan: &'a LayerPlan, stream: Seed) -> Self {
        Self { plan, guides: plan.guides.clone(), rng: stream.rng() }
    }

    /// Sweeps until no fault is left or none has gone for `patience` sweeps, and gives the steps taken.
    pub fn settle(
        &mut self,
        layer: &mut Labelling,
        patience: u32,
        budget: u64,
        cell_of: impl Fn(usize) -> Cell,
    ) -> u64 {
        let Labelling { routes, kinds, sweeps, faults } = layer;
        let faults = faults.insert(Faults::default());
        let (mut steps, mut fewest, mut in_vain) = (0, u32::MAX, 0);
        loop {
            let mut board = Board { routes, rows: &self.plan.rows, kinds, sweeps: *sweeps };
            faults.near.clear();
            let trouble = |stop: usize| faults.near.push(cell_of(routes.place(stop as u32)));
            faults.count = sweep(self.plan, &mut board, &mut self.guides, &mut self.rng, trouble);
            *sweeps += 1;
            steps += (routes.stops.len() * (1 + self.guides.len())) as u64 + STEPS_OF_ANY_SWEEP;

            let has_more_to_try = self.plan.has_last_resorts && *sweeps < SWEEPS_FOR_LAST_RESORTS;
            in_vain = if faults.count < fewest || has_more_to_try { 0 } else { in_vain + 1 };
            fewest = fewest.min(faults.count);
            if faults.count == 0 || in_vain >= patience || steps > budget {
                return steps;
            }
        }
    }
}
