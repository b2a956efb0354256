//! Figures of one map and of many.

use proptest::prelude::*;
use runmap::{MapGenerator, MapPreset, Seed};

use crate::{checker::Graph, sized};

/// Every route from `room`, with the chance that a random player takes it.
fn routes(graph: &Graph, room: usize) -> Vec<(f64, Vec<usize>)> {
    let ways = graph.next[room].len() as f64;
    let onward = graph.next[room].iter().flat_map(|&next| routes(graph, next));
    let routes: Vec<_> =
        onward.map(|(chance, rest)| (chance / ways, [vec![room], rest].concat())).collect();
    if routes.is_empty() { vec![(1.0, Vec::new())] } else { routes }
}

proptest! {
    #![proptest_config(crate::cases(60))]

    #[test]
    fn one_pass_agrees_with_listing_the_routes(seed: u64, height in 1..10_u32, walks in 1..9_u32) {
        let mut config = sized(MapPreset::Default, 5, height, walks);
        config.kinds.extend((0..5).map(|extra| runmap::KindConfig::new(extra.to_string()).weight(10)));
        let map = config.generate(seed).unwrap();
        let (graph, stats) = (Graph::of(&map), map.stats());
        let routes = routes(&graph, 0);
        let choices = |route: &[usize]| route[1..].iter().filter(|&&room| graph.kinds_after(room).len() > 1).count();
        let mean: f64 = routes.iter().map(|(chance, route)| chance * choices(route) as f64).sum();

        prop_assert!((stats.routes_log2 - (routes.len() as f64).log2()).abs() < 1e-9);
        prop_assert!((stats.real_choices - mean).abs() < 1e-9);
        prop_assert_eq!((stats.rooms as usize, stats.longest_forced_run), (graph.grid().count(), graph.longest_forced_run()));
        for kind in &stats.kinds {
            let counts = graph.counts_on_routes(&kind.kind);
            prop_assert_eq!((counts.first(), counts.last()), (Some(&kind.least_on_a_route), Some(&kind.most_on_a_route)));
            prop_assert_eq!(kind.count as usize, graph.grid().filter(|(_, room)| kind.kind == *room.kind).count());
        }
    }
}

#[test]
fn routes_are_counted_past_any_number_type() {
    let stats = sized(MapPreset::Walks, 64, 1024, 1024).generate(0).unwrap().stats();
    assert!(
        (1500.0..1024.0 * 3_f64.log2() + 6.0).contains(&stats.routes_log2),
        "{}",
        stats.routes_log2
    );
}

#[test]
fn parts_merge_to_the_whole_in_any_order() {
    let generator = MapGenerator::new(&MapPreset::Fair.config()).unwrap();
    let mut merged = generator.survey([]);
    for part in [200..300, 0..7, 7..200] {
        merged.merge(generator.survey(part.rev().map(Seed)));
    }
    assert_eq!(merged, generator.survey((0..300).map(Seed)));
}

#[test]
fn example_seeds_give_their_values() {
    let generator = MapGenerator::new(&MapPreset::Spire.config()).unwrap();
    let rooms = generator.survey((0..300).map(Seed)).rooms;
    let rooms_of = |seed| f64::from(generator.generate(seed).unwrap().room_count());
    for example in [rooms.least().unwrap(), rooms.most().unwrap()] {
        assert_eq!(rooms_of(example.seed), example.value);
    }
    let bars = rooms.histogram(8);
    assert!(bars.len() <= 8 && bars.iter().map(|bar| bar.maps).sum::<u64>() == 300);
    assert!(
        bars.iter()
            .all(|bar| bar.seed.is_none_or(|seed| (bar.from..bar.until).contains(&rooms_of(seed))))
    );
}

#[test]
fn no_seed_of_a_hard_config_fails() {
    let generator = MapGenerator::new(&sized(MapPreset::Fair, 7, 5, 6)).unwrap();
    let survey = generator.survey((0..50).map(Seed));
    assert!(survey.failed.is_empty() && survey.to_string().contains("50 seeds, 0 failed"));
}
