//! Configs whose maps are hard to find work for every seed, and their maps still vary.

use std::collections::BTreeSet;

use runmap::{MapConfig, MapGenerator, MapPreset};

use crate::{
    leaving_out::{each_left_out, rules_at_odds, with_only},
    sized,
    support::{case, valid_graphs},
};

#[track_caller]
fn assert_varied(config: &MapConfig, seeds: u64) {
    let mut shapes = BTreeSet::new();
    for graph in valid_graphs(config, seeds) {
        let cells: Vec<_> = graph.rooms.iter().map(|room| (room.row, room.column)).collect();
        shapes.insert((cells, graph.edges));
    }
    assert_eq!(shapes.len() as u64, seeds, "some seeds share a shape");
}

#[test]
fn spire_with_few_events_on_a_route() {
    assert_varied(&case("spire-few-events"), 3000);
}

#[test]
fn spire_with_few_rests_on_a_route() {
    assert_varied(&case("spire-few-rests"), 1000);
}

#[test]
fn a_share_of_shops_with_just_one_on_every_route() {
    assert_varied(&case("share-and-route"), 1000);
}

#[test]
fn several_shares_and_route_rules_at_once() {
    assert_varied(&case("hard-but-possible"), 1000);
}

#[test]
fn few_forced_moves_with_no_steering_at_any_width() {
    for width in 7..=12 {
        assert_varied(&MapConfig { width, ..case("forced-moves") }, 1000);
    }
}

#[test]
fn a_hard_config_works_or_blames_the_right_rules() {
    let config = case("wrong-blame");
    let Err(error) = MapGenerator::new(&config) else { return assert_varied(&config, 1000) };
    let rules = rules_at_odds(&error);
    assert!(MapGenerator::new(&with_only(&config, &rules)).is_err(), "{rules:?} agree");
    for (_, others) in each_left_out(&rules) {
        assert_eq!(valid_graphs(&with_only(&config, &others), 3).len(), 3);
    }
}

#[test]
fn fair_works_when_crowded_with_walks() {
    assert_varied(&sized(MapPreset::Fair, 7, 15, 30), 1000);
}

#[test]
fn fair_works_on_five_rows() {
    let config = MapConfig { height: 5, ..MapPreset::Fair.config() };
    assert_eq!(valid_graphs(&config, 1000).len(), 1000);
}
