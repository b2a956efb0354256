//! A dungeon of several floors that grows from a table of chances, after Alex Schroeder's.

mod corridors;
mod filling;
mod floor;
mod furniture;
mod growth;
mod plan;
mod rooms;
mod table;

use super::recipe::Build;
use crate::{
    SeedRng,
    generators::{GeneratorError, retry},
};

use growth::Growth;
pub use table::{Element, Megadungeon, Roll, Shape, Site};

/// On a small floor, chance now and then leaves no place for a loop or a stair.
const ATTEMPTS: u32 = 8;

impl Build<'_> {
    pub(super) fn grow_dungeon(
        &mut self,
        table: &Megadungeon,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        let plan = table.plan(&self.level.legend)?;
        let attempt = || {
            let mut growth = Growth::new(&plan, &self.level, self.recorder.is_some(), rng);
            growth.run().map(|()| (growth.floors, growth.frames))
        };
        let (floors, frames) = retry(ATTEMPTS, self.level.bounds().size(), attempt)?;

        self.record(frames);
        let grown =
            floors.iter().rposition(|floor| floor.open_count > 0).map_or(1, |last| last + 1);
        self.level.floors.truncate(grown);
        self.level.rooms.retain(|room| (room.floor as usize) < grown);
        for (number, floor) in (0..).zip(floors) {
            self.level.edit_floor(number, |tiles| *tiles = floor.tiles);
            floor.rooms.into_iter().for_each(|(element, area)| {
                self.level.add_room(plan.elements[element].kind.clone(), number, area);
            });
        }
        Ok(())
    }
}
