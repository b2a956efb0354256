//! The kinds that a map knows.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::MapConfig;

/// The kinds of one map, shared by all the maps of a generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    pub source: Kind,
    pub sink: Kind,
    pub entries: Vec<LegendEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LegendEntry {
    pub name: Kind,
    pub glyph: char,
}

impl Legend {
    pub fn of(config: &MapConfig) -> Self {
        let mut entries: Vec<LegendEntry> = Vec::with_capacity(config.kinds.len());
        for kind in &config.kinds {
            let stated = config.kinds.iter().filter_map(|kind| kind.glyph);
            let taken = stated.chain(entries.iter().map(|entry| entry.glyph));
            let glyph = kind.glyph.unwrap_or_else(|| free_glyph(&kind.name, taken));
            entries.push(LegendEntry { name: kind.name.as_str().into(), glyph });
        }
        Self { source: config.source.as_str().into(), sink: config.sink.as_str().into(), entries }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        let names = || self.entries.iter().map(|entry| &entry.name);
        names().position(|kind| kind == name).or_else(|| names().position(|kind| kind.is(name)))
    }
}

/// The first letter of `name` that is not `taken`, or else any that is not.
pub(super) fn free_glyph(name: &str, taken: impl Iterator<Item = char> + Clone) -> char {
    let own = name.chars().filter(|letter| letter.is_alphanumeric());
    let mut choices =
        own.map(|letter| letter.to_ascii_uppercase()).chain('*'..='+').chain('0'..='z');
    choices.find(|&letter| taken.clone().all(|other| other != letter)).unwrap_or('*')
}
