//! What has become of the files that entities wait for or follow.

use std::cell::Cell;

use bevy::{
    asset::{AssetLoadError, AssetLoadFailedEvent, AssetPath, LoadState},
    ecs::system::SystemParam,
    prelude::*,
};

use super::loader::Refusal;
use crate::common::{
    background::request_frame,
    failure::{FileLoaded, RunMapError, RunMapFailed},
};

/// Watches the assets of one type.
#[derive(SystemParam)]
pub(crate) struct AssetWatcher<'w, 's, A: Asset> {
    server: Res<'w, AssetServer>,
    assets: Res<'w, Assets<A>>,
    events: MessageReader<'w, 's, AssetEvent<A>>,
    failures: MessageReader<'w, 's, AssetLoadFailedEvent<A>>,
    has_seen_loading: Local<'s, Cell<bool>>,
}

/// What has happened to them since the last frame.
pub(crate) struct AssetChanges<'a, A: Asset> {
    server: &'a AssetServer,
    pub assets: &'a Assets<A>,
    arrived: Vec<AssetId<A>>,
    failures: Vec<&'a AssetLoadFailedEvent<A>>,
    /// Whether any file was loading in the last frame, and whether any is in this one.
    was_loading: bool,
    has_seen_loading: &'a Cell<bool>,
}

impl<A: Asset> AssetWatcher<'_, '_, A> {
    pub fn read(&mut self) -> AssetChanges<'_, A> {
        let arrived = self.events.read().filter_map(|event| match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
            _ => None,
        });
        AssetChanges {
            server: &self.server,
            assets: &self.assets,
            arrived: arrived.collect(),
            failures: self.failures.read().collect(),
            was_loading: self.has_seen_loading.take(),
            has_seen_loading: &self.has_seen_loading,
        }
    }
}

impl<A: Asset> AssetChanges<'_, A> {
    pub fn has_arrived(&self, handle: &Handle<A>) -> bool {
        self.arrived.contains(&handle.id())
    }

    pub fn is_loading(&self, handle: &Handle<A>) -> bool {
        !self.assets.contains(handle) && self.server.load_state(handle).is_loading()
    }

    /// Tells the game if the file of `entity` has failed, and keeps frames coming while it loads.
    /// An entity that `is_new` to the file also hears of a failure from before its time.
    pub fn report(
        &self,
        handle: &Handle<A>,
        entity: Entity,
        is_new: bool,
        commands: &mut Commands,
    ) {
        let earlier_failure = || match (self.server.load_state(handle), handle.path()) {
            (LoadState::Failed(error), Some(path)) if is_new && !self.assets.contains(handle) => {
                Some(load_error(path, &error))
            }
            _ => None,
        };
        let failure = self.failures.iter().rfind(|failure| failure.id == handle.id());
        let failure = failure.map(|failure| load_error(&failure.path, &failure.error));
        if let Some(error) = failure.or_else(earlier_failure) {
            commands.trigger(RunMapFailed { entity, error });
        } else if self.has_arrived(handle) {
            commands.trigger(FileLoaded(entity));
        } else if self.is_loading(handle) {
            self.has_seen_loading.set(true);
            commands.queue(request_frame);
        } else if self.was_loading {
            // The news of a file comes a frame after the file.
            commands.queue(request_frame);
        }
    }
}

fn load_error(path: &AssetPath, error: &AssetLoadError) -> RunMapError {
    // Bevy's own wording adds the loader's type, and perhaps a backtrace.
    let refusal = match error {
        AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<Refusal>(),
        _ => None,
    };
    let reason = refusal.map_or_else(|| error.to_string(), Refusal::to_string);
    RunMapError::Load { path: path.to_string(), reason }
}
