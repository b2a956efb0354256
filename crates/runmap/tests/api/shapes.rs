//! Walks, at every size.

use std::collections::BTreeMap;

use proptest::prelude::*;
use runmap::{MapConfig, MapGenerator, MapPreset};

use crate::{
    cases,
    checker::{Graph, assert_valid},
    sized,
};

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn default_works_at_any_size(seed: u64, width in 1..=64_u32, height in 1..=24_u32, walks in 1..=80_u32) {
        let config = sized(MapPreset::Default, width, height, walks);
        let graph = assert_valid(&config, &config.generate(seed).unwrap());
        prop_assert!(graph.next[0].len() as u32 >= width.min(walks).min(2));
        for row in 0..graph.height {
            prop_assert!(graph.grid().filter(|(_, room)| room.row == row).count() as u32 <= walks);
        }
    }

    #[test]
    fn weights_leave_the_shape_alone(seed: u64, weights in prop::array::uniform6(prop_oneof![Just(0), 0..100_u32])) {
        let mut config = MapConfig::default();
        let before = config.generate(seed).unwrap();
        config.kinds.iter_mut().zip(weights).for_each(|(kind, weight)| kind.weight = weight);
        let after = config.generate(seed).unwrap();
        assert_valid(&config, &after);
        prop_assert!(before.edges().eq(after.edges()));
    }

    #[test]
    fn first_rooms_are_met_exactly(seed: u64, count in 1..=6_u32) {
        let config = MapConfig { first_rooms: Some((count..=count).into()), ..MapConfig::default() };
        prop_assert_eq!(config.generate(seed).unwrap().row(0).count() as u32, count);
    }

    #[test]
    fn steering_bounds_forced_moves(seed: u64, width in 2..=12_u32, walks in 1..=30_u32, most in 1..4_u32) {
        let config = MapConfig { most_forced_moves: Some(most), steer: true, ..sized(MapPreset::Default, width, 40, walks) };
        assert_valid(&config, &config.generate(seed).unwrap());
    }
}

#[test]
fn default_works_at_the_corners_of_the_limits() {
    for (width, height, walks) in
        [(1, 1, 1), (1, 1024, 1024), (64, 1, 1024), (64, 1024, 1), (2, 2, 2), (64, 1024, 1024)]
    {
        let config = sized(MapPreset::Default, width, height, walks);
        assert_valid(&config, &config.generate(1).unwrap());
    }
}

#[test]
fn a_walk_starts_anywhere_and_takes_each_legal_step_equally_often() {
    let generator = MapGenerator::new(&sized(MapPreset::Walks, 4, 12, 1)).unwrap();
    let mut steps = BTreeMap::<_, BTreeMap<i32, f64>>::new();
    for seed in 0..8000 {
        let map = generator.generate(seed).unwrap();
        assert_eq!(map.room_count(), 12, "one walk never branches");
        for (from, to) in map.edges().filter(|(_, to)| to.row < 12) {
            let from = (from.row >= 0).then_some(from.column);
            *steps.entry(from).or_default().entry(to.column).or_default() += 1.0;
        }
    }
    assert_eq!(steps.values().map(BTreeMap::len).collect::<Vec<_>>(), [4, 2, 3, 3, 2]);
    for counts in steps.values() {
        let expected = counts.values().sum::<f64>() / counts.len() as f64;
        assert!(
            counts.values().all(|count| (count - expected).abs() < 4.0 * expected.sqrt()),
            "{counts:?}"
        );
    }
}

#[test]
fn bare_walks_may_cross_and_may_start_together() {
    let config = sized(MapPreset::Walks, 3, 15, 2);
    let graphs: Vec<_> =
        (0..50).map(|seed| assert_valid(&config, &config.generate(seed).unwrap())).collect();
    assert!(graphs.iter().any(Graph::has_crossing));
    assert!(graphs.iter().any(|graph| graph.next[0].len() == 1));
    assert!(graphs.iter().flat_map(Graph::grid).all(|(_, room)| room.kind == "room"));
}
