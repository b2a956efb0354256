//! One kind of room and its rules.

#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{Row, RowSpan, fields};
use crate::common::{bounds::Bounds, share::percent_of};

/// One kind of room. Its weight is a wish; every other rule holds in every map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KindConfig {
    /// What the game calls the kind.
    pub name: String,
    /// Its mark in the text readout. With none stated, the name's first letter that no other kind has.
    #[serde(default)]
    pub glyph: Option<char>,
    /// How often it is picked, against the other kinds that fit a room. At 0, or with a share, it
    /// appears only where a rule asks for it or leaves no other choice.
    #[serde(default = "default_weight", deserialize_with = "fields::read_weight")]
    pub weight: u32,
    /// The rows where it may appear, besides its fixed rows.
    #[serde(default = "all_rows")]
    pub rows: Vec<RowSpan>,
    /// The rows where every room is of this kind. Of two kinds that fix one row, the first wins.
    #[serde(default)]
    pub fixed_rows: Vec<Row>,
    /// Its exact number outside the fixed rows, in percent of all the grid's rooms, rounded half up.
    #[serde(default, deserialize_with = "fields::read_share")]
    #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
    pub share: Option<f32>,
    /// Its least and greatest number outside the fixed rows.
    #[serde(default)]
    pub count: Bounds,
    /// The most in a row along any route. At 1 it never follows itself.
    #[serde(default, deserialize_with = "fields::read_most_in_a_row")]
    pub most_in_a_row: Option<u32>,
    /// The least and the most on every route, fixed rows included.
    #[serde(default)]
    pub on_every_route: Bounds,
}

impl KindConfig {
    /// A kind of weight 1 that may appear anywhere.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            glyph: None,
            weight: default_weight(),
            rows: all_rows(),
            fixed_rows: Vec::new(),
            share: None,
            count: Bounds::default(),
            most_in_a_row: None,
            on_every_route: Bounds::default(),
        }
    }

    /// Sets its mark in the text readout.
    #[must_use]
    pub fn glyph(self, glyph: char) -> Self {
        Self { glyph: Some(glyph), ..self }
    }

    /// Sets how often it is picked.
    #[must_use]
    pub fn weight(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    /// Keeps it to the rows from `from` to `to`, besides its fixed rows.
    #[must_use]
    pub fn rows(self, from: Row, to: Row) -> Self {
        Self { rows: vec![RowSpan { from, to }], ..self }
    }

    /// Makes every room of `row` this kind.
    #[must_use]
    pub fn fixed_row(mut self, row: Row) -> Self {
        self.fixed_rows.push(row);
        self
    }

    /// Sets its exact share of the rooms, in percent.
    #[must_use]
    pub fn share(self, percent: f32) -> Self {
        Self { share: Some(percent), ..self }
    }

    /// Bounds its number outside the fixed rows.
    #[must_use]
    pub fn count(self, count: impl Into<Bounds>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// Sets the most in a row along any route. At 1 it never follows itself.
    #[must_use]
    pub fn most_in_a_row(self, most: u32) -> Self {
        Self { most_in_a_row: Some(most), ..self }
    }

    /// Bounds its number on every route.
    #[must_use]
    pub fn on_every_route(self, count: impl Into<Bounds>) -> Self {
        Self { on_every_route: count.into(), ..self }
    }

    /// How many there must be outside the fixed rows of a grid with `rooms` rooms.
    pub(crate) fn quota(&self, rooms: u32) -> Bounds {
        self.share.map_or(self.count, |percent| {
            let count = percent_of(rooms, percent);
            (count..=count).into()
        })
    }

    /// Whether each of `height` rows is among those where it may appear.
    pub(crate) fn allowed_rows(&self, height: u32) -> Vec<bool> {
        let mut allowed = vec![false; height as usize];
        for row in self.rows.iter().flat_map(|span| span.within(height)) {
            allowed[row] = true;
        }
        allowed
    }
}

impl Default for KindConfig {
    fn default() -> Self {
        Self::new("new kind")
    }
}

fn default_weight() -> u32 {
    1
}

fn all_rows() -> Vec<RowSpan> {
    vec![RowSpan::default()]
}
