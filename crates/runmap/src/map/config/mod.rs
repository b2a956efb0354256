//! What a designer writes: the size of a map, its kinds and its rules.

mod fields;
mod first_version;
mod kind;
mod presets;
mod rows;
mod tag;

use serde::{Deserialize, Serialize};

use crate::{
    common::check::read_each,
    common::{bounds::Bounds, format::Version},
    map::model::{DEFAULT_SINK, DEFAULT_SOURCE},
};

pub use kind::KindConfig;
pub use presets::MapPreset;
pub use rows::{Row, RowSpan, RowWeight, RowWidth};
pub use tag::TagConfig;

/// Everything but the seed that decides a run map.
///
/// The default is [`MapPreset::Default`], and so is each field that a file leaves out.
///
/// ```
/// use runmap::{KindConfig, MapConfig, Row};
///
/// let in_code = MapConfig {
///     height: 8,
///     kinds: vec![
///         KindConfig::new("duel").weight(3).fixed_row(Row::FromStart(0)),
///         KindConfig::new("feast").most_in_a_row(1),
///         KindConfig::new("riddle"),
///     ],
///     ..MapConfig::default()
/// };
/// let from_text: MapConfig = runmap::from_ron(
///     r#"(height: 8, kinds: [
///         (name: "duel", weight: 3, fixed_rows: [FromStart(0)]),
///         (name: "feast", most_in_a_row: 1),
///         (name: "riddle"),
///     ])"#,
/// )?;
/// assert_eq!(in_code.generate(42)?, from_text.generate(42)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct MapConfig {
    /// The version of the format.
    #[serde(default)]
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub version: Version<2>,
    /// The number of columns.
    #[serde(default = "default_width", deserialize_with = "fields::read_width")]
    pub width: u32,
    /// The number of rows between the source and the sink.
    #[serde(default = "default_height", deserialize_with = "fields::read_height")]
    pub height: u32,
    /// How many walks go from the first row to the last.
    #[serde(default = "default_walks", deserialize_with = "fields::read_walks")]
    pub walks: u32,
    /// Whether edges may cross.
    #[serde(default)]
    pub crossings: bool,
    /// How many rooms the first row has. With none stated, it has two or more wherever the width
    /// and the walks allow.
    #[serde(default, deserialize_with = "fields::read_first_rooms")]
    pub first_rooms: Option<Bounds>,
    /// The most forced moves in a row on any route.
    #[serde(default)]
    pub most_forced_moves: Option<u32>,
    /// Whether walks are steered, and side trails added, to meet `most_forced_moves`.
    #[serde(default)]
    pub steer: bool,
    /// The chance, in percent, that a room with one way on gets a side trail.
    #[serde(default, deserialize_with = "fields::read_side_trails")]
    #[cfg_attr(feature = "bevy", reflect(@0..=100_u32))]
    pub side_trails: u32,
    /// What the next rooms of a fork must be. It does not apply to rooms in fixed rows.
    #[serde(default)]
    pub forks: ForkRule,
    /// The kind of the source.
    #[serde(default = "default_source", deserialize_with = "fields::read_source")]
    pub source: String,
    /// The kind of the sinks, unless there is a `sink_pool`.
    #[serde(default = "default_sink", deserialize_with = "fields::read_sink")]
    pub sink: String,
    /// The kinds of room, each with its own rules.
    #[serde(default = "default_kinds", deserialize_with = "fields::read_kinds")]
    pub kinds: Vec<KindConfig>,
    /// The kinds of edge, with the same rules. With none, edges have no kind.
    #[serde(default, deserialize_with = "fields::read_edge_kinds")]
    pub edge_kinds: Vec<KindConfig>,
    /// Tags for rooms and edges, such as rewards and modifiers.
    #[serde(default, deserialize_with = "fields::read_tags")]
    pub tags: Vec<TagConfig>,
    /// The least and the most rooms in some rows.
    #[serde(default, deserialize_with = "read_each")]
    pub row_widths: Vec<RowWidth>,
    /// Whether two ways between one fork and one join may have the same kinds in the same order.
    #[serde(default = "default_twins")]
    pub twins: bool,
    /// The chance, in percent, of a side way between two rooms near each other in a free row.
    #[serde(default, deserialize_with = "fields::read_side_ways")]
    #[cfg_attr(feature = "bevy", reflect(@0..=100_u32))]
    pub side_ways: u32,
    /// The chance, in percent, that a room has an edge past the next row, where there is space.
    #[serde(default, deserialize_with = "fields::read_skips")]
    #[cfg_attr(feature = "bevy", reflect(@0..=100_u32))]
    pub skips: u32,
    /// Whether all edges between rooms of the grid are two-way, so that the player may go back.
    #[serde(default)]
    pub go_back: bool,
    /// The number of sinks, at most the width.
    #[serde(default = "default_sinks", deserialize_with = "fields::read_sinks")]
    #[cfg_attr(feature = "bevy", reflect(@1..=4_u32))]
    pub sinks: u32,
    /// The kinds that sinks are drawn from. None comes twice in a run while the pool has another.
    #[serde(default, deserialize_with = "fields::read_sink_pool")]
    pub sink_pool: Vec<String>,
}

/// What the next rooms of a fork must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum ForkRule {
    /// Any kinds.
    Any,
    /// Not all of one kind.
    #[default]
    NotAllSame,
    /// No two of one kind.
    AllDifferent,
}

impl MapConfig {
    /// The kinds of room, then those of edge.
    pub(crate) fn all_kinds(&self) -> impl Iterator<Item = &KindConfig> {
        self.kinds.iter().chain(&self.edge_kinds)
    }

    pub(crate) fn all_kinds_mut(&mut self) -> impl Iterator<Item = &mut KindConfig> {
        self.kinds.iter_mut().chain(&mut self.edge_kinds)
    }
}

impl Default for MapConfig {
    fn default() -> Self {
        MapPreset::Default.config()
    }
}

fn default_width() -> u32 {
    MapConfig::default().width
}

fn default_height() -> u32 {
    MapConfig::default().height
}

fn default_walks() -> u32 {
    MapConfig::default().walks
}

fn default_kinds() -> Vec<KindConfig> {
    MapConfig::default().kinds
}

fn default_twins() -> bool {
    true
}

fn default_sinks() -> u32 {
    1
}

fn default_source() -> String {
    DEFAULT_SOURCE.into()
}

fn default_sink() -> String {
    DEFAULT_SINK.into()
}
