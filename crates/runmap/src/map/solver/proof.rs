//! Checking a config: finding one map that proves it works.

use super::{
    candidate::Candidate,
    cause::explain,
    checker::{Checker, OutOfSteps, PROOF_SEED},
    effort::{Density, Effort},
    plan::Plan,
    search::Search,
};
use crate::map::{config::MapConfig, rules::MapError};

/// A config that is hard to meet gets this many maps to wander from, each some way from the last.
const MAPS_OF_A_HARD_CONFIG: usize = 16;
/// On a larger map, wandering would take long to get anywhere.
const MOST_CELLS_FOR_MANY_MAPS: u32 = 1000;

/// That a config works.
#[derive(Debug)]
pub(super) struct Proof {
    pub plan: Plan,
    /// That at which the first map was found.
    pub density: Density,
    /// Maps that meet every rule.
    pub maps: Vec<Candidate>,
}

impl Proof {
    pub fn find(
        config: &MapConfig,
        checker: &mut Checker,
    ) -> Result<Result<Self, MapError>, OutOfSteps> {
        let plan = match Plan::new(config) {
            Ok(plan) => plan,
            Err(conflict) => return explain(config, Some(conflict), checker).map(Err),
        };
        let mut search = Search::new(config, &plan, PROOF_SEED);
        let Some((first, density)) = checker.find(config, &plan, &mut search, &Effort::ROUNDS)?
        else {
            return explain(config, None, checker).map(Err);
        };

        let mut maps = vec![first];
        let is_hard = search.steps > 3 * Effort::SEED.steps(config);
        let is_small = config.width * config.height <= MOST_CELLS_FOR_MANY_MAPS;
        while is_hard && is_small && maps.len() < MAPS_OF_A_HARD_CONFIG {
            let (last, before) = (maps[maps.len() - 1].clone(), search.steps);
            maps.push(search.wander(last, 2 * Effort::WANDER.steps(config)));
            checker.spend(search.steps - before)?;
        }
        Ok(Ok(Self { plan, density, maps }))
    }
}
