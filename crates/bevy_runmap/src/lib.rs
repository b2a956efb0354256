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
mod background;
#[cfg(feature = "debug")]
mod debug;
#[cfg(feature = "draw")]
mod draw;
mod input;
#[cfg(feature = "levels")]
mod level;
mod logic;
mod spawner;
mod theme;
mod view;

use bevy::{app::PluginGroupBuilder, prelude::*};

pub use runmap::{
    self, Cell, Kind, MapConfig, MapPreset, Room, RoomId, RoomRef, RoomState, Run, Seed,
};

pub use assets::{ConfigAsset, RunMapAssetPlugin, RunPlan, ThemeHandle};
#[cfg(feature = "debug")]
pub use debug::{DebugPanel, LevelPanel, Overlay, PanelTab, RunMapDebugPlugin, RunPanel};
pub use input::{
    Binding, FocusedView, MoveRequested, RoomHovered, RunMapInputPlugin, ViewBindings,
};
pub use logic::{
    ActStarted, CheckKindsPlugin, RoomEntered, RoomResumed, RunMapError, RunMapFailed,
    RunMapLogicPlugin, SinkReached, fresh_seed,
};
pub use theme::{
    EdgePattern, EdgeStyle, Fog, KindStyle, Palette, Picture, Theme, TileSheet, Travel, Typeface,
};
pub use view::{
    EdgeCurve, EdgeState, InView, MapEdge, RoomSeed, RoomSight, RunMapView, RunMapViewPlugin,
    ShownMap, Sink, Source, ViewArea, ViewCursor, ViewMode, ViewScreen, ViewScroll,
};
#[cfg(feature = "draw")]
pub use {draw::RunMapDrawPlugin, view::overlay_camera};
#[cfg(feature = "levels")]
pub use {
    input::TileClicked,
    level::{
        Feature, GameSteps, LevelExit, LevelPlan, LevelReady, LevelStart, LevelView, RecipeAsset,
        RecipeSource, RoomRecipes, RunMapLevelPlugin, ShownLevel, TileEntity,
    },
    runmap::level::{Level, LevelPreset, LevelRoom, Recipe, Spot, Tile},
};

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

/// All of runmap. Each part rests if the app lacks what it needs, so the group also works under
/// `MinimalPlugins`.
pub struct RunMapPlugins;

impl PluginGroup for RunMapPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(RunMapLogicPlugin)
            .add(RunMapAssetPlugin)
            .add(RunMapViewPlugin)
            .add(RunMapInputPlugin);
        #[cfg(feature = "levels")]
        let group = group.add(RunMapLevelPlugin);
        #[cfg(feature = "draw")]
        let group = group.add(RunMapDrawPlugin);
        #[cfg(feature = "debug")]
        let group = group.add(RunMapDebugPlugin);
        group
    }
}

/// The plugin's systems, in the order in which they run.
///
/// `Input` is in `PreUpdate`, so a game's `Update` sees the player's move. The rest are in
/// `PostUpdate`, so what the game changes in `Update` shows in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RunMapSystems {
    /// Pointers, keys and buttons move the player and the views. It runs after Bevy's picking.
    Input,
    /// Loaded and changed assets reach runs and views.
    Load,
    /// What game code did to a run is triggered as events.
    Announce,
    /// Views spawn and update their rooms and edges.
    Sync,
    /// Views follow their cameras, and scroll. It runs after cameras are updated, and before
    /// transforms are propagated: move a camera before this.
    Place,
    /// Views are drawn.
    Draw,
}
