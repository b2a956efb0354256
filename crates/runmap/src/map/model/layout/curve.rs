//! Points and curves.

/// A point of a [`Layout`](super::Layout).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub struct Point {
    /// In columns, from the middle of the map.
    pub x: f32,
    /// In rows, from row 0 towards the sink.
    pub y: f32,
}

/// A quadratic Bézier curve: an edge from the centre of one room to the centre of the next, or a
/// piece of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// The start.
    pub from: Point,
    /// The control point.
    pub control: Point,
    /// The end.
    pub to: Point,
}

impl Point {
    pub(crate) fn distance(self, other: Self) -> f32 {
        let (x, y) = (other.x - self.x, other.y - self.y);
        (x * x + y * y).sqrt()
    }

    /// The point that lies `part` of the way to `other`.
    pub(crate) fn towards(self, other: Self, part: f32) -> Self {
        Self { x: self.x + (other.x - self.x) * part, y: self.y + (other.y - self.y) * part }
    }

    pub(super) fn midpoint(self, other: Self) -> Self {
        Self { x: (self.x + other.x) / 2.0, y: (self.y + other.y) / 2.0 }
    }

    pub(super) fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let (x, y) = (to.x - from.x, to.y - from.y);
        let along = (self.x - from.x) * x + (self.y - from.y) * y;
        let part = along / (x * x + y * y).max(f32::MIN_POSITIVE);
        self.distance(from.towards(to, part.clamp(0.0, 1.0)))
    }
}

impl Curve {
    /// The point at `t`, from 0 at the start to 1 at the end.
    pub fn point(&self, t: f32) -> Point {
        self.from.towards(self.control, t).towards(self.control.towards(self.to, t), t)
    }

    pub(super) fn straight(from: Point, to: Point) -> Self {
        Self { from, control: from.midpoint(to), to }
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, control: self.control, to: self.from }
    }
}
