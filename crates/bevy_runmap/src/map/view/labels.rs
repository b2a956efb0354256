//! Which kinds and tags a view shows, for the legend, picking and drawing alike.

use bevy::prelude::*;
use runmap::{
    Cell, Kind, find_by_name,
    look::{self, EdgeLook},
};

use super::ShownMap;
use crate::theme::Theme;

/// What follows from a view's map and theme, and is worked out when either changes.
#[derive(Debug, Default)]
pub(super) struct Labels {
    pub legend: Vec<LegendEntry>,
    plain_edge_kind: Option<Kind>,
    /// The edges with an icon or a badge, each with its middle on the canvas.
    marked_edges: Vec<((Cell, Cell), Vec2)>,
}

/// A line of the legend. Kinds come with their glyphs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LegendEntry {
    Room(Kind, char),
    Edge(Kind, char),
    Tag(String),
}

impl LegendEntry {
    pub(super) fn label_length(&self, theme: &Theme) -> usize {
        let (name, label): (&str, _) = match self {
            Self::Room(kind, _) => (kind, theme.kind_style(kind).map(|style| &style.label)),
            Self::Edge(kind, _) => (kind, theme.edge_kind_style(kind).map(|style| &style.label)),
            Self::Tag(tag) => (tag, find_by_name(&theme.badges, tag).map(|style| &style.label)),
        };
        label.and_then(Option::as_deref).unwrap_or(name).chars().count()
    }
}

impl ShownMap {
    pub(super) fn gather_labels(&mut self) {
        let map = &self.map;
        let rooms = map.kinds().map(|(kind, glyph)| LegendEntry::Room(kind.clone(), glyph));
        let edges = map.edge_kinds().map(|(kind, glyph)| LegendEntry::Edge(kind.clone(), glyph));
        let tags = map.tags_in_use().into_iter().filter(|tag| self.theme.has_badge(tag));
        let tags = tags.map(|tag| LegendEntry::Tag(tag.into()));
        self.labels.legend = rooms.chain(edges).chain(tags).collect();
        self.labels.plain_edge_kind = look::plain_edge_kind(map).cloned();

        self.labels.marked_edges.clear();
        if !self.has_edge_labels() {
            return;
        }
        for (from, to) in self.map.edges() {
            if self.is_marked(from, to) {
                let middle = self.stroke(from, to).icon(self.room_radius()).centre;
                self.labels.marked_edges.push(((from, to), Vec2::new(middle.x, middle.y)));
            }
        }
    }

    /// Whether any edge could have a kind or a badge. On most maps none can.
    pub(crate) fn has_edge_labels(&self) -> bool {
        self.labels.legend.len() > self.map.kinds().len()
    }

    /// The built-in look of a kind of edge.
    pub(crate) fn built_in_edge_look(&self, kind: &Kind) -> EdgeLook {
        EdgeLook::for_kind(kind, self.labels.plain_edge_kind.as_ref() == Some(kind))
    }

    pub(crate) fn has_edge_icon(&self, kind: &Kind) -> bool {
        self.built_in_edge_look(kind).icon.is_some()
            || self.theme.edge_kind_style(kind).is_some_and(|style| style.image.is_some())
    }

    /// The edge whose icon or badges can be picked at `point`.
    pub fn edge_at(&self, point: Vec2) -> Option<(Cell, Cell)> {
        let reach = (look::EDGE_ICON_RADIUS + look::BADGE_RADIUS) * self.room_radius();
        let near = self.labels.marked_edges.iter().filter(|&&((from, to), middle)| {
            middle.distance(point) <= reach && self.is_edge_clear(from, to)
        });
        let nearest = near.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
        nearest.map(|&(ends, _)| ends)
    }

    fn is_marked(&self, from: Cell, to: Cell) -> bool {
        let kind = self.map.edge(from, to).and_then(|edge| edge.kind);
        kind.is_some_and(|kind| self.has_edge_icon(&kind))
            || self.map.edge_tags(from, to).any(|tag| self.theme.has_badge(tag))
    }
}
