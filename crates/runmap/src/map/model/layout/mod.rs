//! Where rooms and edges lie. One layout serves drawing, picking and exports.

mod bows;
mod curve;
mod lanes;

use super::{Cell, RoomSet, RunMap};

pub use curve::{Curve, Point};

/// A room lies in a diamond of this radius round its cell's centre. That keeps it inside its cell,
/// neighbours 0.6 apart, and a diagonal edge clear of the two rooms that it passes.
const JITTER: f32 = 0.2;
/// The part of the sideways jitter that is left on a map with side ways, which need space to show.
const SWAY_WITH_SIDE_WAYS: f32 = 0.25;
/// How far an edge's control point lies aside, for its length. Two edges that share a room are
/// always further apart in angle than they can bend, so they never cross.
const BEND: f32 = 0.09;
/// How far a path may bow out of the bounds, into the blank paper round the map.
const OVERHANG: f32 = 0.4;
const SOURCE_RADIUS: f32 = 0.45;
const SINK_RADIUS: f32 = 0.9;
/// The greatest radius of one of several sinks, for the distance between them.
const SINK_SHARE: f32 = 0.42;

/// The seeded positions of a map's rooms, one unit to a row or column.
///
/// Rooms no larger than [`radius`](Self::radius) never overlap, and no edge's [`path`](Self::path)
/// touches a room but its own two. Edges to the next row's nearest cells cross only where the map's
/// own do.
///
/// ```
/// let map = runmap::MapConfig::default().generate(42)?;
/// let layout = runmap::Layout::new(&map);
/// assert!(map.rooms().all(|room| layout.cell_at(layout.position(room)) == room));
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    width: i32,
    height: i32,
    /// One random word for each cell: two bytes of jitter, and five bits of bend for each step.
    words: Vec<u32>,
    /// The part of the sideways jitter that applies.
    sway: f32,
    rooms: RoomSet,
    sinks: Vec<Cell>,
}

impl Layout {
    /// The greatest radius of an ordinary room.
    pub const ROOM_RADIUS: f32 = 0.29;

    /// The layout of `map`.
    pub fn new(map: &RunMap) -> Self {
        let mut rng = map.seed().named("layout").rng();
        let mut rooms = RoomSet::default();
        // The highest first, so that the set grows once.
        for &room in map.graph.cells.iter().rev() {
            rooms.insert(room);
        }
        Self {
            width: map.width() as i32,
            height: map.height() as i32,
            words: (0..map.width() * map.height()).map(|_| rng.word()).collect(),
            sway: if map.graph.has_side_ways { SWAY_WITH_SIDE_WAYS } else { 1.0 },
            rooms,
            sinks: map.sinks().to_vec(),
        }
    }

    /// The centre of the room at `cell`. Sinks are spread evenly over the map's width.
    pub fn position(&self, cell: impl Into<Cell>) -> Point {
        let cell = cell.into();
        // A wide map needs more space for the edges of its ends to fan out.
        let fan = 0.06 * self.width as f32;
        if cell.row < 0 {
            return Point { x: 0.0, y: -1.0 - fan };
        }
        if cell.row >= self.height {
            let last = self.sinks.len() - 1;
            let number = self.sinks.partition_point(|sink| sink.column < cell.column).min(last);
            let x = (number as f32 - last as f32 / 2.0) * self.sink_spacing();
            return Point { x, y: self.height as f32 + 0.7 + fan };
        }
        let word = self.word(cell);
        let (rising, falling) =
            (signed(word, 8) * JITTER / 2.0, signed(word >> 8, 8) * JITTER / 2.0);
        let column = cell.column as f32 - (self.width - 1) as f32 / 2.0;
        // The first and last rows stay level, which keeps the fans' edges in order.
        let is_level = cell.row == 0 || cell.row == self.height - 1;
        Point {
            x: column + rising * self.sway + falling * self.sway,
            y: cell.row as f32 + if is_level { 0.0 } else { rising - falling },
        }
    }

    /// The greatest radius of the room at `cell`. The source is larger, and a sink much larger
    /// where there is space.
    pub fn radius(&self, cell: impl Into<Cell>) -> f32 {
        match cell.into().row {
            ..0 => SOURCE_RADIUS,
            row if row < self.height => Self::ROOM_RADIUS,
            _ if self.sinks.len() == 1 => SINK_RADIUS,
            _ => SINK_RADIUS.min(SINK_SHARE * self.sink_spacing()),
        }
    }

    /// One curve from one room to another: straight past empty cells, and bowed round any rooms
    /// between. Where none is found that clears them all, only the [`path`](Self::path) does.
    pub fn curve(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Curve {
        let (from, to) = (from.into(), to.into());
        if to < from {
            return self.curve(to, from).reversed();
        }
        let ends = [from, to];
        self.whole_path(ends)
            .or_else(|| self.clear_curve(ends, f32::INFINITY))
            .unwrap_or_else(|| self.plain_curve(ends))
    }

    /// The way from one room to another that touches no other room, as curves that join smoothly.
    /// It is just the [`curve`](Self::curve) where that is clear and stays near the map.
    ///
    /// ```
    /// use runmap::{Layout, MapBuilder};
    ///
    /// let map = MapBuilder::new(1, 2).room((0, 0), "camp").room((1, 0), "town");
    /// let layout = Layout::new(&map.edge((0, 0), (1, 0)).build()?);
    /// assert_eq!(layout.path((0, 0), (1, 0)), [layout.curve((0, 0), (1, 0))]);
    /// # Ok::<(), runmap::EditError>(())
    /// ```
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Vec<Curve> {
        let (from, to) = (from.into(), to.into());
        if to < from {
            return self.path(to, from).into_iter().rev().map(Curve::reversed).collect();
        }
        self.whole_path([from, to]).map_or_else(|| self.lane_path([from, to]), |curve| vec![curve])
    }

    /// The lowest and highest corners of a box round every room.
    pub fn bounds(&self) -> (Point, Point) {
        let (source, sink) = (Cell::new(-1, 0), self.sinks[0]);
        let half_width = (self.width as f32 / 2.0).max(self.radius(sink));
        (
            Point { x: -half_width, y: self.position(source).y - self.radius(source) },
            Point { x: half_width, y: self.position(sink).y + self.radius(sink) },
        )
    }

    /// The cell whose room, if the map has one there, could cover `point`.
    pub fn cell_at(&self, point: Point) -> Cell {
        let nearest = |value: f32| (value + 0.5).floor() as i32;
        match nearest(point.y) {
            ..0 => Cell::new(-1, self.width / 2),
            row if row >= self.height => {
                let number = (point.x + self.width as f32 / 2.0) / self.sink_spacing();
                self.sinks[(number as usize).min(self.sinks.len() - 1)]
            }
            row => Cell::new(row, nearest(point.x + (self.width - 1) as f32 / 2.0)),
        }
    }

    /// The path between two rooms, if one curve will do for it.
    fn whole_path(&self, ends: [Cell; 2]) -> Option<Curve> {
        let [start, end] = ends;
        let is_from_source = start.row < 0 && end.row == 0;
        let is_to_only_sink =
            start.row == self.height - 1 && end.row >= self.height && self.sinks.len() == 1;
        // The jitter and the fans leave space for these, so most edges need no search.
        if is_from_source || is_to_only_sink || self.is_step(ends) {
            return Some(self.plain_curve(ends));
        }
        self.clear_curve(ends, OVERHANG)
    }

    /// Whether an edge goes to one of the three nearest cells of the grid's next row.
    fn is_step(&self, [start, end]: [Cell; 2]) -> bool {
        (0..self.height - 1).contains(&start.row)
            && end.row == start.row + 1
            && start.column.abs_diff(end.column) <= 1
    }

    /// The curve that an edge has if no room is in its way.
    fn plain_curve(&self, ends: [Cell; 2]) -> Curve {
        let [start, end] = ends;
        let (from, to) = (self.position(start), self.position(end));
        let middle = from.midpoint(to);
        let control = if start.row < 0 {
            Point { x: to.x, y: middle.y }
        } else if end.row >= self.height {
            Point { x: from.x, y: middle.y }
        } else if self.is_step(ends) {
            let step = end.column.cmp(&start.column) as i32 + 1;
            let bend = BEND * signed(self.word(start) >> (16 + 5 * step), 5);
            Point { x: middle.x + (to.y - from.y) * bend, y: middle.y - (to.x - from.x) * bend }
        } else {
            middle
        };
        Curve { from, control, to }
    }

    fn sink_spacing(&self) -> f32 {
        self.width as f32 / self.sinks.len() as f32
    }

    fn word(&self, cell: Cell) -> u32 {
        let index = (cell.row * self.width).wrapping_add(cell.column);
        self.words.get(index as usize).copied().unwrap_or(0)
    }
}

/// The low `bits` of `word` as a number from -1 to 1.
fn signed(word: u32, bits: u32) -> f32 {
    let most = (1 << bits) - 1;
    (word & most) as f32 / most as f32 * 2.0 - 1.0
}
