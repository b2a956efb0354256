//! What a step can be.

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Select;
use crate::{
    common::{
        check::{Check, Checked, require},
        names::same_name,
    },
    generators::{Amount, Apart, Bsp, Caves, DrunkWalk, Islands, Maze, Rooms, RoomsAndMazes},
    level::{Markov, Megadungeon},
};

/// One step of a recipe. Tiles are given by name, and a generator's `tile` is `floor` unless stated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Step {
    /// Sets the cells `at` to `tile`, whatever that blocks.
    Fill {
        tile: String,
        #[serde(default)]
        at: Vec<Select>,
    },
    /// Turns cells `at` into `tile`, each more likely the more neighbours of `tile` it has.
    Degrade {
        tile: String,
        #[serde(default)]
        at: Vec<Select>,
    },
    /// Rooms wall to wall, with a `door` in each dividing wall.
    Bsp {
        #[serde(default)]
        rooms: Bsp,
        #[serde(default = "floor")]
        tile: String,
        #[serde(default = "door")]
        #[cfg_attr(feature = "bevy", reflect(@door()))]
        door: String,
    },
    /// A drunkard's walk.
    Drunk {
        #[serde(default)]
        walk: DrunkWalk,
        #[serde(default = "floor")]
        tile: String,
    },
    /// Random rooms, and hallways of the tile `hallway`.
    Rooms {
        #[serde(default)]
        rooms: Rooms,
        #[serde(default = "floor")]
        tile: String,
        #[serde(default = "floor")]
        hallway: String,
    },
    /// A maze.
    Maze {
        #[serde(default)]
        maze: Maze,
        #[serde(default = "floor")]
        tile: String,
    },
    /// Rooms joined by mazes, with a `door` in each way in.
    RoomsAndMazes {
        #[serde(default)]
        rooms: RoomsAndMazes,
        #[serde(default = "floor")]
        tile: String,
        #[serde(default = "door")]
        #[cfg_attr(feature = "bevy", reflect(@door()))]
        door: String,
    },
    /// Cellular caves.
    Caves {
        #[serde(default)]
        caves: Caves,
        #[serde(default = "floor")]
        tile: String,
    },
    /// Islands from gradient noise.
    Islands {
        #[serde(default)]
        islands: Islands,
        #[serde(default = "floor")]
        tile: String,
    },
    /// Prefab rooms, joined by corridors of `tile`.
    Prefabs {
        prefabs: Vec<RecipePrefab>,
        #[serde(default = "floor")]
        tile: String,
    },
    /// A dungeon of several floors that grows from a `table` of chances.
    Megadungeon {
        #[serde(default)]
        table: Megadungeon,
    },
    /// Fills a level of one floor in the style of examples.
    Markov { chain: Markov },
    /// Joins all walkable regions of each floor by short tunnels of `tile`.
    Join {
        #[serde(default = "floor")]
        tile: String,
    },
    /// Fills all but the largest walkable region of each floor with `tile`.
    KeepLargest {
        #[serde(default = "wall")]
        #[cfg_attr(feature = "bevy", reflect(@wall()))]
        tile: String,
    },
    /// Fills the passages that lead to nothing with `tile`.
    RemoveDeadEnds {
        #[serde(default = "wall")]
        #[cfg_attr(feature = "bevy", reflect(@wall()))]
        tile: String,
    },
    /// Puts `tile` in exactly `percent` of the rooms' empty doorways.
    Doors {
        #[serde(default = "door")]
        #[cfg_attr(feature = "bevy", reflect(@door()))]
        tile: String,
        #[serde(default = "all")]
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32, @all()))]
        percent: f32,
    },
    /// Joins each floor to the next by stairs, far from those that lead to it. On one floor it
    /// does nothing.
    Stairs,
    /// Scatters `tile` over bare, walkable cells `at`, at least `spacing` apart and never in the way.
    Scatter {
        tile: String,
        #[cfg_attr(feature = "bevy", reflect(@1..=40_u32, @10_u32))]
        spacing: u32,
        #[serde(default)]
        at: Vec<Select>,
    },
    /// Places exact numbers of `things` on bare, walkable cells, never in the way, and as far
    /// `apart` on foot as stated.
    Place {
        things: Vec<RecipeThing>,
        #[serde(default)]
        apart: Vec<Apart>,
    },
    /// Puts the start on the top floor, unless there is one, and the exit far from it on the deepest.
    Ends,
    /// Runs the Rust code that the recipe's `custom` has under this name.
    Custom(String),
}

impl Step {
    /// Its name, as a recipe writes it.
    pub fn name(&self) -> &str {
        match self {
            Self::Fill { .. } => "Fill",
            Self::Degrade { .. } => "Degrade",
            Self::Bsp { .. } => "Bsp",
            Self::Drunk { .. } => "Drunk",
            Self::Rooms { .. } => "Rooms",
            Self::Maze { .. } => "Maze",
            Self::RoomsAndMazes { .. } => "RoomsAndMazes",
            Self::Caves { .. } => "Caves",
            Self::Islands { .. } => "Islands",
            Self::Prefabs { .. } => "Prefabs",
            Self::Megadungeon { .. } => "Megadungeon",
            Self::Markov { .. } => "Markov",
            Self::Join { .. } => "Join",
            Self::KeepLargest { .. } => "KeepLargest",
            Self::RemoveDeadEnds { .. } => "RemoveDeadEnds",
            Self::Doors { .. } => "Doors",
            Self::Stairs => "Stairs",
            Self::Scatter { .. } => "Scatter",
            Self::Place { .. } => "Place",
            Self::Ends => "Ends",
            Self::Custom(name) => name,
        }
    }
}

/// A room drawn in the legend's glyphs. A door of any sort in its outline is a door site, and a
/// space is no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
pub struct RecipePrefab {
    /// The kind of the rooms that it becomes.
    pub name: String,
    /// Its rows, top first.
    pub rows: Vec<String>,
    /// How many are placed.
    #[serde(default = "one")]
    pub count: Amount,
    /// Whether it may be rotated and mirrored.
    #[serde(default = "yes")]
    pub turns: bool,
}

/// One sort of thing in a [`Step::Place`].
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

impl RecipeThing {
    pub(super) fn is(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }
}

impl Check for RecipeThing {
    fn check(&self) -> Checked {
        let is_allowed = self.count == one() || !(self.is("start") || self.is("exit"));
        let allowed = format_args!("left out, since a level has one `{}`", self.name);
        require(is_allowed, "count", format_args!("{:?}", self.count), allowed)
            .and(self.count.check())
    }
}

fn floor() -> String {
    "floor".into()
}

fn wall() -> String {
    "wall".into()
}

fn door() -> String {
    "door".into()
}

fn all() -> f32 {
    100.0
}

fn one() -> Amount {
    Amount::Exactly(1)
}

fn yes() -> bool {
    true
}
