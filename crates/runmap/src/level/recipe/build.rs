//! A level on its way, and the changes that several steps make to it.

use super::custom::CustomSteps;
use crate::{
    common::{
        check::InvalidField,
        kind::Kind,
        seed::{Seed, SeedRng},
    },
    generators::{GeneratorError, join_regions},
    grid::{Area, Grid, Selection},
    level::{
        Level,
        error::StepError,
        legend::Tile,
        places::Spot,
        replay::{Frames, Recorder},
    },
};

pub(super) type Done = Result<(), StepError>;

/// The kind of a room that has no name of its own.
pub(super) const PLAIN_ROOM: &str = "room";

/// What a step works on.
pub(super) struct Build<'a> {
    pub level: Level,
    /// `None` unless a replay is wanted.
    pub recorder: Option<Recorder>,
    pub custom: &'a CustomSteps,
}

impl Build<'_> {
    /// The tile called `name`.
    pub fn tile(&self, name: &str) -> Result<Tile, InvalidField> {
        self.level.legend.find(name)
    }

    /// Does `work` on each floor from the top, with a stream for each.
    pub fn on_each_floor(
        &mut self,
        seed: Seed,
        mut work: impl FnMut(&mut Self, u32, &mut SeedRng) -> Done,
    ) -> Done {
        for floor in 0..self.level.floor_count() {
            if let Some(recorder) = &mut self.recorder {
                recorder.begin_floor(floor);
            }
            work(self, floor, &mut seed.numbered(floor.into()).rng())?;
        }
        Ok(())
    }

    /// Runs a generator on each floor.
    pub fn carve(
        &mut self,
        seed: Seed,
        generator: impl Fn(
            &mut Grid<Tile>,
            &mut SeedRng,
            &mut Option<Recorder>,
        ) -> Result<(), GeneratorError>,
    ) -> Done {
        self.on_each_floor(seed, |build, floor, rng| {
            build.edit_watched(floor, |grid, recorder| generator(grid, rng, recorder))
        })
    }

    /// Runs a generator on each floor, and lists the rooms that it gives.
    pub fn carve_rooms(
        &mut self,
        seed: Seed,
        generator: impl Fn(
            &mut Grid<Tile>,
            &mut SeedRng,
            &mut Option<Recorder>,
        ) -> Result<Vec<Area>, GeneratorError>,
    ) -> Done {
        let kind = Kind::from(PLAIN_ROOM);
        self.on_each_floor(seed, |build, floor, rng| {
            let rooms =
                build.edit_watched(floor, |grid, recorder| generator(grid, rng, recorder))?;
            for area in rooms {
                build.level.add_room(kind.clone(), floor, area);
            }
            Ok(())
        })
    }

    /// Lets a generator change one floor, and show the recorder how it gets on.
    pub fn edit_watched<T: Default>(
        &mut self,
        floor: u32,
        edit: impl FnOnce(&mut Grid<Tile>, &mut Option<Recorder>) -> Result<T, GeneratorError>,
    ) -> Result<T, StepError> {
        match self.level.edit_floor(floor, |grid| edit(grid, &mut self.recorder)) {
            Some(outcome) => Ok(outcome?),
            None => Ok(T::default()),
        }
    }

    /// Adds the frames that a step has made itself.
    pub fn record(&mut self, frames: Option<Frames>) {
        if let (Some(recorder), Some(frames)) = (&mut self.recorder, frames) {
            recorder.extend(frames);
        }
    }

    pub fn fill(&mut self, floor: u32, cells: &Selection, tile: Tile) {
        self.level.edit_floor(floor, |grid| cells.fill(grid, tile));
    }

    /// Makes a floor one region, by tunnels of `tile`.
    pub fn join(&mut self, floor: u32, tile: Tile) -> Done {
        let open = self.level.walkable(floor);
        // Features are dug away only where there is no way round them.
        let tunnels = join_regions(&open, &self.level.occupied(floor).invert())
            .or_else(|_| join_regions(&open, &open.cleared().invert()))?;
        self.fill(floor, &tunnels, tile);
        Ok(())
    }

    /// Takes away the doors that do not have walkable tiles on two opposite sides.
    pub fn remove_loose_doors(&mut self, floor: u32) {
        for door in self.level.doors(floor).iter() {
            let [north, east, south, west] =
                door.sides().map(|side| self.level.is_walkable(Spot::new(side, floor)));
            let leads_through = (north && south) || (east && west);
            if !leads_through {
                self.level.remove_feature(Spot::new(door, floor));
            }
        }
    }
}
