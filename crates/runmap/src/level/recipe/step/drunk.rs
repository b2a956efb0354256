//! Digging by a drunkard's walk.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::DrunkWalk,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct DrunkStep<'a> {
    pub walk: &'a DrunkWalk,
    pub tile: &'a str,
}

impl Work for DrunkStep<'_> {
    fn check(&self) -> Checked {
        self.walk.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.carve(seed, |grid, rng, recorder| self.walk.carve_watched(grid, tile, rng, recorder))
    }
}
