//! Paths along the lanes between cells. A room never leaves its cell, so the lanes are always clear.
//!
//! ```text
//!     o   o   B
//!       ,---'
//!     o | o   o
//!       |
//!     o | o   o
//!      /
//!     A   o   o
//! ```

use super::{Cell, Curve, Layout, Point};

/// How far from a corner its rounding starts. Any more could cut into the room inside the corner.
const ROUNDING: f32 = 0.5;

impl Layout {
    /// The path from one room to a later one: up a lane beside the first, and along one under the
    /// second.
    pub(super) fn lane_path(&self, [start, end]: [Cell; 2]) -> Vec<Curve> {
        let (from, to) = (self.position(start), self.position(end));
        let (is_from_source, is_to_sink) = (start.row < 0, end.row >= self.height);
        // The source and the sinks have no lanes beside them, so their edges take the other end's.
        let (beside, other) = if is_from_source { (to, from) } else { (from, to) };
        let lane = self.lane_beside(beside.x, other.x);
        let bottom = start.row.max(-1) as f32 + 0.5;
        let top = end.row.min(self.height) as f32 - 0.5;

        let mut corners = vec![from, Point { x: lane, y: bottom }, Point { x: lane, y: top }];
        if !is_to_sink {
            corners.push(Point { x: self.lane_beside(to.x, lane), y: top });
        } else if self.sinks.len() > 1 {
            corners.push(Point { x: to.x, y: top });
        }
        corners.push(to);
        corners.dedup();
        rounded(&corners)
    }

    /// The lane at that side of the column at `x` which faces `towards`.
    fn lane_beside(&self, x: f32, towards: f32) -> f32 {
        let left_side = -self.width as f32 / 2.0;
        let left_lane = (x - left_side).floor() + left_side;
        if towards < left_lane + 0.5 { left_lane } else { left_lane + 1.0 }
    }
}

/// The line through `points`, with a curve at each corner.
fn rounded(points: &[Point]) -> Vec<Curve> {
    let mut pieces = Vec::new();
    let mut reached = points[0];
    for &[before, corner, after] in points.array_windows() {
        let near = |other| corner.towards(other, (ROUNDING / corner.distance(other)).min(0.5));
        let bend = Curve { from: near(before), control: corner, to: near(after) };
        if reached != bend.from {
            pieces.push(Curve::straight(reached, bend.from));
        }
        pieces.push(bend);
        reached = bend.to;
    }
    pieces.push(Curve::straight(reached, points[points.len() - 1]));
    pieces
}
