//! The built-in look of a run map, which the SVG export and a game's default theme share.
//!
//! ```
//! use runmap::{Icon, look};
//!
//! assert_eq!(look::label("wishing_well"), "Wishing well");
//! assert_eq!(Icon::for_kind("Elite"), Icon::Helm);
//! ```

mod icons;

use serde::{Deserialize, Serialize};

pub use icons::Icon;

/// A colour in sRGB.
pub type Rgb = [u8; 3];

/// Behind everything.
pub const BACKDROP: Rgb = [0x1F, 0x18, 0x14];
/// The sheet under the map.
pub const PAPER: Rgb = [0xEA, 0xD8, 0xAE];
/// Edges, text and plain icons.
pub const INK: Rgb = [0x33, 0x26, 0x1D];
/// The path taken.
pub const PATH: Rgb = [0x24, 0x17, 0x10];
/// The player's room, the chosen room and the ways to it.
pub const HIGHLIGHT: Rgb = [0xB3, 0x2A, 0x1C];
/// The light behind open and lit rooms.
pub const GLOW: Rgb = [0xFF, 0xFC, 0xEB];
/// Behind the legend and the tooltip.
pub const CARD: Rgb = [0xF3, 0xE7, 0xC6];

/// The distance between rows, in the pixels that other sizes are given in.
pub const ROW_SPACING: f32 = 92.0;
/// What edges are drawn with.
pub const EDGE_PATTERN: EdgePattern = EdgePattern::Dotted;
/// The width of an edge.
pub const EDGE_WIDTH: f32 = 3.8;
/// How strongly an edge shows, from 0 to 1.
pub const EDGE_STRENGTH: f32 = 0.8;
/// The first line of the legend.
pub const LEGEND_HEADING: &str = "LEGEND";

/// What an edge is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum EdgePattern {
    Dotted,
    Dashed,
    Solid,
}

/// How the marks of an [`EdgePattern`] are spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marks {
    /// From one mark to the next, in widths of the edge.
    pub pitch: f32,
    /// The part of that which is ink.
    pub filled: f32,
}

impl EdgePattern {
    /// How its marks are spaced.
    pub fn marks(self) -> Marks {
        match self {
            Self::Dotted => Marks { pitch: 2.3, filled: 0.58 },
            Self::Dashed => Marks { pitch: 4.0, filled: 0.6 },
            Self::Solid => Marks { pitch: 3.0, filled: 1.0 },
        }
    }
}

/// A name as the legend and the tooltip show it.
pub fn label(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
