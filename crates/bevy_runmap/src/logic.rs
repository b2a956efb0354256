//! Runs and their events. Nothing here needs a window or a renderer.

use std::{
    hash::{BuildHasher, RandomState},
    marker::PhantomData,
};

use bevy::{platform::time::Instant, prelude::*};
use runmap::{InvalidField, KindError, MapError, Room, Run, RunEvent, Seed};
use serde::de::DeserializeOwned;

use crate::RunMapSystems;

/// Triggers the events of every [`Run`].
pub struct RunMapLogicPlugin;

impl Plugin for RunMapLogicPlugin {
    fn build(&self, app: &mut App) {
        use RunMapSystems::{Announce, Draw, Load, Place, Sync};
        app.register_type::<Run>()
            .configure_sets(PostUpdate, (Load, Announce, Sync, Place, Draw).chain())
            .add_plugins(crate::spawner::plugin)
            .add_systems(PostUpdate, announce_changed_runs.in_set(Announce))
            .add_observer(|failed: On<RunMapFailed>| error!("{}", failed.error));
    }
}

/// The player entered a room or the sink. It dereferences to the [`Room`].
#[derive(EntityEvent, Deref, Clone, Debug)]
#[non_exhaustive]
pub struct RoomEntered {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The room.
    #[deref]
    pub room: Room,
}

/// A run was loaded while it held the player in a room. [`RoomEntered`] does not fire again.
#[derive(EntityEvent, Deref, Clone, Debug)]
#[non_exhaustive]
pub struct RoomResumed {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The room.
    #[deref]
    pub room: Room,
}

/// The player entered the sink, just after its [`RoomEntered`]. [`Run::next_act`] goes on.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct SinkReached {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The act, counted from 0.
    pub act: u32,
}

/// The player stands at the source of an act: a new run's first, the next, or one restarted.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ActStarted {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The act, counted from 0.
    pub act: u32,
}

/// Something could not be used, and the last good one stays. It is logged too.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RunMapFailed {
    /// The run, the view or the level.
    pub entity: Entity,
    /// What went wrong.
    pub error: RunMapError,
}

/// A file of this entity's has loaded, so whatever was wrong with it before is over.
#[derive(EntityEvent)]
pub(crate) struct FileLoaded(pub Entity);

/// What a [`RunMapFailed`] carries.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunMapError {
    /// A config, a theme or a recipe did not load.
    #[error("{path}: {reason}")]
    Load {
        /// The asset's path.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A config gave no map.
    #[error(transparent)]
    Map(#[from] MapError),
    /// A recipe gave no level.
    #[cfg(feature = "levels")]
    #[error(transparent)]
    Level(#[from] runmap::level::LevelError),
    /// A kind is not a variant of the game's enum.
    #[error(transparent)]
    Kind(#[from] KindError),
    /// A view names no run, and there are this many to choose from.
    #[error("a view cannot tell which of {0} runs to show; name one with `RunMapView::of`")]
    SeveralRuns(usize),
    /// A theme built in code has a value that is not allowed.
    #[error("in the theme, {0}")]
    Theme(InvalidField),
}

/// A seed for a new run, which is also logged so that the run can be had again.
pub fn fresh_seed() -> Seed {
    // The clock makes it differ on the web too, where hashers have no randomness.
    let seed = Seed(RandomState::new().hash_one(Instant::now()) >> 32);
    info!("fresh seed {seed}");
    seed
}

fn announce_changed_runs(runs: Query<Entity, Changed<Run>>, mut commands: Commands) {
    for run in &runs {
        commands.queue(move |world: &mut World| announce(world, run));
    }
}

/// Triggers what has happened to the run on `entity`, and then what observers do to it in turn.
pub(crate) fn announce(world: &mut World, entity: Entity) {
    /// Observers that answer each event with another must not hang the game.
    const MOST_ROUNDS: usize = 64;

    for _ in 0..MOST_ROUNDS {
        let Some(mut run) = world.get_mut::<Run>(entity) else { return };
        let events = run.bypass_change_detection().take_events();
        if events.is_empty() {
            return;
        }
        for event in events {
            match event {
                RunEvent::ActStarted(act) => world.trigger(ActStarted { entity, act }),
                RunEvent::Resumed(room) => world.trigger(RoomResumed { entity, room }),
                RunEvent::Entered(room) => {
                    let sink = room.is_sink.then_some(SinkReached { entity, act: room.id.act });
                    world.trigger(RoomEntered { entity, room });
                    sink.into_iter().for_each(|reached| world.trigger(reached));
                }
                _ => {}
            }
            world.flush();
        }
    }
    if let Some(mut run) = world.get_mut::<Run>(entity) {
        run.set_changed();
    }
}

/// Checks that every kind of every run is a variant of the game's enum `T`, as soon as a run is
/// spawned, loaded or changed. A kind that is not triggers [`RunMapFailed`], once.
///
/// A [`RunPlan`](crate::RunPlan) refuses a config with such a kind, and keeps its last good map.
pub struct CheckKindsPlugin<T>(PhantomData<fn() -> T>);

impl<T> Default for CheckKindsPlugin<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: DeserializeOwned + 'static> Plugin for CheckKindsPlugin<T> {
    fn build(&self, app: &mut App) {
        let checks = check_kinds.after(RunMapSystems::Load).before(RunMapSystems::Announce);
        app.insert_resource(KindCheck(Run::check_kinds::<T>)).add_systems(PostUpdate, checks);
    }
}

#[derive(Resource)]
pub(crate) struct KindCheck(pub fn(&Run) -> Result<(), KindError>);

/// The error that a run was last reported for.
#[derive(Component)]
struct ReportedKind(KindError);

fn check_kinds(
    runs: Query<(Entity, &Run, Option<&ReportedKind>), Changed<Run>>,
    check: Res<KindCheck>,
    mut commands: Commands,
) {
    for (entity, run, reported) in &runs {
        match (check.0(run).err(), reported) {
            (error, _) if error.as_ref() == reported.map(|reported| &reported.0) => {}
            (None, _) => _ = commands.entity(entity).try_remove::<ReportedKind>(),
            (Some(error), _) => {
                commands.entity(entity).try_insert(ReportedKind(error.clone()));
                commands.trigger(RunMapFailed { entity, error: error.into() });
            }
        }
    }
}
