//! The kinds that a map knows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::EditError;
use crate::common::{
    check::{Checked, InvalidField, check_name, require},
    kind::Kind,
    limits::MAX_KINDS,
    names::find_by_name,
};

/// The kinds that a map's rooms may have, or its edges. All the maps of a generator share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindTable {
    pub entries: Arc<Vec<KindEntry>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KindEntry {
    pub name: Kind,
    pub glyph: char,
}

impl KindTable {
    /// A table of `kinds`, each with its glyph if one is stated.
    pub fn new<'a>(kinds: impl Iterator<Item = (&'a str, Option<char>)> + Clone) -> Self {
        let mut entries: Vec<KindEntry> = Vec::new();
        for (name, glyph) in kinds.clone() {
            let stated = kinds.clone().filter_map(|(_, glyph)| glyph);
            let taken = stated.chain(entries.iter().map(|entry| entry.glyph));
            let glyph = glyph.unwrap_or_else(|| free_glyph(name, taken));
            entries.push(KindEntry { name: name.into(), glyph });
        }
        Self { entries: Arc::new(entries) }
    }

    pub fn index_of(&self, name: &str) -> Option<u8> {
        find_by_name(self.entries.iter().map(|entry| &entry.name).zip(0..=u8::MAX), name)
    }

    pub fn find(&self, name: &str) -> Result<u8, EditError> {
        self.index_of(name).ok_or_else(|| EditError::UnknownKind {
            name: name.into(),
            known: self.entries.iter().map(|entry| entry.name.to_string()).collect(),
        })
    }

    /// Adds a kind unless it is there, gives it `glyph` if that is stated, and gives its index.
    pub fn add(&mut self, name: &str, glyph: Option<char>) -> Result<u8, InvalidField> {
        check_name("kind", name)?;
        glyph.map_or(Ok(()), check_glyph)?;
        if let Some(index) = self.index_of(name) {
            if let Some(glyph) = glyph {
                Arc::make_mut(&mut self.entries)[usize::from(index)].glyph = glyph;
            }
            return Ok(index);
        }
        InvalidField::check("kinds", self.entries.len() + 1, 1..=MAX_KINDS as usize)?;
        let taken = self.entries.iter().map(|entry| entry.glyph);
        let entry = KindEntry {
            name: name.into(),
            glyph: glyph.unwrap_or_else(|| free_glyph(name, taken)),
        };
        Arc::make_mut(&mut self.entries).push(entry);
        Ok(self.entries.len() as u8 - 1)
    }
}

pub(crate) fn check_glyph(glyph: char) -> Checked {
    let visible = !glyph.is_control() && !glyph.is_whitespace() && glyph != '-';
    require(visible, "glyph", format_args!("{glyph:?}"), "visible, and not the empty cell's '-'")
}

/// The first letter of `name` that is not `taken`, or else any that is not.
pub(super) fn free_glyph(name: &str, taken: impl Iterator<Item = char> + Clone) -> char {
    let own = name.chars().filter(|letter| letter.is_alphanumeric());
    let mut choices =
        own.map(|letter| letter.to_ascii_uppercase()).chain('*'..='+').chain('0'..='z');
    choices.find(|&letter| taken.clone().all(|other| other != letter)).unwrap_or('*')
}
