//! The built-in icons, as outlines that stay crisp at any size.

use super::Rgb;
use crate::common::names::find_by_name;

/// A built-in picture for a room, an edge or a tag.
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
    /// Crossed axes, for `warlord`.
    Axes,
    /// A signal mast, for `beacon`.
    Beacon,
    /// A pirates' flag, for `pirates`.
    Flag,
    /// A lifebuoy, for `distress`.
    Lifebuoy,
    /// A spiral of gas, for `nebula`.
    Spiral,
    /// A space station, for `station`.
    Station,
    /// A dragon's head, for `dragon`.
    Dragon,
    /// A hooded skull, for `lich`.
    Lich,
    /// A ring with a star in it, for `gate`.
    Gate,
    /// A dagger, for edges of the kind `ambush`.
    Dagger,
    /// Rocks, for edges of the kind `rough`.
    Rocks,
    /// Coins, for the tag `gold`.
    Coins,
    /// A gem, for the tag `relic`.
    Gem,
    /// A flask, for the tag `potion`.
    Flask,
    /// A flame, for the tag `burning`.
    Flame,
}

impl Icon {
    /// The side of the square that [`path`](Self::path) is drawn in.
    pub const SIZE: f32 = 100.0;

    /// The icon of a kind of room: its own for the kinds of the presets, and the medallion for others.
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
            ("warlord", Self::Axes),
            ("beacon", Self::Beacon),
            ("pirates", Self::Flag),
            ("distress", Self::Lifebuoy),
            ("nebula", Self::Spiral),
            ("station", Self::Station),
            ("dragon", Self::Dragon),
            ("lich", Self::Lich),
            ("gate", Self::Gate),
        ];
        find_by_name(icons, kind).unwrap_or(Self::Medallion)
    }

    /// The icon on the badge of a tag, for the tags of the presets.
    pub fn for_tag(tag: &str) -> Option<Self> {
        let icons = [
            ("gold", Self::Coins),
            ("relic", Self::Gem),
            ("potion", Self::Flask),
            ("burning", Self::Flame),
        ];
        find_by_name(icons, tag)
    }

    /// What a tooltip says of whatever has it, unless a theme says more.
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
            Self::Axes => "Every road passes the warlord.",
            Self::Beacon => "A quiet place to take your bearings.",
            Self::Flag => "Raiders prowl here.",
            Self::Lifebuoy => "Someone calls for help.",
            Self::Spiral => "Sensors are blind in here.",
            Self::Station => "Repairs, fuel and trade.",
            Self::Dragon => "It sleeps on all that it has taken.",
            Self::Lich => "It has outlived all who came before.",
            Self::Gate => "The way out.",
            Self::Dagger => "Enemies lie in wait.",
            Self::Rocks => "Hard going.",
            Self::Coins => "A purse of coin.",
            Self::Gem => "A thing of old power.",
            Self::Flask => "Something to drink in need.",
            Self::Flame => "Fiercer than the rest.",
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
            Self::Axes => include_str!("../../../icons/axes.path"),
            Self::Beacon => include_str!("../../../icons/beacon.path"),
            Self::Flag => include_str!("../../../icons/flag.path"),
            Self::Lifebuoy => include_str!("../../../icons/lifebuoy.path"),
            Self::Spiral => include_str!("../../../icons/spiral.path"),
            Self::Station => include_str!("../../../icons/station.path"),
            Self::Dragon => include_str!("../../../icons/dragon.path"),
            Self::Lich => include_str!("../../../icons/lich.path"),
            Self::Gate => include_str!("../../../icons/gate.path"),
            Self::Dagger => include_str!("../../../icons/dagger.path"),
            Self::Rocks => include_str!("../../../icons/rocks.path"),
            Self::Coins => include_str!("../../../icons/coins.path"),
            Self::Gem => include_str!("../../../icons/gem.path"),
            Self::Flask => include_str!("../../../icons/flask.path"),
            Self::Flame => include_str!("../../../icons/flame.path"),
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
            Self::Axes => Some([0x6B, 0x1F, 0x3A]),
            Self::Flag => Some([0x8E, 0x22, 0x1C]),
            Self::Lifebuoy => Some([0xB4, 0x4D, 0x12]),
            Self::Spiral => Some([0x5B, 0x3A, 0x8C]),
            Self::Station => Some([0x2B, 0x5E, 0x3B]),
            Self::Dragon => Some([0x6E, 0x1A, 0x12]),
            Self::Lich => Some([0x35, 0x22, 0x52]),
            Self::Gate => Some([0x1B, 0x45, 0x5C]),
            Self::Dagger => Some([0x8E, 0x22, 0x1C]),
            Self::Rocks => Some([0x54, 0x3C, 0x22]),
            Self::Coins => Some([0x96, 0x62, 0x08]),
            Self::Gem => Some([0x5B, 0x3A, 0x8C]),
            Self::Flask => Some([0x1D, 0x6B, 0x66]),
            Self::Flame => Some([0xC4, 0x3E, 0x0E]),
            Self::Swords
            | Self::Beacon
            | Self::Compass
            | Self::Doorway
            | Self::Cloud
            | Self::Medallion => None,
        }
    }
}
