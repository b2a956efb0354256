//! Growing a dungeon of several floors.

use crate::{
    common::{
        check::{Check, Checked},
        seed::Seed,
    },
    level::{
        megadungeon::Megadungeon,
        recipe::{
            build::{Build, Done},
            work::Work,
        },
    },
};

pub(super) struct MegadungeonStep<'a> {
    pub table: &'a Megadungeon,
}

impl Work for MegadungeonStep<'_> {
    fn check(&self) -> Checked {
        self.table.check()
    }

    fn room_kinds(&self) -> Option<Vec<&str>> {
        Some(self.table.elements.iter().map(|element| &*element.name).collect())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let records = build.recorder.is_some();
        let frames = self.table.grow(&mut build.level, records, &mut seed.rng())?;
        build.record(frames);
        Ok(())
    }
}
