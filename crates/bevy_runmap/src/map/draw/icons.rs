//! The pictures of kinds, and the badges of tags.

use bevy::{prelude::*, sprite::Anchor};
use runmap::look;

use super::{
    Snapshot,
    art::Art,
    look::Look,
    painter::{Label, Layer, Painter},
    paper::faint,
};

/// An icon's square is this much smaller than its room's, so that its corners stay near the circle.
const ICON_SIZE: f32 = 0.92;
/// The radius of a badge's face, inside its rim.
const BADGE_FACE: f32 = 0.9;
/// The disc's picture has a margin, so it is stamped this much larger.
const DISC_SIZE: f32 = 1.12;

/// The layers of a badge on the map: that of its disc, and that of its icon.
pub(super) const BADGE_LAYERS: [Layer; 2] = [Layer::Badges, Layer::BadgeIcons];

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

/// `strength` is from 0 to 1. A faded badge still hides what lies under it.
pub(super) fn paint_badge(
    view: &Snapshot,
    painter: &mut Painter,
    [disc, face]: [Layer; 2],
    mut look: Look,
    (centre, radius): (Vec2, f32),
    strength: f32,
) {
    let colors = &view.shown.theme.colors;
    let faded =
        |color: Color| Color::from(colors.paper.to_srgba().mix(&color.to_srgba(), strength));
    let rim = if look.is_built_in() { look.color } else { colors.ink };
    // A medallion has a rim of its own.
    let size = if look.glyph.is_some() { 1.0 } else { look::BADGE_ICON_RADIUS };
    if look.glyph.is_none() {
        painter.stamp(disc, &Art::Disc.into(), centre, radius * DISC_SIZE, faded(rim));
    }
    let inner = radius * DISC_SIZE * BADGE_FACE;
    painter.stamp(disc, &Art::Disc.into(), centre, inner, faded(colors.card));
    look.color = faint(view, look.color, strength);
    paint_icon(painter, face, &look, centre, radius * size / ICON_SIZE);
}
