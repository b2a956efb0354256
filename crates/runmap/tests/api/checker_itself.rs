//! The checker judges all else, so it is tested against listed routes and maps made by hand.

use std::collections::{BTreeMap, BTreeSet};

use runmap::{MapBuilder, MapConfig, from_ron};

use crate::{
    checker::{Graph, Layer, Move},
    exhaustive::shapes,
    random_graphs::{EDGE_KINDS, KINDS, list_routes, longest_run, random_maps},
};

#[test]
fn its_route_facts_agree_with_listing_the_routes() {
    for map in random_maps(1500) {
        let graph = Graph::of(&map);
        let routes = list_routes(&graph);
        let is_forced = |step: Move| {
            step.from != 0 && !graph.is_sink(step.to) && graph.next[step.from] == [step.to]
        };
        assert_eq!(graph.longest_forced_run(), longest_run(&routes, is_forced));
        for (layer, kinds) in [(Layer::Rooms, &KINDS[..]), (Layer::Edges, &EDGE_KINDS[..])] {
            let is = |step: Move, kind: &str| graph.kind_met(layer, step) == Some(kind);
            for kind in kinds {
                let count =
                    |route: &Vec<Move>| route.iter().filter(|&&step| is(step, kind)).count() as u32;
                assert_eq!(graph.counts_in(layer, kind), routes.iter().map(count).collect());
                let streak = longest_run(&routes, |step| is(step, kind));
                assert_eq!(graph.longest_streak_in(layer, kind), streak);
                let mut pairs = routes.iter().flat_map(|route| route.windows(2));
                let follows = pairs.any(|pair| is(pair[0], kinds[0]) && is(pair[1], kind));
                assert_eq!(graph.has_in_order(layer, kinds[0], kind), follows);
            }
        }
    }
}

#[test]
fn its_twins_agree_with_comparing_all_parts_of_routes() {
    let mut answers = BTreeSet::new();
    for map in random_maps(1500) {
        let graph = Graph::of(&map);
        let mut ways = BTreeMap::<_, BTreeSet<_>>::new();
        for route in list_routes(&graph) {
            let rooms: Vec<_> = route[1..].iter().map(|step| step.from).collect();
            for way in (2..=rooms.len()).flat_map(|length| rooms.windows(length)) {
                let kinds: Vec<_> = way.iter().map(|&room| &graph.rooms[room].kind).collect();
                ways.entry((way[0], way[way.len() - 1], kinds)).or_default().insert(way.to_vec());
            }
        }
        let has_twins = ways.values().any(|alike| alike.len() > 1);
        assert_eq!(graph.has_twins(), has_twins, "{graph:?}");
        answers.insert(has_twins);
    }
    assert_eq!(answers.len(), 2);
}

#[test]
fn its_count_of_walks_agrees_with_drawing_every_set_of_walks() {
    let key = |graph: &Graph| format!("{:?} {:?}", graph.rooms, graph.edges);
    for (width, height, most) in [(3, 1, 3), (3, 3, 4), (2, 4, 4)] {
        let all = shapes(width, height, most);
        for walks in 1..=most {
            let drawn: BTreeSet<_> = shapes(width, height, walks).iter().map(key).collect();
            for shape in &all {
                assert_eq!(shape.can_be_drawn_by(walks as usize), drawn.contains(&key(shape)));
            }
        }
    }
}

/// ```text
///   row 2      rest
///   row 1   shop  shop      The way in from the source is an ambush, and the others are roads.
///   row 0      fight        The fight has gold.
/// ```
fn diamond() -> MapBuilder {
    let mut builder = MapBuilder::new(3, 3)
        .room((0, 1), "fight")
        .room((1, 0), "shop")
        .room((1, 2), "shop")
        .room((2, 1), "rest")
        .tag((0, 1), "gold")
        .edge_kind((-1, 1), (0, 1), "ambush")
        .edge_kind((2, 1), (4, 1), "road");
    for side in [(1, 0), (1, 2)] {
        builder = builder.edge((0, 1), side).edge_kind((0, 1), side, "road");
        builder = builder.edge(side, (2, 1)).edge_kind(side, (2, 1), "road");
    }
    builder
}

/// A config that the diamond keeps, until `change` sets a field of it or of one of its kinds.
fn diamond_config(change: &str) -> MapConfig {
    let (owner, field) = change.split_once('.').unwrap_or(("", change));
    let kind = |name: &str| format!("(name: {name:?}, {})", if name == owner { field } else { "" });
    let mut fields = vec![
        "width: 3, height: 3".to_owned(),
        "walks: 2".into(),
        "forks: Any".into(),
        "first_rooms: (least: 1)".into(),
        r#"tags: [(name: "gold", chance: 50)]"#.into(),
        format!("kinds: [{}]", KINDS.map(kind).join(", ")),
        format!("edge_kinds: [{}]", EDGE_KINDS.map(kind).join(", ")),
    ];
    if let ("", Some((name, _))) = (owner, field.split_once(':')) {
        fields.retain(|own| !own.starts_with(name));
        fields.push(field.into());
    }
    from_ron(format!("({})", fields.join(", "))).unwrap()
}

#[test]
fn it_finds_each_rule_that_is_broken_and_no_other() {
    let graph = Graph::of(&diamond().build().unwrap());
    for (change, broken) in [
        ("", None),
        ("twins: false", Some("twins")),
        ("forks: NotAllSame", Some("forks")),
        ("first_rooms: (least: 2)", Some("first_rooms")),
        ("most_forced_moves: 1", None),
        ("most_forced_moves: 0", Some("most_forced_moves")),
        ("sinks: 2", Some("sinks")),
        ("row_widths: [(row: Every(rows: 2), rooms: (most: 1))]", None),
        ("row_widths: [(row: FromStart(0), to: FromEnd(0), rooms: (most: 1))]", Some("row_widths")),
        (r#"kinds: [(name: "fight"), (name: "shop")]"#, Some("kinds")),
        ("shop.rows: [(from: Every(rows: 2, from: 1))]", None),
        ("shop.rows: [(from: Every(rows: 2))]", Some("rows")),
        ("fight.fixed_rows: [Every(rows: 2)]", Some("fixed_rows")),
        ("shop.share: 50", None),
        ("shop.share: 25", Some("share")),
        ("shop.count: (most: 1)", Some("count")),
        ("shop.on_every_route: (least: 1, most: 1)", None),
        ("shop.on_every_route: (least: 2)", Some("on_every_route")),
        (r#"shop.never_after: ["rest"]"#, None),
        (r#"shop.never_after: ["fight"]"#, Some("never_after")),
        ("ambush.fixed_rows: [FromStart(0)]", None),
        ("ambush.fixed_rows: [FromEnd(0)]", Some("fixed_rows")),
        ("road.rows: [(from: FromStart(1), to: FromStart(3))]", None),
        ("road.rows: [(to: FromEnd(1))]", Some("rows")),
        ("road.share: 83", None),
        ("road.most_in_a_row: 3", None),
        ("road.most_in_a_row: 2", Some("most_in_a_row")),
        ("ambush.on_every_route: (most: 0)", Some("on_every_route")),
        (r#"road.never_after: ["ambush"]"#, Some("never_after")),
        (r#"tags: [(name: "gold", on: ["fight"])]"#, None),
        (r#"tags: [(name: "gold")]"#, Some("tags")),
        (r#"tags: [(name: "gold", on: ["road"], chance: 5)]"#, Some("tags")),
        (r#"tags: [(name: "gold", count: (least: 2))]"#, Some("tags.count")),
        (
            r#"tags: [(name: "gold", on: ["fight"], weight: 1), (name: "gem", on: ["fight"], weight: 1)]"#,
            None,
        ),
        (
            r#"tags: [(name: "gold", weight: 0), (name: "gem", on: ["fight"], weight: 1, group: "b")]"#,
            Some("tags"),
        ),
    ] {
        assert_eq!(
            graph.broken_rules(&diamond_config(change)),
            BTreeSet::from_iter(broken),
            "{change}"
        );
    }
}

#[test]
fn it_finds_each_promise_that_is_broken_and_no_other() {
    let side_way = || diamond().edge((1, 0), (1, 2));
    let skip = || diamond().edge((0, 1), (2, 1));
    let fixed_shops = "shop.fixed_rows: [FromStart(1)]";
    let meeting = "row_widths: [(row: FromStart(1), rooms: (most: 1))]";
    let chances = |change| MapConfig { side_ways: 1, skips: 1, ..diamond_config(change) };
    for (builder, config, broken) in [
        (diamond(), diamond_config(""), None),
        (diamond(), diamond_config("walks: 1"), Some("walks")),
        (diamond(), MapConfig { first_rooms: None, ..diamond_config("") }, Some("first_rooms")),
        (diamond(), diamond_config("go_back: true"), Some("go_back")),
        (diamond(), diamond_config(r#"sink_pool: ["lich"]"#), Some("sink_pool")),
        (diamond(), diamond_config("edge_kinds: []"), Some("edge_kinds")),
        (diamond(), diamond_config("tags: []"), Some("tags")),
        (diamond().two_way((0, 1), (1, 0)), diamond_config(""), Some("go_back")),
        (side_way(), diamond_config(""), Some("side_ways")),
        (side_way(), chances(""), None),
        (side_way(), chances(fixed_shops), Some("side_ways")),
        (skip(), diamond_config(""), Some("skips")),
        (skip(), chances(""), None),
        (skip(), chances(fixed_shops), Some("skips")),
        (skip(), chances(meeting), Some("skips")),
    ] {
        let graph = Graph::of(&builder.build().unwrap());
        assert_eq!(graph.broken_promises(&config), BTreeSet::from_iter(broken), "{config:?}");
    }
}

#[test]
fn it_sees_a_skip_cross_a_side_way() {
    let crosses = |builder: MapBuilder| Graph::of(&builder.build().unwrap()).has_crossing();
    assert!(!crosses(diamond().edge((0, 1), (2, 1))));
    assert!(!crosses(diamond().edge((1, 0), (1, 2))));
    assert!(crosses(diamond().edge((0, 1), (2, 1)).edge((1, 0), (1, 2))));
}
