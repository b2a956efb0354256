//! Filling the passages that lead to nothing.

use crate::{
    common::{check::Checked, seed::Seed},
    generators::dead_ends,
    grid::{Neighbours, Selection},
    level::{
        Level,
        recipe::{
            build::{Build, Done},
            work::Work,
        },
    },
};

pub(super) struct RemoveDeadEndsStep<'a> {
    pub tile: &'a str,
}

impl Work for RemoveDeadEndsStep<'_> {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.on_each_floor(seed, |build, floor, _| {
            let filled =
                dead_ends(&build.level.walkable(floor), &destinations(&build.level, floor));
            build.fill(floor, &filled, tile);
            Ok(())
        })
    }
}

/// The cells that are worth a passage: rooms, the ends, features other than doors, and the cells
/// from which a blocking feature is reached.
fn destinations(level: &Level, floor: u32) -> Selection {
    let blocking = level.select_where(floor, |tile| tile.feature && !tile.walkable);
    level
        .occupied(floor)
        .without(&level.doors(floor))
        .union(&blocking.expand(1, Neighbours::Four))
        .union(&level.in_rooms(floor, None))
}
