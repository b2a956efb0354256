//! The run map: rooms, their kinds and the edges between them.

mod builder;
mod cell;
mod document;
mod edge;
mod editing;
mod graph;
mod kind_table;
mod layout;
mod lists;
mod room_set;
mod routes;
mod stats;
mod tags;

use serde::{Deserialize, Serialize};

use crate::common::{
    kind::{Kind, KindError},
    names::same_name,
    seed::Seed,
};

pub use builder::MapBuilder;
pub(crate) use builder::{DEFAULT_SINK, DEFAULT_SOURCE, check_height, check_width};
pub use cell::Cell;
pub use edge::Edge;
pub use editing::EditError;
pub(crate) use graph::{Graph, Link, edges_cross, fan_to_sinks, sink_column};
pub(crate) use kind_table::{KindTable, check_glyph};
pub use layout::{Curve, Layout, Point};
pub(crate) use lists::Lists;
pub use room_set::RoomSet;
pub(crate) use routes::Routes;
pub use stats::{KindStats, MapStats};
pub(crate) use tags::Tags;

/// Rooms on a grid and the edges between them, from a source to one or more sinks. Every room lies
/// on a route: a way from the source to a sink that enters no room twice and never goes back a row.
///
/// It comes from [`MapConfig::generate`](crate::MapConfig::generate), from a [`MapBuilder`] or
/// from serde, which checks it as the builder does. It displays as the text readout.
///
/// ```
/// let map = runmap::MapConfig::default().generate(42)?;
/// for first in map.next(map.source()) {
///     assert_eq!(map.kind(first).unwrap(), "fight");
///     assert!(map.leading_to(map.sink()).contains(first));
/// }
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "document::StoredMap", into = "document::MapDocument")]
pub struct RunMap {
    pub(crate) seed: Seed,
    /// Whether it was made by hand with no seed, and so takes one from the run that it is put in.
    pub(crate) follows_run_seed: bool,
    pub(crate) graph: Graph,
    pub(crate) source_kind: Kind,
    pub(crate) sink_kinds: Vec<Kind>,
    /// The source and the sinks have tags here, but no kind.
    pub(crate) rooms: Labels,
    pub(crate) edges: Labels,
}

/// The kinds and tags of a map's rooms, or of its edges, by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    pub table: KindTable,
    /// An index into the table, or [`NO_KIND`].
    pub kinds: Vec<u8>,
    pub tags: Tags,
}

pub(crate) const NO_KIND: u8 = u8::MAX;

impl Labels {
    fn entry(&self, place: usize) -> Option<&kind_table::KindEntry> {
        self.table.entries.get(usize::from(self.kinds[place]))
    }

    fn names(&self) -> impl ExactSizeIterator<Item = (&Kind, char)> + Clone {
        self.table.entries.iter().map(|entry| (&entry.name, entry.glyph))
    }
}

impl RunMap {
    /// Takes `seed`, unless it has one of its own.
    pub(crate) fn follow_seed(&mut self, seed: Seed) {
        if self.follows_run_seed {
            self.seed = seed;
        }
    }

    /// The seed that decides the map, its layout and its rooms' seeds.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.graph.width
    }

    /// The number of rows between the source and the sinks.
    pub fn height(&self) -> u32 {
        self.graph.height
    }

    /// Where a run starts: row -1.
    pub fn source(&self) -> Cell {
        self.graph.cells[0]
    }

    /// Where a run ends, or of several [`sinks`](Self::sinks) the leftmost.
    pub fn sink(&self) -> Cell {
        self.sinks()[0]
    }

    /// Where a run can end, from left to right. They are in row `height + 1`, one move from the last.
    pub fn sinks(&self) -> &[Cell] {
        &self.graph.cells[self.graph.sinks()]
    }

    /// Whether `cell` is one of the sinks.
    pub fn is_sink(&self, cell: impl Into<Cell>) -> bool {
        self.sinks().contains(&cell.into())
    }

    /// Whether `cell` is a room, the source or a sink.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.graph.room_at(cell.into()).is_some()
    }

    /// The source, the rooms row by row from left to right, and the sinks.
    pub fn rooms(&self) -> impl Iterator<Item = Cell> + '_ {
        self.graph.cells.iter().copied()
    }

    /// The rooms of one row, from left to right.
    pub fn row(&self, row: i32) -> impl Iterator<Item = Cell> + use<> {
        Vec::from(&self.graph.cells[self.graph.rooms_of_row(row)]).into_iter()
    }

    /// The number of rooms, the source and the sinks aside.
    pub fn room_count(&self) -> u32 {
        self.graph.grid_rooms().len() as u32
    }

    /// The rooms that a route can go to from `cell`, in the order of [`rooms`](Self::rooms): by a
    /// side way or to a later row, and never back.
    pub fn next(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> + 'static {
        let rooms =
            self.graph.room_at(cell.into()).into_iter().flat_map(|room| self.graph.next(room));
        let next: Vec<Cell> = rooms.map(|room| self.graph.cells[room]).collect();
        next.into_iter()
    }

    /// The kind of the room at `cell`, if there is one.
    pub fn kind(&self, cell: impl Into<Cell>) -> Option<&Kind> {
        let room = self.graph.room_at(cell.into())?;
        match room.checked_sub(self.graph.sinks().start) {
            Some(sink) => Some(&self.sink_kinds[sink]),
            None if room == 0 => Some(&self.source_kind),
            None => Some(&self.rooms.entry(room)?.name),
        }
    }

    /// The mark of the room at `cell` in the text readout, if there is one.
    pub fn glyph(&self, cell: impl Into<Cell>) -> Option<char> {
        let cell = cell.into();
        match self.rooms.entry(self.graph.room_at(cell)?) {
            Some(entry) => Some(entry.glyph),
            None => Some(kind_table::free_glyph(self.kind(cell)?, std::iter::empty())),
        }
    }

    /// The kinds that rooms may have and their glyphs, in the config's order. The source's and the
    /// sinks' are not among them.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&Kind, char)> + Clone {
        self.rooms.names()
    }

    /// Checks that every kind that a player can enter, the sinks' too, is a variant of `T`.
    pub fn check_kinds<T: serde::de::DeserializeOwned>(&self) -> Result<(), KindError> {
        let mut kinds = self.kinds().map(|(kind, _)| kind).chain(&self.sink_kinds);
        kinds.try_for_each(|kind| kind.parse::<T>().map(drop))
    }

    /// The seed of the room at `cell`. It is the same whichever route led there.
    pub fn room_seed(&self, cell: impl Into<Cell>) -> Seed {
        let cell = cell.into();
        self.seed.named("room").numbered(cell.row as u64).numbered(cell.column as u64)
    }

    /// The tags of the room at `cell`, in alphabetical order.
    pub fn tags(&self, cell: impl Into<Cell>) -> impl Iterator<Item = &str> {
        self.rooms.tags.of(self.graph.room_at(cell.into()))
    }

    /// Whether the room at `cell` has `tag`, ignoring letter case, spaces, `_` and `-`.
    pub fn has_tag(&self, cell: impl Into<Cell>, tag: &str) -> bool {
        self.tags(cell).any(|own| same_name(own, tag))
    }

    /// Every tag that a room or an edge has, once each, in alphabetical order.
    pub fn tags_in_use(&self) -> Vec<&str> {
        let all = self.rooms.tags.iter().chain(self.edges.tags.iter());
        let tags: std::collections::BTreeSet<_> = all.map(|(_, tag)| tag).collect();
        tags.into_iter().collect()
    }

    /// Whether the two maps differ in nothing but kinds and tags, and so have one layout.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        self.seed == other.seed && self.graph == other.graph
    }
}
