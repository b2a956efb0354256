//! Rooms, and the marks round them.

use bevy::{prelude::*, sprite::Anchor};
use runmap::{Cell, RoomState};

use super::{
    Scene,
    art::Art,
    look::Look,
    painter::{Label, Layer, Painter},
    paper::faint,
};
use crate::RoomSight;

/// An icon's square is this much smaller than its room's, so that its corners stay near the circle.
const ICON_SIZE: f32 = 0.92;

/// Paints the rooms that pulse, at a `beat` from -1 to 1.
pub(super) fn paint_open_rooms(scene: &Scene, painter: &mut Painter, beat: f32) {
    for &cell in scene.shown.progress().open_rooms().iter().filter(|_| scene.is_playable) {
        let (centre, radius) = scene.circle(cell);
        let swell = if cell == scene.shown.map().sink() { 0.35 } else { 1.0 };
        let growth = if scene.pointed_at() == Some(cell) { 0.22 } else { 0.08 + 0.09 * beat };
        let glow = scene.shown.theme.colors.glow;
        painter.stamp(Layer::Glow, &Art::Glow.into(), centre, radius * (2.1 + 0.2 * beat), glow);
        // A light alone is easy to miss on pale paper.
        let ring = faint(scene, scene.shown.theme.colors.highlight, 0.7 + 0.2 * beat);
        painter.stamp(
            Layer::Marks,
            &Art::Circlet.into(),
            centre,
            radius * (1.0 + (0.3 + growth) * swell),
            ring,
        );
        paint_icon(
            painter,
            Layer::Rooms,
            &scene.room_look(cell),
            centre,
            radius * (1.0 + growth * swell),
        );
    }
}

pub(super) fn paint_other_rooms(scene: &Scene, painter: &mut Painter) {
    let (shown, colors) = (scene.shown, &scene.shown.theme.colors);
    for cell in scene.rooms_in_sight().filter(|&cell| shown.sight(cell) != RoomSight::Hidden) {
        let (state, (centre, radius)) = (shown.state(cell), scene.circle(cell));
        let is_named = is_named_by_legend(scene, cell);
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
        if scene.is_playable && scene.cursor.chosen == Some(cell) {
            painter.stamp(
                Layer::Marks,
                &Art::Brackets.into(),
                centre,
                radius + scene.circle(Cell::new(0, 0)).1 * 0.75,
                colors.highlight,
            );
        }
        if state == RoomState::Open && scene.is_playable {
            continue;
        }

        let mut look = scene.room_look(cell);
        let mut size = if is_named || scene.pointed_at() == Some(cell) { 1.12 } else { 1.0 };
        match state {
            RoomState::OutOfReach => {
                look.color = faint(scene, look.color, if is_named { 0.6 } else { colors.faded });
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

fn is_named_by_legend(scene: &Scene, cell: Cell) -> bool {
    let is_of = |kind| {
        scene.shown.sight(cell) == RoomSight::Clear && scene.shown.map().kind(cell) == Some(kind)
    };
    scene.cursor.hovered_kind.as_ref().is_some_and(is_of)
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
