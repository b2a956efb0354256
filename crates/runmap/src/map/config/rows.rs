//! Rows named so that a config survives a change of height.

use std::{iter::StepBy, ops::Range};

use serde::{Deserialize, Serialize};

use super::fields;
use crate::common::{
    bounds::Bounds,
    check::{Check, Checked, require},
    share::{millionths, part_of},
};

/// A row of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Row {
    /// Counted from the first row, which is 0.
    FromStart(u32),
    /// Counted back from the last row, which is 0.
    FromEnd(u32),
    /// From 0.0, the first row, to 1.0, the last, rounded half up.
    Fraction(
        #[serde(deserialize_with = "fields::read_fraction")]
        #[cfg_attr(feature = "bevy", reflect(@0.0..=1.0_f32))]
        f32,
    ),
    /// Rows that repeat in a cycle. As the `from` of a span, it keeps the span to those rows.
    Every {
        /// The length of the cycle.
        #[cfg_attr(feature = "bevy", reflect(@1..=12_u32, @3_u32))]
        rows: u32,
        /// The first of them, counted from 0.
        #[serde(default)]
        from: u32,
    },
}

impl Row {
    /// The row's number in a grid of `height` rows, which may lie outside it; of a cycle, the first.
    pub fn number(self, height: u32) -> i64 {
        let last = height.saturating_sub(1);
        match self {
            Self::FromStart(rows) | Self::Every { from: rows, .. } => rows.into(),
            Self::FromEnd(rows) => i64::from(last) - i64::from(rows),
            Self::Fraction(fraction) => part_of(last, millionths(fraction.into())).into(),
        }
    }

    /// The rows that it names in a grid of `height` rows.
    pub(crate) fn within(self, height: u32) -> StepBy<Range<usize>> {
        let to = if matches!(self, Self::Every { .. }) { Self::FromEnd(0) } else { self };
        RowSpan { from: self, to }.within(height)
    }

    pub(super) fn check(&self) -> Checked {
        match *self {
            Self::Fraction(fraction) => fields::check_fraction(&fraction),
            Self::Every { rows, .. } => require(rows > 0, "Every.rows", rows, "1 or more"),
            Self::FromStart(_) | Self::FromEnd(_) => Ok(()),
        }
    }

    pub(super) fn check_is_single(&self, field: &str) -> Checked {
        let is_single = !matches!(self, Self::Every { .. });
        require(is_single, field, format_args!("{self:?}"), "a single row").and(self.check())
    }
}

/// The rows from one to another, both included. By default, all of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
#[serde(default, deny_unknown_fields)]
pub struct RowSpan {
    /// The first row.
    pub from: Row,
    /// The last row.
    pub to: Row,
}

#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;

impl RowSpan {
    /// The span's rows in a grid of `height` rows.
    pub(crate) fn within(self, height: u32) -> StepBy<Range<usize>> {
        let clamp = |row: i64| row.clamp(0, height.into()) as usize;
        let step = if let Row::Every { rows, .. } = self.from { rows.max(1) } else { 1 };
        (clamp(self.from.number(height))..clamp(self.to.number(height) + 1)).step_by(step as usize)
    }

    /// A span may be empty on a low map, but one that is empty on every map is a slip.
    pub(super) fn check(&self) -> Checked {
        let Self { from, to } = self;
        from.check()?;
        to.check_is_single("to")?;
        let is_backwards = match (from, to) {
            (Row::FromStart(from) | Row::Every { from, .. }, Row::FromStart(to)) => from > to,
            (Row::FromEnd(from), Row::FromEnd(to)) => from < to,
            (Row::Fraction(from), Row::Fraction(to)) => from > to,
            _ => false,
        };
        let value = format_args!("from {from:?} to {to:?}");
        require(!is_backwards, "rows", value, "a `from` that does not come after its `to`")
    }
}

impl Default for RowSpan {
    fn default() -> Self {
        Self { from: Row::FromStart(0), to: Row::FromEnd(0) }
    }
}

/// The least and the most rooms in some rows. With a most of 1, all routes meet there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RowWidth {
    /// The row, or the first of them.
    pub row: Row,
    /// The last row, if there are several.
    #[serde(default)]
    pub to: Option<Row>,
    /// The number of rooms in each.
    pub rooms: Bounds,
}

impl RowWidth {
    /// Bounds the number of rooms in `row`.
    pub fn new(row: Row, rooms: impl Into<Bounds>) -> Self {
        Self { row, to: None, rooms: rooms.into() }
    }

    /// The same for all rows up to `last`.
    #[must_use]
    pub fn to(self, last: Row) -> Self {
        Self { to: Some(last), ..self }
    }

    pub(crate) fn within(self, height: u32) -> StepBy<Range<usize>> {
        self.to.map_or(self.row.within(height), |to| RowSpan { from: self.row, to }.within(height))
    }
}

impl Default for RowWidth {
    fn default() -> Self {
        Self::new(Row::Fraction(0.5), ..=1)
    }
}

impl Check for RowWidth {
    fn check(&self) -> Checked {
        self.to.map_or(self.row.check(), |to| RowSpan { from: self.row, to }.check())?;
        self.rooms.check("rooms")?;
        require(self.rooms.most != Some(0), "rooms.most", 0, "1 or more")
    }
}

/// A kind's weight in one row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct RowWeight {
    /// The row.
    pub row: Row,
    /// The weight there.
    #[serde(deserialize_with = "fields::read_weight")]
    pub weight: u32,
}
