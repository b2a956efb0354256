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

mod differences;
mod document;
mod editing;
mod error;
mod export;
mod journal;
mod learn;
mod legend;
mod markov;
mod megadungeon;
mod places;
mod presets;
mod recipe;
mod replay;
mod spelling;
mod text;
mod tile_picture;
mod tileset;
mod walking;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use crate::{
    common::{
        check::InvalidField,
        limits::{MAX_FLOORS, MAX_TILES},
        seed::Seed,
    },
    grid::{Area, Grid, Pos, Selection},
};

use differences::differences;
pub use error::{CustomError, LevelError};
pub use export::GridmapperError;
pub use journal::Revision;
#[cfg(feature = "images")]
pub use learn::Slicing;
pub use learn::{Examples, LearnError};
pub use legend::{Legend, Tile, TileDef};
pub use markov::{Corner, Learned, Markov, Movement, Side};
pub use megadungeon::{Element, Megadungeon, Roll, Shape, Site};
pub use places::{LevelRoom, Spot};
pub use presets::LevelPreset;
pub use recipe::{CustomSteps, Recipe, RecipePrefab, RecipeThing, Select, Step, StepFrames};
pub use replay::Replay;
pub use tile_picture::TilePicture;
pub use tileset::{Sprites, Tileset};
pub use walking::LevelDistances;

/// Floors of terrain, the features that stand on it, a legend, rooms, a start and an exit.
///
/// It is a versioned serde value, checked on loading, and displays as text with a blank line
/// between floors. With the `bevy` feature it is a component.
///
/// ```
/// use runmap::level::{Level, Tile};
///
/// let level: Level = "#####\n#.$~#\n#####".parse()?;
/// assert_eq!(level.tile((2, 1)), Some(Tile::CHEST));
/// assert_eq!(level.terrain((2, 1)), Some(Tile::FLOOR));
/// assert!(level.is_walkable((1, 1)) && !level.is_walkable((3, 1)));
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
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
    /// Shared until changed, so that a clone costs nothing.
    floors: Vec<Arc<Floor>>,
    start: Option<Spot>,
    exit: Option<Spot>,
    rooms: Vec<LevelRoom>,
    route: Vec<Spot>,
    journal: journal::Journal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Floor {
    /// Each feature in place of the terrain under it.
    tiles: Grid<Tile>,
    terrain: Grid<Tile>,
}

impl Floor {
    /// Every feature and its cell, row by row.
    fn features(&self) -> impl Iterator<Item = (Pos, Tile)> {
        let width = self.tiles.width() as usize;
        let tiles = self.tiles.cells();
        differences(tiles, self.terrain.cells()).map(move |index| {
            (Pos::new((index % width) as i32, (index / width) as i32), tiles[index])
        })
    }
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
        let solid = Arc::new(Floor { terrain: tiles.clone(), tiles });
        Ok(Self {
            seed: Seed(0),
            legend: Arc::new(legend),
            floors: vec![solid; floors as usize],
            start: None,
            exit: None,
            rooms: Vec::new(),
            route: Vec::new(),
            journal: journal::Journal::default(),
        })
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

    /// Every feature and where it stands, floor by floor and row by row.
    ///
    /// ```
    /// use runmap::level::{Level, Spot, Tile};
    ///
    /// let level: Level = "#.+.#".parse()?;
    /// assert!(level.features().eq([(Spot::new((2, 0), 0), Tile::DOOR)]));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn features(&self) -> impl Iterator<Item = (Spot, Tile)> {
        (0..).zip(&self.floors).flat_map(|(number, floor)| {
            floor.features().map(move |(pos, tile)| (Spot::new(pos, number), tile))
        })
    }

    /// The cells of a floor whose tile `keep` is true for.
    pub fn select_where(&self, floor: u32, keep: impl Fn(&TileDef) -> bool) -> Selection {
        match self.floor(floor) {
            Some(tiles) => self.legend.select_where(tiles, keep),
            None => self.floors[0].tiles.select_none(),
        }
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

    /// For a side-scrolling level that is sure to be finishable, each tile of a way to finish it.
    pub fn route(&self) -> &[Spot] {
        &self.route
    }

    /// Its rooms.
    pub fn rooms(&self) -> &[LevelRoom] {
        &self.rooms
    }

    fn rooms_on(&self, floor: u32) -> impl Iterator<Item = &LevelRoom> {
        self.rooms.iter().filter(move |room| room.floor == floor)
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
