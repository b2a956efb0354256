//! How a view's rooms and edges stand to the player, and what the fog hides.

use runmap::{Cell, RoomRef, RoomState};

use super::{EdgeState, RoomSight, ShownMap};
use crate::theme::Fog;

impl ShownMap {
    /// The state of a room. One of another act is out of reach.
    pub fn state(&self, room: impl Into<RoomRef>) -> RoomState {
        self.progress.state(room)
    }

    /// How much of a room the fog lets the player see. One of another act is hidden.
    pub fn sight(&self, room: impl Into<RoomRef>) -> RoomSight {
        let Some(cell) = room.into().within(self.act) else { return RoomSight::Hidden };
        match self.theme.fog {
            Fog::Kinds(moves) if !self.is_within(moves, cell) => RoomSight::KindHidden,
            Fog::Rooms(moves) if !self.is_within(moves.max(1), cell) => RoomSight::Hidden,
            _ => RoomSight::Clear,
        }
    }

    /// The state of the edge from one room to another. A two-way edge has one state either way.
    pub fn edge_state(&self, from: impl Into<RoomRef>, to: impl Into<RoomRef>) -> EdgeState {
        let Some(to) = to.into().within(self.act) else { return EdgeState::Hidden };
        let Some(from) = from.into().within(self.act) else { return EdgeState::OutOfReach };
        let either_way = |holds: fn(&Self, Cell, Cell) -> bool| {
            holds(self, from, to) || (holds(self, to, from) && self.map.has_edge(to, from))
        };
        if self.sight(from) == RoomSight::Hidden || self.sight(to) == RoomSight::Hidden {
            EdgeState::Hidden
        } else if self.progress.is_edge_closed(from, to) {
            EdgeState::Closed
        } else if self.progress.was_taken(from, to) || self.has_jumped(from, to) {
            EdgeState::Taken
        } else if either_way(Self::can_move_now) {
            EdgeState::Open
        } else if either_way(Self::can_move_some_time) {
            EdgeState::Ahead
        } else {
            EdgeState::OutOfReach
        }
    }

    /// Whether the fog lets the player know an edge's kind and tags.
    pub(crate) fn is_edge_clear(&self, from: Cell, to: Cell) -> bool {
        self.sight(from) == RoomSight::Clear && self.sight(to) == RoomSight::Clear
    }

    /// Whether the player can get to `from`, and then enter `to`.
    pub(crate) fn can_move_some_time(&self, from: Cell, to: Cell) -> bool {
        self.progress.moves_to(from).is_some()
            && self.progress.moves_to(to).is_some()
            && !self.progress.is_closed(to)
    }

    fn can_move_now(&self, from: Cell, to: Cell) -> bool {
        from == self.player() && self.state(to) == RoomState::Open
    }

    fn has_jumped(&self, from: Cell, to: Cell) -> bool {
        self.progress.is_visited(from)
            && self.progress.is_visited(to)
            && !self.map.has_edge(from, to)
            && self.progress.trail().array_windows().any(|&step| step == [from, to])
    }

    /// A room counts as no further than its row is, so that one out of reach shows with its
    /// neighbours. A skip can bring it nearer.
    fn is_within(&self, moves: u32, cell: Cell) -> bool {
        // The sinks are one move from the last row, though two rows above it.
        let row = cell.row.min(self.map.height() as i32);
        row <= self.player().row.saturating_add_unsigned(moves)
            || self.progress.is_visited(cell)
            || self.progress.moves_to(cell).is_some_and(|needed| needed <= moves)
    }
}
