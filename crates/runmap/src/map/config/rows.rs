//! Rows named so that a config survives a change of height.

use serde::{Deserialize, Serialize};

use super::fields;
use crate::common::share::{millionths, part_of};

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
}

impl Row {
    /// The row's number in a grid of `height` rows, which may lie outside it.
    pub fn number(self, height: u32) -> i64 {
        let last = height.saturating_sub(1);
        match self {
            Self::FromStart(rows) => rows.into(),
            Self::FromEnd(rows) => i64::from(last) - i64::from(rows),
            Self::Fraction(fraction) => part_of(last, millionths(fraction.into())).into(),
        }
    }

    pub(crate) fn within(self, height: u32) -> Option<usize> {
        usize::try_from(self.number(height)).ok().filter(|&row| row < height as usize)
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
    pub(crate) fn within(self, height: u32) -> std::ops::Range<usize> {
        let clamp = |row: i64| row.clamp(0, height.into()) as usize;
        clamp(self.from.number(height))..clamp(self.to.number(height) + 1)
    }
}

impl Default for RowSpan {
    fn default() -> Self {
        Self { from: Row::FromStart(0), to: Row::FromEnd(0) }
    }
}
