//! The table of elements and chances, as a designer writes it and as growth reads it.

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    InvalidField, Kind,
    generators::{check_percent, settings},
    level::{Legend, Tile},
    map::same_name,
};

const MAX_ELEMENTS: usize = 256;
const MAX_SIDE: u32 = 64;

settings! {
    /// A dungeon that grows step by step: each element placed rolls for the elements that follow it.
    pub struct Megadungeon {
        /// The room that growth starts from.
        pub start: String,
        /// What a starting room rolls for, in place of its element's own rolls.
        pub start_rolls: Vec<Roll>,
        /// All that can be placed.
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
    #[serde(default)]
    pub rolls: Vec<Roll>,
}

/// What an element is. Where it goes follows from what rolled for it.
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

/// Where in a room a feature stands.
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

/// A table with its names looked up and its numbers checked.
pub(super) struct Plan<'a> {
    pub table: &'a Megadungeon,
    pub start: usize,
    pub start_rolls: Vec<PlannedRoll>,
    pub elements: Vec<PlannedElement<'a>>,
    pub doors: Vec<(Tile, u32)>,
}

pub(super) struct PlannedElement<'a> {
    pub kind: Kind,
    pub shape: &'a Shape,
    /// A feature's tile.
    pub tile: Tile,
    pub fallback: Option<usize>,
    pub rolls: Vec<PlannedRoll>,
}

pub(super) struct PlannedRoll {
    pub chance: f32,
    pub one_of: Vec<(usize, u32)>,
    pub unless: Option<usize>,
    pub every_room: bool,
}

impl Megadungeon {
    pub(super) fn plan(&self, legend: &Legend) -> Result<Plan<'_>, InvalidField> {
        InvalidField::check("the number of elements", self.elements.len(), 1..=MAX_ELEMENTS)?;
        self.density.map_or(Ok(()), |percent| check_percent("density", percent))?;
        self.crowding.map_or(Ok(()), |percent| check_percent("crowding", percent))?;
        let start = self.find(&self.start)?;
        if !matches!(self.elements[start].shape, Shape::Room { .. }) {
            return Err(InvalidField::new(
                "start",
                format_args!("`{}`", self.start),
                "an element whose shape is a `Room`",
            ));
        }

        let plan_door = |(name, weight): &(String, u32)| match legend.find(name)? {
            tile if legend.is_walkable(tile) => Ok((tile, *weight)),
            _ => Err(InvalidField::new(
                "doors",
                format_args!("`{name}`"),
                "a tile that can be walked on",
            )),
        };
        Ok(Plan {
            table: self,
            start,
            start_rolls: self.plan_rolls(&self.start_rolls)?,
            elements: self
                .elements
                .iter()
                .map(|element| self.plan_element(element, legend))
                .collect::<Result<_, _>>()?,
            doors: self.doors.iter().map(plan_door).collect::<Result<_, _>>()?,
        })
    }

    fn plan_element<'a>(
        &self,
        element: &'a Element,
        legend: &Legend,
    ) -> Result<PlannedElement<'a>, InvalidField> {
        let Element { name, shape, fallback, rolls } = element;
        let fallback = fallback.as_ref().map(|name| self.find(name)).transpose()?;
        Ok(PlannedElement {
            kind: name.as_str().into(),
            shape,
            tile: shape.check(legend)?,
            fallback,
            rolls: self.plan_rolls(rolls)?,
        })
    }

    fn plan_rolls(&self, rolls: &[Roll]) -> Result<Vec<PlannedRoll>, InvalidField> {
        InvalidField::check("the number of rolls", rolls.len(), 0..=MAX_ELEMENTS)?;
        let plan = |roll: &Roll| {
            check_percent("chance", roll.chance)?;
            let one_of = roll
                .one_of
                .iter()
                .map(|(name, weight)| Ok((self.find(name)?, *weight)))
                .collect::<Result<_, InvalidField>>()?;
            let unless = roll.unless.as_ref().map(|name| self.find(name)).transpose()?;
            Ok(PlannedRoll { chance: roll.chance, one_of, unless, every_room: roll.every_room })
        };
        rolls.iter().map(plan).collect()
    }

    fn find(&self, name: &str) -> Result<usize, InvalidField> {
        let names = || self.elements.iter().map(|element| element.name.as_str());
        let missing = || {
            InvalidField::new(
                "element",
                format_args!("`{name}`"),
                format_args!("one of {}", names().collect::<Vec<_>>().join(", ")),
            )
        };
        names()
            .position(|own| own == name)
            .or_else(|| names().position(|own| same_name(own, name)))
            .ok_or_else(missing)
    }
}

impl Shape {
    /// Checks its numbers, and gives the tile that it lays.
    fn check(&self, legend: &Legend) -> Result<Tile, InvalidField> {
        match self {
            Self::Feature { tile, .. } => return legend.find(tile),
            Self::Room { sizes, .. } | Self::Cluster { sizes, .. } => {
                InvalidField::check("the number of sizes", sizes.len(), 1..=MAX_ELEMENTS)?;
                sizes
                    .iter()
                    .flat_map(|&size| <[u32; 2]>::from(size))
                    .try_for_each(|side| InvalidField::check("sizes", side, 1..=MAX_SIDE))?;
            }
            Self::Corridor { least, most, .. } => {
                InvalidField::check("least", *least, 1..=MAX_SIDE)?;
                InvalidField::check("most", *most, *least..=MAX_SIDE)?;
            }
            Self::Stair => {}
        }
        if let Self::Cluster { most, .. } = self {
            InvalidField::check("most", *most, 1..=MAX_SIDE)?;
        }
        Ok(Tile::FLOOR)
    }
}
