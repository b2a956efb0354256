//! Field and variant names in any letter case, in a game's own types.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering},
};

use runmap::{FormatError, MapConfig, from_ron, to_ron};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Save {
    hit_points: u32,
    #[serde(rename = "XP", alias = "experience")]
    points: u32,
    größe: u32,
    title: String,
    notes: BTreeMap<String, String>,
    pack: Vec<Item>,
    held: Option<Hand>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hand(Item);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    OldKey,
    Label(String),
    Bag(Box<Item>),
    Pair(Box<Item>, u8),
    Wand { charges_left: u8 },
}

#[test]
fn names_match_in_any_case_at_any_depth() {
    let clean = "(hitPoints: 1, XP: 2, größe: 3, held: Some((OldKey)),
        pack: [Bag(Pair(Wand(charges_left: 4), 5))])";
    let expected: Save = ron::from_str(clean).unwrap();
    let typed = "(HITPOINTS: 1, xp: 2, GRÖßE: 3, Held: (oldkey),
        PACK: [bag(PAIR(wand(Charges_Left: 4), 5))])";
    assert_eq!(from_ron(typed), Ok(expected));
    assert_eq!(from_ron::<Save>("(Experience: 7)").unwrap().points, 7);
}

#[test]
fn strings_and_the_keys_of_maps_stay_as_they_are() {
    let text = r#"(Title: "TITLE", Notes: {"Title": "PACK", "TITLE": ""}, Pack: [label("LABEL")])"#;
    let expected = Save {
        title: "TITLE".into(),
        notes: [("Title".into(), "PACK".into()), ("TITLE".into(), String::new())].into(),
        pack: vec![Item::Label("LABEL".into())],
        ..Save::default()
    };
    assert_eq!(from_ron(text), Ok(expected));
}

#[test]
fn an_exact_spelling_wins_and_only_case_is_ignored() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Health {
        hp: u8,
        #[serde(rename = "HP")]
        most: u8,
    }
    assert_eq!(from_ron("(HP: 9, _hp: 1, hp: 2)"), Ok(Health { hp: 2, most: 9 }));
}

#[test]
fn a_field_given_in_two_cases_is_refused() {
    let error = from_ron::<Save>("(XP: 1, xp: 2)").unwrap_err().to_string();
    assert!(error.contains("duplicate field named `XP`"), "{error}");
}

#[test]
fn a_text_is_read_once_however_many_names_are_miscased() {
    static READINGS: AtomicUsize = AtomicUsize::new(0);
    struct Counted(Vec<Item>);
    impl<'de> Deserialize<'de> for Counted {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            READINGS.fetch_add(1, Ordering::Relaxed);
            Vec::deserialize(input).map(Self)
        }
    }

    let text = format!("[{}]", "WAND(CHARGES_LEFT: 3),\n".repeat(20_000));
    let Counted(items) = from_ron(text).unwrap();
    assert_eq!(items.len(), 20_000);
    assert!(items.iter().all(|item| *item == Item::Wand { charges_left: 3 }));
    assert!(from_ron::<Counted>(r#"[oldkey, "OldKey"]"#).is_err());
    assert_eq!(READINGS.load(Ordering::Relaxed), 2);
}

#[test]
fn errors_are_those_of_the_clean_text() {
    for weight in ["1.5", "-1", "2000000", "1, rows: [(3)]", "1, wieght: 2"] {
        let clean = format!("(\nkinds: [(name: \"a\", weight: {weight})])");
        let typed = clean.replace("kinds", "KINDS").replace("weight", "Weight");
        let error = from_ron::<MapConfig>(clean).unwrap_err();
        assert!(matches!(error, FormatError::Content { line: 2, .. }), "{error}");
        assert_eq!(from_ron::<MapConfig>(typed), Err(error));
    }
}

#[test]
fn types_that_hide_their_names_read_when_spelt_exactly() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Chest { item: Item },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Gold(u32),
        Item(Item),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        loot: Vec<Untagged>,
        chest: Tagged,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    let flat = Flat {
        loot: vec![Untagged::Gold(3), Untagged::Item(Item::Wand { charges_left: 1 })],
        chest: Tagged::Chest { item: Item::OldKey },
        rest: [("LOOT".into(), 1)].into(),
    };
    let text = to_ron(&flat).unwrap();
    assert_eq!(from_ron(&text), Ok(flat));
    let error = from_ron::<Flat>(text.replace("OldKey", "oldkey")).unwrap_err().to_string();
    assert!(error.contains("`oldkey`") && error.contains("`OldKey`"), "{error}");
}
