//! A dungeon of several floors that grows from a table of chances, after Alex Schroeder's.

mod corridors;
mod filling;
mod floor;
mod furniture;
mod growth;
mod plan;
mod rooms;
mod table;

use super::{Level, replay::Frames};
use crate::{
    common::seed::SeedRng,
    generators::{GeneratorError, retry},
};

use growth::Growth;
pub use table::{Element, Megadungeon, Roll, Shape, Site};

/// On a small floor, chance now and then leaves no place for a loop or a stair.
const ATTEMPTS: u32 = 8;

impl Megadungeon {
    /// Grows the dungeon in `level`, and gives its frames if it `records`.
    pub(super) fn grow(
        &self,
        level: &mut Level,
        records: bool,
        rng: &mut SeedRng,
    ) -> Result<Option<Frames>, GeneratorError> {
        let plan = self.plan(&level.legend)?;
        let attempt = || {
            let mut growth = Growth::new(&plan, level, records, rng);
            growth.run().map(|()| (growth.floors, growth.frames))
        };
        let (floors, frames) = retry(ATTEMPTS, level.bounds().size(), attempt)?;

        let grown =
            floors.iter().rposition(|floor| floor.open_count > 0).map_or(1, |last| last + 1);
        level.floors.truncate(grown);
        level.rooms.retain(|room| (room.floor as usize) < grown);
        for (number, floor) in (0..).zip(floors) {
            level.edit_floor(number, |tiles| *tiles = floor.tiles);
            floor.rooms.into_iter().for_each(|(element, area)| {
                level.add_room(plan.elements[element].kind.clone(), number, area);
            });
        }
        Ok(frames)
    }
}
