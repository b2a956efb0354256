//! The steps that put things on a level without blocking it.

use super::{Build, RecipeThing, Select, build::Done, ends::cut_off};
use crate::{
    common::{bounds::Bounds, check::InvalidField, names::same_name, seed::SeedRng},
    generators::{Apart, GeneratorError, Placement, Thing},
    grid::{Neighbours, Selection},
    level::{Spot, Tile},
};

impl Build<'_> {
    /// The cells of `at` where a thing may stand. One that `blocks` must leave room round the others,
    /// and round the route.
    fn free(
        &self,
        floor: u32,
        at: &[Select],
        blocks: bool,
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        let mut taken = self.occupied(floor);
        if blocks {
            self.level.route.iter().for_each(|spot| _ = taken.insert(spot.pos()));
            taken = taken.expand(1, Neighbours::Four);
        }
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
        things: &[RecipeThing],
        apart: &[Apart],
        rng: &mut SeedRng,
    ) -> Done {
        let mut placement = Placement { apart: apart.into(), ..Placement::default() };
        for thing in things {
            let (count, blocks) = match thing {
                _ if thing.is("start") => (u32::from(floor == 0), false),
                _ if thing.is("exit") => (u32::from(floor + 1 == self.level.floor_count()), false),
                _ => (
                    thing.count.of(self.level.bounds().size()),
                    !self.level.legend.is_walkable(self.level.legend.find(&thing.name)?),
                ),
            };
            let on = self.free(floor, &thing.at, blocks, rng)?;
            placement.things.push(Thing { name: thing.name.clone(), count, on, blocks });
        }
        self.tie_to_start(floor, &mut placement)?;

        let places = placement.solve(&self.level.walkable(floor), rng)?;
        for (thing, places) in things.iter().zip(places) {
            let tile = self.level.legend.named(&thing.name);
            for spot in places.into_iter().map(|pos| Spot::new(pos, floor)) {
                match tile {
                    _ if thing.is("start") => self.level.set_start(spot),
                    _ if thing.is("exit") => self.level.set_exit(spot),
                    _ => _ = tile.map(|tile| self.level.set(spot, tile)),
                }
            }
        }
        Ok(())
    }

    /// Sees that the exit can be walked to, and that distances hold from a start on another floor.
    fn tie_to_start(&self, floor: u32, placement: &mut Placement) -> Result<(), GeneratorError> {
        let sort_of = |name| placement.things.iter().position(|thing| same_name(&thing.name, name));
        if let (0, Some(start)) = (floor, sort_of("start")) {
            if let Some(exit) = sort_of("exit") {
                let mainland = self.level.walkable(floor).largest_region();
                for sort in [start, exit] {
                    let on = &mut placement.things[sort].on;
                    *on = mainland.clone().intersect(on);
                }
            }
            return Ok(());
        }
        let Some(start) = self.level.start else { return Ok(()) };
        let mut distances = None;
        for thing in placement.things.iter_mut().filter(|thing| thing.count > 0) {
            let is_own =
                |one: &str, other: &str| same_name(one, "start") && same_name(other, &thing.name);
            let rules = placement.apart.iter().filter(|Apart { between: (one, other), .. }| {
                is_own(one, other) || is_own(other, one)
            });
            let bounds: Vec<Bounds> = rules.map(|rule| rule.steps).collect();
            let is_exit = same_name(&thing.name, "exit");
            if bounds.is_empty() && !is_exit {
                continue;
            }
            let distances = distances.get_or_insert_with(|| self.level.distances_from(start));
            let steps_to = |pos| distances.get(Spot::new(pos, floor));
            if is_exit && thing.on.iter().all(|pos| steps_to(pos).is_none()) {
                return Err(cut_off(floor));
            }
            thing.on = thing.on.clone().filter(|pos| match steps_to(pos) {
                Some(steps) => bounds.iter().all(|bounds| bounds.contains(steps)),
                None => !is_exit && bounds.iter().all(|bounds| bounds.most.is_none()),
            });
        }
        Ok(())
    }
}
