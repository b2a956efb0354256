//! The built-in icons, as outlines that stay crisp at any size.

use super::Rgb;
use crate::common::names::find_by_name;

/// A built-in picture for a room.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Icon {
    /// Crossed swords, for `fight`.
    Swords,
    /// A question mark, for `event`.
    Question,
    /// A horned helm, for `elite`.
    Helm,
    /// A campfire, for `rest`.
    Campfire,
    /// A purse, for `shop`.
    Purse,
    /// A chest, for `treasure`.
    Chest,
    /// A compass rose, for `start`.
    Compass,
    /// A crowned skull, for `boss`.
    Skull,
    /// A doorway, for `room`.
    Doorway,
    /// A cloud, for a room in the fog.
    Cloud,
    /// An empty medallion, to hold the glyph of any other kind.
    Medallion,
}

impl Icon {
    /// The side of the square that [`path`](Self::path) is drawn in.
    pub const SIZE: f32 = 100.0;

    /// The icon of a kind: its own for the kinds of the presets, and the medallion for others.
    pub fn for_kind(kind: &str) -> Self {
        let icons = [
            ("fight", Self::Swords),
            ("event", Self::Question),
            ("elite", Self::Helm),
            ("rest", Self::Campfire),
            ("shop", Self::Purse),
            ("treasure", Self::Chest),
            ("start", Self::Compass),
            ("boss", Self::Skull),
            ("room", Self::Doorway),
        ];
        find_by_name(icons, kind).unwrap_or(Self::Medallion)
    }

    /// What a tooltip says of a room that has it, unless a theme says more.
    pub fn description(self) -> &'static str {
        match self {
            Self::Swords => "Enemies bar the way.",
            Self::Question => "Anything could happen.",
            Self::Helm => "A mighty foe, and a prize to match.",
            Self::Campfire => "A safe place to recover.",
            Self::Purse => "A trader with wares to sell.",
            Self::Chest => "Riches for the taking.",
            Self::Compass => "The journey begins here.",
            Self::Skull => "Every road ends here.",
            Self::Cloud => "Too far ahead to tell.",
            Self::Doorway | Self::Medallion => "",
        }
    }

    /// Its outline as SVG path data, to be filled by the even-odd rule.
    pub fn path(self) -> &'static str {
        match self {
            Self::Swords => include_str!("../../../icons/swords.path"),
            Self::Question => include_str!("../../../icons/question.path"),
            Self::Helm => include_str!("../../../icons/helm.path"),
            Self::Campfire => include_str!("../../../icons/campfire.path"),
            Self::Purse => include_str!("../../../icons/purse.path"),
            Self::Chest => include_str!("../../../icons/chest.path"),
            Self::Compass => include_str!("../../../icons/compass.path"),
            Self::Skull => include_str!("../../../icons/skull.path"),
            Self::Doorway => include_str!("../../../icons/doorway.path"),
            Self::Cloud => include_str!("../../../icons/cloud.path"),
            Self::Medallion => include_str!("../../../icons/medallion.path"),
        }
        .trim_end()
    }

    /// Its colour on light paper in sRGB, unless it is drawn in plain ink.
    pub fn accent(self) -> Option<Rgb> {
        match self {
            Self::Question => Some([0x27, 0x4B, 0x72]),
            Self::Helm => Some([0x8E, 0x22, 0x1C]),
            Self::Campfire => Some([0xB4, 0x4D, 0x12]),
            Self::Purse => Some([0x2B, 0x5E, 0x3B]),
            Self::Chest => Some([0x85, 0x58, 0x0C]),
            Self::Skull => Some([0x4A, 0x15, 0x18]),
            Self::Swords | Self::Compass | Self::Doorway | Self::Cloud | Self::Medallion => None,
        }
    }
}
