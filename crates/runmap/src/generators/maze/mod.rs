//! Perfect mazes, and loops in them.

pub(super) mod lattice;
mod sides;

use serde::{Deserialize, Serialize};

use self::lattice::{Junction, Lattice};
use super::{error::GeneratorError, settings, watcher::Watcher};
use crate::{
    common::{
        check::{Check, Checked, check_percent},
        seed::SeedRng,
    },
    grid::{Area, Grid},
};

settings! {
    /// Passages one cell wide, through the cells whose `x` and `y` are both odd.
    ///
    /// ```
    /// # use runmap::{Seed, generators::{Maze, MazeAlgorithm, dead_ends}, grid::Grid};
    /// let mut grid = Grid::new(21, 11, '#')?;
    /// let maze = Maze { algorithm: MazeAlgorithm::Prim, braid: 100.0 };
    /// maze.carve(&mut grid, '.', &mut Seed(1).rng())?;
    /// assert!(grid.select('.').is_connected());
    /// assert!(dead_ends(&grid.select('.'), &grid.select_none()).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Maze {
        /// How it grows.
        pub algorithm: MazeAlgorithm,
        /// The share of dead ends that are opened into loops. At 0 the maze is perfect.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub braid: f32,
    }
}

/// How a maze grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum MazeAlgorithm {
    /// Depth first: long, winding passages.
    Backtracker,
    /// From a random cell of the frontier: many short branches.
    Prim,
}

impl Default for Maze {
    fn default() -> Self {
        Self { algorithm: MazeAlgorithm::Backtracker, braid: 0.0 }
    }
}

impl Check for Maze {
    fn check(&self) -> Checked {
        check_percent("braid", self.braid)
    }
}

impl Maze {
    /// Sets the cells of the passages to `floor`.
    pub fn carve<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        self.carve_around(grid, floor, &[], rng, &mut ())
    }

    /// Fills all the space between `rooms`, with several mazes where they cut it apart.
    pub(crate) fn carve_around<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rooms: &[Area],
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<(), GeneratorError> {
        self.check()?;
        let mut lattice = Lattice::new(grid, floor, rooms, watcher);
        if lattice.junction_count() == 0 {
            return Err(GeneratorError::TooMany { what: "maze cells", wanted: 1, fit: 0 });
        }
        let mut buffer = vec![Junction::default(); lattice.junction_count() + 1];
        let first = lattice.random_junction(rng);
        let mut next_start = if lattice.is_free(first) { Some(first) } else { lattice.next_free() };
        while let Some(start) = next_start {
            match self.algorithm {
                MazeAlgorithm::Backtracker => lattice.backtrack(start, &mut buffer, rng),
                MazeAlgorithm::Prim => lattice.prim(start, &mut buffer, rng),
            }
            next_start = lattice.next_free();
        }
        if self.braid > 0.0 {
            lattice.braid(self.braid, rng);
        }
        Ok(())
    }
}
