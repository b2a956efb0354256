//! Strewing a tile about without blocking the way.

use crate::{
    common::{check::Checked, seed::Seed},
    level::recipe::{
        build::{Build, Done},
        select::Select,
        work::Work,
    },
};

pub(super) struct ScatterStep<'a> {
    pub tile: &'a str,
    pub spacing: u32,
    pub at: &'a [Select],
}

impl Work for ScatterStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn chains(&self) -> Vec<&[Select]> {
        vec![self.at]
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        let blocks = !build.level.legend.is_walkable(tile);
        // Blocking things side by side could wall each other in.
        let spacing = if blocks { self.spacing.max(2) } else { self.spacing };
        build.on_each_floor(seed, |build, floor, rng| {
            let sites = build.level.sites_for_thing(floor, self.at, blocks, rng)?;
            let mut open = build.level.walkable(floor);
            let cells = sites.scatter_where(spacing, rng, |pos| {
                if !blocks {
                    return true;
                }
                let is_out_of_the_way = open.can_spare(pos);
                if is_out_of_the_way {
                    open.remove(pos);
                }
                is_out_of_the_way
            });
            build.fill(floor, &cells, tile);
            Ok(())
        })
    }
}
