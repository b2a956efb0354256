//! What a config does over many seeds.

mod distribution;
mod report;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    common::{kind::Kind, seed::Seed},
    map::{
        config::{KindConfig, MapConfig, TagConfig},
        model::RunMap,
        solver::MapGenerator,
    },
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
    /// The number of rooms, the source and the sinks aside.
    pub rooms: Distribution,
    /// The base-2 logarithm of the number of routes.
    pub routes_log2: Distribution,
    /// The mean number of real choices met by a player who picks at random.
    pub real_choices: Distribution,
    /// The most forced moves in a row.
    pub longest_forced_run: Distribution,
    /// The figures of each kind.
    pub kinds: Vec<KindSurvey>,
    /// The figures of each kind of edge.
    pub edge_kinds: Vec<KindSurvey>,
    /// The figures of each of the config's tags.
    pub tags: Vec<TagSurvey>,
    /// How many maps end in each kind of sink.
    pub sinks: BTreeMap<Kind, u64>,
    /// The rooms in a map's narrowest row.
    pub narrowest_row: Distribution,
    /// The rooms in its widest row.
    pub widest_row: Distribution,
    /// The number of edges within a row.
    pub side_ways: Distribution,
    /// The number of edges that pass a row by.
    pub skips: Distribution,
    /// The seeds whose map breaks a rule, in rising order. Any would be a fault of the generator.
    pub failed: Vec<Failure>,
}

/// The figures of one kind over many maps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KindSurvey {
    /// The kind.
    pub kind: Kind,
    /// Its rooms, or its edges, on a map.
    pub count: Distribution,
    /// The least on a map's routes.
    pub least_on_a_route: Distribution,
    /// The most on a map's routes.
    pub most_on_a_route: Distribution,
}

/// The figures of one tag over many maps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TagSurvey {
    /// The tag.
    pub tag: String,
    /// Its number on a map.
    pub count: Distribution,
}

/// A seed whose map breaks a rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The seed.
    pub seed: Seed,
    /// The rule, in words.
    pub rule: String,
}

impl MapGenerator {
    /// Generates, checks and measures the map of each of `seeds`.
    pub fn survey(&self, seeds: impl IntoIterator<Item = Seed>) -> Survey {
        let mut survey = Survey::empty(self.config());
        for seed in seeds {
            survey.seeds += 1;
            match self.generate(seed) {
                Ok(map) => match self.config().check(&map).first() {
                    None => survey.record(seed, &map),
                    Some(broken) => {
                        survey.failed.push(Failure { seed, rule: broken.rule.to_string() });
                    }
                },
                Err(error) => survey.failed.push(Failure { seed, rule: error.to_string() }),
            }
        }
        survey.failed.sort_by_key(|failure| failure.seed);
        survey
    }
}

impl Survey {
    fn empty(config: &MapConfig) -> Self {
        let of_kind = |kind: &KindConfig| KindSurvey {
            kind: kind.kind(),
            count: Distribution::of_counts(),
            least_on_a_route: Distribution::of_counts(),
            most_on_a_route: Distribution::of_counts(),
        };
        let of_tag = |tag: &TagConfig| TagSurvey {
            tag: tag.name.trim().into(),
            count: Distribution::of_counts(),
        };
        Self {
            seeds: 0,
            rooms: Distribution::of_counts(),
            routes_log2: Distribution::of_fractions(),
            real_choices: Distribution::of_fractions(),
            longest_forced_run: Distribution::of_counts(),
            kinds: config.kinds.iter().map(of_kind).collect(),
            edge_kinds: config.edge_kinds.iter().map(of_kind).collect(),
            tags: config.tags.iter().map(of_tag).collect(),
            sinks: BTreeMap::new(),
            narrowest_row: Distribution::of_counts(),
            widest_row: Distribution::of_counts(),
            side_ways: Distribution::of_counts(),
            skips: Distribution::of_counts(),
            failed: Vec::new(),
        }
    }

    fn record(&mut self, seed: Seed, map: &RunMap) {
        let stats = map.stats();
        self.rooms.record(seed, stats.rooms);
        self.routes_log2.record(seed, stats.routes_log2);
        self.real_choices.record(seed, stats.real_choices);
        self.longest_forced_run.record(seed, stats.longest_forced_run);
        self.side_ways.record(seed, stats.side_ways);
        self.skips.record(seed, stats.skips);
        let widths = (0..map.height() as i32).map(|row| map.graph.rooms_of_row(row).len() as u32);
        self.narrowest_row.record(seed, widths.clone().min().unwrap_or(0));
        self.widest_row.record(seed, widths.max().unwrap_or(0));
        let kinds = self.kinds.iter_mut().chain(&mut self.edge_kinds);
        for (survey, stats) in kinds.zip(stats.kinds.iter().chain(&stats.edge_kinds)) {
            survey.count.record(seed, stats.count);
            survey.least_on_a_route.record(seed, stats.least_on_a_route);
            survey.most_on_a_route.record(seed, stats.most_on_a_route);
        }
        for TagSurvey { tag, count } in &mut self.tags {
            let all = map.rooms.tags.iter().chain(map.edges.tags.iter());
            count.record(seed, all.filter(|(_, own)| own == tag).count() as u32);
        }
        for kind in map.sink_kinds.iter().collect::<BTreeSet<_>>() {
            *self.sinks.entry(kind.clone()).or_default() += 1;
        }
    }

    /// Adds a survey of other seeds by the same generator.
    pub fn merge(&mut self, other: Self) {
        self.seeds += other.seeds;
        self.rooms.merge(other.rooms);
        self.routes_log2.merge(other.routes_log2);
        self.real_choices.merge(other.real_choices);
        self.longest_forced_run.merge(other.longest_forced_run);
        self.narrowest_row.merge(other.narrowest_row);
        self.widest_row.merge(other.widest_row);
        self.side_ways.merge(other.side_ways);
        self.skips.merge(other.skips);
        let kinds = self.kinds.iter_mut().chain(&mut self.edge_kinds);
        for (own, other) in kinds.zip(other.kinds.into_iter().chain(other.edge_kinds)) {
            own.count.merge(other.count);
            own.least_on_a_route.merge(other.least_on_a_route);
            own.most_on_a_route.merge(other.most_on_a_route);
        }
        for (own, other) in self.tags.iter_mut().zip(other.tags) {
            own.count.merge(other.count);
        }
        for (kind, maps) in other.sinks {
            *self.sinks.entry(kind).or_default() += maps;
        }
        self.failed.extend(other.failed);
        self.failed.sort_by_key(|failure| failure.seed);
    }

    /// Every distribution, with a label. Side ways and skips are left out where no map has any.
    pub fn distributions(&self) -> impl Iterator<Item = (String, &Distribution)> {
        let overall = [
            ("rooms", &self.rooms),
            ("routes (log2)", &self.routes_log2),
            ("real choices", &self.real_choices),
            ("longest forced run", &self.longest_forced_run),
            ("narrowest row", &self.narrowest_row),
            ("widest row", &self.widest_row),
        ];
        let extras = [("side ways", &self.side_ways), ("skips", &self.skips)].into_iter();
        let extras =
            extras.filter(|(_, spread)| spread.most().is_some_and(|most| most.value > 0.0));
        let by_kind = self.kinds.iter().chain(&self.edge_kinds).flat_map(|survey| {
            [
                (format!("{}: count", survey.kind), &survey.count),
                (format!("{}: least on a route", survey.kind), &survey.least_on_a_route),
                (format!("{}: most on a route", survey.kind), &survey.most_on_a_route),
            ]
        });
        let by_tag = self.tags.iter().map(|own| (format!("tag {}: count", own.tag), &own.count));
        let overall =
            overall.into_iter().chain(extras).map(|(label, spread)| (label.into(), spread));
        overall.chain(by_kind).chain(by_tag)
    }
}
