//! Rooms, and the marks round them.

use bevy::prelude::*;
use runmap::{Cell, RoomState, look};

use super::{
    Snapshot,
    art::Art,
    icons::{BADGE_LAYERS, paint_badge, paint_icon},
    painter::{Layer, Painter},
    paper::faint,
    pulse::Pulse,
};
use crate::map::view::RoomSight;

/// The icon of a room that the player has been in is this much smaller, inside its ring.
const VISITED_SIZE: f32 = 0.86;

/// Paints the rooms that the player can take, which pulse.
pub(super) fn paint_open_rooms(view: &Snapshot, painter: &mut Painter) {
    if !view.is_playable {
        return;
    }
    let theme = &view.shown.theme;
    for &cell in view.shown.progress().open_rooms() {
        let (centre, radius) = view.circle(cell);
        // A sink is large enough as it is.
        let swell = if view.shown.map().is_sink(cell) { 0.35 } else { 1.0 };
        let is_pointed_at = view.pointed_at() == Some(cell);
        let growth = if is_pointed_at { 0.22 } else { 0.08 } * swell;
        let swing = if theme.animate && !is_pointed_at { 0.08 * swell } else { 0.0 };
        let (glow, ring) = (radius * 2.1, radius * (1.0 + 0.3 * swell + growth));
        let is_visited = view.shown.progress().is_visited(cell);
        let pulse = Pulse { centre, swing };
        painter.pulsing(pulse, glow, |painter| {
            painter.stamp(Layer::Glow, &Art::Glow.into(), centre, glow, theme.colors.glow);
        });
        painter.pulsing(pulse, ring, |painter| {
            // A light alone is easy to miss on pale paper.
            let color = faint(view, theme.colors.highlight, 0.75);
            painter.stamp(Layer::Marks, &Art::Circlet.into(), centre, ring, color);
            let look = view.room_look(cell);
            let size = if is_visited { VISITED_SIZE } else { 1.0 };
            paint_icon(painter, Layer::Rooms, &look, centre, radius * (size + growth));
        });
        if is_visited {
            paint_ring(view, painter, cell, 1.2, faint(view, theme.colors.path, 0.6));
        }
    }
}

pub(super) fn paint_other_rooms(view: &Snapshot, painter: &mut Painter) {
    let (shown, colors) = (view.shown, &view.shown.theme.colors);
    for cell in view.rooms_in_sight().filter(|&cell| shown.sight(cell) != RoomSight::Hidden) {
        let (state, (centre, radius)) = (shown.state(cell), view.circle(cell));
        let badges = view.room_badges(cell);
        let is_named = is_named_by_legend(view, cell, &badges);
        let is_closed = shown.progress().is_closed(cell);
        let is_faded = state == RoomState::OutOfReach || (is_closed && state != RoomState::Current);
        let faded = if is_named { 0.6 } else { colors.faded };
        paint_badges(view, painter, cell, &badges, if is_faded { faded } else { 1.0 });
        if is_named {
            painter.stamp(Layer::Glow, &Art::Glow.into(), centre, radius * 2.2, colors.glow);
            painter.stamp(
                Layer::Marks,
                &Art::Brackets.into(),
                centre,
                radius * 1.3,
                colors.highlight,
            );
        }
        if view.is_playable && view.cursor.chosen == Some(cell) {
            painter.stamp(
                Layer::Marks,
                &Art::Brackets.into(),
                centre,
                radius + shown.room_radius() * view.scale() * 0.75,
                colors.highlight,
            );
        }
        if state == RoomState::Open && view.is_playable {
            continue;
        }

        let mut look = view.room_look(cell);
        let mut size = if is_named || view.pointed_at() == Some(cell) { 1.12 } else { 1.0 };
        if is_faded {
            look.color = faint(view, look.color, faded);
        }
        if shown.progress().is_visited(cell) {
            let color = if state == RoomState::Current { colors.highlight } else { colors.path };
            paint_ring(view, painter, cell, 1.34, color);
            size *= VISITED_SIZE;
        }
        paint_icon(painter, Layer::Rooms, &look, centre, radius * size);
        if is_closed {
            let color = faint(view, colors.closed, 0.8);
            painter.stamp(Layer::Marks, &Art::Cross.into(), centre, 0.8 * radius, color);
        }
    }
}

/// `size` is in radii of the room.
fn paint_ring(view: &Snapshot, painter: &mut Painter, cell: Cell, size: f32, color: Color) {
    let (centre, radius) = view.circle(cell);
    // Each ring is turned its own way, like a stroke of ink.
    let angle = (view.shown.map().room_seed(cell).0 % 628) as f32 / 100.0;
    let right = Vec2::from_angle(angle) * radius * size;
    painter.quad(Layer::Marks, &Art::Ring.into(), centre, right, right.perp(), color);
}

fn paint_badges(view: &Snapshot, painter: &mut Painter, cell: Cell, tags: &[&str], strength: f32) {
    for (&tag, place) in tags.iter().zip(look::BADGE_PLACES) {
        let (centre, radius) = view.circle(cell);
        let size = look::BADGE_RADIUS * view.shown.room_radius() * view.scale();
        let circle = (centre + Vec2::from(place) * radius, size);
        paint_badge(view, painter, BADGE_LAYERS, view.badge_look(tag), circle, strength);
    }
}

fn is_named_by_legend(view: &Snapshot, cell: Cell, badges: &[&str]) -> bool {
    let is_of = |kind| {
        view.shown.sight(cell) == RoomSight::Clear && view.shown.map().kind(cell) == Some(kind)
    };
    view.cursor.hovered_kind.as_ref().is_some_and(is_of)
        || view.cursor.hovered_tag.as_deref().is_some_and(|tag| badges.contains(&tag))
}
