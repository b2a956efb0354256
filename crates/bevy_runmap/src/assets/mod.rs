//! Configs and themes from the asset server.

mod loader;
mod plan;
mod watcher;

use bevy::{platform::collections::HashSet, prelude::*};
use runmap::{MapConfig, MapGenerator};
use serde::Deserialize;

use crate::{RunMapSystems, Theme, view::AwaitsTheme};

pub(crate) use loader::{Refusal, RonAsset, register};
pub use plan::RunPlan;
pub(crate) use watcher::AssetWatcher;

/// Loads `.runmap.ron` configs and `.theme.ron` themes. They reload when their files change, if
/// the game has Bevy's `file_watcher` feature.
pub struct RunMapAssetPlugin;

impl Plugin for RunMapAssetPlugin {
    fn build(&self, app: &mut App) {
        register_assets(app);
        app.register_type::<(RunPlan, plan::PlanStatus, ThemeHandle, AppliedTheme)>();
        let systems = (plan::follow_plans, apply_themes)
            .chain()
            .in_set(RunAssetSystems)
            .in_set(RunMapSystems::Load);
        app.add_systems(PostUpdate, systems.run_if(resource_exists::<Assets<Theme>>));
    }

    // Bevy's asset plugin may have been added after this one.
    fn finish(&self, app: &mut App) {
        register_assets(app);
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunAssetSystems;

fn register_assets(app: &mut App) {
    register::<ConfigAsset>(app);
    register::<Theme>(app);
}

/// A [`MapConfig`] as an asset.
#[derive(Asset, Reflect, Deref, DerefMut, Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct ConfigAsset(pub MapConfig);

impl RonAsset for ConfigAsset {
    const EXTENSION: &str = "runmap.ron";

    fn check(&self) -> Result<(), Refusal> {
        MapGenerator::new(self).map(drop).map_err(Refusal::of)
    }
}

impl RonAsset for Theme {
    const EXTENSION: &str = "theme.ron";
}

/// Gives a view the [`Theme`] of an asset, whenever that loads or changes. The view waits for it
/// before it shows, and it stays loaded for the views that come after.
#[derive(Component, Reflect, Clone, Debug, Deref)]
#[reflect(Component)]
#[require(AppliedTheme)]
pub struct ThemeHandle(pub Handle<Theme>);

/// The asset as it was last given to the view. The game's own changes last until it is another.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
struct AppliedTheme(Option<Theme>);

fn apply_themes(
    mut views: Query<(Entity, Ref<ThemeHandle>, &mut Theme, &mut AppliedTheme, Has<AwaitsTheme>)>,
    mut watcher: AssetWatcher<Theme>,
    mut kept: Local<HashSet<Handle<Theme>>>,
    mut commands: Commands,
) {
    let changes = watcher.read();
    for (entity, handle, mut theme, mut applied, is_waiting) in &mut views {
        if handle.is_changed() && handle.0.path().is_some() {
            kept.insert(handle.0.clone());
        }
        // A copy of a view comes with its theme applied.
        if handle.is_changed() && !applied.is_added() {
            applied.0 = None;
        }
        let may_differ = applied.0.is_none() || changes.has_arrived(&handle);
        if let Some(loaded) = changes.assets.get(&handle.0).filter(|_| may_differ)
            && applied.0.as_ref() != Some(loaded)
        {
            theme.set_if_neq(loaded.clone());
            applied.0 = Some(loaded.clone());
        }

        let must_wait = (handle.is_added() || is_waiting) && changes.is_loading(&handle);
        if must_wait && !is_waiting {
            commands.entity(entity).try_insert(AwaitsTheme);
        } else if is_waiting && !must_wait {
            commands.entity(entity).try_remove::<AwaitsTheme>();
        }
        changes.report(&handle, entity, handle.is_changed(), &mut commands);
    }
}
