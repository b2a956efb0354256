//! A place on a run map.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place on a map. The source is in row -1 and the sink in row `height + 1`.
///
/// Wherever a cell is asked for, `(row, column)` and a [`RoomId`](crate::RoomId) do too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub struct Cell {
    /// Counted from 0, the first row after the source.
    pub row: i32,
    /// Counted from 0, on the left.
    pub column: i32,
}

impl Cell {
    /// The cell at `row` and `column`.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    pub(crate) fn at(row: usize, column: usize) -> Self {
        Self::new(row as i32, column as i32)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((row, column): (i32, i32)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
