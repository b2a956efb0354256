//! The generator. Walks draw a shape and sweeps give it its kinds; where faults stay, both are
//! changed nearby. A seed whose own search runs out wanders from a map that is known to be right.

mod candidate;
mod cause;
mod checker;
mod effort;
mod finish;
mod labeller;
mod plan;
mod proof;
mod row_draft;
mod search;
mod shape;
mod sketch;
mod sweep;
mod walks;

use std::sync::Arc;

use crate::{
    common::{kind::Kind, seed::Seed},
    map::{config::MapConfig, model::RunMap, rules::MapError},
};

use checker::Checker;
use effort::{Density, Effort};
use finish::finish;
use plan::Plan;
use proof::Proof;
use search::Search;

/// About two milliseconds of work.
const QUICK_STEPS: u64 = 300_000;

/// A config that has been checked, and so gives a map for every seed.
///
/// ```
/// use runmap::{MapGenerator, MapPreset};
///
/// let generator = MapGenerator::new(&MapPreset::Spire.config())?;
/// for seed in 0..100 {
///     assert_eq!(generator.generate(seed)?.kind((16, 3)).unwrap(), "boss");
/// }
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapGenerator(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    config: MapConfig,
    proof: Proof,
}

impl MapGenerator {
    /// Checks `config` by finding one map for it. If there is none, the error names the rules that
    /// are at odds. That may take a few tenths of a second at ordinary sizes.
    pub fn new(config: &MapConfig) -> Result<Self, MapError> {
        Self::within(config, u64::MAX).expect("no search comes near that many steps")
    }

    /// What [`new`](Self::new) gives, unless that would take more than a small part of a frame.
    pub fn new_if_quick(config: &MapConfig) -> Option<Result<Self, MapError>> {
        Self::within(config, QUICK_STEPS)
    }

    fn within(config: &MapConfig, steps: u64) -> Option<Result<Self, MapError>> {
        if let Err(error) = config.check_fields() {
            return Some(Err(error.into()));
        }
        let outcome = Proof::find(config, &mut Checker::within(steps)).ok()?;
        Some(outcome.map(|proof| Self(Arc::new(Checked { config: config.clone(), proof }))))
    }

    /// The config that it follows.
    pub fn config(&self) -> &MapConfig {
        &self.0.config
    }

    /// The map for `seed`, which meets every rule of the config. This never fails.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<RunMap, MapError> {
        self.generate_act(seed.into(), &[])
    }

    /// The map for `seed` as an act of a run whose other acts end in `other_sinks`. Where the
    /// config has a pool, the sinks are of the kinds that those have had least.
    pub(crate) fn generate_act(
        &self,
        seed: Seed,
        other_sinks: &[Kind],
    ) -> Result<RunMap, MapError> {
        let Checked { config, proof: Proof { plan, density, maps } } = &*self.0;
        let mut search = Search::new(config, plan, seed);
        let found = search
            .find(Density::full(config), Effort::SEED.steps(config))
            .or_else(|| search.find(*density, Effort::THINNER.steps(config)))
            .unwrap_or_else(|| {
                let start = &maps[seed.named("wander").rng().index(maps.len())];
                search.wander(start.clone(), Effort::WANDER.steps(config))
            });
        Ok(finish(config, plan, seed, found, other_sinks))
    }
}

impl MapConfig {
    /// The map that a [`MapGenerator`] gives for `seed`. For many seeds, make one of those, which
    /// reads the rules only once. The config is checked in full only if this seed's own search fails.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<RunMap, MapError> {
        let seed = seed.into();
        self.check_fields()?;
        if let Ok(plan) = Plan::new(self)
            && let Some(found) =
                Search::new(self, &plan, seed).find(Density::full(self), Effort::SEED.steps(self))
        {
            return Ok(finish(self, &plan, seed, found, &[]));
        }
        MapGenerator::new(self)?.generate(seed)
    }
}
