//! The legend and the tooltip.

use bevy::{prelude::*, sprite::Anchor};

use super::{
    Snapshot,
    art::Art,
    painter::{Label, Layer, Painter, Stamp},
    paper::{faint, flat},
    rooms::paint_icon,
};

/// These are in units of the font's size.
const PADDING: f32 = 0.8;
const TOOLTIP_WIDTH: f32 = 14.0;
const DESCRIPTION_SIZE: f32 = 0.85;

/// `measure` gives the size of a text that has been laid out.
pub(super) fn paint(
    view: &Snapshot,
    painter: &mut Painter,
    measure: impl Fn(&str) -> Option<Vec2>,
) {
    paint_legend(view, painter);
    if view.shown.theme.tooltip && view.cursor.hovered_kind.is_none() {
        paint_tooltip(view, painter, measure);
    }
}

fn paint_legend(view: &Snapshot, painter: &mut Painter) {
    let Some(card) = view.frame.legend else { return };
    let (colors, em) = (&view.shown.theme.colors, view.shown.theme.font_size);
    let label = |text, at, anchor, color| Label {
        text,
        at,
        anchor,
        size: em,
        color,
        layer: Layer::LegendIcons,
        wrap: None,
    };
    paint_card(view, painter, card, [Layer::LegendShadow, Layer::Legend]);
    let heading = Vec2::new(card.center().x, card.max.y - 1.5 * em);
    painter.label(
        label(runmap::look::LEGEND_HEADING.into(), heading, Anchor::CENTER, colors.ink),
        card,
    );
    let rule =
        Rect::from_center_size(heading - Vec2::Y * em, Vec2::new(card.width() - 2.0 * em, 1.0));
    painter.fill(Layer::Legend, &flat(), rule, faint(view, colors.ink, 0.4));

    for (line, kind, glyph) in view.frame.legend_entries(view.shown) {
        let look = view.look(kind, glyph, &[]);
        let is_hovered = view.cursor.hovered_kind.as_ref() == Some(kind);
        if is_hovered {
            let band = Rect::from_center_size(line.center(), line.size() - Vec2::new(em, 0.0));
            painter.fill(Layer::Legend, &flat(), band, faint(view, colors.highlight, 0.18));
        }
        let icon = Vec2::new(line.min.x + 1.9 * em, line.center().y);
        paint_icon(painter, Layer::LegendIcons, &look, icon, 0.98 * em);
        painter.label(
            label(look.label(), icon + Vec2::X * 1.6 * em, Anchor::CENTER_LEFT, colors.ink),
            line,
        );
    }
}

fn paint_tooltip(view: &Snapshot, painter: &mut Painter, measure: impl Fn(&str) -> Option<Vec2>) {
    let Some(cell) = view.pointed_at() else { return };
    let (colors, em) = (&view.shown.theme.colors, view.shown.theme.font_size);
    let (look, (centre, radius)) = (view.room_look(cell), view.circle(cell));
    if !view.frame.rect().contains(centre) {
        return;
    }
    let wrap = TOOLTIP_WIDTH * em;
    let lines = [
        (look.label(), em, colors.ink),
        (look.description.into(), (DESCRIPTION_SIZE * em).round(), faint(view, colors.ink, 0.8)),
    ];
    let lines = lines.into_iter().filter(|line| !line.0.is_empty()).map(|(text, size, color)| {
        // Text is laid out a frame later, and until then taken for the default font.
        let width = text.chars().count() as f32 * 0.6 * size;
        let extent = measure(&text)
            .unwrap_or(Vec2::new(width.min(wrap), (width / wrap).ceil() * 1.2 * size));
        (text, size, color, extent + Vec2::Y * 0.2 * em)
    });
    let lines: Vec<_> = lines.collect();
    let text =
        lines.iter().fold(Vec2::ZERO, |all, line| Vec2::new(all.x.max(line.3.x), all.y + line.3.y));
    let size = (text + Vec2::new(2.0, 1.5) * PADDING * em).ceil();

    // Beside the room and behind it, where it hides least of what lies ahead.
    let free = Rect { max: view.frame.rect().max, ..view.frame.free_rect() }.inflate(-6.0);
    let reach = radius * 1.5 + size / 2.0;
    let aside = if centre.x + reach.x + size.x / 2.0 <= free.max.x { reach.x } else { -reach.x };
    let offset = if view.shown.forward().x == 0.0 {
        Vec2::X * aside
    } else {
        Vec2::Y * reach.y * -centre.y.signum()
    };
    let middle = (centre + offset).min(free.max - size / 2.0).max(free.min + size / 2.0);
    let card = Rect::from_center_size(middle.round(), size);
    paint_card(view, painter, card, [Layer::TooltipShadow, Layer::Tooltip]);
    let mut at = Vec2::new(card.min.x + PADDING * em, card.max.y - 0.85 * PADDING * em);
    for (text, size, color, extent) in lines {
        painter.label(
            Label {
                text,
                at,
                anchor: Anchor::TOP_LEFT,
                size,
                color,
                layer: Layer::Tooltip,
                wrap: Some(wrap),
            },
            card,
        );
        at.y -= extent.y;
    }
}

fn paint_card(view: &Snapshot, painter: &mut Painter, card: Rect, [shadow, face]: [Layer; 2]) {
    let colors = &view.shown.theme.colors;
    let dropped = Rect::from_center_size(card.center() - Vec2::Y * 4.0, card.size() + 18.0);
    paint_rounded(painter, shadow, Art::Glow, dropped, 18.0, Color::BLACK.with_alpha(0.6));
    let trim = colors.card.mix(&colors.ink, 0.55);
    for (inset, color) in [
        (0.0, trim),
        (1.5, colors.card),
        (4.0, colors.card.mix(&colors.ink, 0.2)),
        (5.0, colors.card),
    ] {
        paint_rounded(painter, face, Art::Disc, card.inflate(-inset), 8.0 - inset, color);
    }
}

/// Stretches a round picture over `rect`, keeping its quarters as the corners.
fn paint_rounded(
    painter: &mut Painter,
    layer: Layer,
    art: Art,
    rect: Rect,
    radius: f32,
    color: Color,
) {
    let stops = [rect.min, rect.min + radius, rect.max - radius, rect.max];
    let uvs = [0.0, 0.5, 0.5, 1.0];
    for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
        let uv = Rect::new(uvs[x], 1.0 - uvs[y], uvs[x + 1], 1.0 - uvs[y + 1]);
        painter.fill(
            layer,
            &Stamp::part(art, uv),
            Rect::new(stops[x].x, stops[y].y, stops[x + 1].x, stops[y + 1].y),
            color,
        );
    }
}
