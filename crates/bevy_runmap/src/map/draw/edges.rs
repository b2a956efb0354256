//! Edges, the path taken and the ways to a room.

use bevy::prelude::*;
use runmap::{
    Cell,
    look::{self, EdgePattern},
};

use super::{
    Snapshot,
    art::Art,
    painter::{Layer, Painter, Stamp},
    paper::faint,
};
use crate::map::view::EdgeState;

/// An edge stops this far from a room's centre, for the room's radius.
const CLEARANCE: f32 = 1.12;

pub(super) fn paint(view: &Snapshot, painter: &mut Painter) {
    let (shown, colors) = (view.shown, &view.shown.theme.colors);
    let (plain, faded) = (
        faint(view, colors.ink, look::EDGE_STRENGTH),
        faint(view, colors.ink, look::EDGE_STRENGTH * colors.faded),
    );
    let mut paint_one = |from: Cell, to: Cell| {
        let is_lit = view.lit.contains(to);
        let (color, boldness) = match shown.edge_state(from, to) {
            EdgeState::Hidden => return,
            EdgeState::Taken => (colors.path, 1.75),
            EdgeState::Open | EdgeState::Ahead if is_lit => (colors.highlight, 1.5),
            EdgeState::Open if view.is_playable => (colors.ink, 1.2),
            EdgeState::Open | EdgeState::Ahead => (plain, 1.0),
            EdgeState::OutOfReach => (faded, 1.0),
        };
        paint_edge(view, painter, from, to, color.into(), boldness);
    };
    for from in view.rooms_in_sight() {
        shown.map().next(from).for_each(|to| paint_one(from, to));
    }
    for &[from, to] in shown
        .progress()
        .trail()
        .array_windows()
        .filter(|&&[from, to]| !shown.map().has_edge(from, to))
    {
        paint_one(from, to);
    }
}

fn paint_edge(
    view: &Snapshot,
    painter: &mut Painter,
    from: Cell,
    to: Cell,
    color: LinearRgba,
    boldness: f32,
) {
    let (shown, style) = (view.shown, &view.shown.theme.edges);
    let curve = shown.curve(from, to);
    let bounds =
        Rect::from_corners(curve.from, curve.to).union_point(curve.control).inflate(style.width);
    let [min, max] = [bounds.min, bounds.max].map(|corner| view.to_frame.transform_point2(corner));
    if (Rect { min, max }).intersect(view.frame.rect()).is_empty() {
        return;
    }

    // Marks are spaced by length along the curve, measured over a few straight pieces.
    const PIECES: usize = 12;
    let points: [Vec2; PIECES + 1] =
        std::array::from_fn(|piece| curve.point(piece as f32 / PIECES as f32));
    let mut lengths = [0.0; PIECES + 1];
    for piece in 0..PIECES {
        lengths[piece + 1] = lengths[piece] + points[piece].distance(points[piece + 1]);
    }
    let point_at = |length: f32| {
        let piece = lengths.partition_point(|&start| start <= length).clamp(1, PIECES) - 1;
        let part = (length - lengths[piece]) / (lengths[piece + 1] - lengths[piece]);
        view.to_frame.transform_point2(curve.point((piece as f32 + part) / PIECES as f32))
    };

    let (start, end) =
        (shown.radius(from) * CLEARANCE, lengths[PIECES] - shown.radius(to) * CLEARANCE);
    let line = Stamp::part(Art::Disc, Rect::new(0.5, 0.0, 0.5, 1.0));
    let look::Marks { pitch, filled } = style.pattern.marks();
    let (stamp, filled) = match style.pattern {
        // A bolder dot is longer too.
        EdgePattern::Dotted => (Art::Disc.into(), filled * boldness.sqrt()),
        _ => (line, filled),
    };
    let marks = ((end - start) / (pitch * style.width)).round().max(1.0);
    let step = (end - start).max(style.width) / marks;
    let half_width = style.width * boldness * view.scale() / 2.0;
    for mark in 0..marks as u32 {
        let middle = start + step * (mark as f32 + 0.5);
        let [tail, head] = [-0.5, 0.5].map(|side| point_at(middle + side * step * filled));
        let along = (head - tail) / 2.0;
        painter.quad(
            Layer::Edges,
            &stamp,
            tail + along,
            along,
            along.perp().normalize_or_zero() * half_width,
            color,
        );
    }
}
