//! `spire` and `fair`, against their rules written out by row number.

use runmap::{MapConfig, MapGenerator, MapPreset};

use crate::{
    checker::{Graph, assert_valid},
    sized,
};

fn graphs(preset: MapPreset, seeds: u64) -> impl Iterator<Item = Graph> {
    let generator = MapGenerator::new(&preset.config()).unwrap();
    (0..seeds).map(move |seed| Graph::of(&generator.generate(seed).unwrap()))
}

fn assert_shared_rules(graph: &Graph) {
    graph.assert_well_formed();
    assert!(
        (graph.width, graph.height) == (7, 15) && !graph.has_crossing() && graph.next[0].len() >= 2
    );
    for (index, room) in graph.grid() {
        let kind = room.kind.as_str();
        let fits = match room.row {
            0 => kind == "fight",
            1..=4 => ["fight", "event", "shop"].contains(&kind),
            8 => kind == "treasure",
            13 => ["fight", "event", "shop", "elite"].contains(&kind),
            14 => kind == "rest",
            _ => ["fight", "event", "shop", "elite", "rest"].contains(&kind),
        };
        assert!(fits, "{room:?}");
        assert!(
            !(["elite", "rest", "shop"].contains(&kind) && graph.kinds_after(index).contains(kind))
        );
    }
}

/// The number of ways and of kinds at each fork into a free row.
fn forks(graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
    let forks = graph
        .grid()
        .filter(|(index, room)| graph.next[*index].len() > 1 && ![7, 13].contains(&room.row));
    forks.map(|(index, _)| (graph.next[index].len(), graph.kinds_after(index).len()))
}

fn assert_spire(graph: Graph) {
    assert_shared_rules(&graph);
    assert!(forks(&graph).all(|(ways, kinds)| ways == kinds));
    for (kind, percent) in [("event", 22), ("rest", 12), ("elite", 8), ("shop", 5)] {
        let count = graph.grid().filter(|(_, room)| room.kind == kind && room.row != 14).count();
        assert_eq!(count, (graph.grid().count() * percent + 50) / 100, "{kind}");
    }
}

fn assert_fair(graph: Graph) {
    assert_shared_rules(&graph);
    assert!(forks(&graph).all(|(_, kinds)| kinds > 1));
    assert!(graph.counts_on_routes("shop").iter().all(|count| (1..=3).contains(count)));
    assert!(graph.counts_on_routes("rest").iter().all(|&count| count >= 2));
    assert!(graph.counts_on_routes("elite").iter().all(|&count| count <= 3));
    assert!(graph.longest_streak("fight") <= 3 && graph.longest_forced_run() <= 2);
}

#[test]
fn spire_and_fair_break_no_rule() {
    graphs(MapPreset::Spire, 600).for_each(assert_spire);
    graphs(MapPreset::Fair, 600).for_each(assert_fair);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn spire_and_fair_break_no_rule_in_a_million_seeds() {
    graphs(MapPreset::Spire, 1_000_000).for_each(assert_spire);
    graphs(MapPreset::Fair, 1_000_000).for_each(assert_fair);
}

#[test]
fn fair_offers_choices_without_looking_mechanical() {
    let survey =
        MapGenerator::new(&MapPreset::Fair.config()).unwrap().survey((0..2000).map(runmap::Seed));
    assert!(survey.real_choices.mean().unwrap() >= 6.0);

    let (mut with_shop_row, mut with_varied_risk) = (0, 0);
    for graph in graphs(MapPreset::Fair, 500) {
        let all_shops = |row| {
            graph.grid().filter(|(_, room)| room.row == row).all(|(_, room)| room.kind == "shop")
        };
        with_shop_row += u32::from((0..15).any(all_shops));
        with_varied_risk += u32::from(graph.counts_on_routes("elite").len() >= 3);
    }
    assert!(with_shop_row < 50, "{with_shop_row} of 500 maps have a full row of shops");
    assert!(
        with_varied_risk > 400,
        "only {with_varied_risk} of 500 maps let the player choose their risk"
    );
}

#[test]
fn both_follow_the_height() {
    for preset in [MapPreset::Spire, MapPreset::Fair] {
        for height in (6..=30).chain([100, 1024]) {
            let config = sized(preset, 7, height, 6);
            for seed in 0..4 {
                assert_valid(&config, &config.generate(seed).unwrap());
            }
        }
    }
}

#[test]
fn fair_works_on_maps_both_wide_and_tall() {
    for config in
        [(35, 300, 30), (64, 1024, 55)].map(|(x, y, walks)| sized(MapPreset::Fair, x, y, walks))
    {
        assert_valid(&config, &config.generate(1).unwrap());
    }
}

#[test]
fn the_first_listed_kind_wins_a_row_that_two_fix() {
    let kinds = |height| {
        let map = MapConfig { height, ..MapConfig::default() }.generate(0).unwrap();
        let first_of = |row| map.kind(map.row(row).next().unwrap()).unwrap().to_string();
        (0..height as i32).map(first_of).collect::<Vec<_>>()
    };
    assert_eq!(kinds(1), ["fight"]);
    assert_eq!(kinds(2), ["fight", "rest"]);
    assert_eq!(kinds(3), ["fight", "treasure", "rest"]);
}
