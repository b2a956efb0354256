//! Making each floor one region, by filling the others.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        work::Work,
    },
};

pub(super) struct KeepLargestStep<'a> {
    pub tile: &'a str,
}

impl Work for KeepLargestStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.on_each_floor(seed, |build, floor, _| {
            let open = build.level.walkable(floor);
            let largest = open.clone().largest_region();
            build.fill(floor, &open.without(&largest), tile);
            build.remove_loose_doors(floor);
            Ok(())
        })
    }
}
