//! Generators and finishing steps. Each works alone, on a grid of the caller's own tiles.
//!
//! They leave the grid's outermost cells as they are, so a grid that starts as wall stays enclosed.
//!
//! ```
//! use runmap::{Seed, generators::{Caves, join_regions}, grid::Grid};
//!
//! let mut rng = Seed(7).rng();
//! let mut grid = Grid::new(60, 30, '#')?;
//! Caves::default().carve(&mut grid, '.', &mut rng)?;
//! join_regions(&grid.select('.'), &grid.select_all())?.fill(&mut grid, '.');
//! assert!(grid.select('.').is_connected());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bsp;
mod caves;
mod drunk;
mod finishing;
mod islands;
mod join;
mod maze;
mod placement;
mod prefabs;
mod rooms;
mod rooms_and_mazes;

use serde::{Deserialize, Serialize};

use crate::{
    common::check::{Check, Checked, InvalidField, require},
    grid::{Area, Grid},
};

pub use bsp::{Bsp, RoomGraph};
pub use caves::Caves;
pub use drunk::DrunkWalk;
pub use finishing::{dead_ends, doorways};
pub use islands::Islands;
pub use join::join_regions;
pub use maze::{Maze, MazeAlgorithm};
pub use placement::{Apart, Placement, Thing};
pub(crate) use prefabs::place_prefabs_watched;
pub use prefabs::{PlacedPrefab, Prefab, place_prefabs};
pub use rooms::{Hallways, Rooms};
pub use rooms_and_mazes::RoomsAndMazes;

/// Why a generator could not do what was asked. It leaves the grid as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeneratorError {
    /// A setting is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// The grid has too little room.
    #[error(
        "{wanted} {what} are asked for, but only {fit} fit; ask for fewer, or use a larger size"
    )]
    TooMany {
        /// What is counted.
        what: &'static str,
        /// How many were asked for.
        wanted: u32,
        /// How many fit.
        fit: u32,
    },
    /// Some regions have nothing between them that may be dug.
    #[error("{0} regions cannot be joined, since what lies between them may not be dug")]
    Sealed(usize),
    /// A prefab or a thing has no place.
    #[error("`{name}` cannot be placed: {reason}")]
    Unplaceable {
        /// Its name.
        name: String,
        /// What stands in the way.
        reason: String,
    },
}

/// How many of something, perhaps in proportion to the grid.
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

/// Sees a grid while a generator works on it.
pub(crate) trait Watcher<T> {
    /// Whether it looks at all, for a generator that must go out of its way to show its work.
    fn is_watching(&self) -> bool;
    fn progress(&mut self, grid: &Grid<T>, done: usize, total: usize);
}

/// Nobody, at no cost.
impl<T> Watcher<T> for () {
    fn is_watching(&self) -> bool {
        false
    }

    #[inline]
    fn progress(&mut self, _: &Grid<T>, _: usize, _: usize) {}
}

/// Runs a search over `cells` cells until it succeeds: up to `most` times, or less on a large grid,
/// where chance evens out and failing takes long.
pub(crate) fn retry<T, E>(
    most: u32,
    cells: u32,
    mut attempt: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    let attempts = most.min(1 + (1 << 22) / cells.max(1));
    (1..attempts).fold(attempt(), |outcome, _| outcome.or_else(|_| attempt()))
}

/// All of a grid but its outermost cells.
fn interior<T>(grid: &Grid<T>) -> Area {
    grid.bounds().shrunk(1)
}

/// Declares a generator's settings, whose fields a recipe may leave out.
macro_rules! settings {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
        #[serde(default, deny_unknown_fields)]
        $item

        #[cfg(feature = "bevy")]
        #[allow(unused_imports, reason = "a file may declare several")]
        use bevy_reflect::std_traits::*;
    };
}
pub(crate) use settings;
