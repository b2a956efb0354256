//! Tests of the public API, in one binary so that it links once.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod arbitrary;
mod checker;
mod checker_itself;
mod config_files;
mod custom_steps;
mod editing;
mod every_seed;
mod exhaustive;
mod exports;
mod extremes;
mod generators;
mod golden;
mod gridmapper;
mod grids;
mod hard_configs;
mod journal;
mod layout;
mod learning;
mod leaving_out;
mod letter_case;
mod level_checker;
mod level_files;
mod levels;
mod markov;
mod megadungeon;
mod pasted_text;
mod plain_ron;
mod plausible;
mod presets;
mod random_graphs;
mod readers;
mod recipes;
mod refusals;
mod rules;
mod run_model;
mod runs;
mod saves;
mod seeds;
mod selections;
mod shapes;
mod spread;
mod support;
mod surveys;
mod tiny_configs;

use proptest::test_runner::{Config, RngSeed};
use runmap::{MapConfig, MapPreset};

/// Property tests try the same cases on every run.
fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn sized(preset: MapPreset, width: u32, height: u32, walks: u32) -> MapConfig {
    MapConfig { width, height, walks, ..preset.config() }
}
