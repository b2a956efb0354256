//! The kinds that a map knows.

use serde::{Deserialize, Serialize};

use crate::common::{kind::Kind, names::find_by_name};

/// The kinds of one map, shared by all the maps of a generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KindTable {
    pub source: Kind,
    pub sink: Kind,
    pub entries: Vec<KindEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KindEntry {
    pub name: Kind,
    pub glyph: char,
}

impl KindTable {
    /// A table of `kinds`, each with its glyph if one is stated.
    pub fn new<'a>(
        source: &str,
        sink: &str,
        kinds: impl Iterator<Item = (&'a str, Option<char>)> + Clone,
    ) -> Self {
        let mut entries: Vec<KindEntry> = Vec::new();
        for (name, glyph) in kinds.clone() {
            let stated = kinds.clone().filter_map(|(_, glyph)| glyph);
            let taken = stated.chain(entries.iter().map(|entry| entry.glyph));
            let glyph = glyph.unwrap_or_else(|| free_glyph(name, taken));
            entries.push(KindEntry { name: name.into(), glyph });
        }
        Self { source: source.into(), sink: sink.into(), entries }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        find_by_name(self.entries.iter().map(|entry| &entry.name).zip(0..), name)
    }
}

/// The first letter of `name` that is not `taken`, or else any that is not.
pub(super) fn free_glyph(name: &str, taken: impl Iterator<Item = char> + Clone) -> char {
    let own = name.chars().filter(|letter| letter.is_alphanumeric());
    let mut choices =
        own.map(|letter| letter.to_ascii_uppercase()).chain('*'..='+').chain('0'..='z');
    choices.find(|&letter| taken.clone().all(|other| other != letter)).unwrap_or('*')
}
