//! A run's rooms, and how each stands to the player.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use super::Run;
use crate::{
    common::{kind::Kind, seed::Seed},
    map::model::{Cell, RoomSet},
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

/// The state of every room of one act, at one moment of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    act: u32,
    has_player: bool,
    /// From the source to the player, in rising rows.
    trail: Vec<Cell>,
    open: Vec<Cell>,
    ahead: RoomSet,
}

impl Progress {
    /// The state of a room. One of another act is out of reach.
    pub fn state(&self, room: impl Into<RoomRef>) -> RoomState {
        let Some(cell) = room.into().within(self.act) else { return RoomState::OutOfReach };
        if self.ahead.contains(cell) {
            return if self.open.binary_search(&cell).is_ok() {
                RoomState::Open
            } else {
                RoomState::Ahead
            };
        }
        match self.trail.binary_search(&cell) {
            Ok(step) if self.has_player && step + 1 == self.trail.len() => RoomState::Current,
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
    /// A room, if there is one.
    pub fn room(&self, room: impl Into<RoomRef>) -> Option<Room> {
        let id = room.into().resolve(self.act());
        let map = self.map_of(id.act)?;
        Some(Room {
            id,
            kind: map.kind(id)?.clone(),
            seed: map.room_seed(id),
            is_sink: id.cell() == map.sink(),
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

    /// How many moves along edges lead from the player's row to that of a room, through any acts
    /// between; 0 if it is behind.
    pub fn moves_to(&self, room: impl Into<RoomRef>) -> u32 {
        let moves_from_start = |room: RoomId| {
            let earlier = self.maps().take(room.act as usize).map(|map| map.height() + 1);
            let last_row = self.map_of(room.act).map_or(0, |map| map.height() as i32);
            earlier.sum::<u32>() + (room.row.clamp(-1, last_row) + 1) as u32
        };
        let player = RoomId::new(self.act(), self.position());
        moves_from_start(room.into().resolve(self.act())).saturating_sub(moves_from_start(player))
    }

    /// The state of every room of the current act.
    pub fn progress(&self) -> Progress {
        Progress {
            act: self.act(),
            has_player: true,
            trail: [&[self.map().source()], self.path()].concat(),
            open: self.open_rooms(),
            ahead: self.rooms_ahead(),
        }
    }

    /// The state of every room of an act, if the run has that act.
    pub fn progress_of(&self, act: u32) -> Option<Progress> {
        let (map, path) = (self.map_of(act)?, self.path_of(act)?);
        let (trail, ahead) = match act.cmp(&self.act()) {
            Ordering::Equal => return Some(self.progress()),
            Ordering::Less => ([&[map.source()], path].concat(), RoomSet::default()),
            Ordering::Greater => (Vec::new(), map.reachable_from([map.source()])),
        };
        Some(Progress { act, has_player: false, trail, open: Vec::new(), ahead })
    }

    fn rooms_ahead(&self) -> RoomSet {
        self.map().reachable_from(self.next_rooms())
    }
}
