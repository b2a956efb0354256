//! A run's rooms, and how each stands to the player.

#[cfg(feature = "bevy")]
use bevy_ecs::reflect::ReflectComponent;
use serde::{Deserialize, Serialize};

use super::Run;
use crate::{Cell, Kind, RoomSet, Seed};

/// What identifies a room within a run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, bevy_reflect::Reflect),
    reflect(Component)
)]
pub struct RoomId {
    /// Counted from 0.
    pub act: u32,
    /// -1 for the source, and the height + 1 for the sink.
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
    /// Whether it is its act's sink.
    pub is_sink: bool,
}

/// How a room stands to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, bevy_reflect::Reflect),
    reflect(Component)
)]
pub enum RoomState {
    /// The player can move there now.
    Open,
    /// The player is there.
    Current,
    /// The player has been there.
    Visited,
    /// The player can still get there.
    Ahead,
    /// The player cannot get there any more.
    OutOfReach,
}

/// The state of every room at one moment of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// From the source to the player, in rising rows.
    trail: Vec<Cell>,
    open: Vec<Cell>,
    ahead: RoomSet,
}

impl Progress {
    /// The state of the room at `cell`.
    pub fn state(&self, cell: impl Into<Cell>) -> RoomState {
        let cell = cell.into();
        if self.ahead.contains(cell) {
            return if self.open.binary_search(&cell).is_ok() {
                RoomState::Open
            } else {
                RoomState::Ahead
            };
        }
        match self.trail.binary_search(&cell) {
            Ok(step) if step + 1 == self.trail.len() => RoomState::Current,
            Ok(_) => RoomState::Visited,
            Err(_) => RoomState::OutOfReach,
        }
    }

    /// The source, then the rooms entered.
    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The rooms that the player can move to, from left to right.
    pub fn open_rooms(&self) -> &[Cell] {
        &self.open
    }
}

impl Run {
    /// The room at `cell` in the current act, if there is one.
    pub fn room(&self, cell: impl Into<Cell>) -> Option<Room> {
        let (cell, map) = (cell.into(), self.map());
        Some(Room {
            id: RoomId::new(self.act(), cell),
            kind: map.kind(cell)?.clone(),
            seed: map.room_seed(cell),
            is_sink: cell == map.sink(),
        })
    }

    /// The room where the player is, or `None` at the source.
    pub fn current_room(&self) -> Option<Room> {
        self.room(*self.path().last()?)
    }

    /// The rooms that the player can still get to, nearest rows first, each with the number of
    /// moves that it takes.
    pub fn ahead(&self) -> impl Iterator<Item = (u32, Room)> {
        let cells: Vec<_> = self.rooms_ahead().iter().collect();
        cells.into_iter().filter_map(|cell| Some((self.moves_to(cell), self.room(cell)?)))
    }

    /// How many moves along edges lead from the player's row to that of `cell`; 0 if it is behind.
    pub fn moves_to(&self, cell: impl Into<Cell>) -> u32 {
        let rank = |cell: Cell| cell.row.min(self.map().height() as i32);
        rank(cell.into()).saturating_sub(rank(self.position())).max(0) as u32
    }

    /// The state of every room.
    pub fn progress(&self) -> Progress {
        Progress {
            trail: [&[self.map().source()], self.path()].concat(),
            open: self.open_rooms(),
            ahead: self.rooms_ahead(),
        }
    }

    fn rooms_ahead(&self) -> RoomSet {
        self.map().reachable_from(self.next_rooms())
    }
}
