//! The queue of elements that wait to be placed, and the floors that they are placed on.

use std::collections::VecDeque;

use super::{
    captions::{PlacedBecause, describe_roll, describe_step},
    floor::GrowingFloor,
    placed::{GrowthPoint, PlacedElement},
    resolved::{ResolvedRoll, ResolvedTable, RollOutcome},
    table::Shape,
};
use crate::{
    common::{seed::SeedRng, share::percent_of},
    generators::GeneratorError,
    grid::{Area, Pos},
    level::{
        Level,
        legend::{Legend, Tile},
        places::Spot,
        replay::Frames,
    },
};

/// How many sites are tried for one element.
pub(super) const SITE_TRIES: u32 = 6;
/// A floor may grow this many points past its density, and is topped up to as far short of it.
pub(super) const LEEWAY: f32 = 1.0;
/// The limit on crowding that passes every site.
pub(super) const ANY_CROWDING: f32 = 100.0;
/// How many elements may be tried for each tile, which bounds a table that rolls without end.
const ELEMENTS_PER_TILE: u64 = 4;

/// One attempt at a dungeon.
pub(super) struct Growth<'a> {
    pub table: &'a ResolvedTable<'a>,
    pub legend: &'a Legend,
    pub floors: Vec<GrowingFloor>,
    pub rng: &'a mut SeedRng,
    pub frames: Option<Frames>,
    queue: VecDeque<WaitingElement<'a>>,
    pub loose_ends: Vec<LooseEnd>,
    /// No floor grows past this many open tiles.
    pub most_open: u32,
    /// No site is taken whose census is above this.
    pub most_crowding: f32,
    elements_left: u64,
}

/// The last tile of a corridor that may come to nothing.
pub(super) struct LooseEnd {
    pub floor: usize,
    pub pos: Pos,
    pub heading: Pos,
}

/// An element that was rolled, and is not yet placed.
struct WaitingElement<'a> {
    outcome: &'a RollOutcome,
    /// The element that rolled for it.
    parent: usize,
    floor: usize,
    point: GrowthPoint,
}

impl<'a> Growth<'a> {
    pub fn new(
        table: &'a ResolvedTable<'a>,
        level: &'a Level,
        records: bool,
        rng: &'a mut SeedRng,
    ) -> Self {
        let tiles = level.bounds().size();
        let most_open = match table.settings.density {
            Some(density) => percent_of(tiles, density + LEEWAY),
            None => tiles,
        };
        Self {
            table,
            legend: &level.legend,
            floors: level.floors().map(|tiles| GrowingFloor::new(tiles, &level.legend)).collect(),
            rng,
            frames: records.then(Frames::default),
            queue: VecDeque::new(),
            loose_ends: Vec::new(),
            most_open,
            most_crowding: table.settings.crowding.unwrap_or(ANY_CROWDING),
            elements_left: ELEMENTS_PER_TILE * u64::from(tiles * level.floor_count()),
        }
    }

    pub fn run(&mut self) -> Result<(), GeneratorError> {
        let Some(room) = self.place_first_room() else {
            return Err(self.no_starting_room("the top floor has no space for it"));
        };
        self.grow_from(&PlacedElement::at(0, GrowthPoint::Room(room)), PlacedBecause::FirstRoom);
        for floor in 0..self.floors.len() {
            self.complete_floor(floor)?;
        }
        Ok(())
    }

    /// Rolls for a starting room, and places all that follows from it.
    pub fn grow_from(&mut self, room: &PlacedElement, cause: PlacedBecause) {
        let table = self.table;
        self.roll_for(table.start, room, &table.start_rolls, cause);
        while self.elements_left > 0
            && let Some(waiting) = self.queue.pop_front()
        {
            self.elements_left -= 1;
            if let Some((element, placed)) = self.place_or_fall_back(&waiting) {
                let WaitingElement { parent, outcome, .. } = waiting;
                let cause = PlacedBecause::Rolled { parent, outcome };
                self.roll_for(element, &placed, &table.elements[element].rolls, cause);
            }
        }
        self.queue.clear();
        self.tie_loose_ends();
    }

    /// Places the element that waits, or else the first of its fallbacks that fits, and says which.
    fn place_or_fall_back(&mut self, waiting: &WaitingElement) -> Option<(usize, PlacedElement)> {
        let mut element = waiting.outcome.element;
        // Fallbacks may go round in a circle.
        for _ in 0..self.table.elements.len() {
            if let Some(placed) = self.place(element, waiting.floor, waiting.point) {
                return Some((element, placed));
            }
            element = self.table.elements[element].fallback?;
        }
        None
    }

    fn place(&mut self, element: usize, floor: usize, point: GrowthPoint) -> Option<PlacedElement> {
        match *self.table.elements[element].shape {
            Shape::Room { ref sizes, door } => self.place_room(element, sizes, door, floor, point),
            Shape::Cluster { ref sizes, most } => {
                self.place_cluster(element, sizes, most, floor, point)
            }
            Shape::Corridor { least, most, door } => {
                self.place_corridor(least, most, door, floor, point)
            }
            Shape::Stair => self.place_stair(floor, point),
            Shape::Feature { site, .. } => {
                self.place_feature(self.table.elements[element].tile, site, floor, point)
            }
        }
    }

    /// Makes the `rolls` of an element that was placed, queues what they give, and notes the step.
    fn roll_for(
        &mut self,
        element: usize,
        placed: &PlacedElement,
        rolls: &'a [ResolvedRoll],
        cause: PlacedBecause,
    ) {
        let (table, floor) = (self.table, placed.floor);
        let rolls = if placed.ends_because.is_some() { &[] } else { rolls };
        let first_queued = self.queue.len();
        let mut described = Vec::new();
        for roll in rolls {
            if let Some(unless) = roll.unless
                && self.queue.range(first_queued..).any(|given| given.outcome.element == unless)
            {
                continue;
            }
            let earlier_rooms = if roll.every_room { &placed.earlier_rooms[..] } else { &[] };
            for &point in earlier_rooms.iter().chain([&placed.point]) {
                let given = roll.outcome(self.rng.word());
                if let Some(outcome) = given {
                    self.queue.push_back(WaitingElement { outcome, parent: element, floor, point });
                }
                if self.frames.is_some() {
                    described.push(describe_roll(table, roll, given));
                }
            }
        }
        self.end_frame(floor, || describe_step(table, element, placed, cause, &described));
    }

    /// Ends a frame of the replay, if there is one.
    pub fn end_frame(&mut self, floor: usize, caption: impl FnOnce() -> String) {
        if let Some(frames) = &mut self.frames {
            frames.end(caption(), floor as u32);
        }
    }

    #[inline]
    pub fn set(&mut self, floor: usize, pos: Pos, tile: Tile) {
        self.floors[floor].set(pos, tile, self.legend);
        if let Some(frames) = &mut self.frames {
            frames.changes.push((Spot::new(pos, floor as u32), tile));
        }
    }

    pub fn dig_room(&mut self, floor: usize, element: usize, area: Area) {
        self.floors[floor].dig_room(element, area);
        if let Some(frames) = &mut self.frames {
            for pos in area.cells() {
                frames.changes.push((Spot::new(pos, floor as u32), Tile::FLOOR));
            }
        }
    }

    /// Sets one of the table's doors at `pos`, or plain floor if it has none.
    pub fn hang_door(&mut self, floor: usize, pos: Pos) {
        let door = self.rng.pick_weighted(&self.table.doors, |&(_, weight)| weight);
        self.set(floor, pos, door.map_or(Tile::FLOOR, |&(tile, _)| tile));
    }

    /// Whether `area` may be dug: its floor can take so many more tiles, and it is not crowded.
    pub fn has_space_for(&self, floor: usize, area: Area) -> bool {
        let floor = &self.floors[floor];
        floor.open_count + area.size() < self.most_open
            && (self.most_crowding >= ANY_CROWDING || floor.census(area) <= self.most_crowding)
    }

    pub fn no_starting_room(&self, reason: &str) -> GeneratorError {
        GeneratorError::Unplaceable {
            name: self.table.elements[self.table.start].name.to_string(),
            reason: format!("{reason}; use a larger size"),
        }
    }
}
