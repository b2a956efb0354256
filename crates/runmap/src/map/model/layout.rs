//! Where rooms and edges lie. One layout serves drawing, picking and exports.

use super::{Cell, RunMap};

/// A room lies in a diamond of this radius round its cell's centre. That keeps neighbours 0.6
/// apart, and a diagonal edge clear of the two rooms that it passes.
const JITTER: f32 = 0.2;
/// How far an edge's control point lies aside, for its length. Two edges that share a room are
/// always further apart in angle than they can bend, so they never cross.
const BEND: f32 = 0.09;

/// A point of a [`Layout`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub struct Point {
    /// In columns, from the middle of the map.
    pub x: f32,
    /// In rows, from row 0 towards the sink.
    pub y: f32,
}

/// An edge as a quadratic Bézier curve, from the centre of one room to the centre of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// The start.
    pub from: Point,
    /// The control point.
    pub control: Point,
    /// The end.
    pub to: Point,
}

/// The seeded positions of a map's rooms, one unit to a row or column.
///
/// Rooms no larger than [`radius`](Self::radius) never overlap, and edges cross only where the
/// map's own do.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    width: i32,
    height: i32,
    /// One random word for each cell: two bytes of jitter, and five bits of bend for each step.
    words: Vec<u32>,
}

impl Layout {
    /// The greatest radius of an ordinary room.
    pub const ROOM_RADIUS: f32 = 0.29;

    /// The layout of `map`.
    pub fn new(map: &RunMap) -> Self {
        let mut rng = map.seed().named("layout").rng();
        let words = (0..map.width() * map.height()).map(|_| rng.word()).collect();
        Self { width: map.width() as i32, height: map.height() as i32, words }
    }

    /// The centre of the room at `cell`.
    pub fn position(&self, cell: impl Into<Cell>) -> Point {
        let cell = cell.into();
        // A wide map needs more space for the edges of its ends to fan out.
        let fan = 0.06 * self.width as f32;
        if cell.row < 0 {
            return Point { x: 0.0, y: -1.0 - fan };
        }
        if cell.row >= self.height {
            return Point { x: 0.0, y: self.height as f32 + 0.7 + fan };
        }
        let word = self.word(cell);
        let (rising, falling) =
            (signed(word, 8) * JITTER / 2.0, signed(word >> 8, 8) * JITTER / 2.0);
        // The first and last rows stay level, which keeps the fans' edges in order.
        let is_level = cell.row == 0 || cell.row == self.height - 1;
        Point {
            x: cell.column as f32 - (self.width - 1) as f32 / 2.0 + rising + falling,
            y: cell.row as f32 + if is_level { 0.0 } else { rising - falling },
        }
    }

    /// The greatest radius of the room at `cell`. The source is larger, and the sink much larger.
    pub fn radius(&self, cell: impl Into<Cell>) -> f32 {
        match cell.into().row {
            ..0 => 0.45,
            row if row >= self.height => 0.9,
            _ => Self::ROOM_RADIUS,
        }
    }

    /// The curve from one room to another.
    pub fn curve(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Curve {
        let (start, end) = (from.into(), to.into());
        let (from, to) = (self.position(start), self.position(end));
        let middle = Point { x: (from.x + to.x) / 2.0, y: (from.y + to.y) / 2.0 };
        let control = if start.row < 0 {
            Point { x: to.x, y: middle.y }
        } else if end.row >= self.height {
            Point { x: from.x, y: middle.y }
        } else {
            let step = end.column.cmp(&start.column) as i32 + 1;
            let bend = BEND * signed(self.word(start) >> (16 + 5 * step), 5);
            Point { x: middle.x + (to.y - from.y) * bend, y: middle.y - (to.x - from.x) * bend }
        };
        Curve { from, control, to }
    }

    /// The lowest and highest corners of a box round every room.
    pub fn bounds(&self) -> (Point, Point) {
        let (source, sink) = (Cell::new(-1, 0), Cell::new(self.height + 1, 0));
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
            row if row >= self.height => Cell::new(self.height + 1, self.width / 2),
            row => Cell::new(row, nearest(point.x + (self.width - 1) as f32 / 2.0)),
        }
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
