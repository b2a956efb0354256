//! Placing exact numbers of things, as far apart on foot as stated.

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::one;
use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked, InvalidField, check_each, require},
        names::same_name,
        seed::{Seed, SeedRng},
    },
    generators::{Amount, Apart, GeneratorError, Placement, Thing},
    level::{
        Level,
        legend::{Legend, Tile},
        places::Spot,
        recipe::{
            build::{Build, Done},
            cells::exit_is_cut_off,
            select::Select,
            work::Work,
        },
    },
};

const START: &str = "start";
const EXIT: &str = "exit";

/// One sort of thing in a [`Step::Place`](super::Step::Place).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
pub struct RecipeThing {
    /// A tile, or `start` or `exit`.
    pub name: String,
    /// How many on each floor. There is one start, on the top floor, and one exit, on the deepest.
    #[serde(default = "one")]
    pub count: Amount,
    /// Where it may stand.
    #[serde(default)]
    pub at: Vec<Select>,
}

/// What placing a thing does to the level.
#[derive(Clone, Copy)]
enum Role {
    Start,
    Exit,
    Tile(Tile),
}

impl RecipeThing {
    fn role(&self, legend: &Legend) -> Result<Role, InvalidField> {
        if same_name(&self.name, START) {
            Ok(Role::Start)
        } else if same_name(&self.name, EXIT) {
            Ok(Role::Exit)
        } else {
            legend.find(&self.name).map(Role::Tile)
        }
    }
}

impl Check for RecipeThing {
    fn check(&self) -> Checked {
        if same_name(&self.name, START) || same_name(&self.name, EXIT) {
            let allowed = format_args!("left out, since a level has one `{}`", self.name);
            require(self.count == one(), "count", format_args!("{:?}", self.count), allowed)?;
        }
        self.count.check()
    }
}

pub(super) struct PlaceStep<'a> {
    pub things: &'a [RecipeThing],
    pub apart: &'a [Apart],
}

impl Work for PlaceStep<'_> {
    fn check(&self) -> Checked {
        check_each("things", self.things)?;
        check_each("apart", self.apart)
    }

    fn chains(&self) -> Vec<&[Select]> {
        self.things.iter().map(|thing| thing.at.as_slice()).collect()
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        build.on_each_floor(seed, |build, floor, rng| self.place(&mut build.level, floor, rng))
    }
}

impl PlaceStep<'_> {
    fn place(&self, level: &mut Level, floor: u32, rng: &mut SeedRng) -> Done {
        let mut placement = Placement { apart: self.apart.into(), ..Placement::default() };
        let mut roles = Vec::new();
        for thing in self.things {
            let role = thing.role(&level.legend)?;
            let count = match role {
                Role::Start => u32::from(floor == 0),
                Role::Exit => u32::from(floor + 1 == level.floor_count()),
                Role::Tile(_) => thing.count.of(level.bounds().size()),
            };
            let blocks = matches!(role, Role::Tile(tile) if !level.legend.is_walkable(tile));
            let on = level.sites_for_thing(floor, &thing.at, blocks, rng)?;
            placement.things.push(Thing { name: thing.name.clone(), count, on, blocks });
            roles.push(role);
        }

        if floor == 0
            && let Some(start) = index_of(&placement, START)
        {
            keep_ends_together(level, start, &mut placement);
        } else if let Some(start) = level.start {
            measure_from_start(level, start, floor, &mut placement)?;
        }

        let places = placement.solve(&level.walkable(floor), rng)?;
        for (role, places) in roles.into_iter().zip(places) {
            for pos in places {
                let spot = Spot::new(pos, floor);
                match role {
                    Role::Start => level.set_start(spot),
                    Role::Exit => level.set_exit(spot),
                    Role::Tile(tile) => {
                        level.set(spot, tile);
                    }
                }
            }
        }
        Ok(())
    }
}

fn index_of(placement: &Placement, name: &str) -> Option<usize> {
    placement.things.iter().position(|thing| same_name(&thing.name, name))
}

/// If an exit is placed too, keeps it and the thing numbered `start` to the top floor's largest
/// region, so that one can be walked to from the other.
fn keep_ends_together(level: &Level, start: usize, placement: &mut Placement) {
    let Some(exit) = index_of(placement, EXIT) else { return };
    let mainland = level.walkable(0).largest_region();
    for index in [start, exit] {
        let thing = &mut placement.things[index];
        thing.on = mainland.clone().intersect(&thing.on);
    }
}

/// Keeps each thing to the cells at its stated distance from a `start` that is already set, perhaps
/// on another floor, and the exit to those that can be walked to.
fn measure_from_start(
    level: &Level,
    start: Spot,
    floor: u32,
    placement: &mut Placement,
) -> Result<(), GeneratorError> {
    let mut distances = None;
    for thing in placement.things.iter_mut().filter(|thing| thing.count > 0) {
        let allowed = steps_from_start(&placement.apart, &thing.name);
        let is_exit = same_name(&thing.name, EXIT);
        if allowed.is_empty() && !is_exit {
            continue;
        }
        let distances = distances.get_or_insert_with(|| level.distances_from(start));
        let steps_to = |pos| distances.get(Spot::new(pos, floor));
        if is_exit && thing.on.iter().all(|pos| steps_to(pos).is_none()) {
            return Err(exit_is_cut_off(floor));
        }
        thing.on = thing.on.clone().filter(|pos| match steps_to(pos) {
            Some(steps) => allowed.iter().all(|bounds| bounds.contains(steps)),
            // What cannot be reached is farther than any least, and than any most.
            None => !is_exit && allowed.iter().all(|bounds| bounds.most.is_none()),
        });
    }
    Ok(())
}

/// What each rule between the start and the thing called `name` allows.
fn steps_from_start(rules: &[Apart], name: &str) -> Vec<Bounds> {
    let is_pair = |one: &str, other: &str| same_name(one, START) && same_name(other, name);
    let mut allowed = Vec::new();
    for rule in rules {
        let (one, other) = &rule.between;
        if is_pair(one, other) || is_pair(other, one) {
            allowed.push(rule.steps);
        }
    }
    allowed
}
