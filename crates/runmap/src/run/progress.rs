//! How each room stands to the player.

use std::collections::BTreeSet;

#[cfg(feature = "bevy")]
use bevy_ecs::reflect::ReflectComponent;

use super::{
    Run,
    reach::fewest_moves,
    room::{Room, RoomId, RoomRef},
};
use crate::map::model::{Cell, RoomSet, RunMap};

/// How a room stands to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, bevy_reflect::Reflect),
    reflect(Component)
)]
pub enum RoomState {
    /// The player can move there now, whether or not they have been there.
    Open,
    /// The player is there.
    Current,
    /// The player has been there, and cannot move there now.
    Visited,
    /// The player has not been there, and can still get there.
    Ahead,
    /// The player has not been there, and cannot get there as things stand.
    OutOfReach,
}

/// The state of every room of one act, at one moment of a run.
///
/// ```
/// use runmap::{RoomState, Run};
///
/// let mut run = Run::from_seed(42);
/// let (source, first) = (run.position(), run.open_rooms()[0]);
/// run.move_to(first)?;
/// let progress = run.progress();
/// assert_eq!(progress.state(source), RoomState::Visited);
/// assert!(progress.was_taken(source, first));
/// assert_eq!(progress.moves_to(run.map().sink()), Some(15));
/// # Ok::<(), runmap::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    act: u32,
    player: Option<Cell>,
    trail: Vec<Cell>,
    visited: RoomSet,
    open: Vec<Cell>,
    /// The fewest moves to each room within reach, in the order of the rooms.
    moves: Vec<(Cell, u32)>,
    closed_rooms: RoomSet,
    closed_edges: EdgeSet,
    taken_edges: EdgeSet,
}

/// Edges by their ends, with a two-way edge in both orders.
type EdgeSet = BTreeSet<(Cell, Cell)>;

impl Progress {
    /// The state of a room. One of another act is out of reach.
    pub fn state(&self, room: impl Into<RoomRef>) -> RoomState {
        let Some(cell) = self.cell(room) else { return RoomState::OutOfReach };
        if self.player == Some(cell) {
            RoomState::Current
        } else if self.open.contains(&cell) {
            RoomState::Open
        } else if self.is_visited(cell) {
            RoomState::Visited
        } else if self.moves_to(cell).is_some() && !self.is_closed(cell) {
            RoomState::Ahead
        } else {
            RoomState::OutOfReach
        }
    }

    /// The source, then the rooms entered, each as often as it was entered.
    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// The rooms that the player can move to, from left to right and then by row.
    pub fn open_rooms(&self) -> &[Cell] {
        &self.open
    }

    /// Whether the player is in a room or has been there.
    pub fn is_visited(&self, room: impl Into<RoomRef>) -> bool {
        self.cell(room).is_some_and(|cell| self.visited.contains(cell))
    }

    /// Whether a room is [closed](Run::close).
    pub fn is_closed(&self, room: impl Into<RoomRef>) -> bool {
        self.cell(room).is_some_and(|cell| self.closed_rooms.contains(cell))
    }

    /// Whether an edge is [closed](Run::close_edge). A two-way edge is found from either end.
    pub fn is_edge_closed(&self, from: impl Into<RoomRef>, to: impl Into<RoomRef>) -> bool {
        let ends = self.cell(from).zip(self.cell(to));
        ends.is_some_and(|ends| self.closed_edges.contains(&ends))
    }

    /// Whether the player has moved along an edge, either way if it is two-way.
    pub fn was_taken(&self, from: impl Into<RoomRef>, to: impl Into<RoomRef>) -> bool {
        let ends = self.cell(from).zip(self.cell(to));
        ends.is_some_and(|ends| self.taken_edges.contains(&ends))
    }

    /// The fewest moves that take the player to a room, with the jumps that they have and through
    /// any acts between. It is 0 for their own room, and `None` if no way leads there.
    pub fn moves_to(&self, room: impl Into<RoomRef>) -> Option<u32> {
        let found = self.moves.binary_search_by_key(&self.cell(room)?, |&(cell, _)| cell);
        Some(self.moves[found.ok()?].1)
    }

    fn cell(&self, room: impl Into<RoomRef>) -> Option<Cell> {
        room.into().within(self.act)
    }
}

impl Run {
    /// The other rooms of this act that the player can still get to, nearest first, each with the
    /// fewest moves that it takes. A hold makes no difference.
    pub fn ahead(&self) -> impl Iterator<Item = (u32, Room)> {
        let mut rooms = self.fewest_moves_in(self.state.act);
        rooms.retain(|&(cell, _)| cell != self.position());
        rooms.sort_by_key(|&(_, moves)| moves);
        rooms.into_iter().filter_map(|(cell, moves)| Some((moves, self.room(cell)?)))
    }

    /// The fewest moves that take the player to a room, through any acts between. Where no way
    /// leads there, it is how many rows the room is ahead, and 0 if it is behind.
    ///
    /// [`Progress::moves_to`] tells the two apart, and answers for many rooms from one search.
    pub fn moves_to(&self, room: impl Into<RoomRef>) -> u32 {
        let room = room.into().resolve(self.act());
        let within_reach = self.fewest_moves_in(room.act as usize);
        match within_reach.iter().find(|&&(cell, _)| cell == room.cell()) {
            Some(&(_, moves)) => moves,
            None => {
                let player = RoomId::new(self.act(), self.position());
                self.rows_from_start(room).saturating_sub(self.rows_from_start(player))
            }
        }
    }

    /// Whether the player is at a sink of this act or can still get to one, with the jumps that
    /// they have. A hold makes no difference.
    pub fn can_reach_sink(&self) -> bool {
        let within_reach = self.fewest_moves_in(self.state.act);
        // The sinks come last.
        within_reach.last().is_some_and(|&(cell, _)| self.map().is_sink(cell))
    }

    /// The state of every room of the current act.
    pub fn progress(&self) -> Progress {
        self.progress_in(self.state.act)
    }

    /// The state of every room of an act, if the run has that act.
    pub fn progress_of(&self, act: u32) -> Option<Progress> {
        self.map_of(act)?;
        Some(self.progress_in(act as usize))
    }

    fn progress_in(&self, number: usize) -> Progress {
        let act = &self.state.acts[number];
        let is_current = number == self.state.act;
        let has_begun = number <= self.state.act;
        let trail = if has_begun { [&[act.map.source()], &*act.path].concat() } else { Vec::new() };
        Progress {
            act: number as u32,
            player: is_current.then(|| self.position()),
            visited: room_set(&trail),
            open: if is_current { self.open_rooms() } else { Vec::new() },
            moves: self.fewest_moves_in(number),
            closed_rooms: room_set(&act.closed.rooms),
            closed_edges: edge_set(&act.map, act.closed.edges()),
            taken_edges: edge_set(&act.map, trail.windows(2).map(|step| (step[0], step[1]))),
            trail,
        }
    }

    /// Nothing is within reach in an act that is over, or that the run does not have.
    fn fewest_moves_in(&self, act: usize) -> Vec<(Cell, u32)> {
        match self.state.acts.get(self.state.act..=act) {
            None | Some([]) => Vec::new(),
            Some(acts) => fewest_moves(acts, self.jumps()),
        }
    }

    fn rows_from_start(&self, room: RoomId) -> u32 {
        let earlier = self.maps().take(room.act as usize).map(|map| map.height() + 1);
        let last_row = self.map_of(room.act).map_or(0, |map| map.height() as i32);
        earlier.sum::<u32>() + (room.row.clamp(-1, last_row) + 1) as u32
    }
}

fn room_set<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> RoomSet {
    let mut set = RoomSet::default();
    for &cell in cells {
        set.insert(cell);
    }
    set
}

/// The edges between pairs of rooms. A pair with none, as of a jump, is left out.
fn edge_set(map: &RunMap, pairs: impl Iterator<Item = (Cell, Cell)>) -> EdgeSet {
    let both_ways = pairs.flat_map(|(one, other)| [(one, other), (other, one)]);
    both_ways.filter(|&(from, to)| map.has_edge(from, to)).collect()
}
