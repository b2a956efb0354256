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
