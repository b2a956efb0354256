//! The readout, JSON and SVG.

use runmap::{MapBuilder, MapPreset, RunMap};
use serde_json::json;

fn crossed(kind: &str, glyph: char) -> RunMap {
    let rooms = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1), (2, 2)];
    let edges =
        [((0, 0), (1, 1)), ((0, 1), (1, 0)), ((1, 0), (2, 1)), ((1, 1), (2, 1)), ((1, 1), (2, 2))];
    let builder = rooms
        .iter()
        .fold(MapBuilder::new(3, 3).seed(42).kind(kind, glyph), |map, &cell| map.room(cell, kind));
    edges.iter().fold(builder, |map, &(from, to)| map.edge(from, to)).build().unwrap()
}

#[test]
fn the_readout_has_the_sink_on_top() {
    let lines = ["  B", "  |\\", "- * *", " /|/", "* * -", " X", "* * -", " \\|", "  S", ""];
    assert_eq!(crossed("room", '*').to_string(), lines.join("\n"));
}

#[test]
fn json_has_the_documented_fields() {
    let document = serde_json::to_value(crossed("room", '*')).unwrap();
    assert_eq!(
        [&document["seed"], &document["width"], &document["height"]],
        [&json!("42"), &json!(3), &json!(3)]
    );
    assert_eq!(document["rooms"][0], json!({"row": -1, "column": 1, "kind": "start"}));
    assert_eq!(document["rooms"][7], json!({"row": 4, "column": 1, "kind": "boss"}));
    assert_eq!(document["edges"][0], json!([0, 1]));
}

#[test]
fn maps_read_back() {
    for preset in MapPreset::ALL {
        let map = preset.config().generate(u64::MAX).unwrap();
        assert_eq!(runmap::from_ron(runmap::to_ron(&map).unwrap()), Ok(map));
    }
}

#[test]
fn a_kinds_name_stays_text_in_svg() {
    let name = "</text><script>&\"'";
    let svg = crossed(name, '<').to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    assert_eq!(
        document
            .descendants()
            .filter(|node| node.has_tag_name("title") && node.text() == Some(name))
            .count(),
        7
    );
}

/// Side ways of each sort, a skip that can be drawn and one that cannot, and two sinks.
fn winding() -> MapBuilder {
    let mut map = MapBuilder::new(4, 3).sink(0, "dragon").sink(3, "lich");
    for cell in [(0, 0), (0, 1), (0, 3), (1, 1), (1, 3), (2, 0), (2, 1), (2, 3)] {
        map = map.room(cell, "fight");
    }
    for (from, to) in [(0, 1), (0, 3), (1, 1), (1, 3)].map(|(row, at)| ((row, at), (row + 1, at))) {
        map = map.edge(from, to);
    }
    let skips = map.edge((0, 0), (2, 0)).edge((0, 1), (2, 1));
    skips.edge((0, 0), (0, 1)).two_way((1, 1), (1, 3)).edge((2, 1), (2, 0))
}

#[test]
fn the_readout_draws_what_it_can_and_lists_the_rest() {
    let map = winding().two_way((0, 3), (1, 3)).edge_kind((1, 1), (1, 3), "ford").build().unwrap();
    let lines = [
        r"D     L",
        r"|\ /  |",
        r"F<F - F",
        r"| |   |",
        r"| F===F",
        r"| |   |",
        r"F>F - F",
        r" \ \ /",
        r"    S",
        "not drawn: (0,1)>(2,1)",
        "two-way: (0,3)=(1,3)",
        "ford: (1,1)=(1,3)",
        "",
    ];
    assert_eq!(map.to_string(), lines.join("\n"));
}

#[test]
fn the_first_kind_of_edge_goes_without_saying_where_all_have_a_kind() {
    let mut map = winding().build().unwrap();
    map.add_edge_kind("trail").unwrap();
    map.add_edge_kind("ford").unwrap();
    for (from, to) in map.clone().edges() {
        map.set_edge_kind(from, to, if to == (1, 1).into() { "ford" } else { "trail" }).unwrap();
    }
    assert!(map.to_string().ends_with("(2,1)\nford: (0,1)>(1,1)\n"), "{map}");
    let svg = map.to_svg();
    assert_eq!((titles(&svg, "trail"), titles(&svg, "ford")), (0, 2));
    assert!(svg.contains(">Trail</text>"));
}

fn titles(svg: &str, text: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    let titles = document.descendants().filter(|node| node.has_tag_name("title"));
    titles.filter(|node| node.text() == Some(text)).count()
}

#[test]
fn the_svg_shows_kinds_of_edge_arrowheads_and_badges() {
    let name = "</text><script>&\"'";
    let map = winding().edge_kind((0, 0), (2, 0), "ambush").edge_kind((0, 1), (2, 1), name);
    let map = map.tag((1, 1), "gold").tag((4, 0), name).tag_edge((1, 1), (1, 3), "gold");
    let svg = map.build().unwrap().to_svg();
    // Each is in the legend too.
    assert_eq!(["ambush", "gold", name].map(|text| titles(&svg, text)), [2, 3, 4]);
    assert_eq!(svg.matches("arrowhead").count(), 2);
    assert!(!svg.contains("<script"));
    for icon in ["Dragon", "Lich", "Dagger", "Coins", "Medallion"] {
        assert!(svg.contains(&format!("id=\"{icon}\"")) && svg.contains(&format!("#{icon}")));
    }
}

#[test]
fn any_graph_has_a_readout_and_a_picture() {
    for seed in 0..30 {
        let map = crate::layout::tangled(seed, 1 + seed as i32 % 6, 4);
        assert_eq!(map.to_string().matches('F').count() as u32, map.room_count());
        let svg = map.to_svg();
        assert_eq!(svg.matches("<path d=").count(), map.edges().count());
        assert!(!svg.contains("NaN"));
    }
}
