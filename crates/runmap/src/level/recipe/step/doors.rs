//! Hanging doors in the rooms' doorways.

use crate::{
    common::{
        check::{Checked, check_percent},
        seed::Seed,
    },
    generators::doorways,
    grid::{Neighbours, Selection},
    level::{
        Level,
        recipe::{
            build::{Build, Done},
            work::Work,
        },
    },
};

pub(super) struct DoorsStep<'a> {
    pub tile: &'a str,
    pub percent: f32,
}

impl Work for DoorsStep<'_> {
    fn check(&self) -> Checked {
        check_percent("percent", self.percent)
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let tile = build.tile(self.tile)?;
        build.on_each_floor(seed, |build, floor, rng| {
            let doors = empty_doorways(&build.level, floor).percent(self.percent, rng);
            build.fill(floor, &doors, tile);
            Ok(())
        })
    }
}

/// The doorways that lie in no room, and have nothing in or beside them.
fn empty_doorways(level: &Level, floor: u32) -> Selection {
    let rooms: Vec<_> = level.rooms_on(floor).map(|room| room.area()).collect();
    let beside_things = level.occupied(floor).expand(1, Neighbours::Four);
    doorways(&level.walkable(floor), &rooms)
        .without(&beside_things)
        .without(&level.in_rooms(floor, None))
}
