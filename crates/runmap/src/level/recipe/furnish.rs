//! The steps that put things on a level without blocking it.

use super::{Build, Distance, Placed, Select, build::Done};
use crate::{
    InvalidField, SeedRng,
    generators::{Apart, GeneratorError, Placement, Thing},
    grid::{Neighbours, Selection},
    level::{Spot, Tile},
    map::same_name,
};

/// The exit is at least this many percent as far from the start as the farthest bare cell of its floor.
const EXIT_DISTANCE: u64 = 85;

impl Build<'_> {
    /// The walkable cells with nothing on them.
    fn bare(&self, floor: u32) -> Selection {
        self.level.walkable(floor).without(&self.occupied(floor))
    }

    /// The cells of `at` where a thing may stand. One that `blocks` must leave room round the others.
    fn free(
        &self,
        floor: u32,
        at: &[Select],
        blocks: bool,
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        let taken = self.occupied(floor).expand(blocks.into(), Neighbours::Four);
        Ok(self
            .level
            .select(floor, at, rng)?
            .intersect(&self.level.walkable(floor))
            .without(&taken))
    }

    pub(super) fn scatter(
        &mut self,
        floor: u32,
        tile: Tile,
        spacing: u32,
        at: &[Select],
        rng: &mut SeedRng,
    ) -> Done {
        let blocks = !self.level.legend.is_walkable(tile);
        let mut open = self.level.walkable(floor);
        let is_out_of_the_way = |pos| !blocks || (open.can_spare(pos) && open.remove(pos));
        let spacing = if blocks { spacing.max(2) } else { spacing };
        let cells =
            self.free(floor, at, blocks, rng)?.scatter_where(spacing, rng, is_out_of_the_way);
        self.fill(floor, &cells, tile);
        Ok(())
    }

    pub(super) fn place(
        &mut self,
        floor: u32,
        things: &[Placed],
        apart: &[Distance],
        rng: &mut SeedRng,
    ) -> Done {
        let mut placement = Placement::default();
        for Placed { name, count, at } in things {
            let (count, blocks) = match name {
                _ if same_name(name, "start") => (u32::from(floor == 0), false),
                _ if same_name(name, "exit") => {
                    (u32::from(floor + 1 == self.level.floor_count()), false)
                }
                _ => (
                    count.of(self.level.bounds().size()),
                    !self.level.legend.is_walkable(self.level.legend.find(name)?),
                ),
            };
            placement.things.push(Thing {
                name: name.clone(),
                count,
                on: self.free(floor, at, blocks, rng)?,
                blocks,
            });
        }
        let rule = |Distance { between, steps }: &Distance| Apart {
            names: between.clone().into(),
            steps: *steps,
        };
        placement.distances = apart.iter().map(rule).collect();

        for (Placed { name, .. }, places) in
            things.iter().zip(placement.solve(&self.level.walkable(floor), rng)?)
        {
            let tile = self.level.legend.named(name);
            for spot in places.into_iter().map(|pos| Spot::new(pos, floor)) {
                match tile {
                    _ if same_name(name, "start") => self.level.set_start(spot),
                    _ if same_name(name, "exit") => self.level.set_exit(spot),
                    _ => _ = tile.map(|tile| self.level.set(spot, tile)),
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_stairs(&mut self, rng: &mut SeedRng) -> Done {
        for floor in 1..self.level.floor_count() {
            let (above, below) = (self.bare(floor - 1), self.bare(floor));
            let diggable = || {
                above.clone().without(&self.occupied(floor)).within(self.level.bounds().shrunk(1))
            };
            let pos = above.clone().intersect(&below).pick(rng).or_else(|| diggable().pick(rng));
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
        let anywhere = || {
            let (bare, open) = (self.bare(0), self.level.walkable(0));
            let main = if open.is_connected() { open } else { open.largest_region() };
            bare.intersect(&main).pick(rng).map(Spot::from)
        };
        let start = self.level.start.or_else(anywhere).ok_or_else(|| no_bare_cell("start", 0))?;
        self.level.set_start(start);

        let (deepest, distances) = (self.level.floor_count() - 1, self.level.distances_from(start));
        let bare = self.bare(deepest);
        let distance = |pos| distances.get(Spot::new(pos, deepest)).map(u64::from);
        let farthest = bare.iter().filter_map(distance).max().unwrap_or(0);
        let far = bare.filter(|pos| {
            distance(pos).is_some_and(|steps| steps * 100 >= farthest * EXIT_DISTANCE)
        });
        let exit = far.pick(rng).ok_or_else(|| no_bare_cell("exit", deepest))?;
        self.level.set_exit(Spot::new(exit, deepest));
        Ok(())
    }
}

fn no_bare_cell(name: &str, floor: u32) -> GeneratorError {
    let reason = format!(
        "floor {floor} has no bare cell that can be walked to; use a larger size, or a `Stairs` step between floors"
    );
    GeneratorError::Unplaceable { name: name.into(), reason }
}
