//! Checking a config: finding one map that proves it works, or the rules that keep it from any.

use super::{
    candidate::Candidate,
    effort::{Density, Effort},
    plan::Plan,
    search::Search,
};
use crate::{
    common::seed::Seed,
    map::{
        config::MapConfig,
        rules::{Conflict, MapError, Rule},
    },
};

const PROOF_SEED: Seed = Seed(0).named("proof");
/// A config that is hard to meet gets this many maps to wander from, each some way from the last.
const MAPS_OF_A_HARD_CONFIG: usize = 8;
/// On a larger map, wandering would take long to get anywhere.
const MOST_CELLS_FOR_MANY_MAPS: u32 = 1000;
/// Leaving rules out stops after this many steps, which only very large maps come to.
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
            Err(conflict) => return self.refuse(config, Some(conflict)).map(Err),
        };
        let mut search = Search::new(config, &plan, PROOF_SEED);
        let Some((first, density)) = self.find(config, &plan, &mut search, &Effort::ROUNDS)? else {
            return self.refuse(config, None).map(Err);
        };
        let mut maps = vec![first];
        let is_hard = search.steps > Effort::SEED.steps(config);
        let wanted = if is_hard && config.width * config.height <= MOST_CELLS_FOR_MANY_MAPS {
            MAPS_OF_A_HARD_CONFIG
        } else {
            1
        };
        while maps.len() < wanted {
            let (last, before) = (maps[maps.len() - 1].clone(), search.steps);
            maps.push(search.wander(last, 2 * Effort::WANDER.steps(config)));
            self.spend(search.steps - before)?;
        }
        Ok(Ok(Proof { plan, density, maps }))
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

    fn has_map(&mut self, config: &MapConfig, rounds: &[Effort]) -> Result<bool, OutOfSteps> {
        let Ok(plan) = Plan::new(config) else { return Ok(false) };
        Ok(self.find(config, &plan, &mut Search::new(config, &plan, PROOF_SEED), rounds)?.is_some())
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

        // Short searches guess at the rules, and a whole one bears the guess out.
        let (mut reduced, mut at_odds) = (config.clone(), rules.clone());
        for rounds in 1..=Effort::ROUNDS.len() {
            let (guess, needed) =
                self.leave_out_all_it_can(config, &rules, &Effort::ROUNDS[..rounds])?;
            if needed.len() == rules.len()
                || rounds == Effort::ROUNDS.len()
                || !self.has_map(&guess, &Effort::ROUNDS)?
            {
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
        rounds: &[Effort],
    ) -> Result<(MapConfig, Vec<Rule>), OutOfSteps> {
        let (mut reduced, mut needed) = (config.clone(), Vec::new());
        // Rules are tried many at a time, and in halves where some are needed.
        let mut batches = vec![rules];
        while let Some(batch) = batches.pop() {
            let without = batch.iter().fold(reduced.clone(), |config, rule| config.without(rule));
            let has_given_up = self.steps > MOST_STEPS_FOR_A_CAUSE && Plan::new(&without).is_ok();
            if !has_given_up && !self.has_map(&without, rounds)? {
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
