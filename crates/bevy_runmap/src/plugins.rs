//! The plugin group, and those of its plugins that serve both the run map and the levels.

use bevy::{app::PluginGroupBuilder, input::InputSystems, picking::PickingSystems, prelude::*};

#[cfg(feature = "debug")]
use crate::debug::RunMapDebugPlugin;
#[cfg(feature = "levels")]
use crate::level::{self, RunMapLevelPlugin};
use crate::{
    assets::register,
    common::sets::{MapSystems, RunMapSystems},
    map::view::RunMapViewPlugin,
    run::{
        RunMapLogicPlugin,
        plan::{ConfigAsset, RunPlan, RunPlanStatus, follow_plans},
    },
    theme::{
        Theme,
        handle::{AppliedTheme, ThemeHandle, apply_themes},
    },
};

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

/// Loads `.runmap.ron` configs and `.theme.ron` themes. They reload when their files change, if
/// the game has Bevy's `file_watcher` feature.
pub struct RunMapAssetPlugin;

impl Plugin for RunMapAssetPlugin {
    fn build(&self, app: &mut App) {
        register::<ConfigAsset>(app);
        register::<Theme>(app);
        let systems = (follow_plans, apply_themes)
            .chain()
            .in_set(MapSystems::Load)
            .in_set(RunMapSystems::Load);
        app.register_type::<(RunPlan, RunPlanStatus, ThemeHandle, AppliedTheme)>()
            .add_systems(PostUpdate, systems.run_if(resource_exists::<Assets<Theme>>));
    }

    // Bevy's asset plugin may have been added after this one.
    fn finish(&self, app: &mut App) {
        register::<ConfigAsset>(app);
        register::<Theme>(app);
    }
}

/// Lets the mouse, touches, keys and gamepads move the player, scroll views and click tiles.
pub struct RunMapInputPlugin;

impl Plugin for RunMapInputPlugin {
    fn build(&self, app: &mut App) {
        let input = RunMapSystems::Input.after(InputSystems).after(PickingSystems::Last);
        app.configure_sets(PreUpdate, input).add_plugins(crate::map::input::plugin);
        #[cfg(feature = "levels")]
        app.add_plugins(level::picking::plugin);
    }
}

/// Draws every view and level that asks for it.
#[cfg(feature = "draw")]
pub struct RunMapDrawPlugin;

#[cfg(feature = "draw")]
impl Plugin for RunMapDrawPlugin {
    fn build(&self, app: &mut App) {
        let draw = RunMapSystems::Draw.before(bevy::sprite::update_text2d_layout);
        app.configure_sets(PostUpdate, draw)
            .add_plugins((crate::theme::files::plugin, crate::map::draw::plugin));
        #[cfg(feature = "levels")]
        app.add_plugins(level::draw::plugin);
    }

    // Bevy's renderer may have been added after this plugin.
    #[cfg(feature = "levels")]
    fn finish(&self, app: &mut App) {
        level::draw::add_material(app);
    }
}
