//! Checking a config: finding one map that proves it works, or the rules that keep it from any.

use super::{candidate::Candidate, plan::Plan, search::Search};
use crate::{
    common::seed::Seed,
    map::{
        config::MapConfig,
        rules::{Conflict, MapError, Rule},
    },
};

/// A config that is hard to meet gets this many maps to wander from, each some way from the last.
const PROOFS_OF_A_HARD_CONFIG: usize = 8;

/// How long a search may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    steps: u64,
    steps_per_cell: u64,
}

impl Effort {
    /// A seed's own search, and its wandering if that fails.
    pub const SEED: Self = Self { steps: 90_000, steps_per_cell: 500 };
    pub const WANDER: Self = Self { steps: 60_000, steps_per_cell: 100 };
    /// The search that decides whether a config has a map.
    const PROOF: Self = Self { steps: 12_000_000, steps_per_cell: 2_500 };
    /// Those that look for rules that can be left out, first quickly and then with more care.
    const GUESSES: [Self; 3] =
        [Self::SEED, Self { steps: 1_000_000, steps_per_cell: 1_000 }, Self::PROOF];

    pub fn steps(self, config: &MapConfig) -> u64 {
        self.steps.max(self.steps_per_cell * u64::from(config.width * config.height))
    }
}

/// The work was not done within the steps that were allowed for all of it.
pub(super) struct OutOfSteps;

pub(super) struct Checker {
    pub steps_left: u64,
}

impl Checker {
    /// The config's plan and maps to wander from, or why there are none.
    pub fn check(
        &mut self,
        config: &MapConfig,
    ) -> Result<Result<(Plan, Vec<Candidate>), MapError>, OutOfSteps> {
        let plan = match Plan::new(config) {
            Ok(plan) => plan,
            Err(conflict) => return Ok(Err(self.refuse(config, Some(conflict))?)),
        };
        let mut search = Search::new(config, &plan, PROOF_SEED);
        let Some(first) = self.find(&mut search, Effort::PROOF.steps(config))? else {
            return Ok(Err(self.refuse(config, None)?));
        };
        let mut proofs = vec![first];
        let is_hard = search.steps > Effort::SEED.steps(config) / 2;
        while is_hard && proofs.len() < PROOFS_OF_A_HARD_CONFIG {
            let (last, before) = (proofs[proofs.len() - 1].clone(), search.steps);
            proofs.push(search.wander(last, 4 * Effort::WANDER.steps(config)));
            self.spend(search.steps - before)?;
        }
        Ok(Ok((plan, proofs)))
    }

    fn spend(&mut self, steps: u64) -> Result<(), OutOfSteps> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(OutOfSteps)?;
        Ok(())
    }

    fn find(&mut self, search: &mut Search, budget: u64) -> Result<Option<Candidate>, OutOfSteps> {
        // A search that is cut short has overspent, so its result is never used.
        let found = search.find(budget.min(self.steps_left.saturating_add(1)));
        self.spend(search.steps).map(|()| found)
    }

    fn has_map(&mut self, config: &MapConfig, effort: Effort) -> Result<bool, OutOfSteps> {
        let Ok(plan) = Plan::new(config) else { return Ok(false) };
        Ok(self.find(&mut Search::new(config, &plan, PROOF_SEED), effort.steps(config))?.is_some())
    }

    /// Names rules that have no map together, but have one if any of them is left out.
    fn refuse(
        &mut self,
        config: &MapConfig,
        conflict: Option<Conflict>,
    ) -> Result<MapError, OutOfSteps> {
        let named = conflict.as_ref().map_or(&[][..], |conflict| &conflict.rules);
        let mut rules = config.rules();
        // The first are left out first. A fixed row also exempts its rooms from other rules, so it
        // is left out late, and what a conflict names last.
        rules.sort_by_key(|rule| (named.contains(rule), matches!(rule, Rule::FixedRow(..))));

        let (mut reduced, mut at_odds) = (config.clone(), rules.clone());
        for effort in Effort::GUESSES {
            let (guess, needed) = self.leave_out_all_it_can(config, &rules, effort)?;
            if needed.len() == rules.len() || !self.has_map(&guess, Effort::PROOF)? {
                (reduced, at_odds) = (guess, needed);
                break;
            }
        }
        at_odds.reverse();

        // A conflict is told in the config's own terms, unless it names rules that it can do without.
        let fits = |conflict: &Conflict| conflict.rules.iter().all(|rule| at_odds.contains(rule));
        let conflict = conflict.filter(fits).or_else(|| Plan::new(&reduced).err().filter(fits));
        Ok(match conflict {
            Some(conflict) => conflict.into_error(at_odds),
            None => {
                let rule =
                    at_odds.first().cloned().unwrap_or(Rule::Size(config.width, config.height));
                MapError::NotFound { rule, rules: at_odds }
            }
        })
    }

    /// The config without each of `rules` that it has no map even without, and the rules that stay.
    fn leave_out_all_it_can(
        &mut self,
        config: &MapConfig,
        rules: &[Rule],
        effort: Effort,
    ) -> Result<(MapConfig, Vec<Rule>), OutOfSteps> {
        let (mut reduced, mut needed) = (config.clone(), Vec::new());
        // Rules are tried many at a time, and in halves where some are needed.
        let mut batches = vec![rules];
        while let Some(batch) = batches.pop() {
            let without = batch.iter().fold(reduced.clone(), |config, rule| config.without(rule));
            if !self.has_map(&without, effort)? {
                reduced = without;
            } else if batch.len() <= 1 {
                needed.extend_from_slice(batch);
            } else {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        Ok((reduced, needed))
    }
}

const PROOF_SEED: Seed = Seed(0).named("proof");
