//! Counts that may follow the size of the grid.

use serde::{Deserialize, Serialize};

use crate::common::check::{Check, Checked, require};

/// How many of something, perhaps in proportion to the grid.
///
/// ```
/// # use runmap::generators::Amount;
/// assert_eq!(Amount::OnePer(200).of(80 * 50), 20);
/// assert_eq!(Amount::OnePer(200).of(10 * 10), 1);
/// assert_eq!(Amount::OnePerFull(200).of(10 * 10), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Amount {
    /// This many.
    Exactly(u32),
    /// One for every so many cells of the grid, and at least one.
    OnePer(u32),
    /// One for every so many cells of the grid, so none on a small one.
    OnePerFull(u32),
}

impl Amount {
    /// The number for a grid of `cells` cells.
    pub fn of(self, cells: u32) -> u32 {
        match self {
            Self::Exactly(count) => count,
            Self::OnePer(each) => (cells / each.max(1)).max(1),
            Self::OnePerFull(each) => cells / each.max(1),
        }
    }
}

impl Check for Amount {
    fn check(&self) -> Checked {
        let is_valid = !matches!(self, Self::OnePer(0) | Self::OnePerFull(0));
        require(is_valid, "count", format_args!("{self:?}"), "one for every 1 or more cells")
    }
}

impl From<u32> for Amount {
    fn from(count: u32) -> Self {
        Self::Exactly(count)
    }
}
