//! Characters that come unseen with pasted text.

use runmap::{MapConfig, from_ron};

#[test]
fn an_invisible_character_is_named_with_its_place() {
    for (text, place, code) in [
        ("(\n\u{1b}[32mwidth: 9\u{1b}[0m)", "line 2, column 1", "U+001B"),
        ("(\nwidth:\u{a0}9)", "line 2, column 7", "U+00A0"),
        ("(\nwidth: 9\u{200b})", "line 2, column 9", "U+200B"),
        ("// mine\n\u{feff}(width: 9)", "line 2, column 1", "U+FEFF"),
    ] {
        let error = from_ron::<MapConfig>(text).unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(code), "{text:?}: {error}");
    }
}

#[test]
fn a_nul_is_named_with_its_line() {
    let error = from_ron::<MapConfig>("(\nwidth: 9\0)").unwrap_err().to_string();
    assert!(error.starts_with("line 2") && error.contains("NUL"), "{error}");
}
