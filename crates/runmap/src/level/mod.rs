//! Tile levels, and the recipes that make them.
//!
//! ```
//! use runmap::level::LevelPreset;
//!
//! let level = LevelPreset::Caves.recipe().generate(42)?;
//! let (start, exit) = (level.start().unwrap(), level.exit().unwrap());
//! assert!(level.distances_from(start).get(exit).is_some());
//! println!("{level}");
//! # Ok::<(), runmap::level::LevelError>(())
//! ```

mod document;
mod export;
mod learn;
mod legend;
mod markov;
mod megadungeon;
mod places;
mod presets;
mod recipe;
mod replay;
mod tileset;
mod walking;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use crate::{
    InvalidField, Kind, Seed,
    generators::GeneratorError,
    grid::{Area, Grid, GridError, Selection},
    limits::{MAX_FLOORS, MAX_TILES},
};

pub use export::GridmapperError;
#[cfg(feature = "images")]
pub use learn::Slicing;
pub use learn::{Examples, LearnError};
pub use legend::{Legend, Tile, TileDef};
pub use markov::{Corner, Learned, Markov, Movement, Side};
pub use megadungeon::{Element, Megadungeon, Roll, Shape, Site};
pub use places::{LevelRoom, Spot};
pub use presets::LevelPreset;
pub use recipe::*;
pub use replay::Replay;
pub use tileset::{Sprites, TilePicture, Tileset};
pub use walking::LevelDistances;

/// Tiles and terrain are compared this many at a time, since most stretches hold no feature.
const STRETCH: usize = 32;

/// Why there is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A field's value is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// A text is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A step of the recipe could not do what was asked.
    #[error("step {number} ({name}): {cause}")]
    Step {
        /// Counted from 1.
        number: usize,
        /// The step's name.
        name: String,
        /// What went wrong.
        cause: GeneratorError,
    },
}

/// Floors of terrain, the features that stand on it, a legend, rooms, a start and an exit.
///
/// It is a versioned serde value, checked on loading, and displays as text with a blank line
/// between floors. With the `bevy` feature it is a component.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, Reflect),
    reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)
)]
#[serde(try_from = "document::LevelDocument", into = "document::LevelDocument")]
pub struct Level {
    seed: Seed,
    legend: Arc<Legend>,
    /// Shared until changed, so that a copy to compare with costs nothing.
    floors: Vec<Arc<Floor>>,
    start: Option<Spot>,
    exit: Option<Spot>,
    rooms: Vec<LevelRoom>,
    route: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Floor {
    /// Each feature in place of the terrain under it.
    tiles: Grid<Tile>,
    terrain: Grid<Tile>,
}

pub(crate) fn check_size(width: u32, height: u32, floors: u32) -> Result<(), InvalidField> {
    InvalidField::check("width", width, 1..=MAX_TILES)?;
    InvalidField::check("height", height, 1..=MAX_TILES)?;
    InvalidField::check("floors", floors, 1..=MAX_FLOORS)?;
    let tiles = u64::from(width) * u64::from(height) * u64::from(floors);
    InvalidField::check("width x height x floors", tiles, 1..=MAX_TILES.into())
}

impl Level {
    /// A level of solid wall.
    pub fn new(width: u32, height: u32, floors: u32, legend: Legend) -> Result<Self, LevelError> {
        check_size(width, height, floors)?;
        let tiles = Grid::new(width, height, Tile::WALL)?;
        let floors =
            std::iter::repeat_n(Arc::new(Floor { terrain: tiles.clone(), tiles }), floors as usize)
                .collect();
        Ok(Self {
            seed: Seed(0),
            legend: Arc::new(legend),
            floors,
            start: None,
            exit: None,
            rooms: Vec::new(),
            route: Vec::new(),
        })
    }

    /// A level of one floor, from a grid of the legend's glyphs. Features stand on `floor`.
    pub fn from_glyphs(glyphs: &Grid<char>, legend: Legend) -> Result<Self, LevelError> {
        let tiles = legend.tiles_of(glyphs)?;
        let mut level = Self::new(tiles.width(), tiles.height(), 1, legend)?;
        level.edit_floor(0, |own| *own = tiles);
        Ok(level)
    }

    /// The seed that it was made from; 0 for one made by hand.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.floors[0].tiles.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.floors[0].tiles.height()
    }

    /// The number of floors.
    pub fn floor_count(&self) -> u32 {
        self.floors.len() as u32
    }

    /// All of one floor.
    pub fn bounds(&self) -> Area {
        self.floors[0].tiles.bounds()
    }

    /// What its tiles are.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Each floor from the top, with each feature in place of the terrain under it.
    pub fn floors(&self) -> impl ExactSizeIterator<Item = &Grid<Tile>> + DoubleEndedIterator {
        self.floors.iter().map(|floor| &floor.tiles)
    }

    /// One of its [`floors`](Self::floors).
    pub fn floor(&self, floor: u32) -> Option<&Grid<Tile>> {
        Some(&self.floors.get(floor as usize)?.tiles)
    }

    /// One floor without its features.
    pub fn floor_terrain(&self, floor: u32) -> Option<&Grid<Tile>> {
        Some(&self.floors.get(floor as usize)?.terrain)
    }

    /// The feature at `spot`, or else its terrain; `None` outside the level.
    #[inline]
    pub fn tile(&self, spot: impl Into<Spot>) -> Option<Tile> {
        let spot = spot.into();
        self.floor(spot.floor)?.get(spot.pos()).copied()
    }

    /// The terrain at `spot`, whatever stands on it.
    pub fn terrain(&self, spot: impl Into<Spot>) -> Option<Tile> {
        let spot = spot.into();
        self.floor_terrain(spot.floor)?.get(spot.pos()).copied()
    }

    /// The feature at `spot`, if there is one.
    pub fn feature(&self, spot: impl Into<Spot>) -> Option<Tile> {
        self.tile(spot).filter(|&tile| self.legend.is_feature(tile))
    }

    /// Whether `spot` is in the level and can be walked on.
    #[inline]
    pub fn is_walkable(&self, spot: impl Into<Spot>) -> bool {
        self.tile(spot).is_some_and(|tile| self.legend.is_walkable(tile))
    }

    /// Puts a feature on the terrain at `spot`, or replaces both with terrain. A feature put in a
    /// wall stands on `floor`. It says whether the spot is in the level and the tile in its legend.
    #[inline]
    pub fn set(&mut self, spot: impl Into<Spot>, tile: Tile) -> bool {
        let spot = spot.into();
        let Some(floor) = self
            .floors
            .get_mut(spot.floor as usize)
            .filter(|_| self.legend.get(tile).is_some())
            .map(Arc::make_mut)
        else {
            return false;
        };
        floor
            .terrain
            .get_mut(spot.pos())
            .into_iter()
            .for_each(|terrain| *terrain = self.legend.terrain_under(tile, *terrain));
        floor.tiles.set(spot.pos(), tile)
    }

    /// Takes the feature at `spot` away, and gives it.
    pub fn remove_feature(&mut self, spot: impl Into<Spot>) -> Option<Tile> {
        let spot = spot.into();
        let feature = self.feature(spot)?;
        self.set(spot, self.terrain(spot)?);
        Some(feature)
    }

    /// Changes a floor as a grid, for selections and generators. Each cell is as if it were
    /// [`set`](Self::set). A change of size is undone, and a tile that the legend lacks becomes wall.
    pub fn edit_floor<R>(
        &mut self,
        floor: u32,
        edit: impl FnOnce(&mut Grid<Tile>) -> R,
    ) -> Option<R> {
        let Floor { tiles, terrain } = Arc::make_mut(self.floors.get_mut(floor as usize)?);
        let result = edit(tiles);
        if tiles.bounds() != terrain.bounds() {
            *tiles = tiles.resized(terrain.width(), terrain.height(), Tile::WALL).ok()?;
        }
        for (tiles, terrain) in tiles
            .cells_mut()
            .chunks_mut(STRETCH)
            .zip(terrain.cells_mut().chunks_mut(STRETCH))
            .filter(|(a, b)| a != b)
        {
            for (tile, terrain) in tiles.iter_mut().zip(terrain) {
                // Wall, floor and water come first, and are most of any level.
                *terrain = if *tile <= Tile::WATER {
                    *tile
                } else {
                    *tile = if self.legend.get(*tile).is_some() { *tile } else { Tile::WALL };
                    self.legend.terrain_under(*tile, *terrain)
                };
            }
        }
        Some(result)
    }

    /// Every feature and where it stands, floor by floor and row by row.
    pub fn features(&self) -> impl Iterator<Item = (Spot, Tile)> {
        let width = self.width() as usize;
        (0..).zip(&self.floors).flat_map(move |(number, floor)| {
            let stretches =
                floor.tiles.cells().chunks(STRETCH).zip(floor.terrain.cells().chunks(STRETCH));
            let changed = (0..)
                .step_by(STRETCH)
                .zip(stretches)
                .filter(|(_, (tiles, terrain))| tiles != terrain);
            let cells = changed
                .flat_map(|(first, (tiles, terrain))| (first..).zip(tiles.iter().zip(terrain)));
            cells.filter(|(_, (tile, terrain))| tile != terrain).map(move |(index, (&tile, _))| {
                (Spot::new(((index % width) as i32, (index / width) as i32), number), tile)
            })
        })
    }

    /// The cells of a floor whose tile `keep` is true for.
    pub fn select_where(&self, floor: u32, keep: impl Fn(&TileDef) -> bool) -> Selection {
        let kept: Vec<_> = self.legend.tiles().map(|(_, def)| keep(def)).collect();
        let none = || self.floors[0].tiles.select_none();
        self.floor(floor).map_or_else(none, |tiles| tiles.select_where(|tile| kept[tile.index()]))
    }

    /// The cells of a floor that can be walked on.
    pub fn walkable(&self, floor: u32) -> Selection {
        self.select_where(floor, |tile| tile.walkable)
    }

    /// Where the player starts, if that is set.
    pub fn start(&self) -> Option<Spot> {
        self.start
    }

    /// Where the player leaves, if that is set.
    pub fn exit(&self) -> Option<Spot> {
        self.exit
    }

    /// Sets the start. A spot outside the level unsets it.
    pub fn set_start(&mut self, spot: impl Into<Spot>) {
        self.start = Some(spot.into()).filter(|&spot| self.tile(spot).is_some());
    }

    /// Sets the exit. A spot outside the level unsets it.
    pub fn set_exit(&mut self, spot: impl Into<Spot>) {
        self.exit = Some(spot.into()).filter(|&spot| self.tile(spot).is_some());
    }

    /// For a side-scrolling level that is sure to be finishable, each tile of a way to finish it.
    pub fn route(&self) -> &[Spot] {
        &self.route
    }

    /// Its rooms.
    pub fn rooms(&self) -> &[LevelRoom] {
        &self.rooms
    }

    /// Lists a room, as far as it lies in the level. No tile changes.
    pub fn add_room(&mut self, kind: impl Into<Kind>, floor: u32, area: Area) {
        let Area { x, y, width, height } = area.intersection(self.bounds());
        if width > 0 && floor < self.floor_count() {
            self.rooms.push(LevelRoom { kind: kind.into(), floor, x, y, width, height });
        }
    }

    /// The spots whose terrain or feature differs from `earlier`'s; `None` if the two differ in size
    /// or legend.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Spot>> {
        let is_alike = (self.bounds(), self.floor_count(), &self.legend)
            == (earlier.bounds(), earlier.floor_count(), &earlier.legend);
        let mut changes = is_alike.then(Vec::new)?;
        for (number, (now, then)) in (0..)
            .zip(self.floors.iter().zip(&earlier.floors))
            .filter(|(_, (a, b))| !Arc::ptr_eq(a, b))
        {
            let rows = now
                .tiles
                .rows()
                .zip(now.terrain.rows())
                .zip(then.tiles.rows().zip(then.terrain.rows()));
            for (y, (now, then)) in (0..).zip(rows).filter(|(_, (now, then))| now != then) {
                let changed =
                    (0..now.0.len()).filter(|&x| (now.0[x], now.1[x]) != (then.0[x], then.1[x]));
                changes.extend(changed.map(|x| Spot::new((x as i32, y), number)));
            }
        }
        Some(changes)
    }

    fn rows_as_text(&self, floor: &Grid<Tile>) -> Vec<String> {
        let glyphs: Vec<_> = self.legend.tiles().map(|(_, def)| def.glyph).collect();
        floor.rows().map(|row| row.iter().map(|tile| glyphs[tile.index()]).collect()).collect()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, floor) in self.floors().enumerate() {
            let gap = if number > 0 { "\n" } else { "" };
            writeln!(f, "{gap}{}", self.rows_as_text(floor).join("\n"))?;
        }
        Ok(())
    }
}

/// One floor of built-in tiles.
impl From<Grid<Tile>> for Level {
    fn from(tiles: Grid<Tile>) -> Self {
        let mut level = Self::new(tiles.width(), tiles.height(), 1, Legend::default())
            .expect("a grid is within the limits");
        level.edit_floor(0, |own| *own = tiles);
        level
    }
}

/// One floor of the built-in glyphs.
impl std::str::FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::from_glyphs(&text.parse()?, Legend::default())
    }
}
