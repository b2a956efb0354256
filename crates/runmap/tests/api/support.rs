//! What the tests of many maps share.

use runmap::{MapConfig, MapGenerator, from_ron};

use crate::checker::{Graph, assert_valid};

/// A config from `fixtures/cases`.
pub fn case(name: &str) -> MapConfig {
    let path = format!("{}/tests/fixtures/cases/{name}.runmap.ron", env!("CARGO_MANIFEST_DIR"));
    from_ron(std::fs::read(path).unwrap()).unwrap()
}

/// The maps of the first so many seeds, each of which must give a valid one.
#[track_caller]
pub fn valid_graphs(config: &MapConfig, seeds: u64) -> Vec<Graph> {
    let generator = MapGenerator::new(config).unwrap();
    (0..seeds).map(|seed| assert_valid(config, &generator.generate(seed).unwrap())).collect()
}

pub fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}
