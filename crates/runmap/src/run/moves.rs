//! Moving the player: along edges, by jumps, and not while held.

use super::{
    Run, RunEvent,
    reach::{moves_along_edges, next_row},
    room::{Room, RoomId, RoomRef},
};
use crate::map::model::Cell;

/// Why the player did not move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The run holds the player.
    #[error("the run holds the player at {0} until it is released")]
    Held(Cell),
    /// No edge, or no jump, leads from the first cell to the second.
    #[error("there is no way from {0} to {1}")]
    NoWay(Cell, Cell),
    /// The room is closed.
    #[error("the room at {0} is closed")]
    RoomClosed(Cell),
    /// The edge from the first cell to the second is closed.
    #[error("the edge from {0} to {1} is closed")]
    EdgeClosed(Cell, Cell),
    /// The room is not of the current act.
    #[error("the room is in act {}, but the player is in act {current}", room.act)]
    OtherAct {
        /// The room.
        room: RoomId,
        /// The current act.
        current: u32,
    },
    /// The act is not over.
    #[error("the player is at {0}, and not yet at the sink")]
    NotAtSink(Cell),
    /// The run has only this many acts.
    #[error("all {0} acts of the run are over")]
    NoNextAct(u32),
}

impl Run {
    /// The rooms that the player can move to now, from left to right and then by row.
    pub fn open_rooms(&self) -> Vec<Cell> {
        if self.is_held() {
            return Vec::new();
        }
        let (graph, here) = (&self.map().graph, self.position());
        let number = graph.room_at(here);
        let mut rooms = self.rooms_a_jump_away().to_vec();
        for (from, to) in moves_along_edges(graph) {
            if number == Some(from as usize) {
                rooms.push(graph.cells[to as usize]);
            }
        }
        rooms.retain(|&room| self.current_act().closed.allow(here, room));
        rooms.sort_by_key(|room| (room.column, room.row));
        rooms.dedup();
        rooms
    }

    fn rooms_a_jump_away(&self) -> &[Cell] {
        let graph = &self.map().graph;
        if self.jumps() == 0 { &[] } else { &graph.cells[next_row(graph, self.position())] }
    }

    /// Moves to one of the [open rooms](Self::open_rooms).
    ///
    /// ```
    /// use runmap::{MapBuilder, Run};
    ///
    /// let rooms = MapBuilder::new(1, 2).room((0, 0), "camp").room((1, 0), "town");
    /// let mut run = Run::from_map(rooms.two_way((0, 0), (1, 0)).build()?);
    /// run.move_to((0, 0))?;
    /// run.move_to((1, 0))?;
    /// let arrival = run.move_to((0, 0))?.arrival.unwrap();
    /// assert!(arrival.from.row == 1 && !arrival.is_first_visit);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_to(&mut self, room: impl Into<RoomRef>) -> Result<Room, MoveError> {
        let to = self.destination(room.into())?;
        if self.map().has_edge(self.position(), to) {
            return self.enter(to);
        }
        if !self.rooms_a_jump_away().contains(&to) {
            return Err(MoveError::NoWay(self.position(), to));
        }
        let room = self.enter(to)?;
        self.state.jumps -= 1;
        Ok(room)
    }

    /// Moves to any room of a later row, with or without an edge, unless the room or the edge to it
    /// is closed.
    pub fn jump_to(&mut self, room: impl Into<RoomRef>) -> Result<Room, MoveError> {
        let to = self.destination(room.into())?;
        if to.row <= self.position().row {
            return Err(MoveError::NoWay(self.position(), to));
        }
        self.enter(to)
    }

    /// The cell of a room of this act, if the player is free to move.
    fn destination(&self, room: RoomRef) -> Result<Cell, MoveError> {
        let current = self.act();
        let room = room.resolve(current);
        if room.act != current {
            return Err(MoveError::OtherAct { room, current });
        }
        if self.is_held() {
            return Err(MoveError::Held(self.position()));
        }
        Ok(room.cell())
    }

    fn enter(&mut self, to: Cell) -> Result<Room, MoveError> {
        let from = self.position();
        let mut room = self.room(to).ok_or(MoveError::NoWay(from, to))?;
        if self.is_closed(to) {
            return Err(MoveError::RoomClosed(to));
        }
        if self.is_edge_closed(from, to) {
            return Err(MoveError::EdgeClosed(from, to));
        }
        self.current_act_mut().path.push(to);
        room.arrival = self.arrival();
        self.state.is_held = self.state.holds_on_entry;
        self.events.push(RunEvent::Entered(room.clone()));
        Ok(room)
    }

    /// How many more moves may ignore edges.
    pub fn jumps(&self) -> u32 {
        self.state.jumps
    }

    /// Opens the whole of the next row that has a room, until `jumps` moves have followed no edge.
    /// What is closed stays closed.
    pub fn set_jumps(&mut self, jumps: u32) {
        self.state.jumps = jumps;
    }

    /// Whether the run holds the player, so that no room is open.
    pub fn is_held(&self) -> bool {
        self.state.is_held
    }

    /// Holds the player where they are, until [`release`](Self::release).
    pub fn hold(&mut self) {
        self.state.is_held = true;
    }

    /// Lets the player move on.
    pub fn release(&mut self) {
        self.state.is_held = false;
    }
}
