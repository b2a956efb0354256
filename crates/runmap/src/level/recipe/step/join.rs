//! Making each floor one region, by tunnels.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct JoinStep<'a> {
    pub tile: &'a str,
}

impl Work for JoinStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.on_each_floor(seed, |build, floor, _| {
            build.join(floor, tile)?;
            build.remove_loose_doors(floor);
            Ok(())
        })
    }
}
