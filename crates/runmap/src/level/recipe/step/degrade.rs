//! Letting one tile eat into its neighbours.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        select::Select,
        work::Work,
    },
};

pub(super) struct DegradeStep<'a> {
    pub tile: &'a str,
    pub at: &'a [Select],
}

impl Work for DegradeStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn chains(&self) -> Vec<&[Select]> {
        vec![self.at]
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.on_each_floor(seed, |build, floor, rng| {
            let cells = build.level.select_sparing_ends(floor, self.at, tile, rng)?;
            build.level.edit_floor(floor, |grid| cells.degrade(grid, tile, rng));
            Ok(())
        })
    }
}
