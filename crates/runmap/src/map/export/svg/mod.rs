//! A map as an SVG picture.

use std::fmt::{self, Write};

use crate::{
    common::markup::escape,
    map::{
        look::{self, Icon, Rgb},
        model::{Cell, Layout, Point, RunMap},
    },
};

/// Pixels to a row or column.
const UNIT: f32 = 72.0;
const MARGIN: f32 = 0.5;
const LEGEND_WIDTH: f32 = 2.4;
/// The width of a letter of the legend, and one of a script whose letters are square.
const LETTER_WIDTHS: [f32; 2] = [0.16, 0.26];
const LEGEND_STEP: f32 = 0.6;
const PAPER: Hex = Hex(look::PAPER);
const INK: Hex = Hex(look::INK);

impl RunMap {
    /// The map as an SVG picture, sink on top, with a legend.
    pub fn to_svg(&self) -> String {
        Svg::new(self).to_string()
    }
}

struct Svg<'a> {
    map: &'a RunMap,
    layout: Layout,
    low: Point,
    high: Point,
}

impl<'a> Svg<'a> {
    fn new(map: &'a RunMap) -> Self {
        let layout = Layout::new(map);
        let (low, high) = layout.bounds();
        Self { map, layout, low, high }
    }

    fn pixel(&self, point: Point) -> Pixel {
        Pixel((point.x - self.low.x + MARGIN) * UNIT, (self.high.y - point.y + MARGIN) * UNIT)
    }

    fn write_icons(&self, out: &mut impl Write) -> fmt::Result {
        let ends = [self.map.source(), self.map.sink()].map(|end| self.map.kind(end));
        let kinds = self.map.kinds().map(|(kind, _)| kind).chain(ends.into_iter().flatten());
        let icons: std::collections::BTreeSet<_> = kinds.map(|kind| Icon::for_kind(kind)).collect();
        writeln!(out, "<defs>")?;
        for icon in icons {
            let (fill, path) = (icon.accent().map_or(INK, Hex), icon.path());
            writeln!(
                out,
                r##"<g id="{icon:?}"><circle r="58" fill="{PAPER}"/><path transform="translate(-50 -50)" fill="{fill}" fill-rule="evenodd" d="{path}"/></g>"##
            )?;
        }
        writeln!(out, "</defs>")
    }

    fn write_edges(&self, out: &mut impl Write) -> fmt::Result {
        let (width, opacity) = (look::EDGE_WIDTH * UNIT / look::ROW_SPACING, look::EDGE_STRENGTH);
        let marks = look::EDGE_PATTERN.marks();
        // Round caps add the width to each dash.
        let dash = ((marks.pitch * marks.filled - 1.0) * width).max(0.0);
        let gap = marks.pitch * width - dash;
        writeln!(
            out,
            r#"<g fill="none" stroke="{INK}" stroke-opacity="{opacity}" stroke-width="{width:.1}" stroke-linecap="round" stroke-dasharray="{dash:.1} {gap:.1}">"#
        )?;
        for (from, to) in self.map.edges() {
            let curve = self.layout.curve(from, to);
            let [from, control, to] =
                [curve.from, curve.control, curve.to].map(|point| self.pixel(point));
            writeln!(out, r#"<path d="M{from}Q{control} {to}"/>"#)?;
        }
        writeln!(out, "</g>")
    }

    fn write_room(&self, out: &mut impl Write, cell: Cell) -> fmt::Result {
        let (Some(kind), Some(glyph)) = (self.map.kind(cell), self.map.glyph(cell)) else {
            return Ok(());
        };
        write_icon(
            out,
            kind,
            glyph,
            self.pixel(self.layout.position(cell)),
            self.layout.radius(cell),
        )
    }

    fn write_legend(&self, out: &mut impl Write) -> fmt::Result {
        for (line, (kind, glyph)) in self.map.kinds().enumerate() {
            let at = self.pixel(Point {
                x: self.high.x + MARGIN,
                y: self.high.y - LEGEND_STEP * (line as f32 + 0.5),
            });
            write_icon(out, kind, glyph, at, 0.22)?;
            let (x, y, name) = (at.0 + 26.0, at.1 + 6.0, escape(&look::label(kind)));
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="18">{name}</text>"#)?;
        }
        Ok(())
    }
}

fn write_icon(
    out: &mut impl Write,
    kind: &str,
    glyph: char,
    at: Pixel,
    radius: f32,
) -> fmt::Result {
    let (icon, scale) = (Icon::for_kind(kind), 1.8 * radius * UNIT / Icon::SIZE);
    let name = escape(kind);
    write!(
        out,
        r##"<g transform="translate({at}) scale({scale:.3})"><title>{name}</title><use href="#{icon:?}"/>"##
    )?;
    if icon == Icon::Medallion {
        let glyph = glyph.to_string();
        write!(
            out,
            r#"<text y="18" font-size="52" font-weight="bold" text-anchor="middle">{}</text>"#,
            escape(&glyph)
        )?;
    }
    writeln!(out, "</g>")
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = (self.high.y - self.low.y).max(LEGEND_STEP * self.map.kinds().len() as f32);
        let width_of = |name: &str| -> f32 {
            name.chars().map(|letter| LETTER_WIDTHS[usize::from(letter > '\u{10ff}')]).sum()
        };
        let legend =
            self.map.kinds().map(|(kind, _)| width_of(kind) + MARGIN).fold(LEGEND_WIDTH, f32::max);
        let width = (self.high.x - self.low.x + 2.0 * MARGIN + legend) * UNIT;
        let height = (rows + 2.0 * MARGIN) * UNIT;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Georgia, serif" fill="{INK}">"#
        )?;
        writeln!(out, "<title>Run map, seed {}</title>", self.map.seed())?;
        self.write_icons(out)?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
        self.write_edges(out)?;
        self.map.rooms().try_for_each(|cell| self.write_room(out, cell))?;
        self.write_legend(out)?;
        writeln!(out, "</svg>")
    }
}

#[derive(Clone, Copy)]
struct Pixel(f32, f32);

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.0, self.1)
    }
}

#[derive(Clone, Copy)]
struct Hex(Rgb);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
