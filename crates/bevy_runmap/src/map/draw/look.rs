//! What rooms, edges and badges look like, from the theme's styles over the built-in look.

use bevy::prelude::*;
use runmap::{
    Cell, Icon, Kind, find_by_name,
    look::{self, EdgePattern},
};

use super::{
    Snapshot,
    art::Art,
    painter::{Stamp, Texture},
};
use crate::{
    map::view::RoomSight,
    theme::{EdgeKindStyle, KindStyle, Picture, color},
};

pub(super) struct Look<'a> {
    pub stamp: Stamp,
    pub color: Color,
    /// The letter to write on a medallion.
    pub glyph: Option<char>,
    label: Option<&'a str>,
    name: &'a str,
    pub description: &'a str,
}

/// The look of a kind of edge.
pub(super) struct EdgeKindLook<'a> {
    pub kind: &'a Kind,
    pub pattern: EdgePattern,
    pub ink: Color,
    pub look: Look<'a>,
    /// Whether the picture of `look` lies at its middle.
    pub has_icon: bool,
}

/// The fields that the styles of rooms, edges and badges share.
#[derive(Clone, Copy)]
struct Style<'a> {
    image: Option<&'a Picture>,
    color: Option<Color>,
    label: Option<&'a str>,
    description: Option<&'a str>,
}

impl<'a> From<&'a KindStyle> for Style<'a> {
    fn from(KindStyle { image, color, label, description }: &'a KindStyle) -> Self {
        let (label, description) = (label.as_deref(), description.as_deref());
        Self { image: image.as_ref(), color: *color, label, description }
    }
}

impl<'a> From<&'a EdgeKindStyle> for Style<'a> {
    fn from(EdgeKindStyle { image, color, label, description, .. }: &'a EdgeKindStyle) -> Self {
        let (label, description) = (label.as_deref(), description.as_deref());
        Self { image: image.as_ref(), color: *color, label, description }
    }
}

impl Look<'_> {
    pub fn label(&self) -> String {
        self.label.map_or_else(|| look::label(self.name), String::from)
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.stamp.texture, Texture::Art(_))
    }
}

impl<'a> Snapshot<'a> {
    /// The look of a room, which gives away nothing that the fog hides.
    pub(super) fn room_look(&self, cell: Cell) -> Look<'a> {
        let (map, theme) = (self.shown.map(), &self.shown.theme);
        let known = map
            .kind(cell)
            .zip(map.glyph(cell))
            .filter(|_| self.shown.sight(cell) == RoomSight::Clear);
        let Some((kind, glyph)) = known else {
            let (stamp, mist) =
                (Art::Icon(Icon::Cloud).into(), theme.colors.ink.mix(&theme.colors.paper, 0.45));
            return Look {
                stamp,
                color: mist,
                glyph: None,
                label: None,
                name: "unknown",
                description: Icon::Cloud.description(),
            };
        };
        let tags = map.tags(cell).filter_map(|tag| find_by_name(&theme.tags, tag));
        let own: Vec<_> = theme.rooms.get(&self.shown.id(cell)).into_iter().chain(tags).collect();
        self.kind_look(kind, glyph, &own)
    }

    /// The look of a kind of room, under any styles of one room's own.
    pub(super) fn kind_look(&self, kind: &'a Kind, glyph: char, own: &[&'a KindStyle]) -> Look<'a> {
        let styles = own.iter().copied().chain(self.shown.theme.kind_style(kind));
        self.styled(kind, glyph, Icon::for_kind(kind), styles.map(Style::from))
    }

    pub(super) fn edge_kind_look(&self, kind: &'a Kind, glyph: char) -> EdgeKindLook<'a> {
        let theme = &self.shown.theme;
        let (style, built_in) = (theme.edge_kind_style(kind), self.shown.built_in_edge_look(kind));
        let pattern = style.and_then(|style| style.pattern).or(built_in.pattern);
        let icon = built_in.icon.unwrap_or(Icon::Medallion);
        EdgeKindLook {
            kind,
            pattern: pattern.unwrap_or(theme.edges.pattern),
            ink: style.and_then(|style| style.ink).unwrap_or(theme.colors.ink),
            look: self.styled(kind, glyph, icon, style.map(Style::from).into_iter()),
            has_icon: self.shown.has_edge_icon(kind),
        }
    }

    /// The look of an edge's kind, if it has one that the fog does not hide.
    pub(super) fn edge_look(&self, from: Cell, to: Cell) -> Option<EdgeKindLook<'a>> {
        let map = self.shown.map();
        if !self.shown.has_edge_labels() || !self.shown.is_edge_clear(from, to) {
            return None;
        }
        let own = map.edge(from, to)?.kind?;
        let (kind, glyph) = map.edge_kinds().find(|(kind, _)| **kind == own)?;
        Some(self.edge_kind_look(kind, glyph))
    }

    pub(super) fn badge_look(&self, tag: &'a str) -> Look<'a> {
        let style = find_by_name(&self.shown.theme.badges, tag).map(Style::from);
        let icon = Icon::for_tag(tag).unwrap_or(Icon::Medallion);
        self.styled(tag, look::tag_glyph(tag), icon, style.into_iter())
    }

    /// The tags of a room that have a badge, unless the fog hides them.
    pub(super) fn room_badges(&self, cell: Cell) -> Vec<&'a str> {
        if self.shown.sight(cell) != RoomSight::Clear {
            return Vec::new();
        }
        self.shown.map().tags(cell).filter(|tag| self.shown.theme.has_badge(tag)).collect()
    }

    /// The same for an edge.
    pub(super) fn edge_badges(&self, from: Cell, to: Cell) -> Vec<&'a str> {
        if !self.shown.has_edge_labels() || !self.shown.is_edge_clear(from, to) {
            return Vec::new();
        }
        self.shown.map().edge_tags(from, to).filter(|tag| self.shown.theme.has_badge(tag)).collect()
    }

    /// Each field comes from the first of `styles` that has it, and else from the built-in icon.
    fn styled(
        &self,
        name: &'a str,
        glyph: char,
        built_in: Icon,
        styles: impl Iterator<Item = Style<'a>> + Clone,
    ) -> Look<'a> {
        let stamp = styles.clone().find_map(|style| self.pictures.stamp(style.image?));
        let stamp = stamp.unwrap_or_else(|| Art::Icon(built_in).into());
        let icon =
            if let Texture::Art(Art::Icon(icon)) = stamp.texture { Some(icon) } else { None };
        let ink = |icon: Icon| icon.accent().map_or(self.shown.theme.colors.ink, color);
        Look {
            stamp,
            color: styles
                .clone()
                .find_map(|style| style.color)
                .unwrap_or(icon.map_or(Color::WHITE, ink)),
            glyph: (icon == Some(Icon::Medallion)).then_some(glyph),
            label: styles.clone().find_map(|style| style.label),
            name,
            description: styles
                .clone()
                .find_map(|style| style.description)
                .unwrap_or(built_in.description()),
        }
    }
}
