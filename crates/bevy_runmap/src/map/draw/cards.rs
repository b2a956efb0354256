//! The legend and the tooltip.

use bevy::{prelude::*, sprite::Anchor};

use super::{
    Snapshot,
    art::Art,
    icons::{paint_badge, paint_icon},
    painter::{Label, Layer, Painter, Stamp},
    paper::{faint, flat},
    pen::Pen,
    tooltip::Tooltip,
};
use crate::map::view::LegendEntry;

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
    if view.shown.theme.tooltip && !view.cursor.is_on_an_entry() {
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

    for (line, entry) in view.frame.legend_entries(view.shown) {
        if view.cursor.is_on(entry) {
            let band = Rect::from_center_size(line.center(), line.size() - Vec2::new(em, 0.0));
            painter.fill(Layer::Legend, &flat(), band, faint(view, colors.highlight, 0.18));
        }
        let icon = Vec2::new(line.min.x + 1.9 * em, line.center().y);
        let name = paint_sample(view, painter, entry, icon);
        painter
            .label(label(name, icon + Vec2::X * 1.6 * em, Anchor::CENTER_LEFT, colors.ink), line);
    }
}

/// Paints what an entry of the legend stands for, and gives its label.
fn paint_sample(view: &Snapshot, painter: &mut Painter, entry: &LegendEntry, at: Vec2) -> String {
    let em = view.shown.theme.font_size;
    match entry {
        LegendEntry::Room(kind, glyph) => {
            let look = view.kind_look(kind, *glyph, &[]);
            paint_icon(painter, Layer::LegendIcons, &look, at, 0.98 * em);
            look.label()
        }
        LegendEntry::Edge(kind, glyph) => {
            let edge = view.edge_kind_look(kind, *glyph);
            let (pattern, color, width) = (edge.pattern, edge.ink, 0.19);
            let pen = Pen { layer: Layer::Legend, pattern, color, width, scale: em, boldness: 1.0 };
            let point_at = |distance| at + Vec2::X * distance * em;
            if edge.has_icon {
                pen.draw(painter, -1.2..-0.65, point_at);
                pen.draw(painter, 0.65..1.2, point_at);
                paint_icon(painter, Layer::LegendIcons, &edge.look, at, 0.7 * em);
            } else {
                pen.draw(painter, -1.2..1.2, point_at);
            }
            edge.look.label()
        }
        LegendEntry::Tag(tag) => {
            let look = view.badge_look(tag);
            let label = look.label();
            paint_badge(
                view,
                painter,
                [Layer::Legend, Layer::LegendIcons],
                look,
                (at, 0.9 * em),
                1.0,
            );
            label
        }
    }
}

fn paint_tooltip(view: &Snapshot, painter: &mut Painter, measure: impl Fn(&str) -> Option<Vec2>) {
    let Some(Tooltip { circle: (centre, radius), heading, lines }) = view.tooltip() else { return };
    let (colors, em) = (&view.shown.theme.colors, view.shown.theme.font_size);
    if !view.frame.rect().contains(centre) {
        return;
    }
    let wrap = TOOLTIP_WIDTH * em;
    let (small, pale) = ((DESCRIPTION_SIZE * em).round(), faint(view, colors.ink, 0.8));
    let lines = lines.into_iter().map(|line| (line, small, pale));
    let lines = [(heading, em, colors.ink)].into_iter().chain(lines);
    let lines = lines.filter(|line| !line.0.is_empty()).map(|(text, size, color)| {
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
