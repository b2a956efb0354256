//! Configs and themes from the asset server.

mod loader;
mod plan;

use bevy::{
    asset::{AssetLoadError, AssetLoadFailedEvent},
    platform::collections::HashSet,
    prelude::*,
};
use runmap::{MapConfig, MapGenerator};
use serde::Deserialize;

use crate::{RunMapError, RunMapFailed, RunMapSystems, Theme, logic::Mended, view::AwaitsTheme};

pub(crate) use loader::{Refusal, RonAsset, register};
pub use plan::RunPlan;

/// Loads `.runmap.ron` configs and `.theme.ron` themes. They reload when their files change, if
/// the game has Bevy's `file_watcher` feature.
pub struct RunMapAssetPlugin;

impl Plugin for RunMapAssetPlugin {
    fn build(&self, app: &mut App) {
        register_assets(app);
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
#[derive(Asset, TypePath, Deref, DerefMut, Clone, Debug, Deserialize)]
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
pub struct ThemeHandle(pub Handle<Theme>);

fn apply_themes(
    mut views: Query<(Entity, Ref<ThemeHandle>, &mut Theme, Has<AwaitsTheme>)>,
    mut news: AssetNews<Theme>,
    server: Res<AssetServer>,
    mut kept: Local<HashSet<Handle<Theme>>>,
    mut commands: Commands,
) {
    let news = news.read();
    for (entity, handle, mut theme, is_waiting) in &mut views {
        let loaded = news.assets.get(&handle.0);
        if handle.is_changed() && handle.0.path().is_some() {
            kept.insert(handle.0.clone());
        }
        if let Some(loaded) =
            loaded.filter(|_| handle.is_changed() || is_waiting || news.has_arrived(&handle.0))
        {
            theme.set_if_neq(loaded.clone());
        }
        let must_wait = (handle.is_added() || is_waiting)
            && loaded.is_none()
            && server.load_state(&handle.0).is_loading();
        match (is_waiting, must_wait) {
            (false, true) => _ = commands.entity(entity).try_insert(AwaitsTheme),
            (true, false) => _ = commands.entity(entity).try_remove::<AwaitsTheme>(),
            _ => {}
        }
        news.report(&handle.0, entity, &mut commands);
    }
}

/// What has happened to the assets of one type.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct AssetNews<'w, 's, A: Asset> {
    assets: Res<'w, Assets<A>>,
    events: MessageReader<'w, 's, AssetEvent<A>>,
    failures: MessageReader<'w, 's, AssetLoadFailedEvent<A>>,
}

pub(crate) struct News<'a, A: Asset> {
    pub assets: &'a Assets<A>,
    arrived: Vec<AssetId<A>>,
    failures: Vec<&'a AssetLoadFailedEvent<A>>,
}

impl<A: Asset> AssetNews<'_, '_, A> {
    pub fn read(&mut self) -> News<'_, A> {
        let arrived = self.events.read().filter_map(|event| match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
            _ => None,
        });
        News {
            assets: &self.assets,
            arrived: arrived.collect(),
            failures: self.failures.read().collect(),
        }
    }
}

impl<A: Asset> News<'_, A> {
    pub fn has_arrived(&self, handle: &Handle<A>) -> bool {
        self.arrived.contains(&handle.id())
    }

    /// Tells the game if the file failed.
    pub fn report(&self, handle: &Handle<A>, entity: Entity, commands: &mut Commands) {
        if let Some(failure) = self.failures.iter().rfind(|failure| failure.id == handle.id()) {
            // Bevy's own wording adds the loader's type, and perhaps a backtrace.
            let refusal = match &failure.error {
                AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<Refusal>(),
                _ => None,
            };
            let reason = refusal.map_or_else(|| failure.error.to_string(), Refusal::to_string);
            commands.trigger(RunMapFailed {
                entity,
                error: RunMapError::Load { path: failure.path.to_string(), reason },
            });
        } else if self.has_arrived(handle) {
            commands.trigger(Mended(entity));
        }
    }
}
