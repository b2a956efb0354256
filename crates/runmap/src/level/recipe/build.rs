//! Carrying out steps.

use super::{CustomSteps, RecipePrefab, Select, Step};
use crate::{
    common::{
        check::InvalidField,
        kind::Kind,
        seed::{Seed, SeedRng},
    },
    generators::{
        GeneratorError, Prefab, dead_ends, doorways, join_regions, place_prefabs_watched,
    },
    grid::{Area, Grid, Neighbours, Pos, Selection},
    level::{
        Level, Spot, Tile,
        replay::{Frames, Recorder},
    },
};

pub(super) type Done = Result<(), GeneratorError>;

/// The kind of a room that has no name of its own.
pub(super) const PLAIN_ROOM: &str = "room";

/// A level on its way.
pub(crate) struct Build<'a> {
    pub level: Level,
    pub recorder: Option<Recorder>,
    pub custom: &'a CustomSteps,
}

impl Build<'_> {
    pub fn run(&mut self, step: &Step, seed: Seed) -> Done {
        self.recorder.iter_mut().for_each(|recorder| recorder.begin(step.name(), 0));
        let footing = (!matches!(step, Step::Markov { .. })).then(|| self.footing());
        match step {
            Step::Megadungeon { table } => {
                let frames =
                    table.grow(&mut self.level, self.recorder.is_some(), &mut seed.rng())?;
                self.record(frames);
            }
            Step::Markov { chain } => {
                let frames =
                    chain.fill(&mut self.level, self.recorder.is_some(), &mut seed.rng())?;
                self.record(frames);
            }
            Step::Stairs => self.add_stairs(&mut seed.rng())?,
            Step::Ends => self.set_ends(&mut seed.rng())?,
            Step::Custom(name) => self.custom.find(name)?(&mut self.level, &mut seed.rng())?,
            _ => (0..self.level.floor_count()).try_for_each(|floor| {
                self.recorder.iter_mut().for_each(|recorder| recorder.begin(step.name(), floor));
                self.run_on_floor(step, floor, &mut seed.numbered(floor.into()).rng())
            })?,
        }
        if footing.is_some_and(|before| !before.is_empty() && before != self.footing()) {
            self.level.route.clear();
        }
        self.forget_buried_ends();
        if let Some(recorder) = &mut self.recorder {
            (0..)
                .zip(self.level.floors())
                .for_each(|(floor, tiles)| recorder.catch_up(floor, tiles));
        }
        Ok(())
    }

    pub fn record(&mut self, frames: Option<Frames>) {
        if let Some((recorder, frames)) = self.recorder.as_mut().zip(frames) {
            recorder.extend(frames);
        }
    }

    /// Whether each tile of the route, and the one under it, is free. If that changes, the route
    /// proves nothing any more.
    fn footing(&self) -> Vec<[bool; 2]> {
        let is_free = |spot| self.level.is_walkable(spot);
        self.level.route.iter().map(|&spot| [spot, spot.offset((0, 1))].map(is_free)).collect()
    }

    fn forget_buried_ends(&mut self) {
        let ends = [self.level.start, self.level.exit];
        [self.level.start, self.level.exit] =
            ends.map(|end| end.filter(|&end| self.level.is_walkable(end)));
    }

    fn run_on_floor(&mut self, step: &Step, floor: u32, rng: &mut SeedRng) -> Done {
        let legend = self.level.legend.clone();
        let find = |name: &str| legend.find(name);
        match step {
            Step::Fill { tile, at } => {
                let tile = find(tile)?;
                self.fill(floor, &self.cells_for(tile, floor, at, rng)?, tile);
            }
            Step::Degrade { tile, at } => {
                let tile = find(tile)?;
                let cells = self.cells_for(tile, floor, at, rng)?;
                self.level.edit_floor(floor, |grid| cells.degrade(grid, tile, rng));
            }
            Step::Bsp { rooms, tile, door } => self.carve(floor, |grid, watcher| {
                Ok(rooms.carve_watched(grid, find(tile)?, find(door)?, rng, watcher)?.rooms)
            })?,
            Step::Rooms { rooms, tile, hallway } => {
                self.carve(floor, |grid, watcher| {
                    rooms.carve_watched(grid, find(tile)?, find(hallway)?, rng, watcher)
                })?;
            }
            Step::RoomsAndMazes { rooms, tile, door } => {
                self.carve(floor, |grid, watcher| {
                    rooms.carve_watched(grid, find(tile)?, find(door)?, rng, watcher)
                })?;
            }
            Step::Drunk { walk, tile } => {
                self.carve(floor, |grid, watcher| {
                    walk.carve_watched(grid, find(tile)?, rng, watcher).map(no_rooms)
                })?;
            }
            Step::Maze { maze, tile } => {
                self.carve(floor, |grid, watcher| {
                    maze.carve_around(grid, find(tile)?, &[], rng, watcher).map(no_rooms)
                })?;
            }
            Step::Caves { caves, tile } => {
                self.carve(floor, |grid, watcher| {
                    caves.carve_watched(grid, find(tile)?, rng, watcher).map(no_rooms)
                })?;
            }
            Step::Islands { islands, tile } => {
                self.carve(floor, |grid, _| islands.carve(grid, find(tile)?, rng).map(no_rooms))?;
            }
            Step::Prefabs { prefabs, tile } => {
                self.stamp_prefabs(floor, prefabs, find(tile)?, rng)?;
            }
            Step::Join { tile } => {
                self.join(floor, find(tile)?)?;
                self.remove_loose_doors(floor);
            }
            Step::KeepLargest { tile } => {
                let open = self.level.walkable(floor);
                self.fill(floor, &open.clone().without(&open.largest_region()), find(tile)?);
                self.remove_loose_doors(floor);
            }
            Step::RemoveDeadEnds { tile } => {
                let blocking =
                    self.level.select_where(floor, |tile| tile.feature && !tile.walkable);
                let keep = self
                    .occupied(floor)
                    .without(&self.doors(floor))
                    .union(&blocking.expand(1, Neighbours::Four))
                    .union(&self.level.in_rooms(floor, None));
                self.fill(floor, &dead_ends(&self.level.walkable(floor), &keep), find(tile)?);
            }
            Step::Doors { tile, percent } => {
                let taken = self
                    .occupied(floor)
                    .expand(1, Neighbours::Four)
                    .union(&self.level.in_rooms(floor, None));
                let rooms: Vec<_> = self.room_areas(floor).collect();
                let doors = doorways(&self.level.walkable(floor), &rooms).without(&taken);
                self.fill(floor, &doors.percent(*percent, rng), find(tile)?);
            }
            Step::Scatter { tile, spacing, at } => {
                self.scatter(floor, find(tile)?, *spacing, at, rng)?;
            }
            Step::Place { things, apart } => self.place(floor, things, apart, rng)?,
            _ => {}
        }
        Ok(())
    }

    /// The cells `at`, but for the start and the exit if `tile` would bury them.
    fn cells_for(
        &self,
        tile: Tile,
        floor: u32,
        at: &[Select],
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        let mut cells = self.level.select(floor, at, rng)?;
        if !self.level.legend.is_walkable(tile) {
            self.ends(floor).for_each(|end| _ = cells.remove(end));
        }
        Ok(cells)
    }

    /// Takes away the doors that do not have walkable tiles on two opposite sides.
    fn remove_loose_doors(&mut self, floor: u32) {
        for door in self.doors(floor).iter() {
            let [north, east, south, west] =
                door.sides().map(|side| self.level.is_walkable(Spot::new(side, floor)));
            if !(north && south || east && west) {
                self.level.remove_feature(Spot::new(door, floor));
            }
        }
    }

    fn doors(&self, floor: u32) -> Selection {
        self.level.floors[floor as usize].tiles.select_where(|tile| tile.is_door())
    }

    fn ends(&self, floor: u32) -> impl Iterator<Item = Pos> {
        let ends = [self.level.start, self.level.exit].into_iter().flatten();
        ends.filter(move |end| end.floor == floor).map(Spot::pos)
    }

    pub(super) fn fill(&mut self, floor: u32, cells: &Selection, tile: Tile) {
        self.level.edit_floor(floor, |grid| cells.fill(grid, tile));
    }

    /// Runs a generator, and lists the rooms that it gives.
    fn carve(
        &mut self,
        floor: u32,
        generator: impl FnOnce(
            &mut Grid<Tile>,
            &mut Option<Recorder>,
        ) -> Result<Vec<Area>, GeneratorError>,
    ) -> Done {
        let rooms =
            self.level.edit_floor(floor, |grid| generator(grid, &mut self.recorder)).transpose()?;
        let kind = Kind::from(PLAIN_ROOM);
        rooms.into_iter().flatten().for_each(|room| self.level.add_room(kind.clone(), floor, room));
        Ok(())
    }

    fn stamp_prefabs(
        &mut self,
        floor: u32,
        texts: &[RecipePrefab],
        corridor: Tile,
        rng: &mut SeedRng,
    ) -> Done {
        let legend = self.level.legend.clone();
        let read = |text: &RecipePrefab| {
            let prefab = Prefab::from_text(
                &text.name,
                &text.rows.join("\n"),
                |glyph| legend.shown_as(glyph),
                Tile::is_door,
            )?;
            Ok(Prefab { count: text.count, turns: text.turns, ..prefab })
        };
        let prefabs = texts.iter().map(read).collect::<Result<Vec<_>, GeneratorError>>()?;
        let stamp = |grid: &mut Grid<Tile>| {
            place_prefabs_watched(
                grid,
                &prefabs,
                corridor,
                |&tile| legend.is_walkable(tile),
                rng,
                &mut self.recorder,
            )
        };
        for placed in self.level.edit_floor(floor, stamp).transpose()?.into_iter().flatten() {
            self.level.add_room(prefabs[placed.prefab].name.as_str(), floor, placed.area.shrunk(1));
        }
        Ok(())
    }

    pub(super) fn join(&mut self, floor: u32, tile: Tile) -> Done {
        let open = self.level.walkable(floor);
        // Features are dug away only where there is no way round them.
        let tunnels = join_regions(&open, &self.occupied(floor).invert())
            .or_else(|_| join_regions(&open, &open.cleared().invert()))?;
        self.fill(floor, &tunnels, tile);
        Ok(())
    }

    /// The cells with a feature, the start or the exit.
    pub(super) fn occupied(&self, floor: u32) -> Selection {
        let mut cells = self.level.select_where(floor, |tile| tile.feature);
        self.ends(floor).for_each(|end| _ = cells.insert(end));
        cells
    }

    fn room_areas(&self, floor: u32) -> impl Iterator<Item = Area> {
        self.level.rooms.iter().filter(move |room| room.floor == floor).map(|room| room.area())
    }
}

fn no_rooms((): ()) -> Vec<Area> {
    Vec::new()
}
