//! The part of an edge that shows, and where things lie on it.

use super::{BADGE_RADIUS, EDGE_ICON_RADIUS};
use crate::map::model::{Curve, Point};

/// An edge stops this far from a room's centre, for the room's radius.
const CLEARANCE: f32 = 1.12;
/// A curve is measured as straight segments, which stray from it by this part of a room's radius.
const STRAY: f32 = 0.01;
const LEAST_SEGMENTS: usize = 4;
const MOST_SEGMENTS: usize = 256;
/// Half the length of an arrowhead, for the radius of a room.
const ARROWHEAD_RADIUS: f32 = 0.3;

/// The part of an edge between the rims of its rooms, measured by length. It is in whatever unit
/// its curves are given in.
///
/// ```
/// use runmap::{Curve, Point, look::Stroke};
///
/// let [from, control, to] = [0.0, 50.0, 100.0].map(|x| Point { x, y: 0.0 });
/// let stroke = Stroke::new([Curve { from, control, to }], [25.0, 25.0]);
/// assert_eq!(stroke.length().round(), 44.0);
/// assert_eq!(stroke.point(22.0).x.round(), 50.0);
/// ```
#[derive(Clone, Debug)]
pub struct Stroke {
    /// Points from centre to centre, each with its distance from the first rim.
    points: Vec<(f32, Point)>,
    length: f32,
}

/// A round thing on or beside a [`Stroke`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ornament {
    /// Its centre.
    pub centre: Point,
    /// Its radius.
    pub radius: f32,
    /// The way that the edge runs there, of length 1.
    pub heading: Point,
}

impl Stroke {
    /// The stroke along `path`, between two rooms of these radii.
    pub fn new(path: impl IntoIterator<Item = Curve>, [start, end]: [f32; 2]) -> Self {
        let mut points = Vec::with_capacity(16);
        let mut distance = -start * CLEARANCE;
        for curve in path {
            if points.is_empty() {
                points.push((distance, curve.from));
            }
            // With n segments, a curve strays by its bow over twice n squared.
            let bow = curve.control.distance(curve.from.towards(curve.to, 0.5));
            let needed = (bow / (2.0 * STRAY * start.min(end))).sqrt().ceil() as usize;
            let segments = needed.clamp(LEAST_SEGMENTS, MOST_SEGMENTS);
            for segment in 1..=segments {
                let point = curve.point(segment as f32 / segments as f32);
                distance += point.distance(points[points.len() - 1].1);
                points.push((distance, point));
            }
        }
        Self { points, length: (distance - end * CLEARANCE).max(0.0) }
    }

    /// Its length.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The point at `distance` from its start.
    pub fn point(&self, distance: f32) -> Point {
        let Some(last) = self.points.len().checked_sub(1) else { return Point::default() };
        let next = self.points.partition_point(|&(own, _)| own <= distance).clamp(1, last);
        let ((start, from), (end, to)) = (self.points[next - 1], self.points[next]);
        from.towards(to, (distance - start) / (end - start).max(f32::EPSILON))
    }

    /// Where the icon of its kind lies, on a map whose rooms have `room_radius`. It is smaller on a
    /// short edge.
    pub fn icon(&self, room_radius: f32) -> Ornament {
        let full = EDGE_ICON_RADIUS * room_radius;
        self.ornament(self.length / 2.0, (self.length / 2.0).clamp(0.7 * full, full))
    }

    /// Where a badge lies, counted from 0. They take turns at either side of its middle.
    pub fn badge(&self, number: usize, room_radius: f32) -> Ornament {
        let mut badge = self.ornament(self.length / 2.0, BADGE_RADIUS * room_radius);
        let side = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
        let aside = side * badge.radius * 1.9 * (number / 2 + 1) as f32;
        badge.centre.x += badge.heading.y * aside;
        badge.centre.y -= badge.heading.x * aside;
        badge
    }

    /// Where its [`ARROWHEAD`](super::ARROWHEAD) lies, if it is a one-way side way.
    pub fn arrowhead(&self, room_radius: f32) -> Ornament {
        let radius = ARROWHEAD_RADIUS * room_radius;
        self.ornament(self.length - 0.6 * radius, radius)
    }

    fn ornament(&self, distance: f32, radius: f32) -> Ornament {
        let (before, after) = (self.point(distance - radius), self.point(distance + radius));
        let length = before.distance(after).max(f32::EPSILON);
        let heading = Point { x: (after.x - before.x) / length, y: (after.y - before.y) / length };
        Ornament { centre: self.point(distance), radius, heading }
    }
}
