//! Configs as people write and save them.

use proptest::prelude::*;
use runmap::{FormatError, MapConfig, MapPreset, from_ron, to_ron};

fn error(text: &str) -> String {
    from_ron::<MapConfig>(text).unwrap_err().to_string()
}

#[test]
fn omitted_fields_are_the_default_presets() {
    assert_eq!(from_ron("()"), Ok(MapConfig::default()));
    assert_eq!(from_ron("(width: 9)"), Ok(MapConfig { width: 9, ..MapConfig::default() }));
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean = MapPreset::Fair.ron();
    let windows = format!("\u{feff}\r\n{}\r\n", clean.replace('\n', " \t\r\n\r\n"));
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let cased =
        clean.replace("weight", "Weight").replace("FromEnd", "fromend").replace("kinds:", "KINDS:");
    for bytes in [
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        cased.into(),
        clean.replace('\n', "\r").into(),
    ] {
        assert_eq!(from_ron(bytes), Ok(MapPreset::Fair.config()));
    }
}

#[test]
fn errors_give_the_line_the_field_and_what_is_allowed() {
    let misspelt = error("(\n  kinds: [\n    (name: \"a\", wieght: 3)])");
    assert!(
        ["line 3", "kinds[0]", "`wieght`", "`weight`"].iter().all(|part| misspelt.contains(part)),
        "{misspelt}"
    );
    assert_eq!(
        error("(\n\n  width: 99)"),
        "line 3, column 12, in `width`: `width` is 99, but must be from 1 to 64"
    );
    assert!(error("(version: 3, portals: true)").contains("version 3 is newer than 2"));
    assert!(error("(width: 3, kinds: [").contains("cut off"));
    assert!(error("(forks: Some)").contains("`AllDifferent`"));
}

#[test]
fn what_is_not_text_or_too_large_is_refused() {
    assert_eq!(
        from_ron::<MapConfig>(b"(\nsink: \"caf\xe9\")"),
        Err(FormatError::Encoding { line: 2 })
    );
    assert_eq!(from_ron::<MapConfig>(b"(\0)\0"), Err(FormatError::Encoding { line: 1 }));
    assert_eq!(from_ron::<MapConfig>(vec![b' '; (64 << 20) + 1]), Err(FormatError::TooLarge));
}

proptest! {
    #![proptest_config(crate::cases(100))]

    #[test]
    fn a_config_reads_back_as_it_was_written(config in crate::rules::config()) {
        prop_assert_eq!(from_ron(to_ron(&config).unwrap()), Ok(config));
    }
}

#[test]
fn the_usual_slips_are_put_in_plain_words() {
    for (text, expected) in [
        ("(width: 5.0)", "this must be a whole number"),
        ("(width: -5, height: 3)", "out of range"),
        ("(forks: \"Any\", width: 3)", "one of `Any`, `NotAllSame`, `AllDifferent`"),
        ("(first_rooms: (2, 3))", "one of `least`, `most`"),
        ("(kinds: [(name: \"a\", fixed_rows: [3])])", "one of `FromStart`, `FromEnd`, `Fraction`"),
        ("(kinds: [(name: \"a\", glyph: \"B\")])", "in single quotes"),
        ("# mine\n(width: 3)", "a comment starts with `//`"),
        ("(\nfirst_rooms: (least: 4, most: 2),\n)", "line 2"),
        ("(sink: \"\")", "`sink` is"),
        ("(kinds: [\n(name: \"a\", rows: [(from: FromStart(9), to: FromStart(2))]),\n])", "line 2"),
    ] {
        assert!(error(text).contains(expected), "{text}: {}", error(text));
    }
}

#[test]
fn kinds_with_one_initial_get_glyphs_of_their_own() {
    let config: MapConfig =
        from_ron(r#"(kinds: [(name: "fight"), (name: "forge"), (name: "x", glyph: 'O')])"#)
            .unwrap();
    assert!(config.generate(1).unwrap().kinds().map(|(_, glyph)| glyph).eq(['F', 'R', 'O']));
}
