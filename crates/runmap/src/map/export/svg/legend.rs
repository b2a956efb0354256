//! The legend of a map's picture. Sizes are in pixels.

use std::fmt::{self, Write};

use super::shapes::{Emblem, write_paths};
use crate::{
    common::markup::escape,
    map::{
        look::{self, EdgeLook, EdgePattern},
        model::{Curve, Point, RunMap},
    },
};

const LEAST_WIDTH: f32 = 172.8;
/// Round the names: the pictures before them, and a margin after.
const PADDING: f32 = 54.0;
/// The width of a letter, and one of a script whose letters are square.
const LETTER_WIDTHS: [f32; 2] = [11.52, 18.72];
const LINE_HEIGHT: f32 = 43.2;

pub(super) struct Legend<'a> {
    pub entries: Vec<Entry<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Room(Emblem<'a>),
    Edge(EdgeStyle<'a>),
    Tag(Emblem<'a>),
}

/// How the edges of one kind are drawn.
#[derive(Clone, Copy)]
pub(super) struct EdgeStyle<'a> {
    pub name: &'a str,
    pub pattern: EdgePattern,
    pub emblem: Option<Emblem<'a>>,
}

impl<'a> Entry<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Room(emblem) | Self::Tag(emblem) => emblem.name,
            Self::Edge(style) => style.name,
        }
    }

    pub fn emblem(self) -> Option<Emblem<'a>> {
        match self {
            Self::Room(emblem) | Self::Tag(emblem) => Some(emblem),
            Self::Edge(style) => style.emblem,
        }
    }
}

impl<'a> Legend<'a> {
    pub fn new(map: &'a RunMap) -> Self {
        let rooms = map.kinds().map(|(kind, glyph)| Entry::Room(Emblem::of_room(kind, glyph)));
        let plain = look::plain_edge_kind(map);
        let edges = map.edge_kinds().map(|(name, glyph)| {
            let EdgeLook { pattern, icon } = EdgeLook::for_kind(name, Some(name) == plain);
            let emblem = icon.map(|icon| Emblem { name, icon, glyph });
            Entry::Edge(EdgeStyle { name, pattern: pattern.unwrap_or(look::EDGE_PATTERN), emblem })
        });
        let tags = map.tags_in_use().into_iter().map(|tag| Entry::Tag(Emblem::of_tag(tag)));
        Self { entries: rooms.chain(edges).chain(tags).collect() }
    }

    pub fn edge_style(&self, kind: &str) -> Option<EdgeStyle<'a>> {
        self.entries.iter().find_map(|entry| match entry {
            Entry::Edge(style) if style.name == kind => Some(*style),
            _ => None,
        })
    }

    pub fn width(&self) -> f32 {
        let width_of = |name: &str| -> f32 {
            name.chars().map(|letter| LETTER_WIDTHS[usize::from(letter > '\u{10ff}')]).sum()
        };
        self.entries
            .iter()
            .map(|entry| width_of(entry.name()) + PADDING)
            .fold(LEAST_WIDTH, f32::max)
    }

    pub fn height(&self) -> f32 {
        LINE_HEIGHT * self.entries.len() as f32
    }

    /// Writes it with its column of pictures under `top`.
    pub fn write(&self, out: &mut impl Write, top: Point) -> fmt::Result {
        for (line, entry) in self.entries.iter().enumerate() {
            let at = Point { x: top.x, y: top.y + LINE_HEIGHT * (line as f32 + 0.5) };
            match entry {
                Entry::Room(emblem) => emblem.write(out, at, 15.8)?,
                Entry::Tag(emblem) => emblem.write_badge(out, at, 13.5)?,
                Entry::Edge(style) => {
                    let [from, to] = [-22.0, 22.0].map(|x| Point { x: at.x + x, y: at.y });
                    write_paths(out, style.pattern, [&[Curve { from, control: at, to }][..]])?;
                    if let Some(emblem) = style.emblem {
                        emblem.write(out, at, 11.0)?;
                    }
                }
            }
            let (x, y, name) = (at.x + 30.0, at.y + 6.0, escape(&look::label(entry.name())));
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="18">{name}</text>"#)?;
        }
        Ok(())
    }
}
