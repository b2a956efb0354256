//! Raising islands.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::Islands,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct IslandsStep<'a> {
    pub islands: &'a Islands,
    pub tile: &'a str,
}

impl Work for IslandsStep<'_> {
    fn check(&self) -> Checked {
        self.islands.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.carve(seed, |grid, rng, _| self.islands.carve(grid, tile, rng))
    }
}
