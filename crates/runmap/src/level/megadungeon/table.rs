//! The table of elements and chances, as a designer writes it.

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    common::check::{
        Check, Checked, InvalidField, check_each, check_name, check_percent, read_each, require,
    },
    generators::settings,
};

/// The most elements, and the most rolls and sizes of one.
const MAX_ITEMS: usize = 256;
/// The longest side of a room, the longest corridor, and the most rooms of a cluster.
const MAX_SIDE: u32 = 64;

settings! {
    /// A dungeon that grows step by step: each element placed rolls for the elements that follow it.
    ///
    /// ```
    /// use runmap::level::{Megadungeon, Recipe, Step, Tile};
    ///
    /// let table = Megadungeon { density: Some(30.0), ..Megadungeon::default() };
    /// let steps = vec![Step::Megadungeon { table }];
    /// let level = Recipe { floors: 2, steps, ..Recipe::default() }.sized(50, 40).generate(1)?;
    /// for floor in level.floors() {
    ///     let open_tiles = floor.select(Tile::WALL).invert().len();
    ///     assert!((27..=33).contains(&(100 * open_tiles / floor.size())));
    /// }
    /// assert_eq!(level.floor_count(), 2);
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub struct Megadungeon {
        /// The room that growth starts from.
        pub start: String,
        /// What a starting room rolls for, in place of its element's own rolls.
        #[serde(deserialize_with = "read_each")]
        pub start_rolls: Vec<Roll>,
        /// All that can be placed.
        #[serde(deserialize_with = "read_each")]
        pub elements: Vec<Element>,
        /// The tiles of doors, and their weights.
        pub doors: Vec<(String, u32)>,
        /// The percentage of each floor that is not wall, to within 3 points. Every floor is then
        /// made. With none, the level has only the floors, and the rooms, that grow by themselves.
        #[cfg_attr(feature = "bevy", reflect(@5.0..=55.0_f32))]
        pub density: Option<f32>,
        /// A site is passed over if more than this percentage of the ground round it is open, with
        /// nearer tiles weighing more. It gives way where the density needs that.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=50.0_f32))]
        pub crowding: Option<f32>,
        /// Whether a corridor that ends in nothing is looped back or removed.
        pub no_dead_ends: bool,
        /// Whether each floor must have a loop that passes through a room.
        pub loops: bool,
    }
}

impl Default for Megadungeon {
    fn default() -> Self {
        let roll =
            |chance, name: &str| Roll { chance, one_of: vec![(name.into(), 1)], ..Roll::default() };
        let element =
            |name: &str, shape, rolls| Element { name: name.into(), shape, fallback: None, rolls };
        Self {
            start: "room".into(),
            start_rolls: vec![roll(100.0, "exit")],
            elements: vec![
                element(
                    "room",
                    Shape::Room { sizes: vec![(3, 3), (4, 5)], door: true },
                    vec![roll(80.0, "exit"); 3],
                ),
                element(
                    "exit",
                    Shape::Corridor { least: 3, most: 6, door: true },
                    vec![roll(100.0, "room")],
                ),
            ],
            doors: vec![("door".into(), 1)],
            density: None,
            crowding: None,
            no_dead_ends: true,
            loops: false,
        }
    }
}

/// One thing that growth can place.
///
/// ```
/// use runmap::level::{Element, Megadungeon, Recipe, Roll, Shape, Site, Step, Tile};
///
/// // A statue in a corner of the first room.
/// let mut table = Megadungeon::default();
/// table.elements.push(Element {
///     name: "idol".into(),
///     shape: Shape::Feature { tile: "statue".into(), site: Site::Corner },
///     fallback: None,
///     rolls: Vec::new(),
/// });
/// table.start_rolls.insert(0, Roll { one_of: vec![("idol".into(), 1)], ..Roll::default() });
///
/// let level = Recipe { steps: vec![Step::Megadungeon { table }], ..Recipe::default() }.generate(1)?;
/// assert_eq!(level.features().filter(|&(_, tile)| tile == Tile::STATUE).count(), 1);
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
pub struct Element {
    /// What rolls call it, and the kind of the rooms that it makes.
    pub name: String,
    /// What it is.
    pub shape: Shape,
    /// The element that is tried where this one does not fit.
    #[serde(default)]
    pub fallback: Option<String>,
    /// What may follow it. Each is rolled by itself.
    #[serde(default, deserialize_with = "read_each")]
    pub rolls: Vec<Roll>,
}

/// What an element is. Where it goes follows from what rolled for it.
///
/// ```
/// use runmap::level::{Megadungeon, Recipe, Shape, Step};
///
/// let mut table = Megadungeon::default();
/// table.elements[0].shape = Shape::Room { sizes: vec![(3, 6)], door: true };
/// let level = Recipe { steps: vec![Step::Megadungeon { table }], ..Recipe::default() }.generate(1)?;
/// assert!(level.rooms().len() > 1);
/// assert!(level.rooms().iter().all(|room| room.width * room.height == 18));
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Shape {
    /// A `tile` on a `site` of a room, or in a corridor. It never blocks a door, a stair or the way.
    Feature { tile: String, site: Site },
    /// A room of one of the `sizes`, turned either way, perhaps entered by a `door`. It lies at the
    /// end of a corridor, beside a room, or round the far end of a stair.
    Room { sizes: Vec<(u32, u32)>, door: bool },
    /// Up to `most` rooms that open into one another. Its rolls are its last room's.
    Cluster { sizes: Vec<(u32, u32)>, most: u32 },
    /// A straight corridor of `least` to `most` tiles, perhaps behind a `door`, from a free wall of a
    /// room or the side of a corridor. One that meets open floor joins it by a door, and ends there.
    Corridor { least: u32, most: u32, door: bool },
    /// A stair in a room, up or down. Growth goes on from the room that it rolls for.
    Stair,
}

/// Where in a room a feature stands. [`Element`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[non_exhaustive]
pub enum Site {
    /// On any tile.
    Anywhere,
    /// Away from the walls.
    Middle,
    /// Against a wall.
    Wall,
    /// In a corner.
    Corner,
}

settings! {
    /// One roll of the dice.
    ///
    /// ```
    /// use runmap::level::{Megadungeon, Recipe, Roll, Step};
    ///
    /// let rooms_with = |chance| {
    ///     let roll = Roll { chance, one_of: vec![("exit".into(), 1)], ..Roll::default() };
    ///     let table = Megadungeon { start_rolls: vec![roll], ..Megadungeon::default() };
    ///     let recipe = Recipe { steps: vec![Step::Megadungeon { table }], ..Recipe::default() };
    ///     recipe.generate(1).map(|level| level.rooms().len())
    /// };
    /// assert_eq!(rooms_with(0.0)?, 1);
    /// assert!(rooms_with(100.0)? > 1);
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub struct Roll {
        /// The percentage of rolls that give anything.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub chance: f32,
        /// The elements that it may give, and their weights.
        pub one_of: Vec<(String, u32)>,
        /// It is not rolled if an earlier roll of the same element gave this one.
        pub unless: Option<String>,
        /// Whether a cluster rolls it for every room, and not only for the last.
        pub every_room: bool,
    }
}

impl Default for Roll {
    fn default() -> Self {
        Self { chance: 100.0, one_of: Vec::new(), unless: None, every_room: false }
    }
}

impl Check for Megadungeon {
    fn check(&self) -> Checked {
        InvalidField::check("the number of elements", self.elements.len(), 1..=MAX_ITEMS)?;
        if let Some(density) = self.density {
            check_percent("density", density)?;
        }
        if let Some(crowding) = self.crowding {
            check_percent("crowding", crowding)?;
        }
        check_rolls("start_rolls", &self.start_rolls)?;
        check_each("elements", &self.elements)
    }
}

impl Check for Element {
    fn check(&self) -> Checked {
        check_name("name", &self.name)?;
        match self.shape {
            Shape::Room { ref sizes, .. } => check_sizes(sizes)?,
            Shape::Cluster { ref sizes, most } => {
                check_sizes(sizes)?;
                InvalidField::check("most", most, 1..=MAX_SIDE)?;
            }
            Shape::Corridor { least, most, .. } => {
                InvalidField::check("most", most, 1..=MAX_SIDE)?;
                let allowed = format_args!("from 1 to the `most`, {most}");
                require((1..=most).contains(&least), "least", least, allowed)?;
            }
            Shape::Feature { .. } | Shape::Stair => {}
        }
        check_rolls("rolls", &self.rolls)
    }
}

impl Check for Roll {
    fn check(&self) -> Checked {
        check_percent("chance", self.chance)
    }
}

fn check_rolls(field: &str, rolls: &[Roll]) -> Checked {
    InvalidField::check("the number of rolls", rolls.len(), 0..=MAX_ITEMS)?;
    check_each(field, rolls)
}

fn check_sizes(sizes: &[(u32, u32)]) -> Checked {
    InvalidField::check("the number of sizes", sizes.len(), 1..=MAX_ITEMS)?;
    for &(width, height) in sizes {
        InvalidField::check("sizes", width, 1..=MAX_SIDE)?;
        InvalidField::check("sizes", height, 1..=MAX_SIDE)?;
    }
    Ok(())
}
