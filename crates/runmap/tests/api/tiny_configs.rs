//! Refusals, against a search of all maps.

use std::collections::BTreeMap;

use runmap::{
    Bounds, ForkRule, KindConfig, MapConfig, MapGenerator, Row, RowWidth, Seed, SeedRng, to_ron,
};

use crate::{
    checker::{Graph, assert_valid},
    exhaustive::{Pruning, find_map, shapes},
    leaving_out::{each_left_out, rules_at_odds, with_only},
    plausible::Fields,
    random_graphs::{KINDS, build},
    support::number_from_env,
};

/// Widths, heights and walks.
const SIZES: [(u32, u32, u32); 10] = [
    (1, 4, 1),
    (2, 2, 2),
    (3, 2, 3),
    (2, 3, 2),
    (2, 3, 3),
    (3, 3, 2),
    (3, 3, 3),
    (2, 4, 2),
    (3, 4, 2),
    (2, 5, 2),
];

/// The shapes of each size, which are listed once.
#[derive(Default)]
struct Judge(BTreeMap<(u32, u32, u32), Vec<Graph>>);

impl Judge {
    fn find_map(&mut self, config: &MapConfig, pruning: Pruning) -> Option<Graph> {
        let MapConfig { width, height, walks, .. } = *config;
        let all =
            self.0.entry((width, height, walks)).or_insert_with(|| shapes(width, height, walks));
        find_map(config, all, pruning)
    }

    fn has_map(&mut self, config: &MapConfig) -> bool {
        self.find_map(config, Pruning::On).is_some()
    }
}

fn tight_bounds(rng: &mut SeedRng, least: u32) -> Bounds {
    let number = least + rng.below(3);
    match rng.below(3) {
        0 => (number..).into(),
        1 => (..=number).into(),
        _ => (number..=number).into(),
    }
}

fn tight_kind(rng: &mut SeedRng, name: &str, height: u32) -> KindConfig {
    let mut kind = KindConfig::new(name).weight(rng.below(4));
    if rng.chance(1, 4) {
        let first = rng.below(height);
        kind = kind.rows(Row::FromStart(first), Row::FromEnd(rng.below(height - first)));
    }
    if rng.chance(1, 5) {
        kind = kind.fixed_row(Row::FromStart(rng.below(height)));
    }
    match rng.below(6) {
        0 => kind = kind.share(rng.range(10..=50) as f32),
        1 => kind = kind.count(tight_bounds(rng, 1)),
        _ => {}
    }
    if rng.chance(1, 3) {
        kind = kind.most_in_a_row(1 + rng.below(2));
    }
    if rng.chance(1, 3) {
        kind = kind.on_every_route(tight_bounds(rng, 0));
    }
    kind
}

fn tight_config(seed: u64, sizes: &[(u32, u32, u32)], fields: Fields) -> MapConfig {
    let rng = &mut Seed(seed).rng();
    let &(width, height, walks) = rng.pick(sizes).unwrap();
    let names = &KINDS[..2 + rng.below(2) as usize];
    let mut config = MapConfig {
        width,
        height,
        walks,
        crossings: rng.chance(1, 4),
        first_rooms: rng.chance(1, 5).then(|| tight_bounds(rng, 1)),
        most_forced_moves: rng.chance(1, 3).then(|| rng.below(3)),
        forks: *rng.pick(&[ForkRule::Any, ForkRule::NotAllSame, ForkRule::AllDifferent]).unwrap(),
        kinds: names.iter().map(|name| tight_kind(rng, name, height)).collect(),
        twins: true,
        ..MapConfig::default()
    };
    if fields == Fields::All {
        config.twins = rng.chance(1, 2);
        if rng.chance(1, 3) {
            let row = Row::FromStart(rng.below(height));
            config.row_widths.push(RowWidth::new(row, tight_bounds(rng, 1)));
        }
        for kind in &mut config.kinds {
            if rng.chance(1, 4) {
                kind.never_after.push(rng.pick(names).unwrap().to_string());
            }
        }
    }
    config
}

/// `RUNMAP_CONFIGS` makes a long run of it.
fn tight_configs(fields: Fields) -> impl Iterator<Item = MapConfig> {
    (0..number_from_env("RUNMAP_CONFIGS", 400)).map(move |seed| tight_config(seed, &SIZES, fields))
}

#[test]
fn pruning_changes_no_answer_of_the_search() {
    let mut judge = Judge::default();
    for seed in 0..200 {
        let config = tight_config(seed, &SIZES[..5], Fields::All);
        assert_eq!(judge.find_map(&config, Pruning::On), judge.find_map(&config, Pruning::Off));
    }
}

#[test]
fn the_search_finds_valid_maps_and_both_answers_are_common() {
    let mut judge = Judge::default();
    for fields in [Fields::FirstVersion, Fields::All] {
        let (mut with_map, mut all) = (0, 0);
        for config in tight_configs(fields) {
            all += 1;
            if let Some(graph) = judge.find_map(&config, Pruning::On) {
                assert_valid(&config, &build(&graph).unwrap());
                with_map += 1;
            }
        }
        assert!((all / 4..all * 3 / 4).contains(&with_map), "{with_map} of {all} have a map");
    }
}

#[test]
fn a_config_is_refused_exactly_when_it_has_no_map() {
    let mut judge = Judge::default();
    for config in tight_configs(Fields::FirstVersion).chain(tight_configs(Fields::All)) {
        let (text, found) = (to_ron(&config).unwrap(), judge.find_map(&config, Pruning::On));
        match (MapGenerator::new(&config), found) {
            (Ok(generator), Some(_)) => {
                for seed in 0..5 {
                    let map = generator.generate(seed);
                    assert_valid(&config, &map.unwrap_or_else(|error| panic!("{error}\n{text}")));
                }
            }
            (Ok(_), None) => panic!("this has no map, but is accepted:\n{text}"),
            (Err(error), Some(graph)) => panic!("{error}\n{text}\nhas\n{}", build(&graph).unwrap()),
            (Err(_), None) => {}
        }
    }
}

#[test]
fn a_refusal_names_rules_that_are_at_odds_and_none_to_spare() {
    let (mut judge, mut refusals) = (Judge::default(), 0);
    for config in tight_configs(Fields::FirstVersion) {
        let Err(error) = MapGenerator::new(&config) else { continue };
        let (rules, text) = (rules_at_odds(&error), to_ron(&config).unwrap());
        assert!(!judge.has_map(&with_only(&config, &rules)), "{rules:?} agree in\n{text}");
        for (rule, others) in each_left_out(&rules) {
            let is_needed = judge.has_map(&with_only(&config, &others));
            assert!(is_needed, "{others:?} are at odds without {rule:?} in\n{text}");
        }
        refusals += 1;
    }
    assert!(refusals > 0);
}
