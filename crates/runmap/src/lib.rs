//! Seeded, branching run maps for roguelikes, with rules that always hold.
//!
//! ```
//! use runmap::{MapPreset, Run};
//!
//! let map = MapPreset::Fair.config().generate(42)?;
//! println!("{map}");
//!
//! let mut run = Run::from_map(map);
//! let first = run.open_rooms()[0];
//! assert_eq!(run.move_to(first)?.kind, "fight");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`MapConfig`] and a [`Seed`] give a [`RunMap`], the same on every platform and in every
//! build. A [`Layout`] places its rooms, a [`Run`] takes a player through it, and a [`Survey`]
//! shows what a config does over many seeds. The `bevy_runmap` crate puts it all in a game.
//!
//! | Feature | Adds |
//! |---|---|
//! | `levels` (default) | The `grid`, `generators` and `level` modules: tile levels, from cells to recipes |
//! | `images` | Learning from a PNG, and levels as PNG, Tiled maps and HTML |
//! | `bevy` | `Component` and `Reflect` derives |
//! | `files` | The `files` module: bounded reads, and writes that are whole or not at all |
//!
//! By default the crate uses no engine, files, clock, threads or global state.

mod common;
#[cfg(feature = "levels")]
pub mod generators;
#[cfg(feature = "levels")]
pub mod grid;
#[cfg(feature = "levels")]
pub mod level;
mod map;
mod run;

#[cfg(feature = "files")]
pub use common::files;
pub use common::{
    bounds::Bounds,
    check::InvalidField,
    format::{FormatError, Version, decode_text, from_ron, to_ron, to_ron_nested},
    kind::{Kind, KindError},
    limits,
    names::find_by_name,
    presets::UnknownPreset,
    seed::{Seed, SeedRng},
};
pub use map::{
    config::{
        ForkRule, KindConfig, MapConfig, MapPreset, Row, RowSpan, RowWeight, RowWidth, TagConfig,
    },
    look::{self, Icon},
    model::{
        Cell, Curve, Edge, EditError, KindStats, Layout, MapBuilder, MapStats, Point, RoomSet,
        RunMap,
    },
    rules::{MapError, Rule, Violation},
    solver::MapGenerator,
    survey::{Bar, Distribution, Extreme, Failure, KindSurvey, Survey, TagSurvey},
};
pub use run::{Arrival, MoveError, Progress, Room, RoomId, RoomRef, RoomState, Run, RunEvent};
