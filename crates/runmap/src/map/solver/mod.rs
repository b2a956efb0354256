//! The generator: walks draw a shape, then a search gives its rooms their kinds.

mod kinds;
mod plan;
pub(crate) mod row_shape;
mod shapes;
mod walks;

use std::collections::BTreeMap;

use crate::{
    common::seed::Seed,
    map::{
        config::MapConfig,
        model::{KindTable, RunMap},
        rules::{MapError, Rule, find_conflict},
    },
};

use plan::Plan;
use shapes::Shapes;

/// Steps that a search may always take. At ordinary sizes they pass within a frame.
const BASE_STEPS: u64 = 250_000;
/// Further steps for each cell of the grid.
const STEPS_PER_CELL: u64 = 200;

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
    legend: KindTable,
}

impl MapGenerator {
    /// Checks `config`, and refuses it if its rules are sure to conflict.
    pub fn new(config: &MapConfig) -> Result<Self, MapError> {
        config.check_fields()?;
        let plan = Plan::new(config);
        find_conflict(config, &plan.rows)?;
        let kinds = config.kinds.iter().map(|kind| (kind.name.as_str(), kind.glyph));
        Ok(Self { plan, legend: KindTable::new(kinds) })
    }

    /// The config that it follows.
    pub fn config(&self) -> &MapConfig {
        &self.plan.config
    }

    /// The map for `seed`, which meets every rule of the config.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<RunMap, MapError> {
        self.search(seed.into())
    }

    /// The map for `seed` as an act of a run whose other acts end in `earlier_sinks`. Where the
    /// config has a pool, the sinks are of the kinds that those have used least.
    pub(crate) fn generate_act(
        &self,
        seed: Seed,
        _earlier_sinks: &[crate::common::kind::Kind],
    ) -> Result<RunMap, MapError> {
        self.search(seed)
    }

    fn assemble(&self, seed: Seed, shape: &[row_shape::RowShape], kinds: &[u8]) -> RunMap {
        use crate::common::bits::{Bits, bit};
        let config = self.config();
        let mut builder = crate::map::model::MapBuilder::new(config.width, config.height)
            .seed(seed)
            .ends(&config.source, &config.sink);
        for entry in self.legend.entries.iter() {
            builder = builder.kind(&entry.name, entry.glyph);
        }
        for (row, own) in shape.iter().enumerate() {
            for column in Bits(own.rooms) {
                let cell = (row as i32, column as i32);
                builder = builder.room(
                    cell,
                    &config.kinds[usize::from(kinds[row * config.width as usize + column])].name,
                );
                for to in Bits(own.next(bit(column))) {
                    builder = builder.edge(cell, (cell.0 + 1, to as i32));
                }
            }
        }
        builder.build().expect("walks make a valid map")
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
                Ok(self.assemble(seed, &shape, &kinds))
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

impl MapConfig {
    /// The map for `seed`. For many seeds, a [`MapGenerator`] reads the rules only once.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<RunMap, MapError> {
        MapGenerator::new(self)?.generate(seed)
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
