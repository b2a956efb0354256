//! Maps made by hand.

use std::collections::BTreeMap;

use super::{
    Cell, EditError, Labels, NO_KIND, RunMap,
    graph::{Graph, Link, fan_to_sinks, sink_column},
    kind_table::KindTable,
    routes::Routes,
};
use crate::common::{
    check::{Checked, InvalidField, check_name},
    kind::Kind,
    limits::{MAX_HEIGHT, MAX_WIDTH},
    seed::Seed,
};

pub(crate) const DEFAULT_SOURCE: &str = "start";
pub(crate) const DEFAULT_SINK: &str = "boss";

/// Builds a map by hand, as for a tutorial. Cells are `(row, column)`.
///
/// It takes any graph in which every room lies on a route. An edge may go to any later row and any
/// column, or to the next room of its own row. The source is at `(-1, width / 2)` and the sinks are
/// in row `height + 1`. Unless you give edges for them, [`build`](Self::build) joins the source to
/// the first row, and the last row to the sinks.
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
///     .two_way((1, 0), (1, 2))
///     .sink(0, "dragon")
///     .sink(2, "lich")
///     .build()?;
/// assert_eq!(map.next((0, 1)).count(), 2);
/// assert!(map.has_edge((1, 2), (1, 0)) && map.has_edge((1, 2), (3, 2)));
/// # Ok::<(), runmap::EditError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapBuilder {
    /// The map so far, or the first mistake.
    draft: Result<Draft, EditError>,
}

#[derive(Clone, Debug)]
struct Draft {
    width: u32,
    height: u32,
    seed: Option<Seed>,
    source: Kind,
    /// The kind of the one sink that there is unless `sinks` has any.
    sink: Kind,
    sinks: BTreeMap<Cell, Kind>,
    kinds: KindTable,
    rooms: BTreeMap<Cell, u8>,
    /// Whether each is two-way.
    edges: BTreeMap<(Cell, Cell), bool>,
    /// These wait for the edges that `build` adds.
    labels: Vec<Label>,
}

#[derive(Clone, Debug)]
enum Label {
    RoomTag(Cell, String),
    EdgeTag(Cell, Cell, String),
    EdgeKind(Cell, Cell, String),
}

impl MapBuilder {
    /// An empty grid. Until it is given a [`seed`](Self::seed), it takes one from the run that it is
    /// put in.
    pub fn new(width: u32, height: u32) -> Self {
        let draft = Draft {
            width,
            height,
            seed: None,
            source: DEFAULT_SOURCE.into(),
            sink: DEFAULT_SINK.into(),
            sinks: BTreeMap::new(),
            kinds: KindTable::default(),
            rooms: BTreeMap::new(),
            edges: BTreeMap::new(),
            labels: Vec::new(),
        };
        let size = check_width(&width).and(check_height(&height));
        Self { draft: size.map(|()| draft).map_err(EditError::from) }
    }

    /// Sets the seed of the layout and of the rooms, which are then the same in every run.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        Self { draft: self.draft.map(|draft| Draft { seed: Some(seed.into()), ..draft }) }
    }

    /// Names the kinds of the source and of the only sink.
    pub fn ends(self, source: &str, sink: &str) -> Self {
        self.edit(|draft| {
            check_name("source", source)?;
            check_name("sink", sink)?;
            (draft.source, draft.sink) = (source.into(), sink.into());
            Ok(())
        })
    }

    /// Adds one of several sinks, at `(height + 1, column)`.
    pub fn sink(self, column: i32, kind: &str) -> Self {
        self.edit(|draft| {
            check_name("sink", kind)?;
            let cell = Cell::new(draft.height as i32 + 1, column);
            if !(0..draft.width as i32).contains(&column) {
                return Err(EditError::OffGrid(cell));
            }
            draft.sinks.insert(cell, kind.into()).map_or(Ok(()), |_| Err(EditError::Occupied(cell)))
        })
    }

    /// Adds a kind with a glyph of its own, where its first letter will not do.
    pub fn kind(self, name: &str, glyph: char) -> Self {
        self.edit(|draft| Ok(draft.kinds.add(name, Some(glyph)).map(drop)?))
    }

    /// Adds a room.
    pub fn room(self, cell: impl Into<Cell>, kind: &str) -> Self {
        let cell = cell.into();
        self.edit(|draft| {
            if cell.row as u32 >= draft.height || cell.column as u32 >= draft.width {
                return Err(EditError::OffGrid(cell));
            }
            let kind = draft.kinds.add(kind, None)?;
            draft.rooms.insert(cell, kind).map_or(Ok(()), |_| Err(EditError::Occupied(cell)))
        })
    }

    /// Adds an edge between two rooms. A side way that is given both ways is two-way.
    pub fn edge(self, from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        self.edit(|draft| draft.add_edge(from.into(), to.into(), false))
    }

    /// Adds an edge that the player may take either way.
    pub fn two_way(self, one: impl Into<Cell>, other: impl Into<Cell>) -> Self {
        self.edit(|draft| draft.add_edge(one.into(), other.into(), true))
    }

    /// Gives an edge a kind.
    pub fn edge_kind(self, from: impl Into<Cell>, to: impl Into<Cell>, kind: &str) -> Self {
        self.label(Label::EdgeKind(from.into(), to.into(), kind.into()))
    }

    /// Tags a room.
    pub fn tag(self, cell: impl Into<Cell>, tag: &str) -> Self {
        self.label(Label::RoomTag(cell.into(), tag.into()))
    }

    /// Tags an edge.
    pub fn tag_edge(self, from: impl Into<Cell>, to: impl Into<Cell>, tag: &str) -> Self {
        self.label(Label::EdgeTag(from.into(), to.into(), tag.into()))
    }

    /// The map, if every step was valid and every room lies on a route.
    pub fn build(self) -> Result<RunMap, EditError> {
        let mut draft = self.draft?;
        draft.join_ends()?;
        draft.finish()
    }

    /// The map with just the sinks and the edges that were given.
    pub(super) fn build_as_given(self) -> Result<RunMap, EditError> {
        self.draft?.finish()
    }

    fn label(self, label: Label) -> Self {
        self.edit(|draft| {
            draft.labels.push(label);
            Ok(())
        })
    }

    fn edit(mut self, edit: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> Self {
        if let Ok(Err(error)) = self.draft.as_mut().map(edit) {
            self.draft = Err(error);
        }
        self
    }
}

impl Draft {
    fn source(&self) -> Cell {
        Cell::new(-1, self.width as i32 / 2)
    }

    fn only_sink(&self) -> Cell {
        Cell::new(self.height as i32 + 1, sink_column(0, 1, self.width))
    }

    fn add_edge(&mut self, from: Cell, to: Cell, is_two_way: bool) -> Result<(), EditError> {
        let is_two_way = is_two_way || (from.row == to.row && self.edges.contains_key(&(to, from)));
        let (from, to) = if is_two_way { (from.min(to), from.max(to)) } else { (from, to) };
        if to.row < from.row || from == to || from.row >= self.height as i32 {
            return Err(EditError::IllegalStep(from, to));
        }
        if is_two_way && (from.row < 0 || to.row >= self.height as i32) {
            return Err(EditError::TwoWayEnd(from, to));
        }
        if is_two_way {
            self.edges.remove(&(to, from));
        }
        *self.edges.entry((from, to)).or_default() |= is_two_way;
        Ok(())
    }

    fn join_ends(&mut self) -> Result<(), EditError> {
        if self.sinks.is_empty() {
            self.sinks.insert(self.only_sink(), self.sink.clone());
        }
        if self.edges.keys().all(|(from, _)| from.row >= 0) {
            for first in self.row(0)? {
                self.edges.insert((self.source(), first), false);
            }
        }
        if self.edges.keys().all(|(_, to)| to.row < self.height as i32) {
            let last = self.row(self.height - 1)?;
            let sinks: Vec<Cell> = self.sinks.keys().copied().collect();
            for (room, sink) in fan_to_sinks(last.len(), sinks.len()) {
                self.edges.insert((last[room], sinks[sink]), false);
            }
        }
        Ok(())
    }

    fn row(&self, row: u32) -> Result<Vec<Cell>, EditError> {
        let cells = Cell::new(row as i32, 0)..Cell::new(row as i32 + 1, 0);
        let rooms: Vec<Cell> = self.rooms.range(cells).map(|(&cell, _)| cell).collect();
        if rooms.is_empty() { Err(EditError::EmptyRow(row)) } else { Ok(rooms) }
    }

    fn finish(self) -> Result<RunMap, EditError> {
        let graph = self.graph()?;
        check_routes(&graph)?;
        let mut kinds = vec![NO_KIND; graph.cells.len()];
        for (room, &kind) in graph.grid_rooms().zip(self.rooms.values()) {
            kinds[room] = kind;
        }
        let mut map = RunMap {
            seed: self.seed.unwrap_or(Seed(0)),
            follows_run_seed: self.seed.is_none(),
            source_kind: self.source,
            sink_kinds: self.sinks.into_values().collect(),
            rooms: Labels { table: self.kinds, kinds, ..Labels::default() },
            edges: Labels { kinds: vec![NO_KIND; graph.links.len()], ..Labels::default() },
            graph,
        };
        for label in self.labels {
            match label {
                Label::RoomTag(cell, tag) => map.tag(cell, &tag)?,
                Label::EdgeTag(from, to, tag) => map.tag_edge(from, to, &tag)?,
                Label::EdgeKind(from, to, kind) => {
                    map.add_edge_kind(&kind)?;
                    map.set_edge_kind(from, to, &kind)?;
                }
            }
        }
        Ok(map)
    }

    fn graph(&self) -> Result<Graph, EditError> {
        if self.sinks.is_empty() {
            return Err(EditError::NoRoom(self.only_sink()));
        }
        let mut cells = vec![self.source()];
        cells.extend(self.rooms.keys().chain(self.sinks.keys()));
        let number = |cell| cells.binary_search(&cell).map_err(|_| EditError::NoRoom(cell));
        let mut links = Vec::with_capacity(self.edges.len());
        for (&(from, to), &is_two_way) in &self.edges {
            let (start, end) = (number(from)?, number(to)?);
            if from.row == to.row && start.abs_diff(end) > 1 {
                return Err(EditError::IllegalStep(from, to));
            }
            links.push(Link { from: start as u32, to: end as u32, is_two_way });
        }
        Ok(Graph::new(self.width, self.height, cells, links))
    }
}

/// Checks that every room lies on a route.
fn check_routes(graph: &Graph) -> Result<(), EditError> {
    let routes = Routes::with_stops(graph, |_| false, |_| true);
    let rooms_with = |stops: Vec<bool>| {
        let mut rooms = vec![false; graph.cells.len()];
        for (stop, holds) in routes.stops.iter().zip(stops) {
            rooms[stop.place as usize] |= holds;
        }
        rooms
    };
    for (room, is_reached) in rooms_with(routes.stops_reached()).into_iter().enumerate() {
        if !is_reached {
            return Err(EditError::Unreachable(graph.cells[room]));
        }
        if graph.next(room).next().is_none() && !graph.sinks().contains(&room) {
            return Err(EditError::DeadEnd(graph.cells[room]));
        }
    }
    // The last is nearest to the cause.
    let off_route = rooms_with(routes.stops_on_a_route()).iter().rposition(|is_on| !is_on);
    off_route.map_or(Ok(()), |room| Err(EditError::OffRoute(graph.cells[room])))
}

pub(crate) fn check_width(width: &u32) -> Checked {
    InvalidField::check("width", *width, 1..=MAX_WIDTH)
}

pub(crate) fn check_height(height: &u32) -> Checked {
    InvalidField::check("height", *height, 1..=MAX_HEIGHT)
}
