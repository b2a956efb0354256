//! The elements that a map's picture is made of. Positions are in pixels.

use std::fmt::{self, Write};

use crate::{
    common::markup::escape,
    map::{
        look::{self, EdgePattern, Icon, Ornament, Rgb},
        model::{Curve, Point},
    },
};

/// Pixels to a row or column, unless the map is spread.
pub(super) const UNIT: f32 = 72.0;
pub(super) const PAPER: Hex = Hex(look::PAPER);
pub(super) const INK: Hex = Hex(look::INK);
const CARD: Hex = Hex(look::CARD);

/// The picture of a kind or a tag.
#[derive(Clone, Copy)]
pub(super) struct Emblem<'a> {
    pub name: &'a str,
    pub icon: Icon,
    /// The letter to write on a medallion.
    pub glyph: char,
}

impl<'a> Emblem<'a> {
    pub fn of_room(name: &'a str, glyph: char) -> Self {
        Self { name, icon: Icon::for_kind(name), glyph }
    }

    pub fn of_tag(name: &'a str) -> Self {
        let icon = Icon::for_tag(name).unwrap_or(Icon::Medallion);
        Self { name, icon, glyph: look::tag_glyph(name) }
    }

    /// Writes it on a disc of paper, which hides the edges under it.
    pub fn write(self, out: &mut impl Write, at: Point, radius: f32) -> fmt::Result {
        let disc = format!(r#"<circle r="58" fill="{PAPER}"/>"#);
        self.write_on(out, at, 0.9 * radius, &disc, ink_of(self.icon))
    }

    /// Writes it light on a disc of its own colour.
    pub fn write_badge(self, out: &mut impl Write, at: Point, radius: f32) -> fmt::Result {
        // A medallion is a disc already.
        if self.icon == Icon::Medallion {
            return self.write_on(
                out,
                at,
                radius,
                &format!(r#"<circle r="45" fill="{CARD}"/>"#),
                INK,
            );
        }
        let rim = Icon::SIZE / 2.0 / look::BADGE_ICON_RADIUS;
        let (face, ink) = (rim * look::BADGE_FACE_RADIUS, ink_of(self.icon));
        let discs =
            format!(r#"<circle r="{rim:.0}" fill="{CARD}"/><circle r="{face:.0}" fill="{ink}"/>"#);
        self.write_on(out, at, radius * look::BADGE_ICON_RADIUS, &discs, CARD)
    }

    fn write_on(
        self,
        out: &mut impl Write,
        at: Point,
        radius: f32,
        ground: &str,
        fill: Hex,
    ) -> fmt::Result {
        let (at, scale) = (Pixel(at), 2.0 * radius / Icon::SIZE);
        let (name, icon) = (escape(self.name), self.icon);
        write!(
            out,
            r##"<g transform="translate({at}) scale({scale:.3})"><title>{name}</title>{ground}<use href="#{icon:?}" fill="{fill}"/>"##
        )?;
        if icon == Icon::Medallion {
            write!(
                out,
                r#"<text y="18" font-size="52" font-weight="bold" text-anchor="middle">{}</text>"#,
                escape(&self.glyph.to_string())
            )?;
        }
        writeln!(out, "</g>")
    }
}

fn ink_of(icon: Icon) -> Hex {
    icon.accent().map_or(INK, Hex)
}

pub(super) fn define_icon(out: &mut impl Write, icon: Icon) -> fmt::Result {
    let path = icon.path();
    writeln!(
        out,
        r#"<path id="{icon:?}" transform="translate(-50 -50)" fill-rule="evenodd" d="{path}"/>"#
    )
}

/// Writes paths in one pattern.
pub(super) fn write_paths<'a>(
    out: &mut impl Write,
    pattern: EdgePattern,
    paths: impl IntoIterator<Item = &'a [Curve]>,
) -> fmt::Result {
    let (width, opacity) = (look::EDGE_WIDTH * UNIT / look::ROW_SPACING, look::EDGE_STRENGTH);
    let (marks, breadth) = (pattern.marks(), width * pattern.breadth());
    // Round caps add the width to each dash.
    let (cap, added) = if pattern == EdgePattern::Hatched { ("butt", 0.0) } else { ("round", 1.0) };
    let dash = ((marks.pitch * marks.filled - added) * width).max(0.0);
    let gap = if pattern == EdgePattern::Solid { 0.0 } else { marks.pitch * width - dash };
    writeln!(
        out,
        r#"<g fill="none" stroke="{INK}" stroke-opacity="{opacity}" stroke-width="{breadth:.1}" stroke-linecap="{cap}" stroke-dasharray="{dash:.1} {gap:.1}">"#
    )?;
    for path in paths {
        write!(out, r#"<path d="M{}"#, Pixel(path[0].from))?;
        for curve in path {
            write!(out, "Q{} {}", Pixel(curve.control), Pixel(curve.to))?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}

pub(super) fn write_arrowhead(out: &mut impl Write, head: Ornament) -> fmt::Result {
    let scale = 2.0 * head.radius / Icon::SIZE;
    let (x, y) = (head.heading.x * scale, head.heading.y * scale);
    writeln!(
        out,
        r#"<path class="arrowhead" transform="matrix({x:.3} {y:.3} {:.3} {x:.3} {}) translate(-50 -50)" d="{}"/>"#,
        -y,
        Pixel(head.centre),
        look::ARROWHEAD
    )
}

struct Pixel(Point);

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.0.x, self.0.y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hex(Rgb);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
