//! The components of rooms and edges.
//!
//! A room also has a [`RoomId`], a [`Kind`](runmap::Kind), a [`RoomState`](runmap::RoomState), a
//! `Name` and a `Transform`.

use bevy::prelude::*;
use runmap::{RoomId, Seed};

/// The view that a room or an edge belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct InView(#[entities] pub Entity);

/// Marks the room where an act starts.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Source;

/// Marks the room where an act ends.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Sink;

/// A room's own seed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct RoomSeed(pub Seed);

/// How much of a room the theme's fog lets the player see.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub enum RoomSight {
    /// All of it.
    Clear,
    /// That it is there, but not its kind.
    KindHidden,
    /// Nothing. Its entity is hidden, and cannot be picked.
    Hidden,
}

/// An edge between two rooms.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct MapEdge {
    /// The room nearer the source.
    pub from: RoomId,
    /// The room that it leads to.
    pub to: RoomId,
}

/// How an edge stands to the player.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum EdgeState {
    /// The player came this way.
    Taken,
    /// It leads from the player to an open room.
    Open,
    /// The player can still take it.
    Ahead,
    /// The player cannot take it any more.
    OutOfReach,
    /// It leads to a room that the fog hides.
    Hidden,
}

/// An edge's quadratic Bézier curve from centre to centre, in the space of the rooms' `Transform`s.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct EdgeCurve {
    /// The start.
    pub from: Vec2,
    /// The control point.
    pub control: Vec2,
    /// The end.
    pub to: Vec2,
}

impl EdgeCurve {
    /// The point at `t`, from 0 at the start to 1 at the end.
    pub fn point(&self, t: f32) -> Vec2 {
        self.from.lerp(self.control, t).lerp(self.control.lerp(self.to, t), t)
    }
}
