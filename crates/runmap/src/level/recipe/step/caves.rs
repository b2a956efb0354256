//! Digging cellular caves.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::Caves,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct CavesStep<'a> {
    pub caves: &'a Caves,
    pub tile: &'a str,
}

impl Work for CavesStep<'_> {
    fn check(&self) -> Checked {
        self.caves.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.carve(seed, |grid, rng, recorder| self.caves.carve_watched(grid, tile, rng, recorder))
    }
}
