//! How a view looks, as data.

mod fields;
#[cfg(feature = "draw")]
pub(crate) mod files;
pub(crate) mod handle;
mod style;

use std::collections::BTreeMap;

use bevy::prelude::*;
use runmap::{
    RoomId, Version,
    look::{self, EdgePattern},
};
use serde::{Deserialize, Serialize};

pub use style::{EdgeKindStyle, KindStyle, Picture, TileSheet, Typeface};

/// How a view looks. Put it beside a [`RunMapView`](crate::RunMapView), or load it from a
/// `.theme.ron` file through a [`ThemeHandle`](crate::ThemeHandle). It never touches progress.
///
/// The default is the parchment theme, and so is each field that a file leaves out. Sizes are in
/// logical pixels at a scale of 1.
#[derive(Component, Asset, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Clone)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    /// The version of the format.
    #[reflect(ignore)]
    pub version: Version<2>,
    /// The way from the source to the sink.
    pub travel: Travel,
    /// What the player cannot see yet.
    pub fog: Fog,
    /// Whether open rooms pulse and scrolling glides.
    pub animate: bool,
    /// Whether a hovered or chosen room, or a hovered edge, shows its label and description.
    pub tooltip: bool,
    /// Whether the kinds and badges are listed beside the map, where the view has room.
    pub legend: bool,
    /// Whether the map lies on a sheet of paper.
    pub paper: bool,
    /// The colours.
    pub colors: Palette,
    /// The look of edges.
    pub edges: EdgeStyle,
    /// The distance between columns. On a map with kinds of edge it is a quarter more.
    #[serde(deserialize_with = "fields::read_size")]
    #[reflect(@30.0..=200.0_f32)]
    pub column_spacing: f32,
    /// The distance between rows. On a map with kinds of edge it is a quarter more.
    #[serde(deserialize_with = "fields::read_size")]
    #[reflect(@30.0..=200.0_f32)]
    pub row_spacing: f32,
    /// The width of a room. It is kept small enough for the spacing that rooms never overlap.
    #[serde(deserialize_with = "fields::read_size")]
    #[reflect(@10.0..=120.0_f32)]
    pub room_size: f32,
    /// The size of the text in the legend and the tooltip.
    #[serde(deserialize_with = "fields::read_size")]
    #[reflect(@8.0..=40.0_f32)]
    pub font_size: f32,
    /// The font, in place of Bevy's default.
    pub font: Option<Typeface>,
    /// A picture that covers the view behind the map.
    pub backdrop: Option<Picture>,
    /// The pictures of a level's tiles, in place of the built-in ones.
    pub tileset: Option<TileSheet>,
    /// The look of each kind, by name.
    pub kinds: BTreeMap<String, KindStyle>,
    /// The look of rooms with a tag, over that of their kind.
    pub tags: BTreeMap<String, KindStyle>,
    /// The look of single rooms, over all else.
    pub rooms: BTreeMap<RoomId, KindStyle>,
    /// The look of each kind of edge, by name.
    pub edge_kinds: BTreeMap<String, EdgeKindStyle>,
    /// The badge of each tag, beside the rooms and edges that have it. The tags of the presets have
    /// one unless [`tags`](Self::tags) styles them, and other tags only if they are here.
    pub badges: BTreeMap<String, KindStyle>,
}

/// The way from the source to the sink, on screen.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Travel {
    Up,
    Down,
    Left,
    Right,
}

/// What the player cannot see yet. A room that they have been in always shows.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fog {
    /// Everything shows.
    Clear,
    /// Rooms more than this many moves ahead show no kind.
    Kinds(u32),
    /// Rooms more than this many moves ahead do not show at all. Open rooms always do.
    Rooms(u32),
}

/// A theme's colours. In a file they are `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    /// Behind everything. Where it is clear, the game shows through and gets the clicks.
    #[serde(with = "fields::color")]
    pub backdrop: Color,
    /// The sheet under the map.
    #[serde(with = "fields::color")]
    pub paper: Color,
    /// Edges, text and plain icons.
    #[serde(with = "fields::color")]
    pub ink: Color,
    /// The path taken.
    #[serde(with = "fields::color")]
    pub path: Color,
    /// The player's room, the chosen room and the ways to it.
    #[serde(with = "fields::color")]
    pub highlight: Color,
    /// The light behind open and lit rooms.
    #[serde(with = "fields::color")]
    pub glow: Color,
    /// Behind the legend and the tooltip.
    #[serde(with = "fields::color")]
    pub card: Color,
    /// The opacity of what is out of reach.
    #[serde(deserialize_with = "fields::read_opacity")]
    #[reflect(@0.0..=1.0_f32)]
    pub faded: f32,
    /// The cross on a closed room or edge.
    #[serde(with = "fields::color")]
    pub closed: Color,
}

/// The look of edges.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EdgeStyle {
    /// Dots, dashes, a line or strokes across.
    pub pattern: EdgePattern,
    /// The width. The path taken is bolder.
    #[serde(deserialize_with = "fields::read_size")]
    #[reflect(@1.0..=12.0_f32)]
    pub width: f32,
    /// Whether edges bend gently.
    pub curved: bool,
}

impl Theme {
    /// Ink on old paper. This is the default.
    pub fn parchment() -> Self {
        Self {
            version: Version,
            travel: Travel::Up,
            fog: Fog::Clear,
            animate: true,
            tooltip: true,
            legend: true,
            paper: true,
            colors: Palette::default(),
            edges: EdgeStyle::default(),
            column_spacing: 96.0,
            row_spacing: look::ROW_SPACING,
            room_size: 48.0,
            font_size: 16.0,
            font: None,
            backdrop: None,
            tileset: None,
            kinds: BTreeMap::new(),
            tags: BTreeMap::new(),
            rooms: BTreeMap::new(),
            edge_kinds: BTreeMap::new(),
            badges: BTreeMap::new(),
        }
    }

    /// Light marks on a night-blue sheet.
    pub fn dark() -> Self {
        runmap::from_ron(include_str!("../../themes/dark.theme.ron"))
            .expect("built-in themes are valid")
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::parchment()
    }
}

pub(crate) fn color([red, green, blue]: look::Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            backdrop: color(look::BACKDROP),
            paper: color(look::PAPER),
            ink: color(look::INK),
            path: color(look::PATH),
            highlight: color(look::HIGHLIGHT),
            glow: color(look::GLOW),
            card: color(look::CARD),
            faded: 0.3,
            closed: color(look::CLOSED),
        }
    }
}

impl Default for EdgeStyle {
    fn default() -> Self {
        Self { pattern: look::EDGE_PATTERN, width: look::EDGE_WIDTH, curved: true }
    }
}
