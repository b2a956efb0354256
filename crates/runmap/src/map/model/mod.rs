//! The run map: rooms, their kinds and the edges between them.

mod builder;
mod cell;
mod document;
mod kind_table;
mod layout;
mod room_set;
mod routes;
mod shape;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::common::{
    bits::{Bits, bit, has},
    kind::{Kind, KindError},
    names::same_name,
    seed::Seed,
};

pub(crate) use builder::{DEFAULT_SINK, DEFAULT_SOURCE, check_glyph, check_height, check_width};
pub use builder::{EditError, MapBuilder};
pub use cell::Cell;
pub(crate) use kind_table::KindTable;
pub use layout::{Curve, Layout, Point};
pub use room_set::RoomSet;
pub use routes::{KindStats, MapStats};
pub(crate) use shape::{ForcedRuns, RowShape};

/// A branching map from a source to a sink, on which every room lies on a route.
///
/// It comes from [`MapConfig::generate`](crate::MapConfig::generate), from a [`MapBuilder`] or
/// from serde, which checks it as the builder does. It displays as the text readout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "document::StoredMap", into = "document::MapDocument")]
pub struct RunMap {
    seed: Seed,
    /// Whether it was made by hand with no seed, and so takes one from the run that it is put in.
    follows_run_seed: bool,
    width: usize,
    pub(crate) rows: Vec<RowShape>,
    /// An index into the legend for each cell, row by row; 0 where there is no room.
    kinds: Vec<u8>,
    legend: Arc<KindTable>,
    tags: BTreeMap<Cell, BTreeSet<String>>,
}

impl RunMap {
    pub(crate) fn new(
        seed: Seed,
        width: usize,
        rows: Vec<RowShape>,
        kinds: Vec<u8>,
        legend: Arc<KindTable>,
    ) -> Self {
        Self { seed, follows_run_seed: false, width, rows, kinds, legend, tags: BTreeMap::new() }
    }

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
        self.width as u32
    }

    /// The number of rows between the source and the sink.
    pub fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Where a run starts: row -1.
    pub fn source(&self) -> Cell {
        Cell::new(-1, self.width as i32 / 2)
    }

    /// Where a run ends: row `height + 1`, one move from the last row.
    pub fn sink(&self) -> Cell {
        Cell::at(self.rows.len() + 1, self.width / 2)
    }

    /// Whether `cell` is a room, the source or the sink.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.on_grid(cell).is_some() || cell == self.source() || cell == self.sink()
    }

    /// The source, the rooms row by row from left to right, and the sink.
    pub fn rooms(&self) -> impl Iterator<Item = Cell> + '_ {
        (-1..=self.sink().row).flat_map(|row| self.row(row))
    }

    /// The rooms of one row, from left to right.
    pub fn row(&self, row: i32) -> impl Iterator<Item = Cell> + use<> {
        cells(row, self.columns(row))
    }

    /// The number of rooms, the source and the sink aside.
    pub fn room_count(&self) -> u32 {
        self.rows.iter().map(|row| row.rooms.count_ones()).sum()
    }

    /// Every edge as its two ends, in the order of [`rooms`](Self::rooms).
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.rooms().flat_map(|from| self.next(from).map(move |to| (from, to)))
    }

    /// The rooms that `cell` leads to, from left to right.
    pub fn next(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> + 'static {
        let cell = cell.into();
        let (row, columns) = self.step(cell.row, self.column_of(cell));
        cells(row, columns)
    }

    /// Whether an edge leads from `from` to `to`.
    pub fn has_edge(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        let to = to.into();
        self.next(from).any(|next| next == to)
    }

    /// The kind of the room at `cell`, if there is one.
    pub fn kind(&self, cell: impl Into<Cell>) -> Option<&Kind> {
        let cell = cell.into();
        match self.on_grid(cell) {
            Some((row, column)) => Some(&self.legend.entries[self.kind_index(row, column)].name),
            None if cell == self.source() => Some(&self.legend.source),
            None => (cell == self.sink()).then_some(&self.legend.sink),
        }
    }

    /// The mark of the room at `cell` in the text readout, if there is one.
    pub fn glyph(&self, cell: impl Into<Cell>) -> Option<char> {
        let cell = cell.into();
        match self.on_grid(cell) {
            Some((row, column)) => Some(self.legend.entries[self.kind_index(row, column)].glyph),
            None => self.kind(cell).map(|kind| kind_table::free_glyph(kind, std::iter::empty())),
        }
    }

    /// The kinds that rooms may have and their glyphs, in the config's order. The source's and the
    /// sink's are not among them.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&Kind, char)> + Clone {
        self.legend.entries.iter().map(|entry| (&entry.name, entry.glyph))
    }

    /// Checks that every kind that a player can enter, the sink's too, is a variant of `T`.
    pub fn check_kinds<T: serde::de::DeserializeOwned>(&self) -> Result<(), KindError> {
        let mut kinds = self.kinds().map(|(kind, _)| kind).chain([&self.legend.sink]);
        kinds.try_for_each(|kind| kind.parse::<T>().map(drop))
    }

    /// The seed of the room at `cell`. It is the same whichever route led there.
    pub fn room_seed(&self, cell: impl Into<Cell>) -> Seed {
        let cell = cell.into();
        self.seed.named("room").numbered(cell.row as u64).numbered(cell.column as u64)
    }

    /// The tags of the room at `cell`, in alphabetical order.
    pub fn tags(&self, cell: impl Into<Cell>) -> impl Iterator<Item = &str> {
        self.tags.get(&cell.into()).into_iter().flatten().map(String::as_str)
    }

    /// Whether the room at `cell` has `tag`, ignoring letter case, spaces, `_` and `-`.
    pub fn has_tag(&self, cell: impl Into<Cell>, tag: &str) -> bool {
        self.tags(cell).any(|own| same_name(own, tag))
    }

    /// Whether the two maps differ in nothing but kinds and tags, and so have one layout.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        self.seed == other.seed && self.width == other.width && self.rows == other.rows
    }

    pub(crate) fn kind_index(&self, row: usize, column: usize) -> usize {
        self.kinds[row * self.width + column].into()
    }

    /// The row and column of a room that is neither the source nor the sink.
    fn on_grid(&self, cell: Cell) -> Option<(usize, usize)> {
        let (row, column) = (cell.row as usize, cell.column as usize);
        (column < self.width && has(self.rows.get(row)?.rooms, column)).then_some((row, column))
    }

    /// The columns that hold a room in `row`, which may be the source's or the sink's.
    fn columns(&self, row: i32) -> u64 {
        if row == -1 || row == self.sink().row {
            bit(self.width / 2)
        } else {
            self.rows.get(row as usize).map_or(0, |shape| shape.rooms)
        }
    }

    fn column_of(&self, cell: Cell) -> u64 {
        self.columns(cell.row) & 1_u64.checked_shl(cell.column as u32).unwrap_or(0)
    }

    /// The row one move on from `row`.
    pub(crate) fn row_after(&self, row: i32) -> i32 {
        row.saturating_add(if row == self.rows.len() as i32 - 1 { 2 } else { 1 })
    }

    /// The row and columns one move on from the rooms `from` of `row`.
    fn step(&self, row: i32, from: u64) -> (i32, u64) {
        let next = self.row_after(row);
        match self.rows.get(row as usize) {
            Some(shape) if next == row + 1 => (next, shape.next(from)),
            _ => (next, if from == 0 { 0 } else { self.columns(next) }),
        }
    }
}

fn cells(row: i32, columns: u64) -> impl Iterator<Item = Cell> {
    Bits(columns).map(move |column| Cell::new(row, column as i32))
}
