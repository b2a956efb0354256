//! A branching run map that players click through, for Bevy roguelikes.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_runmap::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, RunMapPlugins))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn(Camera2d);
//!         commands.spawn((Run::from_seed(42), RunMapView::default()));
//!     })
//!     .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
//!     .run();
//! ```
//!
//! A [`Run`] is the data: maps, acts and the player's path. Change it through `&mut Run` in any
//! system, and observe what follows: [`RoomEntered`], [`SinkReached`], [`ActStarted`] and
//! [`RoomResumed`]. A [`RunMapView`] shows a run in a [`Theme`], and can be spawned and despawned
//! at will.
//!
//! | To | Use |
//! |---|---|
//! | Keep the player in a room until it is won | [`Run::holding`], [`Run::release`] |
//! | Confirm or refuse a click | [`ViewMode::Ask`], [`MoveRequested`] |
//! | Play several acts | [`Run::with_act`], [`Run::next_act`] |
//! | Match kinds with an enum | [`Kind::parse`], [`CheckKindsPlugin`] |
//! | Save and continue | `Run` is `Serialize` and `Deserialize`; spawn the loaded one |
//! | Load configs and themes, and reload them | [`RunPlan`], [`ThemeHandle`] |
//! | Put the map in a part of the screen, or in a UI node | [`ViewArea`] |
//! | Draw the map yourself | [`RunMapView::draws`], [`RoomId`], [`MapEdge`], [`ShownMap`] |
//! | Show a tile level, or the one behind a room | `LevelPlan`, `Level`, `RoomRecipes` |
//! | Change keys and buttons | [`ViewBindings`] |
//! | Order your systems against ours | [`RunMapSystems`] |
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `draw` | yes | Drawing. Without it no renderer is compiled |
//! | `levels` | yes | Tile levels |
//! | `ui` | yes | Views inside Bevy UI nodes |
//! | `images` | no | Learning from a PNG, and writing levels as PNG and Tiled maps |
//! | `files` | no | `runmap::files`, to read and write saves whole or not at all |
//! | `debug` | no | The tuning panel on F1, and with it egui, `draw`, `ui`, `levels` and `files` |
//!
//! # Why is nothing on screen?
//!
//! A view needs an active `Camera2d` that shares one of its `RenderLayers`, and a `Run`. Among
//! several runs it needs one on its own entity, or named by [`RunMapView::run`]. Over a game's own sprites, give it a
//! `Transform` with a higher `z` than theirs.

mod assets;
mod common;
#[cfg(feature = "debug")]
mod debug;
#[cfg(feature = "levels")]
mod level;
mod map;
mod plugins;
mod run;
mod theme;

pub use runmap::{
    self, Cell, Edge, Kind, MapConfig, MapPreset, Room, RoomId, RoomRef, RoomState, Run, Seed,
    look::EdgePattern,
};

pub use common::{
    failure::{RunMapError, RunMapFailed},
    sets::RunMapSystems,
};
#[cfg(feature = "debug")]
pub use debug::{DebugPanel, LevelPanel, Overlay, PanelTab, RunMapDebugPlugin, RunPanel};
pub use map::{
    input::{FocusedView, MoveRequested, RoomHovered},
    view::{
        Binding, Closed, EdgeCurve, EdgeKind, EdgeSeed, EdgeState, InView, MapEdge, RoomSeed,
        RoomSight, RunMapView, RunMapViewPlugin, ShownMap, Sink, Source, TwoWay, ViewArea,
        ViewBindings, ViewCursor, ViewMode, ViewScreen, ViewScroll,
    },
};
pub use plugins::{RunMapAssetPlugin, RunMapInputPlugin, RunMapPlugins};
pub use run::{
    RunMapLogicPlugin,
    events::{ActStarted, RoomEntered, RoomResumed, SinkReached},
    fresh_seed,
    kinds::CheckKindsPlugin,
    plan::{ConfigAsset, RunPlan},
};
pub use theme::{
    EdgeKindStyle, EdgeStyle, Fog, KindStyle, Palette, Picture, Theme, TileSheet, Travel, Typeface,
    handle::ThemeHandle,
};
#[cfg(feature = "levels")]
pub use {
    level::{
        Feature, GameSteps, LevelExit, LevelPlan, LevelReady, LevelStart, LevelView, RecipeAsset,
        RecipeSource, RoomRecipes, RunMapLevelPlugin, ShownLevel, TileEntity, picking::TileClicked,
    },
    runmap::level::{Level, LevelPreset, LevelRoom, Recipe, Spot, Tile},
};
#[cfg(feature = "draw")]
pub use {map::view::overlay_camera, plugins::RunMapDrawPlugin};

/// What most games need.
pub mod prelude {
    #[cfg(feature = "debug")]
    pub use crate::DebugPanel;
    #[cfg(feature = "draw")]
    pub use crate::overlay_camera;
    pub use crate::{
        ActStarted, CheckKindsPlugin, Kind, MapConfig, MapPreset, MoveRequested, RoomEntered,
        RoomHovered, RoomId, RoomResumed, RoomState, Run, RunMapFailed, RunMapPlugins,
        RunMapSystems, RunMapView, RunPlan, Seed, SinkReached, Theme, ThemeHandle, ViewArea,
        ViewMode, fresh_seed,
    };
    #[cfg(feature = "levels")]
    pub use crate::{
        Feature, Level, LevelPlan, LevelPreset, LevelReady, LevelView, Recipe, RoomRecipes,
        ShownLevel, Spot, Tile, TileClicked,
    };
}
