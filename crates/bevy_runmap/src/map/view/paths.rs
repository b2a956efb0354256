//! Where a view's edges run.

use std::collections::BTreeMap;

use bevy::prelude::*;
use runmap::{Cell, Curve, Layout, Point, RunMap, look::Stroke};

use super::{EdgeCurve, ShownMap};

/// The edges that are not [short](is_short), by their ends. Each is searched for once.
pub(super) type LongEdges = BTreeMap<(Cell, Cell), LongEdge>;

#[derive(Debug)]
pub(super) struct LongEdge {
    curve: Curve,
    path: Vec<Curve>,
}

pub(super) fn long_edges(map: &RunMap, layout: &Layout) -> LongEdges {
    let mut edges = LongEdges::new();
    for (from, to) in map.edges().filter(|&(from, to)| !is_short(map, from, to)) {
        let path = layout.path(from, to);
        let curve = if let [whole] = path[..] { whole } else { layout.curve(from, to) };
        edges.insert((from, to), LongEdge { curve, path });
    }
    edges
}

/// Whether an edge is a step to a near room of the next row, or is in the fan of the source or of
/// the only sink.
pub(crate) fn is_short(map: &RunMap, from: Cell, to: Cell) -> bool {
    let height = map.height() as i32;
    if to.row >= height {
        return from.row == height - 1 && map.sinks().len() == 1;
    }
    from.row == to.row.saturating_sub(1) && (from.row < 0 || from.column.abs_diff(to.column) <= 1)
}

impl ShownMap {
    /// One curve from one room to another. Where no one curve clears the rooms between, the
    /// [`path`](Self::path) does.
    pub fn curve(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> EdgeCurve {
        let (from, to) = (from.into(), to.into());
        if let Some(edge) = self.long_edges.get(&(from, to)) {
            return self.place_curve(&edge.curve);
        }
        let mut curve = self.place_curve(&self.layout.curve(from, to));
        if !self.theme.edges.curved && self.may_be_straight(from.min(to), from.max(to)) {
            curve.control = curve.from.midpoint(curve.to);
        }
        curve
    }

    /// The way from one room to another that touches no other room, as curves that join smoothly.
    /// For most edges it is just the [`curve`](Self::curve).
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Vec<EdgeCurve> {
        let (from, to) = (from.into(), to.into());
        if is_short(&self.map, from.min(to), from.max(to)) {
            return vec![self.curve(from, to)];
        }
        let place = |path: &[Curve]| path.iter().map(|piece| self.place_curve(piece)).collect();
        match self.long_edges.get(&(from, to)) {
            Some(edge) => place(&edge.path),
            None => place(&self.layout.path(from, to)),
        }
    }

    /// The part of an edge that shows between its rooms.
    pub(crate) fn stroke(&self, from: Cell, to: Cell) -> Stroke {
        let pieces = self.path(from, to).into_iter().map(|piece| {
            let [from, control, to] =
                [piece.from, piece.control, piece.to].map(|Vec2 { x, y }| Point { x, y });
            Curve { from, control, to }
        });
        Stroke::new(pieces, [self.radius(from), self.radius(to)])
    }

    /// The edges that are not [short](is_short) and may pass through a part of the canvas.
    #[cfg(feature = "draw")]
    pub(crate) fn long_edges_in(&self, area: Rect) -> impl Iterator<Item = (Cell, Cell)> {
        let meets_area = move |piece: &Curve| {
            let EdgeCurve { from, control, to } = self.place_curve(piece);
            let Rect { min, max } = Rect::from_corners(from, to).union_point(control);
            min.cmple(area.max).all() && max.cmpge(area.min).all()
        };
        let edges = self.long_edges.iter();
        edges.filter(move |(_, edge)| edge.path.iter().any(meets_area)).map(|(&ends, _)| ends)
    }

    /// Any other edge would run through rooms if it were straight.
    fn may_be_straight(&self, from: Cell, to: Cell) -> bool {
        from != self.map.source() && !self.map.is_sink(to) && is_short(&self.map, from, to)
    }

    fn place_curve(&self, curve: &Curve) -> EdgeCurve {
        let [from, control, to] = [curve.from, curve.control, curve.to].map(|at| self.place(at));
        EdgeCurve { from, control, to }
    }
}
