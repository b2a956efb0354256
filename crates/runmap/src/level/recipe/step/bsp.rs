//! Digging rooms wall to wall.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    generators::Bsp,
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct BspStep<'a> {
    pub rooms: &'a Bsp,
    pub tile: &'a str,
    pub door: &'a str,
}

impl Work for BspStep<'_> {
    fn check(&self) -> Checked {
        self.rooms.check()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        let door = build.tile(self.door)?;
        build.carve_rooms(seed, |grid, rng, recorder| {
            Ok(self.rooms.carve_watched(grid, tile, door, rng, recorder)?.rooms)
        })
    }
}
