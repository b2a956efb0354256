//! Edges, the path taken and the ways to a room.

use bevy::prelude::*;
use runmap::{
    Cell, Point,
    look::{self, Ornament, Stroke},
};

use super::{
    Snapshot,
    art::Art,
    icons::{BADGE_LAYERS, paint_badge, paint_icon},
    look::EdgeKindLook,
    painter::{Layer, Painter},
    paper::faint,
    pen::Pen,
};
use crate::map::view::{EdgeState, is_short};

pub(super) fn paint(view: &Snapshot, painter: &mut Painter) {
    let (shown, map) = (view.shown, view.shown.map());
    for from in view.rooms_in_sight() {
        for to in map.next(from).filter(|&to| is_short(map, from, to)) {
            paint_edge(view, painter, from, to);
        }
    }
    let area = view.canvas_in_sight();
    for (from, to) in shown.long_edges_in(area) {
        paint_edge(view, painter, from, to);
    }
    for &[from, to] in shown.progress().trail().array_windows() {
        let rows = view.rows_in_sight();
        let is_near = from.row.min(to.row) <= *rows.end() && from.row.max(to.row) >= *rows.start();
        let is_jump = !map.has_edge(from, to);
        if is_near && is_jump {
            paint_edge(view, painter, from, to);
        }
    }
}

fn paint_edge(view: &Snapshot, painter: &mut Painter, from: Cell, to: Cell) {
    let shown = view.shown;
    let state = shown.edge_state(from, to);
    if state == EdgeState::Hidden {
        return;
    }
    let (kind, badges) = (view.edge_look(from, to), view.edge_badges(from, to));
    let is_named =
        kind.as_ref().is_some_and(|own| Some(own.kind) == view.cursor.hovered_edge_kind.as_ref())
            || badges.iter().any(|&tag| Some(tag) == view.cursor.hovered_tag.as_deref());
    let pen = pen_for(view, (from, to), state, kind.as_ref(), is_named);
    let (stroke, unit) = (shown.stroke(from, to), shown.room_radius());
    let is_faded = matches!(state, EdgeState::OutOfReach | EdgeState::Closed) && !is_named;
    let strength = if is_faded { shown.theme.colors.faded } else { 1.0 };

    let icon = kind.filter(|kind| kind.has_icon).map(|kind| kind.look);
    let is_crossed = state == EdgeState::Closed;
    let gap = (icon.is_some() || is_crossed).then(|| stroke.icon(unit));
    let is_one_way_side_way =
        from.row == to.row && shown.map().edge(from, to).is_some_and(|edge| !edge.is_two_way);
    let arrowhead = is_one_way_side_way.then(|| stroke.arrowhead(unit));
    paint_line(view, painter, &pen, &stroke, gap, arrowhead);

    if let Some(place) = gap {
        let (centre, radius) = view.ornament_circle(place);
        if let Some(mut icon) = icon {
            icon.color = faint(view, icon.color, strength);
            paint_icon(painter, Layer::Rooms, &icon, centre, radius);
        }
        if is_crossed {
            let color = shown.theme.colors.closed;
            painter.stamp(Layer::Marks, &Art::Cross.into(), centre, 0.8 * radius, color);
        }
    }
    for (number, &tag) in badges.iter().take(look::BADGE_PLACES.len()).enumerate() {
        let circle = view.ornament_circle(stroke.badge(number, unit));
        paint_badge(view, painter, BADGE_LAYERS, view.badge_look(tag), circle, strength);
    }
}

/// `is_named` says whether a pointer is on the legend's entry for the edge.
fn pen_for(
    view: &Snapshot,
    (from, to): (Cell, Cell),
    state: EdgeState,
    kind: Option<&EdgeKindLook>,
    is_named: bool,
) -> Pen {
    let theme = &view.shown.theme;
    let (colors, ink) = (&theme.colors, kind.map_or(theme.colors.ink, |kind| kind.ink));
    let (color, boldness) = match state {
        _ if is_named || view.ways.contain(from, to) => (colors.highlight, 1.5),
        EdgeState::Taken => (colors.path, 1.75),
        EdgeState::Closed if view.shown.progress().was_taken(from, to) => (colors.path, 1.75),
        EdgeState::Open if view.is_playable => (ink, 1.2),
        EdgeState::Open | EdgeState::Ahead => (faint(view, ink, look::EDGE_STRENGTH), 1.0),
        _ => (faint(view, ink, look::EDGE_STRENGTH * colors.faded), 1.0),
    };
    let pattern = kind.map_or(theme.edges.pattern, |kind| kind.pattern);
    let (width, scale) = (theme.edges.width, view.scale());
    Pen { layer: Layer::Edges, pattern, color, width, scale, boldness }
}

/// Paints the line, but for a gap at its middle and the place of an arrowhead.
fn paint_line(
    view: &Snapshot,
    painter: &mut Painter,
    pen: &Pen,
    stroke: &Stroke,
    gap: Option<Ornament>,
    arrowhead: Option<Ornament>,
) {
    let point_at = |distance| view.to_frame.transform_point2(vector(stroke.point(distance)));
    let end = stroke.length() - arrowhead.map_or(0.0, |head| 1.2 * head.radius);
    if let Some(gap) = gap {
        let middle = stroke.length() / 2.0;
        for stretch in [0.0..middle - gap.radius, middle + gap.radius..end] {
            if stretch.end - stretch.start >= pen.width {
                pen.draw(painter, stretch, point_at);
            }
        }
    } else {
        pen.draw(painter, 0.0..end, point_at);
    }
    if let Some(head) = arrowhead {
        let (centre, radius) = view.ornament_circle(head);
        let ahead = vector(head.heading) * radius;
        painter.quad(Layer::Edges, &Art::Arrowhead.into(), centre, ahead, ahead.perp(), pen.color);
    }
}

impl Snapshot<'_> {
    /// The centre and radius in the frame of something on an edge.
    pub(super) fn ornament_circle(&self, ornament: Ornament) -> (Vec2, f32) {
        (self.to_frame.transform_point2(vector(ornament.centre)), ornament.radius * self.scale())
    }
}

fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}
