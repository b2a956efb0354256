//! Changing the kinds and tags of a map.

use super::{Cell, RunMap};
use crate::common::{
    check::{InvalidField, check_name},
    kind::Kind,
};

/// Why a hand-made, edited or loaded map is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A size, name or glyph is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// A room was put outside the grid.
    #[error("{0} is outside the grid")]
    OffGrid(Cell),
    /// Two rooms were put in one cell.
    #[error("there are two rooms at {0}")]
    Occupied(Cell),
    /// There is no room at the cell.
    #[error("there is no room at {0}")]
    NoRoom(Cell),
    /// The run has no act of this number.
    #[error("there is no act {0}; the first is 0")]
    NoAct(u32),
    /// The path of an act that is over would not end at a sink.
    #[error("the path of act {act} ends at {end}, but must end at a sink, as the act is over")]
    ActUnfinished {
        /// The act.
        act: u32,
        /// Where its path would end.
        end: Cell,
    },
    /// An act after the current one would have a path.
    #[error("the path of act {0} must be empty, as the act has not begun")]
    ActNotBegun(u32),
    /// An edge goes back a row, or passes a room of its own row.
    #[error("an edge from {0} to {1} must go to a later row, or to the next room of its own")]
    IllegalStep(Cell, Cell),
    /// A two-way edge would lead back to the source, or back from a sink.
    #[error("the edge from {0} to {1} cannot be two-way, as it is the source's or a sink's")]
    TwoWayEnd(Cell, Cell),
    /// There is no edge between the cells.
    #[error("there is no edge from {0} to {1}")]
    NoEdge(Cell, Cell),
    /// The room can be entered and left, but only by turning back.
    #[error("no route passes the room at {0}, since a route enters no room twice")]
    OffRoute(Cell),
    /// The first or the last row is empty, and no edge is given for the source or the sinks.
    #[error("row {0} has no room")]
    EmptyRow(u32),
    /// No edge leads to the room.
    #[error("no edge leads to the room at {0}")]
    Unreachable(Cell),
    /// No edge leaves the room.
    #[error("no edge leaves the room at {0}")]
    DeadEnd(Cell),
    /// The name is none of the map's kinds.
    #[error("there is no kind `{name}`; the kinds are {}", known.join(", "))]
    UnknownKind {
        /// The name.
        name: String,
        /// The map's kinds.
        known: Vec<String>,
    },
}

impl RunMap {
    /// Changes the kind of the room at `cell` to another of the map's [`kinds`](Self::kinds). The
    /// source and the sinks may be of any kind.
    ///
    /// The config's rules are not applied; [`MapConfig::check`](crate::MapConfig::check) tells
    /// which of them the map then breaks.
    pub fn set_kind(&mut self, cell: impl Into<Cell>, kind: &str) -> Result<(), EditError> {
        let room = self.room_to_edit(cell.into())?;
        if self.graph.grid_rooms().contains(&room) {
            self.rooms.kinds[room] = self.rooms.table.find(kind)?;
            return Ok(());
        }
        check_name("kind", kind)?;
        match room.checked_sub(self.graph.sinks().start) {
            Some(sink) => self.sink_kinds[sink] = Kind::from(kind),
            None => self.source_kind = Kind::from(kind),
        }
        Ok(())
    }

    /// Adds a kind that rooms may be changed to, or gives a known kind another glyph.
    pub fn add_kind(&mut self, name: &str, glyph: char) -> Result<(), EditError> {
        self.rooms.table.add(name, Some(glyph))?;
        Ok(())
    }

    /// Gives the room at `cell` a tag, which is saved with the map.
    pub fn tag(&mut self, cell: impl Into<Cell>, tag: &str) -> Result<(), EditError> {
        let room = self.room_to_edit(cell.into())?;
        self.rooms.tags.insert(room, tag.into());
        Ok(())
    }

    /// Takes a tag from the room at `cell`, and says whether it had it.
    pub fn untag(&mut self, cell: impl Into<Cell>, tag: &str) -> bool {
        self.rooms.tags.remove(self.graph.room_at(cell.into()), tag)
    }

    /// Changes the kind of an edge to another of the map's [`edge_kinds`](Self::edge_kinds).
    pub fn set_edge_kind(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        kind: &str,
    ) -> Result<(), EditError> {
        let link = self.link_to_edit(from.into(), to.into())?;
        self.edges.kinds[link] = self.edges.table.find(kind)?;
        Ok(())
    }

    /// Adds a kind that edges may be changed to, unless the map has it.
    pub fn add_edge_kind(&mut self, name: &str) -> Result<(), EditError> {
        self.edges.table.add(name, None)?;
        Ok(())
    }

    /// Gives an edge a tag, which is saved with the map.
    pub fn tag_edge(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        tag: &str,
    ) -> Result<(), EditError> {
        let link = self.link_to_edit(from.into(), to.into())?;
        self.edges.tags.insert(link, tag.into());
        Ok(())
    }

    /// Takes a tag from an edge, and says whether it had it.
    pub fn untag_edge(&mut self, from: impl Into<Cell>, to: impl Into<Cell>, tag: &str) -> bool {
        self.edges.tags.remove(self.link(from.into(), to.into()), tag)
    }

    fn room_to_edit(&self, cell: Cell) -> Result<usize, EditError> {
        self.graph.room_at(cell).ok_or(EditError::NoRoom(cell))
    }

    fn link_to_edit(&self, from: Cell, to: Cell) -> Result<usize, EditError> {
        self.link(from, to).ok_or(EditError::NoEdge(from, to))
    }
}
