//! A dungeon of several floors that grows from a table of chances, after Alex Schroeder's.
//!
//! The designer's `table` is `resolved`, and `growth` works through a queue of the elements that
//! were rolled. `rooms`, `corridors`, `stairs` and `furniture` each place one sort of element on a
//! `floor`. Then `completion` adds what chance left out.

mod captions;
mod completion;
mod corridors;
mod dice;
mod floor;
mod furniture;
mod growth;
mod marks;
mod passages;
mod placed;
mod resolved;
mod rooms;
mod stairs;
mod table;

use super::{Level, replay::Frames};
use crate::{
    common::seed::SeedRng,
    generators::{GeneratorError, retry},
};

use growth::Growth;
use resolved::ResolvedTable;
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
        let table = ResolvedTable::new(self, &level.legend)?;
        let attempt = || {
            let mut growth = Growth::new(&table, level, records, rng);
            growth.run().map(|()| (growth.floors, growth.frames))
        };
        let (floors, frames) = retry(ATTEMPTS, level.bounds().size(), attempt)?;

        // The floors below the deepest that growth reached are dropped.
        let deepest = floors.iter().rposition(|floor| floor.open_count > 0).unwrap_or(0);
        level.floors.truncate(deepest + 1);
        level.rooms.retain(|room| room.floor as usize <= deepest);
        for (number, floor) in (0..).zip(floors) {
            level.edit_floor(number, |tiles| *tiles = floor.tiles);
            for room in floor.rooms {
                level.add_room(table.elements[room.element].name.clone(), number, room.area);
            }
        }
        Ok(frames)
    }
}
