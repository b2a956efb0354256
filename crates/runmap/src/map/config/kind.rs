//! One kind of room or edge, and its rules.

#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{Row, RowSpan, RowWeight, fields};
use crate::common::{bounds::Bounds, kind::Kind, share::percent_of};

/// One kind of room or of edge. Its weights are wishes; every other rule holds in every map.
///
/// An edge's row is the one that it leads to, so `FromStart(0)` is the source's edges and
/// `FromEnd(0)` is the sinks'.
///
/// ```
/// use runmap::{KindConfig, MapConfig};
///
/// let mut config = MapConfig::default();
/// config.kinds.push(KindConfig::new("forge").weight(0).on_every_route(1..).never_after("shop"));
/// let stats = config.generate(42)?.stats();
/// assert!(stats.kinds[6].least_on_a_route >= 1);
/// # Ok::<(), runmap::MapError>(())
/// ```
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
    /// Its exact number outside the fixed rows, in percent of all the grid's rooms or all edges, rounded half up.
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
    /// The kinds that it never comes straight after.
    #[serde(default)]
    pub never_after: Vec<String>,
    /// Its weight in some rows. Between them it changes steadily, starting from `weight` in the first.
    #[serde(default)]
    pub weight_by_row: Vec<RowWeight>,
    /// Whether each map aims at a number drawn evenly from `count`, and not where weights lead.
    #[serde(default)]
    pub even_count: bool,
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
            never_after: Vec::new(),
            weight_by_row: Vec::new(),
            even_count: false,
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

    /// Adds a kind that it never comes straight after.
    #[must_use]
    pub fn never_after(mut self, kind: impl Into<String>) -> Self {
        self.never_after.push(kind.into());
        self
    }

    /// Sets its weight in one row, towards which it changes steadily.
    #[must_use]
    pub fn weight_in(mut self, row: Row, weight: u32) -> Self {
        self.weight_by_row.push(RowWeight { row, weight });
        self
    }

    /// Bounds its number outside the fixed rows, and draws it evenly from that range.
    #[must_use]
    pub fn even_count(self, count: impl Into<Bounds>) -> Self {
        Self { even_count: true, ..self.count(count) }
    }

    /// How many there must be outside the fixed rows of a map with so many `rooms`, or edges.
    pub(crate) fn quota(&self, rooms: u32) -> Bounds {
        self.share.map_or(self.count, |percent| {
            let count = percent_of(rooms, percent);
            (count..=count).into()
        })
    }

    pub(crate) fn kind(&self) -> Kind {
        self.name.as_str().into()
    }

    /// How often chance picks it in `row` of `height` rows.
    pub(crate) fn weight_in_row(&self, row: usize, height: u32) -> u32 {
        if self.share.is_some() {
            return 0;
        }
        let row = row as i64;
        let stated = self.weight_by_row.iter().map(|own| (own.row.number(height), own.weight));
        let points = [(0, self.weight)].into_iter().chain(stated);
        let below = points.clone().filter(|point| point.0 <= row).max_by_key(|point| point.0);
        let above = points.filter(|point| point.0 > row).min_by_key(|point| point.0);
        match (below, above) {
            (Some((low, from)), Some((high, to))) => {
                let blend = i64::from(from) * (high - row) + i64::from(to) * (row - low);
                ((blend + (high - low) / 2) / (high - low)) as u32
            }
            _ => below.map_or(self.weight, |(_, weight)| weight),
        }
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
