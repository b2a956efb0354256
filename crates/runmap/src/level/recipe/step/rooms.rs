//! Digging random rooms and hallways.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::Rooms,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct RoomsStep<'a> {
    pub rooms: &'a Rooms,
    pub tile: &'a str,
    pub hallway: &'a str,
}

impl Work for RoomsStep<'_> {
    fn check(&self) -> Checked {
        self.rooms.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        let hallway = build.tile(self.hallway)?;
        build.carve_rooms(seed, |grid, rng, recorder| {
            self.rooms.carve_watched(grid, tile, hallway, rng, recorder)
        })
    }
}
