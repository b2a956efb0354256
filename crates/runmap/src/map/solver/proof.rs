//! Checking a config: finding one map that proves it works.

use super::{
    candidate::Candidate,
    cause::explain,
    effort::{Density, Effort},
    plan::Plan,
    search::Search,
};
use crate::{
    common::seed::Seed,
    map::{config::MapConfig, rules::MapError},
};

const PROOF_SEED: Seed = Seed(0).named("proof");
/// A config that is hard to meet gets this many maps to wander from, each some way from the last.
const MAPS_OF_A_HARD_CONFIG: usize = 8;
/// On a larger map, wandering would take long to get anywhere.
const MOST_CELLS_FOR_MANY_MAPS: u32 = 1000;
const MOST_STEPS_FOR_A_CAUSE: u64 = 200_000_000;

/// That a config works.
#[derive(Debug)]
pub(super) struct Proof {
    pub plan: Plan,
    /// That at which the first map was found.
    pub density: Density,
    /// Maps that meet every rule.
    pub maps: Vec<Candidate>,
}

/// The work was not done within the steps that were allowed for all of it.
pub(super) struct OutOfSteps;

pub(super) struct Checker {
    steps: u64,
    most_steps: u64,
}

impl Checker {
    pub fn within(most_steps: u64) -> Self {
        Self { steps: 0, most_steps }
    }

    pub fn check(&mut self, config: &MapConfig) -> Result<Result<Proof, MapError>, OutOfSteps> {
        let plan = match Plan::new(config) {
            Ok(plan) => plan,
            Err(conflict) => return explain(config, Some(conflict), self).map(Err),
        };
        let mut search = Search::new(config, &plan, PROOF_SEED);
        let Some((first, density)) = self.find(config, &plan, &mut search, &Effort::ROUNDS)? else {
            return explain(config, None, self).map(Err);
        };

        let mut maps = vec![first];
        let is_hard = search.steps > 3 * Effort::SEED.steps(config);
        let is_small = config.width * config.height <= MOST_CELLS_FOR_MANY_MAPS;
        while is_hard && is_small && maps.len() < MAPS_OF_A_HARD_CONFIG {
            let (last, before) = (maps[maps.len() - 1].clone(), search.steps);
            maps.push(search.wander(last, 2 * Effort::WANDER.steps(config)));
            self.spend(search.steps - before)?;
        }
        Ok(Ok(Proof { plan, density, maps }))
    }

    /// Whether the search for a cause has had all its steps, which only very large maps come to.
    pub fn has_given_up(&self) -> bool {
        self.steps > MOST_STEPS_FOR_A_CAUSE
    }

    fn spend(&mut self, steps: u64) -> Result<(), OutOfSteps> {
        self.steps += steps;
        if self.steps > self.most_steps { Err(OutOfSteps) } else { Ok(()) }
    }

    /// Each round tries every density, the fullest first.
    fn find(
        &mut self,
        config: &MapConfig,
        plan: &Plan,
        search: &mut Search,
        rounds: &[Effort],
    ) -> Result<Option<(Candidate, Density)>, OutOfSteps> {
        let ladder = Density::ladder(config, plan.row_bounds[0].least);
        let mut last_budgets = vec![0; ladder.len()];
        for round in rounds {
            for (&density, last_budget) in ladder.iter().zip(&mut last_budgets) {
                let (budget, before) = (round.share(config, density, ladder.len()), search.steps);
                if budget == std::mem::replace(last_budget, budget) {
                    continue;
                }
                // A search that is cut short has overspent, so its result is never used.
                let found = search
                    .find(density, budget.min((self.most_steps - self.steps).saturating_add(1)));
                self.spend(search.steps - before)?;
                if let Some(found) = found {
                    return Ok(Some((found, density)));
                }
            }
        }
        Ok(None)
    }

    pub fn has_map(&mut self, config: &MapConfig, rounds: &[Effort]) -> Result<bool, OutOfSteps> {
        let Ok(plan) = Plan::new(config) else { return Ok(false) };
        Ok(self.find(config, &plan, &mut Search::new(config, &plan, PROOF_SEED), rounds)?.is_some())
    }
}
