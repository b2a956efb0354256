//! What a room looks like, from the theme's styles over the built-in look.

use bevy::prelude::*;
use runmap::{Cell, Icon, Kind, find_by_name, look};

use super::{
    Snapshot,
    art::Art,
    painter::{Stamp, Texture},
};
use crate::{
    map::view::RoomSight,
    theme::{KindStyle, color},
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

impl Look<'_> {
    pub fn label(&self) -> String {
        self.label.map_or_else(|| look::label(self.name), String::from)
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
        self.look(kind, glyph, &own)
    }

    /// The look of a kind, under any styles of one room's own.
    pub(super) fn look(&self, kind: &'a Kind, glyph: char, own: &[&'a KindStyle]) -> Look<'a> {
        let theme = &self.shown.theme;
        let styles = own.iter().copied().chain(theme.kind_style(kind));
        let built_in = Icon::for_kind(kind);
        let stamp = styles.clone().find_map(|style| self.pictures.stamp(style.image.as_ref()?));
        let stamp = stamp.unwrap_or_else(|| Art::Icon(built_in).into());
        let icon =
            if let Texture::Art(Art::Icon(icon)) = stamp.texture { Some(icon) } else { None };
        let ink = |icon: Icon| icon.accent().map_or(theme.colors.ink, color);
        Look {
            stamp,
            color: styles
                .clone()
                .find_map(|style| style.color)
                .unwrap_or(icon.map_or(Color::WHITE, ink)),
            glyph: (icon == Some(Icon::Medallion)).then_some(glyph),
            label: styles.clone().find_map(|style| style.label.as_deref()),
            name: kind,
            description: styles
                .clone()
                .find_map(|style| style.description.as_deref())
                .unwrap_or(built_in.description()),
        }
    }
}
