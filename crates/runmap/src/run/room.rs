//! A run's rooms, and the ways to name one.

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use super::Run;
use crate::{
    common::{kind::Kind, seed::Seed},
    map::model::{Cell, Edge},
};

/// What identifies a room within a run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, bevy_reflect::Reflect),
    reflect(Component, Hash, PartialEq, Serialize, Deserialize)
)]
pub struct RoomId {
    /// Counted from 0.
    pub act: u32,
    /// -1 for the source, and the height + 1 for a sink.
    pub row: i32,
    /// Counted from 0, on the left.
    pub column: i32,
}

impl RoomId {
    /// The room at `cell` in `act`.
    pub fn new(act: u32, cell: impl Into<Cell>) -> Self {
        let Cell { row, column } = cell.into();
        Self { act, row, column }
    }

    /// Its place on its act's map.
    pub fn cell(self) -> Cell {
        Cell::new(self.row, self.column)
    }
}

impl From<RoomId> for Cell {
    fn from(room: RoomId) -> Self {
        room.cell()
    }
}

/// Where a run is to look for a room: a [`RoomId`] is in the act that it names, and a [`Cell`] or
/// `(row, column)` in the act at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomRef {
    act: Option<u32>,
    cell: Cell,
}

impl RoomRef {
    /// The room that is meant while `act` is at hand.
    pub fn resolve(self, act: u32) -> RoomId {
        RoomId::new(self.act.unwrap_or(act), self.cell)
    }

    /// Its cell, unless it names an act other than `act`.
    pub fn within(self, act: u32) -> Option<Cell> {
        (self.resolve(act).act == act).then_some(self.cell)
    }
}

impl From<RoomId> for RoomRef {
    fn from(room: RoomId) -> Self {
        Self { act: Some(room.act), cell: room.cell() }
    }
}

impl From<Cell> for RoomRef {
    fn from(cell: Cell) -> Self {
        Self { act: None, cell }
    }
}

impl From<(i32, i32)> for RoomRef {
    fn from(cell: (i32, i32)) -> Self {
        Cell::from(cell).into()
    }
}

/// A room of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its act, row and column.
    pub id: RoomId,
    /// Its kind.
    pub kind: Kind,
    /// Its own seed, for whatever the game puts in it.
    pub seed: Seed,
    /// Whether it is one of its act's sinks.
    pub is_sink: bool,
    /// How the player came here, if this is the room that they last entered and are still in.
    pub arrival: Option<Arrival>,
}

/// How the player came to the room where they are.
///
/// ```
/// let mut run = runmap::Run::from_seed(42);
/// let arrival = run.move_to(run.open_rooms()[0])?.arrival.unwrap();
/// assert_eq!(arrival.from.cell(), run.map().source());
/// assert!(arrival.edge.is_some() && arrival.is_first_visit);
/// # Ok::<(), runmap::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The room that they left.
    pub from: RoomId,
    /// The edge that they took, or `None` after a jump where no edge leads.
    pub edge: Option<Edge>,
    /// Whether the act's path has not been here before.
    pub is_first_visit: bool,
}

impl Run {
    /// A room, if there is one.
    pub fn room(&self, room: impl Into<RoomRef>) -> Option<Room> {
        let id = room.into().resolve(self.act());
        let map = self.map_of(id.act)?;
        let has_player = id == RoomId::new(self.act(), self.position());
        Some(Room {
            id,
            kind: map.kind(id)?.clone(),
            seed: map.room_seed(id),
            is_sink: map.is_sink(id),
            arrival: if has_player { self.arrival() } else { None },
        })
    }

    /// The room where the player is, or `None` at the source.
    pub fn current_room(&self) -> Option<Room> {
        self.room(*self.path().last()?)
    }

    /// The last move of the current act, if there has been one.
    pub(super) fn arrival(&self) -> Option<Arrival> {
        let (&here, earlier) = self.path().split_last()?;
        let from = earlier.last().copied().unwrap_or(self.map().source());
        Some(Arrival {
            from: RoomId::new(self.act(), from),
            edge: self.map().edge(from, here),
            is_first_visit: !earlier.contains(&here),
        })
    }
}
