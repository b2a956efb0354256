//! The way through a level: its stairs, its start and its exit.

use super::{Build, build::Done};
use crate::{
    common::seed::SeedRng,
    generators::GeneratorError,
    grid::{Pos, Selection},
    level::{Spot, Tile},
};

/// A cell is far if it is at least this many percent as far as the farthest.
const FAR: u64 = 85;
/// How many starts are tried for one whose exit is at least half as far as the farthest tile.
const STARTS: u32 = 6;

impl Build<'_> {
    pub(super) fn add_stairs(&mut self, rng: &mut SeedRng) -> Done {
        let mut arrival = None;
        for floor in 1..self.level.floor_count() {
            let (above, below) = (self.bare_mainland(floor - 1), self.bare_mainland(floor));
            // Stairs down are far from the stairs up, so that no floor can be skipped.
            let distances = arrival.map(|pos| self.level.walkable(floor - 1).distances([pos]));
            let mut choose = |cells: Selection| match &distances {
                Some(distances) => far_cell(&cells, |pos| distances.get(pos), rng),
                None => cells.pick(rng),
            };
            let diggable = || {
                above.clone().without(&self.occupied(floor)).within(self.level.bounds().shrunk(1))
            };
            let pos = choose(above.clone().intersect(&below)).or_else(|| choose(diggable()));
            arrival = pos;
            let pos = pos.ok_or_else(|| no_bare_cell("stairs_down", floor - 1))?;
            self.level.set(Spot::new(pos, floor - 1), Tile::STAIRS_DOWN);
            if !below.contains(pos) {
                self.level.set(Spot::new(pos, floor), Tile::FLOOR);
                self.join(floor, Tile::FLOOR)?;
            }
            self.level.set(Spot::new(pos, floor), Tile::STAIRS_UP);
        }
        Ok(())
    }

    pub(super) fn set_ends(&mut self, rng: &mut SeedRng) -> Done {
        let given = self.level.start;
        let starts = self.bare_mainland(0);
        let mut start = given.or_else(|| starts.pick(rng).map(Spot::from));
        let deepest = self.level.floor_count() - 1;
        let exits = self.bare(deepest);
        for _ in 0..STARTS {
            let from = start.ok_or_else(|| no_bare_cell("start", 0))?;
            let distances = self.level.distances_from(from);
            let exit = far_cell(&exits, |pos| distances.get(Spot::new(pos, deepest)), rng);
            let exit = Spot::new(exit.ok_or_else(|| cut_off(deepest))?, deepest);
            (self.level.start, self.level.exit) = (Some(from), Some(exit));
            let half_way = distances.farthest().map(|(_, steps)| steps.div_ceil(2));
            if distances.get(exit) >= half_way || given.is_some() {
                break;
            }
            // The start was near the stairs, so that most of the level lay behind it.
            let back = self.level.distances_from(exit);
            start = far_cell(&starts, |pos| back.get(pos), rng).map(Spot::from);
        }
        Ok(())
    }

    /// The walkable cells with nothing on them.
    fn bare(&self, floor: u32) -> Selection {
        self.level.walkable(floor).without(&self.occupied(floor))
    }

    /// Those of the floor's largest region.
    fn bare_mainland(&self, floor: u32) -> Selection {
        self.level.walkable(floor).largest_region().without(&self.occupied(floor))
    }
}

/// One of the farthest of `cells` that can be walked to, other than where the walk begins.
fn far_cell(
    cells: &Selection,
    distance: impl Fn(Pos) -> Option<u32>,
    rng: &mut SeedRng,
) -> Option<Pos> {
    let steps = |pos| u64::from(distance(pos).unwrap_or(0));
    let farthest = cells.iter().map(steps).max().filter(|&steps| steps > 0)?;
    cells.clone().filter(|pos| steps(pos) * 100 >= farthest * FAR).pick(rng)
}

fn no_bare_cell(name: &str, floor: u32) -> GeneratorError {
    let reason = format!("floor {floor} has no walkable cell with nothing on it");
    GeneratorError::Unplaceable { name: name.into(), reason }
}

pub(super) fn cut_off(floor: u32) -> GeneratorError {
    let reason = format!(
        "no free cell of floor {floor} can be walked to from the start; put `Join()` and `Stairs` before this step, or use a larger size"
    );
    GeneratorError::Unplaceable { name: "exit".into(), reason }
}
