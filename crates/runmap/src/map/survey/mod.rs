//! What a config does over many seeds.

mod distribution;
mod report;

use serde::Serialize;

use crate::{
    common::{kind::Kind, seed::Seed},
    map::{model::MapStats, rules::MapError, solver::MapGenerator},
};

pub use distribution::{Bar, Distribution, Extreme};

/// The figures of many seeds' maps.
///
/// Surveys of different seeds [merge](Self::merge) to the same result in any order and any
/// grouping, so the work can be shared among threads or frames. It displays as a report.
///
/// ```
/// use runmap::{MapGenerator, MapPreset, Seed};
///
/// let generator = MapGenerator::new(&MapPreset::Fair.config())?;
/// let survey = generator.survey((0..500).map(Seed));
/// assert!(survey.failed.is_empty());
/// assert_eq!(survey.longest_forced_run.most().unwrap().value, 2.0);
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// How many seeds were tried.
    pub seeds: u64,
    /// The number of rooms, the source and the sink aside.
    pub rooms: Distribution,
    /// The base-2 logarithm of the number of routes.
    pub routes_log2: Distribution,
    /// The mean number of real choices met by a player who picks at random.
    pub real_choices: Distribution,
    /// The most forced moves in a row.
    pub longest_forced_run: Distribution,
    /// The figures of each kind.
    pub kinds: Vec<KindSurvey>,
    /// The seeds that gave no map, in rising order.
    pub failed: Vec<Failure>,
}

/// The figures of one kind over many maps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KindSurvey {
    /// The kind.
    pub kind: Kind,
    /// Its rooms on a map.
    pub count: Distribution,
    /// The least on a map's routes.
    pub least_on_a_route: Distribution,
    /// The most on a map's routes.
    pub most_on_a_route: Distribution,
}

/// A seed that gave no map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The seed.
    pub seed: Seed,
    /// The rule that kept failing, in words.
    pub rule: String,
}

impl MapGenerator {
    /// Generates and measures the map of each of `seeds`.
    pub fn survey(&self, seeds: impl IntoIterator<Item = Seed>) -> Survey {
        let mut survey = Survey::empty(self.config().kinds.iter().map(|kind| kind.kind()));
        for seed in seeds {
            survey.seeds += 1;
            match self.generate(seed) {
                Ok(map) => survey.record(seed, &map.stats()),
                Err(MapError::NotFound { rule, .. }) => {
                    survey.failed.push(Failure { seed, rule: rule.to_string() });
                }
                Err(error) => survey.failed.push(Failure { seed, rule: error.to_string() }),
            }
        }
        survey.failed.sort_by_key(|failure| failure.seed);
        survey
    }
}

impl Survey {
    fn empty(kinds: impl Iterator<Item = Kind>) -> Self {
        let of_kind = |kind| KindSurvey {
            kind,
            count: Distribution::of_counts(),
            least_on_a_route: Distribution::of_counts(),
            most_on_a_route: Distribution::of_counts(),
        };
        Self {
            seeds: 0,
            rooms: Distribution::of_counts(),
            routes_log2: Distribution::of_fractions(),
            real_choices: Distribution::of_fractions(),
            longest_forced_run: Distribution::of_counts(),
            kinds: kinds.map(of_kind).collect(),
            failed: Vec::new(),
        }
    }

    fn record(&mut self, seed: Seed, stats: &MapStats) {
        self.rooms.record(seed, stats.rooms);
        self.routes_log2.record(seed, stats.routes_log2);
        self.real_choices.record(seed, stats.real_choices);
        self.longest_forced_run.record(seed, stats.longest_forced_run);
        for (survey, stats) in self.kinds.iter_mut().zip(&stats.kinds) {
            survey.count.record(seed, stats.count);
            survey.least_on_a_route.record(seed, stats.least_on_a_route);
            survey.most_on_a_route.record(seed, stats.most_on_a_route);
        }
    }

    /// Adds a survey of other seeds by the same generator.
    pub fn merge(&mut self, other: Self) {
        self.seeds += other.seeds;
        self.rooms.merge(other.rooms);
        self.routes_log2.merge(other.routes_log2);
        self.real_choices.merge(other.real_choices);
        self.longest_forced_run.merge(other.longest_forced_run);
        for (own, other) in self.kinds.iter_mut().zip(other.kinds) {
            own.count.merge(other.count);
            own.least_on_a_route.merge(other.least_on_a_route);
            own.most_on_a_route.merge(other.most_on_a_route);
        }
        self.failed.extend(other.failed);
        self.failed.sort_by_key(|failure| failure.seed);
    }

    /// Every distribution, with a label.
    pub fn distributions(&self) -> impl Iterator<Item = (String, &Distribution)> {
        let overall = [
            ("rooms", &self.rooms),
            ("routes (log2)", &self.routes_log2),
            ("real choices", &self.real_choices),
            ("longest forced run", &self.longest_forced_run),
        ];
        let by_kind = self.kinds.iter().flat_map(|survey| {
            [
                (format!("{}: count", survey.kind), &survey.count),
                (format!("{}: least on a route", survey.kind), &survey.least_on_a_route),
                (format!("{}: most on a route", survey.kind), &survey.most_on_a_route),
            ]
        });
        overall.into_iter().map(|(label, distribution)| (label.into(), distribution)).chain(by_kind)
    }
}
