//! The search for one curve that passes the rooms between an edge's ends.

use std::iter::successors;

use super::{Cell, Curve, Layout, Point};

/// How far a curve should keep from rooms, and how far it must.
const MARGINS: [f32; 2] = [0.12, 0.01];
/// Where a control point may lie along its edge. The middle looks best.
const LEANS: [f32; 5] = [0.5, 0.25, 0.75, 0.0, 1.0];
/// The least step of a control point aside. It is fine enough to find the gap between two rooms.
const STEP_ASIDE: f32 = 0.05;
/// The summed lengths of the edge's tries at one margin, so that a long edge gets fewer.
const BUDGET: f32 = 8_000.0;
/// A curve is checked as straight segments, which then stray from it by less than any margin.
const SEGMENTS_PER_UNIT: f32 = 4.0;
const LEAST_SEGMENTS: f32 = 16.0;
/// No curve across the largest map needs more.
const MOST_SEGMENTS: f32 = 16_384.0;

impl Layout {
    /// The least bowed curve between two rooms that clears all others, and that stays within
    /// `overhang` of the map's bounds.
    pub(super) fn clear_curve(&self, ends: [Cell; 2], overhang: f32) -> Option<Curve> {
        let plain = self.plain_curve(ends);
        let tries = (BUDGET / plain.from.distance(plain.to).max(1.0)) as usize;
        let widest = 4.0 * (self.width + self.height) as f32;
        let straight = Curve::straight(plain.from, plain.to);
        MARGINS.into_iter().find_map(|margin| {
            let bows = bows(plain.from, plain.to, widest).take(tries);
            let mut curves = [plain, straight].into_iter().chain(bows);
            curves.find(|curve| self.is_clear(curve, ends, margin, overhang))
        })
    }

    fn is_clear(&self, curve: &Curve, ends: [Cell; 2], margin: f32, overhang: f32) -> bool {
        let (low, high) = self.bounds();
        let length = curve.from.distance(curve.control) + curve.control.distance(curve.to);
        let segments = (length * SEGMENTS_PER_UNIT).clamp(LEAST_SEGMENTS, MOST_SEGMENTS) as u32;
        let mut from = curve.from;
        for segment in 1..=segments {
            let to = curve.point(segment as f32 / segments as f32);
            let outside = (to.x.abs() - high.x).max(low.y - to.y).max(to.y - high.y);
            if outside > overhang || self.touches_a_room(from, to, ends, margin) {
                return false;
            }
            from = to;
        }
        true
    }

    /// Whether a short segment comes within `margin` of any room but `ends`.
    fn touches_a_room(&self, from: Point, to: Point, ends: [Cell; 2], margin: f32) -> bool {
        // A room stays inside its cell, and a box this small has a corner in each cell that it meets.
        for x in [from.x.min(to.x) - margin, from.x.max(to.x) + margin] {
            for y in [from.y.min(to.y) - margin, from.y.max(to.y) + margin] {
                let cell = self.cell_at(Point { x, y });
                if !self.rooms.contains(cell) || ends.contains(&cell) {
                    continue;
                }
                if self.position(cell).distance_to_segment(from, to) < self.radius(cell) + margin {
                    return true;
                }
            }
        }
        false
    }
}

/// Curves between two points whose control points lie ever further to either side.
fn bows(from: Point, to: Point, widest: f32) -> impl Iterator<Item = Curve> {
    let length = from.distance(to).max(f32::MIN_POSITIVE);
    let right = Point { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
    let bow = move |lean: f32, aside: f32| {
        let foot = from.towards(to, lean);
        let control = Point { x: foot.x + right.x * aside, y: foot.y + right.y * aside };
        Curve { from, control, to }
    };
    // The steps grow with the bow, which bounds their number.
    let asides = successors(Some(STEP_ASIDE), |aside| Some(aside + STEP_ASIDE.max(aside / 24.0)));
    asides.take_while(move |&aside| aside <= widest).flat_map(move |aside| {
        LEANS.into_iter().flat_map(move |lean| [bow(lean, aside), bow(lean, -aside)])
    })
}
