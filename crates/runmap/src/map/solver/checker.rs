//! The long searches of a check, and the count of their steps.

use super::{
    candidate::Candidate,
    effort::{Density, Effort},
    plan::Plan,
    search::Search,
};
use crate::{common::seed::Seed, map::config::MapConfig};

pub(super) const PROOF_SEED: Seed = Seed(0).named("proof");
const MOST_STEPS_FOR_A_CAUSE: u64 = 200_000_000;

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

    /// Whether the search for a cause has had all its steps, which only very large maps come to.
    pub fn has_given_up(&self) -> bool {
        self.steps > MOST_STEPS_FOR_A_CAUSE
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), OutOfSteps> {
        self.steps += steps;
        if self.steps > self.most_steps { Err(OutOfSteps) } else { Ok(()) }
    }

    /// Each round tries every density, the fullest first.
    pub fn find(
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
