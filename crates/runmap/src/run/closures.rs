//! The rooms and edges of one act that the game has closed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::map::model::{Cell, EditError, RunMap};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Closures {
    pub rooms: BTreeSet<Cell>,
    /// Two rooms have at most one edge between them, so either order of its ends names it.
    edges: BTreeSet<(Cell, Cell)>,
}

impl Closures {
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.edges.iter().copied()
    }

    pub fn has_edge(&self, one: Cell, other: Cell) -> bool {
        self.edges.contains(&(one, other)) || self.edges.contains(&(other, one))
    }

    pub fn close_edge(&mut self, from: Cell, to: Cell) {
        self.open_edge(from, to);
        self.edges.insert((from, to));
    }

    pub fn open_edge(&mut self, one: Cell, other: Cell) {
        self.edges.remove(&(one, other));
        self.edges.remove(&(other, one));
    }

    /// Whether nothing closed is in the way of a move.
    pub fn allow(&self, from: Cell, to: Cell) -> bool {
        !self.rooms.contains(&to) && !self.has_edge(from, to)
    }

    /// Checks that `map` has all that is closed.
    pub fn check(&self, map: &RunMap) -> Result<(), EditError> {
        for &room in &self.rooms {
            if !map.contains(room) {
                return Err(EditError::NoRoom(room));
            }
        }
        for &(from, to) in &self.edges {
            if !map.has_edge(from, to) {
                return Err(EditError::NoEdge(from, to));
            }
        }
        Ok(())
    }
}
