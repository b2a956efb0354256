//! The queue of elements that wait to be placed.

use std::{collections::VecDeque, fmt::Write};

use super::{
    Shape,
    floor::Floor,
    plan::{Choice, Plan, PlannedRoll},
};
use crate::{
    common::{seed::SeedRng, share::percent_of},
    generators::GeneratorError,
    grid::{Area, Pos},
    level::{Legend, Level, Spot, Tile, replay::Frames},
};

/// A floor may grow this many points past its density, and is topped up to as far short of it.
pub(super) const LEEWAY: f32 = 1.0;
/// How many elements may be tried for each tile, which bounds a table that rolls without end.
const TRIES_PER_TILE: u64 = 4;

pub(super) struct Growth<'a> {
    pub plan: &'a Plan<'a>,
    pub legend: &'a Legend,
    pub floors: Vec<Floor>,
    pub rng: &'a mut SeedRng,
    pub frames: Option<Frames>,
    queue: VecDeque<Job>,
    /// The corridors that may have come to nothing: their floor, last tile and heading.
    pub loose_ends: Vec<(usize, Pos, Pos)>,
    /// No floor grows past this many open tiles.
    pub most_open: u32,
    pub crowding: f32,
    tries_left: u64,
}

/// What an element grows from.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Room(Area),
    /// From its first tile to its last.
    Corridor {
        first: Pos,
        last: Pos,
        heading: Pos,
    },
    /// A stair that is not built until its far end is.
    Stair {
        from: usize,
        pos: Pos,
    },
}

/// An element that was placed: where, and what grows from it.
pub(super) struct Placed {
    pub floor: usize,
    pub anchor: Anchor,
    /// A cluster's rooms before its last.
    pub earlier: Vec<Anchor>,
    /// Where its rolls are not made, why not.
    pub ends: Option<&'static str>,
}

impl Placed {
    pub fn at(floor: usize, anchor: Anchor) -> Self {
        Self { floor, anchor, earlier: Vec::new(), ends: None }
    }
}

struct Job {
    element: usize,
    floor: usize,
    anchor: Anchor,
    /// The element that rolled for it, and the percentage of its rolls that give this.
    cause: (usize, f32),
}

impl<'a> Growth<'a> {
    pub fn new(plan: &'a Plan<'a>, level: &'a Level, records: bool, rng: &'a mut SeedRng) -> Self {
        let tiles = level.bounds().size();
        Self {
            plan,
            legend: &level.legend,
            floors: level.floors().map(|tiles| Floor::new(tiles, &level.legend)).collect(),
            rng,
            frames: records.then(Frames::default),
            queue: VecDeque::new(),
            loose_ends: Vec::new(),
            most_open: plan
                .table
                .density
                .map_or(tiles, |percent| percent_of(tiles, percent + LEEWAY)),
            crowding: plan.table.crowding.unwrap_or(100.0),
            tries_left: TRIES_PER_TILE * u64::from(tiles * level.floor_count()),
        }
    }

    pub fn run(&mut self) -> Result<(), GeneratorError> {
        let room = self.place_first_room().ok_or_else(|| {
            self.unplaceable(self.plan.start, "the top floor has no space for it")
        })?;
        self.start_from(0, room, "The first room");
        (0..self.floors.len()).try_for_each(|floor| self.complete_floor(floor))
    }

    /// Rolls for a starting room, and grows all that follows from it.
    pub fn start_from(&mut self, floor: usize, room: Area, why: &str) {
        let (plan, placed) = (self.plan, Placed::at(floor, Anchor::Room(room)));
        self.finish_step(plan.start, &placed, &plan.start_rolls, |_| why.into());
        self.grow();
    }

    /// Places elements until none waits.
    pub fn grow(&mut self) {
        while let Some(job) = self.queue.pop_front().filter(|_| self.tries_left > 0) {
            self.tries_left -= 1;
            let elements = &self.plan.elements;
            let mut choices =
                std::iter::successors(Some(job.element), |&element| elements[element].fallback)
                    .take(elements.len());
            let Some((element, placed)) = choices
                .find_map(|element| Some((element, self.place(element, job.floor, job.anchor)?)))
            else {
                continue;
            };
            self.finish_step(element, &placed, &elements[element].rolls, |plan| {
                let (rolled, (parent, percent)) = (&plan.elements[job.element].kind, job.cause);
                let instead = if element == job.element { "" } else { ", which did not fit" };
                format!(
                    "A roll of {} gave {rolled} ({percent:.0}%){instead}",
                    plan.elements[parent].kind
                )
            });
        }
        self.queue.clear();
        self.tie_loose_ends();
    }

    fn place(&mut self, element: usize, floor: usize, anchor: Anchor) -> Option<Placed> {
        match *self.plan.elements[element].shape {
            Shape::Room { ref sizes, door } => self.place_room(element, sizes, door, floor, anchor),
            Shape::Cluster { ref sizes, most } => {
                self.place_cluster(element, sizes, most, floor, anchor)
            }
            Shape::Corridor { least, most, door } => {
                self.place_corridor(least, most, door, floor, anchor)
            }
            Shape::Stair => self.choose_stair(floor, anchor, None),
            Shape::Feature { site, .. } => {
                self.place_feature(self.plan.elements[element].tile, site, floor, anchor)
            }
        }
    }

    /// Makes the rolls of an element that was placed, and notes the step for a replay.
    pub fn finish_step(
        &mut self,
        element: usize,
        placed: &Placed,
        rolls: &[PlannedRoll],
        why: impl FnOnce(&Plan) -> String,
    ) {
        let (plan, first_job) = (self.plan, self.queue.len());
        let mut told = self.frames.is_some().then(String::new);
        for roll in rolls.iter().filter(|_| placed.ends.is_none()) {
            if roll.unless.is_some_and(|unless| {
                self.queue.range(first_job..).any(|job| job.element == unless)
            }) {
                continue;
            }
            let earlier = if roll.every_room { &placed.earlier[..] } else { &[] };
            for &anchor in earlier.iter().chain([&placed.anchor]) {
                let given = roll.give(self.rng);
                self.queue.extend(given.map(|choice| Job {
                    element: choice.element,
                    floor: placed.floor,
                    anchor,
                    cause: (element, choice.percent),
                }));
                if let Some(told) = &mut told {
                    let name = |choice: &Choice| plan.elements[choice.element].kind.as_str();
                    let choices = roll.one_of.iter().map(name).collect::<Vec<_>>().join(" or ");
                    let _ = write!(
                        told,
                        "; {}% for {choices}: {}",
                        roll.chance,
                        given.map_or("no", name)
                    );
                }
            }
        }
        if let Some(told) = told {
            let rolls = told
                .strip_prefix("; ")
                .map(|rolls| format!(" It rolls {rolls}."))
                .or(placed.ends.map(|ends| format!(" {ends}.")));
            let what = format!("{} {}", plan.elements[element].kind, describe(placed));
            self.note(placed.floor, || {
                format!("{what}. {}.{}", why(plan), rolls.unwrap_or_default())
            });
        }
    }

    /// Ends a frame of the replay.
    pub fn note(&mut self, floor: usize, caption: impl FnOnce() -> String) {
        if let Some(frames) = &mut self.frames {
            frames.end(caption(), floor as u32);
        }
    }

    #[inline]
    pub fn set(&mut self, floor: usize, pos: Pos, tile: Tile) {
        self.floors[floor].set(pos, tile, self.legend);
        self.frames
            .iter_mut()
            .for_each(|frames| frames.changes.push((Spot::new(pos, floor as u32), tile)));
    }

    pub fn dig_room(&mut self, floor: usize, element: usize, area: Area) {
        self.floors[floor].dig_room(element, area);
        self.frames.iter_mut().for_each(|frames| {
            frames
                .changes
                .extend(area.cells().map(|pos| (Spot::new(pos, floor as u32), Tile::FLOOR)));
        });
    }

    pub fn hang_door(&mut self, floor: usize, pos: Pos) {
        let door = self
            .rng
            .pick_weighted(&self.plan.doors, |door| door.1)
            .map_or(Tile::FLOOR, |door| door.0);
        self.set(floor, pos, door);
    }

    /// Whether `area` may be dug: its floor can take so many more tiles, and it is not crowded.
    pub fn has_space_for(&self, floor: usize, area: Area) -> bool {
        let floor = &self.floors[floor];
        floor.open_count + area.size() < self.most_open
            && (self.crowding >= 100.0 || floor.census(area) <= self.crowding)
    }

    pub fn unplaceable(&self, element: usize, reason: &str) -> GeneratorError {
        GeneratorError::Unplaceable {
            name: self.plan.elements[element].kind.to_string(),
            reason: format!("{reason}; use a larger size"),
        }
    }
}

fn describe(placed: &Placed) -> String {
    match placed.anchor {
        _ if !placed.earlier.is_empty() => format!("of {} rooms", placed.earlier.len() + 1),
        Anchor::Room(area) if area.size() == 1 => format!("at {}", area.corner()),
        Anchor::Room(area) => format!("of {} x {} at {}", area.width, area.height, area.corner()),
        Anchor::Corridor { first, last, .. } => {
            format!("of {} tiles from {first}", first.steps_to(last) + 1)
        }
        Anchor::Stair { from, pos } => {
            format!("{} from {pos}", if from < placed.floor { "down" } else { "up" })
        }
    }
}
