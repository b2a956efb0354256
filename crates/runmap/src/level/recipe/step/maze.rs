//! Digging a maze.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::Maze,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct MazeStep<'a> {
    pub maze: &'a Maze,
    pub tile: &'a str,
}

impl Work for MazeStep<'_> {
    fn check(&self) -> Checked {
        self.maze.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.carve(seed, |grid, rng, recorder| {
            self.maze.carve_around(grid, tile, &[], rng, recorder)
        })
    }
}
