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
/// The disc's picture has a margin, so it is stamped this much larger.
const DISC_SIZE: f32 = 1.09;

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
    let mut paint_disc = |size: f32, color: Color| {
        painter.stamp(disc, &Art::Disc.into(), centre, radius * size * DISC_SIZE, faded(color));
    };
    paint_disc(1.0, colors.card);
    // An icon this small reads best light on its own colour. A game's picture keeps its colours.
    if look.is_built_in() && look.glyph.is_none() {
        paint_disc(look::BADGE_FACE_RADIUS, look.color);
        look.color = faded(colors.card);
        paint_icon(painter, face, &look, centre, radius * look::BADGE_ICON_RADIUS / ICON_SIZE);
    } else {
        look.color = faint(view, look.color, strength);
        paint_icon(painter, face, &look, centre, radius);
    }
}
