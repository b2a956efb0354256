//! A map as an SVG picture.

mod legend;
mod shapes;

use std::{
    collections::BTreeSet,
    fmt::{self, Write},
};

use crate::map::{
    look::{self, EdgePattern, Icon, Stroke},
    model::{Cell, Curve, Edge, Layout, Point, RunMap},
};

use legend::Legend;
use shapes::{Emblem, INK, PAPER, UNIT, define_icon, write_arrowhead, write_paths};

/// In rows or columns.
const MARGIN: f32 = 0.5;
/// In pixels.
const ROOM_RADIUS: f32 = Layout::ROOM_RADIUS * UNIT;

impl RunMap {
    /// The map as an SVG picture, sinks on top, with a legend.
    pub fn to_svg(&self) -> String {
        Svg::new(self).to_string()
    }
}

struct Svg<'a> {
    map: &'a RunMap,
    layout: Layout,
    legend: Legend<'a>,
    /// Pixels to a row or column.
    spacing: f32,
    low: Point,
    high: Point,
}

struct DrawnEdge<'a> {
    edge: Edge,
    /// In pixels.
    path: Vec<Curve>,
    pattern: EdgePattern,
    emblem: Option<Emblem<'a>>,
}

impl<'a> Svg<'a> {
    fn new(map: &'a RunMap) -> Self {
        let layout = Layout::new(map);
        let (low, high) = layout.bounds();
        Self { map, layout, legend: Legend::new(map), spacing: UNIT * look::spread(map), low, high }
    }

    fn pixel(&self, point: Point) -> Point {
        Point {
            x: (point.x - self.low.x + MARGIN) * self.spacing,
            y: (self.high.y - point.y + MARGIN) * self.spacing,
        }
    }

    fn drawn_edge(&self, from: Cell, to: Cell) -> Option<DrawnEdge<'a>> {
        let edge = self.map.edge(from, to)?;
        let style = edge.kind.as_ref().and_then(|kind| self.legend.edge_style(kind));
        let in_pixels = |curve: Curve| {
            let [from, control, to] =
                [curve.from, curve.control, curve.to].map(|at| self.pixel(at));
            Curve { from, control, to }
        };
        Some(DrawnEdge {
            edge,
            path: self.layout.path(from, to).into_iter().map(in_pixels).collect(),
            pattern: style.map_or(look::EDGE_PATTERN, |style| style.pattern),
            emblem: style.and_then(|style| style.emblem),
        })
    }

    fn define_icons(&self, out: &mut impl Write) -> fmt::Result {
        let listed = self.legend.entries.iter().filter_map(|entry| entry.emblem());
        let mut icons: BTreeSet<Icon> = listed.map(|emblem| emblem.icon).collect();
        for &end in self.map.sinks().iter().chain([&self.map.source()]) {
            icons.extend(self.map.kind(end).map(|kind| Icon::for_kind(kind)));
        }
        writeln!(out, "<defs>")?;
        for icon in icons {
            define_icon(out, icon)?;
        }
        writeln!(out, "</defs>")
    }

    /// Writes the icon, the arrowhead and the badges of an edge.
    fn write_ornaments(&self, out: &mut impl Write, drawn: &DrawnEdge) -> fmt::Result {
        let Edge { from, to, is_two_way, .. } = drawn.edge;
        let radii = [from, to].map(|room| self.layout.radius(room) * UNIT);
        let stroke = Stroke::new(drawn.path.iter().copied(), radii);
        if let Some(emblem) = drawn.emblem {
            let icon = stroke.icon(ROOM_RADIUS);
            emblem.write(out, icon.centre, icon.radius)?;
        }
        if from.row == to.row && !is_two_way {
            write_arrowhead(out, stroke.arrowhead(ROOM_RADIUS))?;
        }
        for (number, tag) in self.map.edge_tags(from, to).take(look::BADGE_PLACES.len()).enumerate()
        {
            let badge = stroke.badge(number, ROOM_RADIUS);
            Emblem::of_tag(tag).write_badge(out, badge.centre, badge.radius)?;
        }
        Ok(())
    }

    fn write_room(&self, out: &mut impl Write, cell: Cell) -> fmt::Result {
        let (Some(kind), Some(glyph)) = (self.map.kind(cell), self.map.glyph(cell)) else {
            return Ok(());
        };
        let (at, radius) =
            (self.pixel(self.layout.position(cell)), self.layout.radius(cell) * UNIT);
        Emblem::of_room(kind, glyph).write(out, at, radius)
    }

    fn write_badges(&self, out: &mut impl Write, cell: Cell) -> fmt::Result {
        let (at, radius) =
            (self.pixel(self.layout.position(cell)), self.layout.radius(cell) * UNIT);
        for (tag, [right, up]) in self.map.tags(cell).zip(look::BADGE_PLACES) {
            let centre = Point { x: at.x + right * radius, y: at.y - up * radius };
            Emblem::of_tag(tag).write_badge(out, centre, look::BADGE_RADIUS * ROOM_RADIUS)?;
        }
        Ok(())
    }

    fn write_map(&self, out: &mut impl Write) -> fmt::Result {
        let edges = self.map.edges().filter_map(|(from, to)| self.drawn_edge(from, to));
        let mut edges: Vec<_> = edges.collect();
        edges.sort_by_key(|edge| edge.pattern as u8);
        for alike in edges.chunk_by(|edge, next| edge.pattern == next.pattern) {
            write_paths(out, alike[0].pattern, alike.iter().map(|edge| &edge.path[..]))?;
        }
        self.map.rooms().try_for_each(|cell| self.write_room(out, cell))?;
        edges.iter().try_for_each(|edge| self.write_ornaments(out, edge))?;
        self.map.rooms().try_for_each(|cell| self.write_badges(out, cell))
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = (self.high.x - self.low.x + 2.0 * MARGIN) * self.spacing + self.legend.width();
        let height = ((self.high.y - self.low.y) * self.spacing).max(self.legend.height())
            + 2.0 * MARGIN * self.spacing;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Georgia, serif" fill="{INK}">"#
        )?;
        writeln!(out, "<title>Run map, seed {}</title>", self.map.seed())?;
        self.define_icons(out)?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
        self.write_map(out)?;
        self.legend
            .write(out, self.pixel(Point { x: self.high.x + 1.5 * MARGIN, y: self.high.y }))?;
        writeln!(out, "</svg>")
    }
}
