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

mod amount;
mod bsp;
mod caves;
mod drunk;
mod error;
mod finishing;
mod islands;
mod join;
mod maze;
mod noise;
mod placement;
mod prefabs;
mod room_graph;
mod room_layout;
mod rooms;
mod rooms_and_mazes;
mod watcher;

use crate::grid::{Area, Grid};

pub use amount::Amount;
pub use bsp::Bsp;
pub use caves::Caves;
pub use drunk::DrunkWalk;
pub use error::GeneratorError;
pub use finishing::{dead_ends, doorways};
pub use islands::Islands;
pub use join::join_regions;
pub use maze::{Maze, MazeAlgorithm};
pub use placement::{Apart, Placement, Thing};
pub(crate) use prefabs::place_prefabs_watched;
pub use prefabs::{PlacedPrefab, Prefab, place_prefabs};
pub use room_graph::RoomGraph;
pub use rooms::{Hallways, Rooms};
pub use rooms_and_mazes::RoomsAndMazes;
pub(crate) use watcher::Watcher;

/// Runs a search over `cells` cells until it succeeds: up to `most` times, or less on a large grid,
/// where chance evens out and failing takes long.
pub(crate) fn retry<T, E>(
    most: u32,
    cells: u32,
    mut attempt: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    /// About how many cells all further attempts may cover together.
    const CELL_BUDGET: u32 = 1 << 22;
    let attempts = most.min(1 + CELL_BUDGET / cells.max(1));
    for _ in 1..attempts {
        if let Ok(found) = attempt() {
            return Ok(found);
        }
    }
    attempt()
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
