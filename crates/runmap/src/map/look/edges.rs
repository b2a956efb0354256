//! The patterns and marks of edges.

use serde::{Deserialize, Serialize};

use super::icons::Icon;
use crate::{
    common::{kind::Kind, names::find_by_name},
    map::model::RunMap,
};

/// What an edge is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum EdgePattern {
    Dotted,
    Dashed,
    Solid,
    /// Short strokes across the way.
    Hatched,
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
            Self::Hatched => Marks { pitch: 1.5, filled: 0.36 },
        }
    }

    /// How broad its marks are, in widths of the edge.
    pub fn breadth(self) -> f32 {
        if self == Self::Hatched { 2.2 } else { 1.0 }
    }
}

/// How a kind of edge differs from a plain edge.
///
/// ```
/// use runmap::{Icon, look::EdgeLook};
///
/// assert_eq!(EdgeLook::for_kind("ambush", false).icon, Some(Icon::Dagger));
/// assert_eq!(EdgeLook::for_kind("ford", false).icon, Some(Icon::Medallion));
/// assert_eq!(EdgeLook::for_kind("ford", true), EdgeLook::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeLook {
    /// What it is drawn with.
    pub pattern: Option<EdgePattern>,
    /// The icon at its middle.
    pub icon: Option<Icon>,
}

impl EdgeLook {
    /// The look of a kind: its own for the kinds of the presets. Any other has a medallion, unless
    /// it is its map's [`plain_edge_kind`].
    pub fn for_kind(kind: &str, is_plain: bool) -> Self {
        let marked = |pattern, icon| Self { pattern: Some(pattern), icon: Some(icon) };
        let looks = [
            ("road", Self::default()),
            ("ambush", marked(EdgePattern::Solid, Icon::Dagger)),
            ("rough", marked(EdgePattern::Hatched, Icon::Rocks)),
        ];
        match find_by_name(looks, kind) {
            Some(look) => look,
            None if is_plain => Self::default(),
            None => marked(EdgePattern::Dashed, Icon::Medallion),
        }
    }
}

/// How much further apart a map's rooms are drawn than usual. Kinds of edge need the space for
/// their patterns and icons.
pub fn spread(map: &RunMap) -> f32 {
    if map.edge_kinds().len() == 0 { 1.0 } else { 1.25 }
}

/// The kind of edge that goes without saying: the map's first, unless some edges have no kind and
/// so are the plain ones.
pub fn plain_edge_kind(map: &RunMap) -> Option<&Kind> {
    let (first, _) = map.edge_kinds().next()?;
    let kinds = map.edge_kinds().len();
    map.edges.kinds.iter().all(|&kind| usize::from(kind) < kinds).then_some(first)
}
