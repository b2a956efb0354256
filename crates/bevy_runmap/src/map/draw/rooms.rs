//! Rooms, and the marks round them.

use bevy::{prelude::*, sprite::Anchor};
use runmap::{Cell, RoomState};

use super::{
    Snapshot,
    art::Art,
    look::Look,
    painter::{Label, Layer, Painter},
    paper::faint,
    pulse::Pulse,
};
use crate::map::view::RoomSight;

/// An icon's square is this much smaller than its room's, so that its corners stay near the circle.
const ICON_SIZE: f32 = 0.92;

/// Paints the rooms that the player can take, which pulse.
pub(super) fn paint_open_rooms(view: &Snapshot, painter: &mut Painter) {
    if !view.is_playable {
        return;
    }
    let theme = &view.shown.theme;
    for &cell in view.shown.progress().open_rooms() {
        let (centre, radius) = view.circle(cell);
        // The sink is large enough as it is.
        let swell = if cell == view.shown.map().sink() { 0.35 } else { 1.0 };
        let is_pointed_at = view.pointed_at() == Some(cell);
        let growth = if is_pointed_at { 0.22 } else { 0.08 } * swell;
        let swing = if theme.animate && !is_pointed_at { 0.08 * swell } else { 0.0 };
        let (glow, ring) = (radius * 2.1, radius * (1.0 + 0.3 * swell + growth));
        let pulse = Pulse { centre, swing };
        painter.pulsing(pulse, glow, |painter| {
            painter.stamp(Layer::Glow, &Art::Glow.into(), centre, glow, theme.colors.glow);
        });
        painter.pulsing(pulse, ring, |painter| {
            // A light alone is easy to miss on pale paper.
            let color = faint(view, theme.colors.highlight, 0.75);
            painter.stamp(Layer::Marks, &Art::Circlet.into(), centre, ring, color);
            let look = view.room_look(cell);
            paint_icon(painter, Layer::Rooms, &look, centre, radius * (1.0 + growth));
        });
    }
}

pub(super) fn paint_other_rooms(view: &Snapshot, painter: &mut Painter) {
    let (shown, colors) = (view.shown, &view.shown.theme.colors);
    for cell in view.rooms_in_sight().filter(|&cell| shown.sight(cell) != RoomSight::Hidden) {
        let (state, (centre, radius)) = (shown.state(cell), view.circle(cell));
        let is_named = is_named_by_legend(view, cell);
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
                radius + view.circle(Cell::new(0, 0)).1 * 0.75,
                colors.highlight,
            );
        }
        if state == RoomState::Open && view.is_playable {
            continue;
        }

        let mut look = view.room_look(cell);
        let mut size = if is_named || view.pointed_at() == Some(cell) { 1.12 } else { 1.0 };
        match state {
            RoomState::OutOfReach => {
                look.color = faint(view, look.color, if is_named { 0.6 } else { colors.faded });
            }
            RoomState::Current | RoomState::Visited => {
                let color =
                    if state == RoomState::Current { colors.highlight } else { colors.path };
                // Each ring is turned its own way, like a stroke of ink.
                let right = Vec2::from_angle((shown.map().room_seed(cell).0 % 628) as f32 / 100.0)
                    * radius
                    * 1.34;
                painter.quad(Layer::Marks, &Art::Ring.into(), centre, right, right.perp(), color);
                size *= 0.86;
            }
            RoomState::Open | RoomState::Ahead => {}
        }
        paint_icon(painter, Layer::Rooms, &look, centre, radius * size);
    }
}

fn is_named_by_legend(view: &Snapshot, cell: Cell) -> bool {
    let is_of = |kind| {
        view.shown.sight(cell) == RoomSight::Clear && view.shown.map().kind(cell) == Some(kind)
    };
    view.cursor.hovered_kind.as_ref().is_some_and(is_of)
}

pub(super) fn paint_icon(
    painter: &mut Painter,
    layer: Layer,
    look: &Look,
    centre: Vec2,
    radius: f32,
) {
    painter.stamp(layer, &look.stamp, centre, radius * ICON_SIZE, look.color);
    if let Some(glyph) = look.glyph {
        // Every size of a font takes an atlas, so sizes come in steps.
        let size = (radius * 0.3).round().max(2.0) * 4.0;
        let label = Label {
            text: glyph.into(),
            at: centre,
            anchor: Anchor::CENTER,
            size,
            color: look.color,
            layer,
            wrap: None,
        };
        painter.label(label, Rect::from_center_size(centre, Vec2::splat(size)));
    }
}
