//! Rules do not distort a map, and wishes show in it.

use std::collections::BTreeMap;

use runmap::{MapConfig, MapGenerator, MapPreset, Seed, from_ron};

use crate::{
    checker::{Graph, allows_row, fixed_kind},
    support::{case, valid_graphs},
};

/// The part of the rooms in `row` that are of `kind`.
fn rate(graphs: &[Graph], row: i32, kind: &str) -> f64 {
    let rooms = || graphs.iter().flat_map(|graph| graph.row(row));
    rooms().filter(|room| room.kind == kind).count() as f64 / rooms().count() as f64
}

fn free_rows(config: &MapConfig) -> impl Iterator<Item = i32> {
    let height = config.height as i32;
    (0..height).filter(move |&row| fixed_kind(&config.kinds, row, height).is_none())
}

/// Whether a free row has `least` rooms or more, all of `kind`.
fn has_full_row(config: &MapConfig, graph: &Graph, kind: &str, least: usize) -> bool {
    free_rows(config)
        .any(|row| graph.row(row).count() >= least && graph.row(row).all(|room| room.kind == kind))
}

#[track_caller]
fn assert_capped_kinds_are_even(config: &MapConfig) {
    let graphs = valid_graphs(config, 1000);
    let mut capped = config.kinds.clone();
    capped.retain(|kind| kind.on_every_route.most.is_some() && kind.weight_by_row.is_empty());
    assert!(!capped.is_empty());
    for kind in &capped {
        let rows = free_rows(config).filter(|&row| allows_row(kind, row, config.height as i32));
        let rates: Vec<_> = rows.map(|row| rate(&graphs, row, &kind.name)).collect();
        let mean = rates.iter().sum::<f64>() / rates.len() as f64;
        let is_even = rates.iter().all(|rate| (mean / 2.0..=mean * 2.0).contains(rate));
        assert!(mean > 0.0 && is_even, "`{}` by row: {rates:.3?}", kind.name);
    }
}

#[test]
fn a_kind_with_a_most_is_spread_evenly() {
    assert_capped_kinds_are_even(&case("capped-elites"));
}

#[test]
fn a_kind_with_a_most_and_a_share_is_spread_evenly() {
    assert_capped_kinds_are_even(&case("spire-few-events"));
}

#[test]
fn fair_spreads_its_kinds_evenly() {
    assert_capped_kinds_are_even(&MapPreset::Fair.config());
}

#[test]
fn a_kind_with_a_least_is_staggered_in_most_maps() {
    let config = case("one-shop");
    let graphs = valid_graphs(&config, 1000);
    let in_line = graphs.iter().filter(|graph| has_full_row(&config, graph, "shop", 1)).count();
    assert!(in_line < 500, "{in_line} of 1000 maps have a full row of shops");
}

#[test]
fn an_even_count_takes_each_number_as_often() {
    let mut config = case("count-range");
    for kind in &mut config.kinds[1..] {
        kind.even_count = true;
    }
    let graphs = valid_graphs(&config, 2000);
    for (kind, range) in [("event", 8..=12), ("shop", 1..=4)] {
        let mut maps = BTreeMap::<usize, f64>::new();
        for graph in &graphs {
            *maps.entry(graph.grid().filter(|(_, room)| room.kind == kind).count()).or_default() +=
                1.0;
        }
        assert!(maps.keys().copied().eq(range), "{kind}: {maps:?}");
        let expected = 2000.0 / maps.len() as f64;
        let is_near = |count: &f64| (count - expected).abs() < 4.0 * expected.sqrt();
        assert!(maps.values().all(is_near), "{kind}: {maps:?}");
    }
}

#[test]
fn a_weight_changes_steadily_between_its_rows() {
    let text = r#"(height: 9, forks: Any, kinds: [
        (name: "fight", weight: 40),
        (name: "elite", weight: 0, weight_by_row: [
            (row: FromStart(4), weight: 80),
            (row: FromEnd(0), weight: 40),
        ]),
    ])"#;
    let graphs = valid_graphs(&from_ron(text).unwrap(), 1000);
    for (row, weight) in (0..).zip([0.0, 20.0, 40.0, 60.0, 80.0, 70.0, 60.0, 50.0, 40.0]) {
        let (found, expected) = (rate(&graphs, row, "elite"), weight / (weight + 40.0));
        assert!((found - expected).abs() < 0.035, "row {row}: {found:.3}, not {expected:.3}");
    }
}

#[test]
fn fair_has_many_choices_in_few_rooms() {
    let generator = MapGenerator::new(&MapPreset::Fair.config()).unwrap();
    let survey = generator.survey((0..2000).map(Seed));
    let (choices, rooms) = (survey.real_choices.mean().unwrap(), survey.rooms.mean().unwrap());
    assert!(choices >= 7.0 && rooms <= 75.0, "{choices:.2} real choices in {rooms:.1} rooms");
}

#[test]
fn fair_has_no_twins_and_few_full_rows_and_routes_that_differ() {
    let config = MapPreset::Fair.config();
    let graphs = valid_graphs(&config, 2000);
    let maps_with =
        |holds: &dyn Fn(&Graph) -> bool| graphs.iter().filter(|graph| holds(graph)).count();
    assert_eq!(maps_with(&Graph::has_twins), 0);
    let full = maps_with(&|graph| {
        ["shop", "rest"].iter().any(|kind| has_full_row(&config, graph, kind, 3))
    });
    assert!(full < 60, "{full} of 2000 maps have a full row of shops or rests");
    for kind in ["elite", "shop", "rest"] {
        let varied = maps_with(&|graph| graph.counts_on_routes(kind).len() > 1);
        assert!(varied > 1000, "routes differ in `{kind}` in only {varied} of 2000 maps");
    }
}
