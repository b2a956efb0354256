//! Setting chosen cells to one tile.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        select::Select,
        work::Work,
    },
};

pub(super) struct FillStep<'a> {
    pub tile: &'a str,
    pub at: &'a [Select],
}

impl Work for FillStep<'_> {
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
            build.fill(floor, &cells, tile);
            Ok(())
        })
    }
}
