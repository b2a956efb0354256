//! Digging rooms that are joined by mazes.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::RoomsAndMazes,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct RoomsAndMazesStep<'a> {
    pub rooms: &'a RoomsAndMazes,
    pub tile: &'a str,
    pub door: &'a str,
}

impl Work for RoomsAndMazesStep<'_> {
    fn check(&self) -> Checked {
        self.rooms.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        let door = build.tile(self.door)?;
        build.carve_rooms(seed, |grid, rng, recorder| {
            self.rooms.carve_watched(grid, tile, door, rng, recorder)
        })
    }
}
