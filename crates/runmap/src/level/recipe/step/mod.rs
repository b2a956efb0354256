//! What a step can be. Each has a module here, with its check and its work.
//!
//! A new step is a module with a type that implements [`Work`], and a variant at the end of
//! [`Step`], since binary files store a variant by its number. The compiler then asks for its arm
//! in [`Step::name_and_work`], which is the only match over the steps.

mod bsp;
mod caves;
mod custom;
mod degrade;
mod doors;
mod drunk;
mod ends;
mod fill;
mod islands;
mod join;
mod keep_largest;
mod markov;
mod maze;
mod megadungeon;
mod place;
mod prefabs;
mod remove_dead_ends;
mod rooms;
mod rooms_and_mazes;
mod scatter;
mod stairs;

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    select::{Select, all_links},
    work::Work,
};
use crate::{
    common::check::{Check, Checked},
    generators::{Amount, Apart, Bsp, Caves, DrunkWalk, Islands, Maze, Rooms, RoomsAndMazes},
    level::{markov::Markov, megadungeon::Megadungeon},
};

pub use place::RecipeThing;
pub use prefabs::RecipePrefab;

/// One step of a recipe. Tiles are given by name, and a generator's `tile` is `floor` unless stated.
///
/// ```
/// use runmap::level::{Select, Step};
///
/// let flood = Step::Fill { tile: "water".into(), at: vec![Select::Percent(5.0)] };
/// assert_eq!(flood.name(), "Fill");
/// assert_eq!(runmap::from_ron(r#"Fill(tile: "water", at: [Percent(5)])"#), Ok(flood));
/// ```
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
        let (name, _) = self.name_and_work();
        name
    }

    /// Hands its fields to its module. The name also picks the step's random stream.
    pub(super) fn name_and_work(&self) -> (&str, Box<dyn Work + '_>) {
        match self {
            Self::Fill { tile, at } => ("Fill", Box::new(fill::FillStep { tile, at })),
            Self::Degrade { tile, at } => ("Degrade", Box::new(degrade::DegradeStep { tile, at })),
            Self::Bsp { rooms, tile, door } => {
                ("Bsp", Box::new(bsp::BspStep { rooms, tile, door }))
            }
            Self::Drunk { walk, tile } => ("Drunk", Box::new(drunk::DrunkStep { walk, tile })),
            Self::Rooms { rooms, tile, hallway } => {
                ("Rooms", Box::new(rooms::RoomsStep { rooms, tile, hallway }))
            }
            Self::Maze { maze, tile } => ("Maze", Box::new(maze::MazeStep { maze, tile })),
            Self::RoomsAndMazes { rooms, tile, door } => (
                "RoomsAndMazes",
                Box::new(rooms_and_mazes::RoomsAndMazesStep { rooms, tile, door }),
            ),
            Self::Caves { caves, tile } => ("Caves", Box::new(caves::CavesStep { caves, tile })),
            Self::Islands { islands, tile } => {
                ("Islands", Box::new(islands::IslandsStep { islands, tile }))
            }
            Self::Prefabs { prefabs, tile } => {
                ("Prefabs", Box::new(prefabs::PrefabsStep { prefabs, tile }))
            }
            Self::Megadungeon { table } => {
                ("Megadungeon", Box::new(megadungeon::MegadungeonStep { table }))
            }
            Self::Markov { chain } => ("Markov", Box::new(markov::MarkovStep { chain })),
            Self::Join { tile } => ("Join", Box::new(join::JoinStep { tile })),
            Self::KeepLargest { tile } => {
                ("KeepLargest", Box::new(keep_largest::KeepLargestStep { tile }))
            }
            Self::RemoveDeadEnds { tile } => {
                ("RemoveDeadEnds", Box::new(remove_dead_ends::RemoveDeadEndsStep { tile }))
            }
            Self::Doors { tile, percent } => {
                ("Doors", Box::new(doors::DoorsStep { tile, percent: *percent }))
            }
            Self::Stairs => ("Stairs", Box::new(stairs::StairsStep)),
            Self::Scatter { tile, spacing, at } => {
                ("Scatter", Box::new(scatter::ScatterStep { tile, spacing: *spacing, at }))
            }
            Self::Place { things, apart } => {
                ("Place", Box::new(place::PlaceStep { things, apart }))
            }
            Self::Ends => ("Ends", Box::new(ends::EndsStep)),
            Self::Custom(name) => (name, Box::new(custom::CustomStep { name })),
        }
    }
}

impl Check for Step {
    fn check(&self) -> Checked {
        let (_, work) = self.name_and_work();
        for link in all_links(&work.chains()) {
            link.check()?;
        }
        work.check()
    }
}

// What a file may leave out.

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

#[cfg(test)]
mod tests {
    use super::Step;
    use crate::common::format::from_ron;

    /// The steps in the order of their numbers in a binary file.
    const STORED: [&str; 20] = [
        r#"Fill(tile: "pit")"#,
        r#"Degrade(tile: "pit")"#,
        "Bsp()",
        "Drunk()",
        "Rooms()",
        "Maze()",
        "RoomsAndMazes()",
        "Caves()",
        "Islands()",
        "Prefabs(prefabs: [])",
        "Megadungeon()",
        r#"Markov(chain: (examples: [[".."]]))"#,
        "Join()",
        "KeepLargest()",
        "RemoveDeadEnds()",
        "Doors()",
        "Stairs",
        r#"Scatter(tile: "pit", spacing: 2)"#,
        "Place(things: [])",
        "Ends",
    ];

    #[test]
    fn each_step_keeps_its_stored_name_and_number() {
        let number_of = |step: &Step| postcard::to_allocvec(step).expect("it is plain data")[0];
        for (number, text) in (0..).zip(STORED) {
            let step: Step = from_ron(text).expect(text);
            assert_eq!(text.split('(').next(), Some(step.name()));
            assert_eq!(number_of(&step), number, "{text}");
        }
        assert_eq!(number_of(&Step::Custom("mine".into())), 20);
    }
}
