//! Spots and rooms.

use std::fmt;

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::Reflect};

use crate::{
    common::kind::Kind,
    grid::{Area, Pos},
};

/// A place in a level. Wherever one is asked for, a [`Pos`] or `(x, y)` is a place on the top floor.
///
/// ```
/// use runmap::level::Spot;
///
/// assert_eq!(Spot::from((3, 4)), Spot::new((3, 4), 0));
/// assert_eq!(Spot::new((3, 4), 2).offset((1, 0)), Spot { x: 4, y: 4, floor: 2 });
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component, Reflect), reflect(Component))]
#[serde(from = "(i32, i32, u32)", into = "(i32, i32, u32)")]
pub struct Spot {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
    /// The floor, from 0 at the top.
    pub floor: u32,
}

/// A room of a level.
///
/// ```
/// let level = runmap::level::LevelPreset::Bsp.recipe().generate(1)?;
/// let room = &level.rooms()[0];
/// assert_eq!(room.kind, "room");
/// assert_eq!(room.area().intersection(level.bounds()), room.area());
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component, Reflect), reflect(Component))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelRoom {
    /// `room`, or the name of the prefab or the element that it is.
    pub kind: Kind,
    /// Its floor.
    pub floor: u32,
    /// Its leftmost column, inside its walls.
    pub x: i32,
    /// Its top row.
    pub y: i32,
    /// Its number of columns.
    pub width: u32,
    /// Its number of rows.
    pub height: u32,
}

impl Spot {
    /// The cell at `pos` of `floor`.
    pub fn new(pos: impl Into<Pos>, floor: u32) -> Self {
        let Pos { x, y } = pos.into();
        Self { x, y, floor }
    }

    /// Its cell, on whichever floor.
    pub fn pos(self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// The spot `step` away on the same floor.
    #[must_use]
    pub fn offset(self, step: impl Into<Pos>) -> Self {
        Self::new(self.pos() + step.into(), self.floor)
    }
}

impl<P: Into<Pos>> From<P> for Spot {
    fn from(pos: P) -> Self {
        Self::new(pos, 0)
    }
}

impl From<(i32, i32, u32)> for Spot {
    fn from((x, y, floor): (i32, i32, u32)) -> Self {
        Self { x, y, floor }
    }
}

impl From<Spot> for (i32, i32, u32) {
    fn from(spot: Spot) -> Self {
        (spot.x, spot.y, spot.floor)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of floor {}", self.pos(), self.floor)
    }
}

impl LevelRoom {
    /// Its cells.
    pub fn area(&self) -> Area {
        Area::new(self.x, self.y, self.width, self.height)
    }
}
