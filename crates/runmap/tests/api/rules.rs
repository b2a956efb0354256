//! Arbitrary rules: a map that is returned meets them all, and the public check agrees.

use std::collections::BTreeSet;

use proptest::{option, prelude::*, sample::Index};
use runmap::{
    Bounds, ForkRule, KindConfig, MapConfig, MapGenerator, MapPreset, Row, RowWidth, Rule,
    TagConfig,
};

use crate::{
    cases,
    checker::{Graph, assert_valid},
    random_graphs::{EDGE_KINDS, KINDS, TAGS, build, random_graph},
};

fn row() -> impl Strategy<Value = Row> {
    prop_oneof![
        (0..3_u32).prop_map(Row::FromStart),
        (0..3_u32).prop_map(Row::FromEnd),
        (0..=8_u8).prop_map(|eighths| Row::Fraction(f32::from(eighths) / 8.0)),
    ]
}

fn bounds(chance: f64, scale: u32) -> impl Strategy<Value = Option<Bounds>> {
    let bounds = (0..scale, option::of(1..2 * scale))
        .prop_map(|(least, more)| Bounds { least, most: more.map(|more| least + more) });
    option::weighted(chance, bounds)
}

prop_compose! {
    fn kind()(
        weight in 0..10_u32,
        span in option::weighted(0.2, (row(), row()).prop_map(|(one, other)| if one.number(99) <= other.number(99) { (one, other) } else { (other, one) })),
        fixed in option::weighted(0.2, row()),
        share in option::weighted(0.2, 0..25_u8),
        count in bounds(0.2, 6),
        streak in option::weighted(0.4, 1..4_u32),
        on_every_route in bounds(0.3, 3),
    ) -> KindConfig {
        let mut kind = KindConfig::new("").weight(weight).on_every_route(on_every_route.unwrap_or_default());
        kind.share = share.map(f32::from);
        kind.count = count.filter(|_| share.is_none()).unwrap_or_default();
        kind.most_in_a_row = streak;
        kind.fixed_rows.extend(fixed);
        span.into_iter().fold(kind, |kind, (from, to)| kind.rows(from, to))
    }
}

prop_compose! {
    pub fn config()(
        (width, height, walks) in (1..10_u32, 3..20_u32, 1..10_u32),
        (crossings, steer) in any::<(bool, bool)>(),
        first_rooms in bounds(0.3, 3),
        most_forced_moves in option::weighted(0.3, 1..8_u32),
        side_trails in prop_oneof![Just(0), 0..60_u32],
        forks in prop::sample::select(&[ForkRule::Any, ForkRule::NotAllSame, ForkRule::AllDifferent]),
        mut kinds in prop::collection::vec(kind(), 3..11),
    ) -> MapConfig {
        kinds.iter_mut().enumerate().for_each(|(index, kind)| kind.name = format!("kind {index}"));
        MapConfig {
            width, height, walks, crossings, steer, first_rooms, most_forced_moves, side_trails, forks, kinds,
            ..MapConfig::default()
        }
    }
}

/// The checker's name for a rule, by the name of its variant.
fn field_of(rule: &Rule) -> &'static str {
    match format!("{rule:?}").split('(').next().unwrap() {
        "KnownKinds" => "kinds",
        "NoCrossings" => "crossings",
        "FirstRooms" => "first_rooms",
        "ForcedMoves" => "most_forced_moves",
        "Forks" => "forks",
        "FixedRow" => "fixed_rows",
        "Rows" => "rows",
        "Share" => "share",
        "Count" => "count",
        "InARow" => "most_in_a_row",
        "OnEveryRoute" => "on_every_route",
        "NeverAfter" => "never_after",
        "RowWidth" => "row_widths",
        "NoTwins" => "twins",
        "TagCount" => "tags.count",
        "Tagged" => "tags",
        "Sinks" => "sinks",
        other => panic!("{other}"),
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_map_that_is_returned_meets_every_rule(config in config(), seed: u64) {
        let map = config.generate(seed);
        prop_assume!(map.is_ok());
        let map = map.unwrap();
        assert_valid(&config, &map);
        prop_assert_eq!(config.check(&map), []);
    }

    #[test]
    fn the_check_finds_what_a_plain_reading_finds(config in config(), seed: u64, edits: [(Index, Index); 3]) {
        // A map made under no rules breaks many.
        let kinds = config.kinds.iter().map(|kind| KindConfig::new(&kind.name)).collect();
        let (width, height) = (config.width, config.height);
        let mut map = MapConfig { width, height, kinds, ..MapPreset::Walks.config() }.generate(seed).unwrap();
        let rooms: Vec<_> = map.rooms().skip(1).take(map.room_count() as usize).collect();
        for (room, kind) in edits {
            map.set_kind(*room.get(&rooms), &kind.get(&config.kinds).name).unwrap();
        }
        let found: BTreeSet<_> = config.check(&map).iter().map(|violation| field_of(&violation.rule)).collect();
        prop_assert_eq!(found, Graph::of(&map).broken_rules(&config));
    }
}

prop_compose! {
    /// Rules for the kinds and tags of random graphs.
    fn config_for_any_shape()(
        base in config(),
        kinds in prop::collection::vec((kind(), option::weighted(0.3, any::<Index>())), 5),
        (twins, sinks) in (any::<bool>(), 1..3_u32),
        width in option::of((row(), 1..4_u32, 0..2_u32)),
        (tag, on) in (0..4_u32, option::of(prop::sample::select(&["shop", "boss", "road"]))),
    ) -> MapConfig {
        let mut kinds = kinds.into_iter();
        let mut named = |names: &[&str]| -> Vec<KindConfig> {
            names.iter().zip(&mut kinds).map(|(name, (mut kind, earlier))| {
                kind.name = name.to_string();
                kind.never_after.extend(earlier.map(|earlier| earlier.get(names).to_string()));
                kind
            }).collect()
        };
        let new_tag = |name| on.into_iter().fold(TagConfig::new(name), TagConfig::on);
        let tags = match tag {
            0 => vec![new_tag(TAGS[0])],
            1 => vec![new_tag(TAGS[0]).chance(50)],
            2 => vec![new_tag(TAGS[0]).count(1..=2)],
            _ => TAGS.map(|name| new_tag(name).weight(1)).into(),
        };
        let row_widths = width.iter().map(|&(row, least, more)| RowWidth::new(row, least..=least + more)).collect();
        MapConfig { kinds: named(&KINDS), edge_kinds: named(&EDGE_KINDS), tags, row_widths, twins, sinks, ..base }
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn the_check_reads_maps_of_any_shape_plainly(config in config_for_any_shape(), seed: u64) {
        let graph = random_graph(seed);
        let Ok(map) = build(&graph) else { return Ok(()) };
        let config = MapConfig { width: map.width(), height: map.height(), ..config };
        let found: BTreeSet<_> = config.check(&map).iter().map(|violation| field_of(&violation.rule)).collect();
        prop_assert_eq!(found, graph.broken_rules(&config), "{:?}", graph);
    }
}

#[test]
fn weights_set_how_often_kinds_appear() {
    let kinds = [("a", 1), ("b", 3), ("never", 0)]
        .map(|(name, weight)| KindConfig::new(name).weight(weight));
    let config = MapConfig { forks: ForkRule::Any, kinds: kinds.into(), ..MapConfig::default() };
    let survey = MapGenerator::new(&config).unwrap().survey((0..500).map(runmap::Seed));
    let [a, b, never] = [0, 1, 2].map(|kind| survey.kinds[kind].count.mean().unwrap());
    assert!((b / a - 3.0).abs() < 0.15, "{a} to {b}");
    assert_eq!(never, 0.0);
}

#[test]
fn neither_side_of_a_fork_is_favoured() {
    let generator = MapGenerator::new(&MapPreset::Spire.config()).unwrap();
    let mut fights = [0.0, 0.0];
    for map in (0..1000).map(|seed| generator.generate(seed).unwrap()) {
        for fork in map
            .rooms()
            .map(|room| map.next(room).collect::<Vec<_>>())
            .filter(|next| next.len() == 2)
        {
            for (count, room) in fights.iter_mut().zip(fork) {
                *count += f64::from(map.kind(room).unwrap() == "fight");
            }
        }
    }
    assert!((fights[0] / fights[1] - 1.0).abs() < 0.06, "{fights:?}");
}

#[test]
fn sixty_four_kinds_work() {
    let kinds = (0..64)
        .map(|index| KindConfig::new(format!("k{index}")).count(1..).most_in_a_row(2))
        .collect();
    let config = MapConfig { width: 12, walks: 12, kinds, ..MapConfig::default() };
    assert_valid(&config, &config.generate(3).unwrap());
}
