//! The backdrop, and the sheet of paper under the map.

use bevy::prelude::*;

use super::{
    Snapshot,
    art::Art,
    painter::{Layer, Painter, Stamp},
};

/// The size of one tile of paper on the canvas, before it is stretched to fit.
const TILE: f32 = 250.0;

/// The middle of the disc, for flat colour.
pub(super) fn flat() -> Stamp {
    Stamp::part(Art::Disc, Rect::new(0.5, 0.5, 0.5, 0.5))
}

pub(super) fn paint(view: &Snapshot, painter: &mut Painter) {
    let (theme, area) = (&view.shown.theme, view.frame.rect());
    painter.fill(Layer::Backdrop, &flat(), area, theme.colors.backdrop);
    if let Some(picture) = theme.backdrop.as_ref().and_then(|picture| view.pictures.stamp(picture))
    {
        let height = area.height().max(area.width() / picture.aspect);
        let cover = Rect::from_center_size(Vec2::ZERO, Vec2::new(picture.aspect, 1.0) * height);
        painter.fill(Layer::Scenery, &picture, cover, Color::WHITE);
    } else {
        let lamplight = theme.colors.paper.with_alpha(0.07 * theme.colors.backdrop.alpha().powi(8));
        let pool = Rect::from_center_half_size(
            view.frame.free_rect().center(),
            area.size() * Vec2::new(0.62, 1.0),
        );
        painter.fill(Layer::Scenery, &Art::Glow.into(), pool, lamplight);
    }
    if theme.paper {
        paint_sheet(view, painter);
        paint_margins(view, painter);
    }
}

fn paint_sheet(view: &Snapshot, painter: &mut Painter) {
    let (theme, sheet) = (&view.shown.theme, view.shown.sheet());
    let tiles = (sheet.size() / TILE).round().max(Vec2::splat(2.0));
    let (origin, size) =
        (view.to_frame.transform_point2(sheet.min), sheet.size() / tiles * view.scale());
    // One more on each side, whose stains may reach into sight.
    let first = ((view.frame.rect().min - origin) / size - 1.0).max(Vec2::ZERO).as_uvec2();
    let last = ((view.frame.rect().max - origin) / size + 1.0).min(tiles - 1.0).as_uvec2();
    for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y))) {
        let place = tile.as_vec2();
        let third = Vec2::select(place.cmpeq(tiles - 1.0), Vec2::splat(2.0), place.min(Vec2::ONE));
        let uv = Rect::new(
            third.x / 3.0,
            1.0 - third.y / 3.0,
            (third.x + 1.0) / 3.0,
            1.0 - (third.y + 1.0) / 3.0,
        );
        let rect = Rect::from_corners(origin + place * size, origin + (place + 1.0) * size);
        painter.fill(Layer::Paper, &Stamp::part(Art::Paper, uv), rect, theme.colors.paper);

        // Stains hide that the tiles repeat.
        let [x, y, radius, depth] = fractions(view, "stains", tile.x << 16 | tile.y);
        let (centre, radius) =
            (rect.min + size * Vec2::new(x, y), size.min_element() * (0.3 + 0.6 * radius));
        let room = (centre - origin).min(origin + size * tiles - centre).min_element();
        let stain = theme
            .colors
            .paper
            .mix(&Color::srgb(0.35, 0.2, 0.05), 0.6)
            .with_alpha(0.2 * depth * theme.colors.paper.luminance());
        painter.stamp(Layer::Stains, &Art::Glow.into(), centre, radius.min(room), stain);
    }
}

/// Faint hills and woods along both sides, where no room ever is.
fn paint_margins(view: &Snapshot, painter: &mut Painter) {
    let (shown, theme) = (view.shown, &view.shown.theme);
    let (bounds, along) = (shown.bounds(), shown.forward().abs());
    let (across, unit) = (along.yx(), theme.column_spacing.min(theme.row_spacing));
    let steps = (bounds.size().dot(along) / unit) as u32;
    for (step, side) in (0..=steps).flat_map(|step| [(step, -1.0), (step, 1.0)]) {
        let [shift, sway, size, pick] =
            fractions(view, "margins", 2 * step + u32::from(side > 0.0));
        let at = bounds.center()
            + across * side * (bounds.half_size().dot(across) + unit * (0.1 + 0.2 * sway))
            + along * (unit * (step as f32 + 0.6 * shift - 0.3) - bounds.half_size().dot(along));
        let art = match pick {
            ..0.22 => Art::Hills,
            ..0.42 => Art::Pines,
            _ => continue,
        };
        let radius =
            unit * view.scale() * (0.17 + 0.07 * size) * if art == Art::Hills { 1.3 } else { 0.9 };
        painter.stamp(
            Layer::Glow,
            &art.into(),
            view.to_frame.transform_point2(at),
            radius,
            faint(view, theme.colors.ink, 0.16),
        );
    }
}

/// `color` as strongly as `strength` says, to the eye. Blending is linear, which makes dark ink on
/// light paper look weaker than its opacity, and light ink on dark paper stronger.
pub(super) fn faint(view: &Snapshot, color: Color, strength: f32) -> Color {
    let is_dark_ink = color.luminance() < view.shown.theme.colors.paper.luminance();
    let opacity = if is_dark_ink { 1.0 - (1.0 - strength).powf(1.7) } else { strength.powf(1.7) };
    color.with_alpha(color.alpha() * opacity)
}

/// Four numbers from 0 to 1 that the map's seed gives for one ornament.
fn fractions(view: &Snapshot, what: &str, number: u32) -> [f32; 4] {
    let bits = view.shown.map().seed().named(what).numbered(number.into()).0;
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65536.0)
}
