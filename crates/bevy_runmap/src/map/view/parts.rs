//! The components of rooms and edges.
//!
//! A room also has a [`RoomId`], a [`Kind`], a [`RoomState`](runmap::RoomState), a
//! `Name` and a `Transform`.

use bevy::prelude::*;
use runmap::{Kind, RoomId, Seed};

/// The view that a room or an edge belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct InView(#[entities] pub Entity);

/// Marks the room where an act starts.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Source;

/// Marks each room where an act can end.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Sink;

/// Marks a room for as long as it is [closed](runmap::Run::close).
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Closed;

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
    /// The room that it leaves: the one nearer the source, or the left one of a two-way side way.
    pub from: RoomId,
    /// The room that it leads to.
    pub to: RoomId,
}

/// The kind of an edge, on each that has one.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct EdgeKind(pub Kind);

/// An edge's own seed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct EdgeSeed(pub Seed);

/// Marks an edge that the player may take either way.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct TwoWay;

/// How an edge stands to the player.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum EdgeState {
    /// The player came this way, whether or not they can take it again.
    Taken,
    /// It leads from the player to an open room.
    Open,
    /// The player can still take it.
    Ahead,
    /// The player cannot take it any more.
    OutOfReach,
    /// The fog hides one of its rooms.
    Hidden,
    /// The game has [closed](runmap::Run::close_edge) it, whether or not it was taken.
    Closed,
}

/// An edge's quadratic Bézier curve from centre to centre, in the space of the rooms' `Transform`s.
///
/// A long edge of a hand-made map may need several curves to clear the rooms on its way, which
/// [`ShownMap::path`](crate::ShownMap::path) gives.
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
