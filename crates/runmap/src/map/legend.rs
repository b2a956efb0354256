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
        Self {
            source: config.source.as_str().into(),
            sink: config.sink.as_str().into(),
            entries: config
                .kinds
                .iter()
                .map(|kind| LegendEntry::new(&kind.name, kind.glyph))
                .collect(),
        }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        let names = || self.entries.iter().map(|entry| &entry.name);
        names().position(|kind| kind == name).or_else(|| names().position(|kind| kind.is(name)))
    }
}

impl LegendEntry {
    pub fn new(name: &str, glyph: Option<char>) -> Self {
        Self { name: name.into(), glyph: glyph.unwrap_or_else(|| initial(name)) }
    }
}

pub(super) fn initial(name: &str) -> char {
    name.chars().find(|c| c.is_alphanumeric()).map_or('*', |c| c.to_ascii_uppercase())
}
