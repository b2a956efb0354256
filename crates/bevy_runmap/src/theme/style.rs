//! The look of one kind, one tag or one room.

use bevy::prelude::*;
use runmap::{Icon, Kind, find_by_name, look::EdgePattern};
use serde::{Deserialize, Serialize};

use super::fields;

/// The look of a kind, a tag or a room. What it leaves out comes from the more general style, and
/// in the end from the built-in one.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindStyle {
    /// Its picture.
    pub image: Option<Picture>,
    /// The colour of a built-in icon, or the tint of any other picture.
    #[serde(with = "fields::optional_color")]
    pub color: Option<Color>,
    /// Its name in the legend and the tooltip.
    pub label: Option<String>,
    /// The rest of the tooltip.
    pub description: Option<String>,
}

/// The look of a kind of edge. What it leaves out comes from the built-in look.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EdgeKindStyle {
    /// What its line is drawn with.
    pub pattern: Option<EdgePattern>,
    /// The colour of its line, where that is neither lit nor the path taken.
    #[serde(with = "fields::optional_color")]
    pub ink: Option<Color>,
    /// The picture at its middle.
    pub image: Option<Picture>,
    /// The colour of a built-in icon, or the tint of any other picture.
    #[serde(with = "fields::optional_color")]
    pub color: Option<Color>,
    /// Its name in the legend and the tooltip.
    pub label: Option<String>,
    /// The rest of the tooltip.
    pub description: Option<String>,
}

/// A picture. Until it has loaded, or if it cannot, a room shows its built-in icon.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Picture {
    /// A built-in icon.
    Icon(Icon),
    /// An image, by its asset path.
    Path(String),
    /// One cell of an image that is divided evenly.
    Cell {
        /// The image's asset path.
        path: String,
        /// Its number of columns and of rows.
        grid: (u32, u32),
        /// The cell, counted from 0 along the rows.
        index: u32,
    },
    /// An image that the game holds. It cannot be in a file.
    #[serde(skip)]
    Handle(Handle<Image>),
    /// A cell of an atlas that the game holds. It cannot be in a file.
    #[serde(skip)]
    Atlas(Handle<Image>, TextureAtlas),
}

/// An ordinary tile sheet.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileSheet {
    /// The sheet, as a [`Picture::Path`] or a [`Picture::Handle`].
    pub image: Picture,
    /// Its number of columns and of rows.
    pub grid: (u32, u32),
    /// Each tile's cell, counted from 0 along the rows. `start` and `exit` name their marks. A tile
    /// that is left out keeps its built-in picture.
    pub tiles: std::collections::BTreeMap<String, u32>,
}

/// A font.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Typeface {
    /// A font, by its asset path.
    Path(String),
    /// A font that the game holds. It cannot be in a file.
    #[cfg(feature = "draw")]
    #[serde(skip)]
    Handle(Handle<Font>),
}

impl super::Theme {
    pub(crate) fn kind_style(&self, kind: &Kind) -> Option<&KindStyle> {
        find_by_name(&self.kinds, kind)
    }

    pub(crate) fn edge_kind_style(&self, kind: &Kind) -> Option<&EdgeKindStyle> {
        find_by_name(&self.edge_kinds, kind)
    }

    /// A game that keeps tags as data, or shows one in its own way, gets no badge unasked.
    pub(crate) fn has_badge(&self, tag: &str) -> bool {
        find_by_name(&self.badges, tag).is_some()
            || (Icon::for_tag(tag).is_some() && find_by_name(&self.tags, tag).is_none())
    }
}
