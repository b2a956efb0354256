//! Maps made or edited by hand.

use std::sync::Arc;

use super::{
    Cell, KindTable, RowShape, RunMap,
    kind_table::{KindEntry, free_glyph},
};
use crate::common::{
    bits::{Bits, bit},
    check::{Checked, InvalidField, check_name, require},
    kind::Kind,
    limits::{MAX_HEIGHT, MAX_KINDS, MAX_WIDTH},
    names::same_name,
    seed::Seed,
};

pub(crate) const DEFAULT_SOURCE: &str = "start";
pub(crate) const DEFAULT_SINK: &str = "boss";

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
    /// An edge is not a step that a walk could take.
    #[error("an edge from {0} to {1} must go up one row, and at most one column aside")]
    IllegalStep(Cell, Cell),
    /// A row is empty.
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

/// Builds a map by hand, as for a tutorial. Cells are `(row, column)`; the source and the sink are
/// added and joined by [`build`](Self::build).
///
/// ```
/// use runmap::MapBuilder;
///
/// let map = MapBuilder::new(3, 2)
///     .room((0, 1), "fight")
///     .room((1, 0), "shop")
///     .room((1, 2), "rest")
///     .edge((0, 1), (1, 0))
///     .edge((0, 1), (1, 2))
///     .build()?;
/// assert_eq!(map.next((0, 1)).count(), 2);
/// # Ok::<(), runmap::EditError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapBuilder {
    /// The map so far, or the first mistake.
    draft: Result<RunMap, EditError>,
}

impl MapBuilder {
    /// An empty grid. Until it is given a [`seed`](Self::seed), it takes one from the run that it is
    /// put in.
    pub fn new(width: u32, height: u32) -> Self {
        let draft =
            check_width(&width).and(check_height(&height)).map_err(EditError::from).map(|()| {
                let (width, height) = (width as usize, height as usize);
                let (source, sink) = (DEFAULT_SOURCE.into(), DEFAULT_SINK.into());
                let legend = Arc::new(KindTable { source, sink, entries: Vec::new() });
                let (rows, kinds) = (vec![RowShape::default(); height], vec![0; width * height]);
                RunMap {
                    follows_run_seed: true,
                    ..RunMap::new(Seed(0), width, rows, kinds, legend)
                }
            });
        Self { draft }
    }

    /// Sets the seed of the layout and of the rooms, which are then the same in every run.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        self.edit(|map| {
            (map.seed, map.follows_run_seed) = (seed.into(), false);
            Ok(())
        })
    }

    /// Names the kinds of the source and the sink.
    pub fn ends(self, source: &str, sink: &str) -> Self {
        self.edit(|map| {
            check_name("source", source)?;
            check_name("sink", sink)?;
            let legend = Arc::make_mut(&mut map.legend);
            (legend.source, legend.sink) = (source.into(), sink.into());
            Ok(())
        })
    }

    /// Adds a kind with a glyph of its own, where its first letter will not do.
    pub fn kind(self, name: &str, glyph: char) -> Self {
        self.edit(|map| map.add_kind(name, glyph))
    }

    /// Adds a room.
    pub fn room(self, cell: impl Into<Cell>, kind: &str) -> Self {
        let cell = cell.into();
        self.edit(|map| {
            let (row, column) = (cell.row as usize, cell.column as usize);
            if row >= map.rows.len() || column >= map.width {
                return Err(EditError::OffGrid(cell));
            }
            if map.contains(cell) {
                return Err(EditError::Occupied(cell));
            }
            map.rows[row].rooms |= bit(column);
            if map.legend.index_of(kind).is_none() {
                map.add_kind(kind, free_glyph(kind, map.kinds().map(|(_, glyph)| glyph)))?;
            }
            map.set_kind(cell, kind)
        })
    }

    /// Adds an edge between two rooms that were added before.
    pub fn edge(self, from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        let (from, to) = (from.into(), to.into());
        self.edit(|map| {
            let (row, column) = map.on_grid(from).ok_or(EditError::NoRoom(from))?;
            let (next_row, next_column) = map.on_grid(to).ok_or(EditError::NoRoom(to))?;
            if next_row != row + 1 || column.abs_diff(next_column) > 1 {
                return Err(EditError::IllegalStep(from, to));
            }
            map.rows[row].link(column, next_column);
            Ok(())
        })
    }

    /// Tags a room that was added before.
    pub fn tag(self, cell: impl Into<Cell>, tag: &str) -> Self {
        self.edit(|map| map.tag(cell, tag))
    }

    /// The map, if every step was valid and every room lies on a route.
    pub fn build(self) -> Result<RunMap, EditError> {
        let map = self.draft?;
        if let Some(row) = map.rows.iter().position(|row| row.rooms == 0) {
            return Err(EditError::EmptyRow(row as u32));
        }
        for (row, [shape, above]) in map.rows.array_windows().enumerate() {
            if let Some(column) = Bits(shape.rooms & !shape.with_exit()).next() {
                return Err(EditError::DeadEnd(Cell::at(row, column)));
            }
            if let Some(column) = Bits(above.rooms & !shape.next(shape.rooms)).next() {
                return Err(EditError::Unreachable(Cell::at(row + 1, column)));
            }
        }
        Ok(map)
    }

    fn edit(mut self, edit: impl FnOnce(&mut RunMap) -> Result<(), EditError>) -> Self {
        if let Ok(Err(error)) = self.draft.as_mut().map(edit) {
            self.draft = Err(error);
        }
        self
    }
}

impl RunMap {
    /// Changes the kind of the room at `cell` to another of the map's [`kinds`](Self::kinds).
    ///
    /// The config's rules are not applied; [`MapConfig::check`](crate::MapConfig::check) tells
    /// which of them the map then breaks.
    pub fn set_kind(&mut self, cell: impl Into<Cell>, kind: &str) -> Result<(), EditError> {
        let cell = cell.into();
        if !self.contains(cell) {
            return Err(EditError::NoRoom(cell));
        }
        let Some((row, column)) = self.on_grid(cell) else {
            check_name("kind", kind)?;
            let legend = Arc::make_mut(&mut self.legend);
            *(if cell.row < 0 { &mut legend.source } else { &mut legend.sink }) = Kind::from(kind);
            return Ok(());
        };
        let index = self.legend.index_of(kind).ok_or_else(|| EditError::UnknownKind {
            name: kind.into(),
            known: self.kinds().map(|(kind, _)| kind.to_string()).collect(),
        })?;
        self.kinds[row * self.width + column] = index as u8;
        Ok(())
    }

    /// Adds a kind that rooms may be changed to, or gives a known kind another glyph.
    pub fn add_kind(&mut self, name: &str, glyph: char) -> Result<(), EditError> {
        check_name("kind", name)?;
        check_glyph(glyph)?;
        let legend = Arc::make_mut(&mut self.legend);
        if let Some(index) = legend.index_of(name) {
            legend.entries[index].glyph = glyph;
        } else {
            InvalidField::check("kinds", legend.entries.len() + 1, 1..=MAX_KINDS as usize)?;
            legend.entries.push(KindEntry { name: name.into(), glyph });
        }
        Ok(())
    }

    /// Gives the room at `cell` a tag, which is saved with the map.
    pub fn tag(&mut self, cell: impl Into<Cell>, tag: &str) -> Result<(), EditError> {
        let cell = cell.into();
        if !self.contains(cell) {
            return Err(EditError::NoRoom(cell));
        }
        self.tags.entry(cell).or_default().insert(tag.into());
        Ok(())
    }

    /// Takes a tag from the room at `cell`, and says whether it had it.
    pub fn untag(&mut self, cell: impl Into<Cell>, tag: &str) -> bool {
        let had = self.tags.get_mut(&cell.into()).is_some_and(|tags| {
            let before = tags.len();
            tags.retain(|own| !same_name(own, tag));
            tags.len() < before
        });
        self.tags.retain(|_, tags| !tags.is_empty());
        had
    }
}

pub(crate) fn check_width(width: &u32) -> Checked {
    InvalidField::check("width", *width, 1..=MAX_WIDTH)
}

pub(crate) fn check_height(height: &u32) -> Checked {
    InvalidField::check("height", *height, 1..=MAX_HEIGHT)
}

pub(crate) fn check_glyph(glyph: char) -> Checked {
    let visible = !glyph.is_control() && !glyph.is_whitespace() && glyph != '-';
    require(visible, "glyph", format_args!("{glyph:?}"), "visible, and not the empty cell's '-'")
}
