//! The generator: walks draw a shape, then a search gives its rooms their kinds.

mod kinds;
mod plan;
mod shapes;
mod walks;

use std::{collections::BTreeMap, sync::Arc};

use crate::{InvalidField, MapConfig, Rule, RunMap, Seed, map::Legend, rules::find_conflict};

use plan::Plan;
pub(crate) use plan::RowPlan;
use shapes::Shapes;

/// Steps that a search may always take. At ordinary sizes they pass within a frame.
const BASE_STEPS: u64 = 250_000;
/// Further steps for each cell of the grid.
const STEPS_PER_CELL: u64 = 200;

/// Why a config gave no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A field's value is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// No map can meet these rules together.
    #[error("{explanation}")]
    Conflict {
        /// The rules in conflict.
        rules: Vec<Rule>,
        /// The conflict in a designer's words.
        explanation: String,
    },
    /// The search ran out of steps.
    #[error(
        "found no map for seed {seed} in {shapes} shapes; the rule that kept failing is \"{rule}\": {}",
        remedy(rule)
    )]
    NotFound {
        /// The rule that failed most often.
        rule: Rule,
        /// The seed.
        seed: Seed,
        /// How many shapes were tried.
        shapes: u32,
    },
}

fn remedy(rule: &Rule) -> &'static str {
    match rule {
        Rule::ForcedMoves(_) => "allow more, or widen the map; `steer` helps too, unless it is set",
        Rule::Forks(_) => "allow more kinds in each row, or set `forks: Any`",
        _ => "loosen it, or change the size or the walks",
    }
}

/// A checked config, ready to make the map of any seed.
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
pub struct MapGenerator {
    plan: Plan,
    legend: Arc<Legend>,
}

impl MapGenerator {
    /// Checks `config`, and refuses it if its rules are sure to conflict.
    pub fn new(config: &MapConfig) -> Result<Self, MapError> {
        config.check_fields()?;
        let plan = Plan::new(config);
        find_conflict(config, &plan.rows)?;
        Ok(Self { plan, legend: Arc::new(Legend::of(config)) })
    }

    /// The config that it follows.
    pub fn config(&self) -> &MapConfig {
        &self.plan.config
    }

    /// The map for `seed`, which meets every rule of the config.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<RunMap, MapError> {
        self.search(seed.into())
    }

    fn search(&self, seed: Seed) -> Result<RunMap, MapError> {
        let config = self.config();
        let mut shapes = Shapes::new(config, seed.named("shape"));
        let mut rng = seed.named("kinds").rng();
        let budget = BASE_STEPS + STEPS_PER_CELL * u64::from(config.width * config.height);
        let mut steps = 0;
        let mut failures = BTreeMap::new();
        while steps < budget {
            let attempt = shapes.draw(&mut steps).and_then(|shape| {
                let kinds = kinds::assign(&self.plan, &shape, &mut rng, &mut steps)?;
                Ok(RunMap::new(seed, config.width as usize, shape, kinds, self.legend.clone()))
            });
            let Setback { culprit, row } = match attempt {
                Ok(map) => return Ok(map),
                Err(setback) => setback,
            };
            shapes.redraw_below(row);
            *failures.entry(culprit).or_insert(0) += 1;
        }
        let worst = failures.iter().max_by_key(|&(_, count)| count);
        let rule = worst.map_or(Culprit::Forks, |(&culprit, _)| culprit).rule(config);
        Err(MapError::NotFound { rule, seed, shapes: failures.values().sum() })
    }
}

/// Why a shape was given up.
#[derive(Clone, Copy)]
struct Setback {
    culprit: Culprit,
    /// Where the trouble is, or 0 if it is with the shape as a whole.
    row: usize,
}

impl From<Culprit> for Setback {
    fn from(culprit: Culprit) -> Self {
        Self { culprit, row: 0 }
    }
}

/// The rule to blame for a failure, with kinds by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Culprit {
    ForcedMoves,
    Forks,
    Quota(usize),
    Streak(usize),
    Route(usize),
}

impl Culprit {
    fn rule(self, config: &MapConfig) -> Rule {
        match self {
            Self::ForcedMoves => Rule::ForcedMoves(config.most_forced_moves.unwrap_or(0)),
            Self::Forks => Rule::Forks(config.forks),
            Self::Quota(kind) => config.kinds[kind].quota_rule(),
            Self::Streak(kind) => config.kinds[kind].streak_rule(),
            Self::Route(kind) => config.kinds[kind].route_rule(),
        }
    }
}
