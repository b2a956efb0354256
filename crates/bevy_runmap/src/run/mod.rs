//! Runs, their events and their plans. Nothing here needs a window or a renderer.

pub(crate) mod events;
pub(crate) mod kinds;
pub(crate) mod plan;

use std::hash::{BuildHasher, RandomState};

use bevy::{platform::time::Instant, prelude::*};
use runmap::{Run, Seed};

use crate::common::{failure::RunMapFailed, sets::RunMapSystems};

/// Triggers the events of every [`Run`].
pub struct RunMapLogicPlugin;

impl Plugin for RunMapLogicPlugin {
    fn build(&self, app: &mut App) {
        use RunMapSystems::{Announce, Draw, Load, Place, Sync};
        app.register_type::<Run>()
            .configure_sets(PostUpdate, (Load, Announce, Sync, Place, Draw).chain())
            .add_plugins(crate::common::spawner::plugin)
            .add_systems(PostUpdate, events::announce_changed_runs.in_set(Announce))
            .add_observer(|failed: On<RunMapFailed>| error!("{}", failed.error));
    }
}

/// A seed for a new run, which is also logged so that the run can be had again.
pub fn fresh_seed() -> Seed {
    // The clock makes it differ on the web too, where hashers have no randomness.
    let seed = Seed(RandomState::new().hash_one(Instant::now()) >> 32);
    info!("fresh seed {seed}");
    seed
}
