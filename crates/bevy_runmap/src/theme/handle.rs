//! Themes from files.

use bevy::{platform::collections::HashSet, prelude::*};

use super::Theme;
use crate::assets::{AssetWatcher, RonAsset};

impl RonAsset for Theme {
    const EXTENSION: &str = "theme.ron";
}

/// Gives a view the [`Theme`] of an asset, whenever that loads or changes. The view waits for it
/// before it shows, and it stays loaded for the views that come after.
#[derive(Component, Reflect, Clone, Debug, Deref)]
#[reflect(Component)]
#[require(AppliedTheme)]
pub struct ThemeHandle(pub Handle<Theme>);

/// On a view that is not shown until its theme has loaded.
#[derive(Component)]
pub(crate) struct AwaitsTheme;

/// The asset as it was last given to the view. The game's own changes last until it is another.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
pub(crate) struct AppliedTheme(Option<Theme>);

pub(crate) fn apply_themes(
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
