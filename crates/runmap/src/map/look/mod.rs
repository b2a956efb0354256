//! The built-in look of a run map, which the SVG export and a game's default theme share.
//!
//! ```
//! use runmap::{Icon, look};
//!
//! assert_eq!(look::label("wishing_well"), "Wishing well");
//! assert_eq!(Icon::for_kind("Elite"), Icon::Helm);
//! ```

mod edges;
mod icons;
mod stroke;

pub use edges::{EdgeLook, EdgePattern, Marks, plain_edge_kind, spread};
pub use icons::Icon;
pub use stroke::{Ornament, Stroke};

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
/// The cross on a closed room or edge.
pub const CLOSED: Rgb = [0x8E, 0x22, 0x1C];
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
/// The radius of the icon on an edge, for that of a room.
pub const EDGE_ICON_RADIUS: f32 = 0.6;
/// The radius of a badge, for that of an ordinary room.
pub const BADGE_RADIUS: f32 = 0.54;
/// The radius of a badge's coloured face inside its rim, for that of the badge.
pub const BADGE_FACE_RADIUS: f32 = 0.88;
/// The radius of the icon in a badge, for that of the badge.
pub const BADGE_ICON_RADIUS: f32 = 0.64;
/// The centres of a room's badges, in radii of the room to the right and up. They lie between the
/// directions that edges come from. A room or an edge shows no more badges than these.
pub const BADGE_PLACES: [[f32; 2]; 4] = [[1.1, -0.54], [-1.1, -0.54], [1.1, 0.54], [-1.1, 0.54]];
/// The head of a one-way side way, pointing right, as the outline of an [`Icon`] is given.
pub const ARROWHEAD: &str = "M4 6 Q46 34 98 50 Q46 66 4 94 Q26 50 4 6 Z";

/// The letter on the badge of a tag that has no icon.
pub fn tag_glyph(tag: &str) -> char {
    tag.chars().find(|letter| letter.is_alphanumeric()).unwrap_or('*').to_ascii_uppercase()
}

/// A name as the legend and the tooltip show it.
pub fn label(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
