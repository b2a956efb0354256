//! Checking a run's kinds against the game's enum.

use std::marker::PhantomData;

use bevy::prelude::*;
use runmap::{KindError, Run};
use serde::de::DeserializeOwned;

use crate::common::{failure::RunMapFailed, sets::RunMapSystems};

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
        let error = check.0(run).err();
        if error.as_ref() == reported.map(|reported| &reported.0) {
            continue;
        }
        if let Some(error) = error {
            commands.entity(entity).try_insert(ReportedKind(error.clone()));
            commands.trigger(RunMapFailed { entity, error: error.into() });
        } else {
            commands.entity(entity).try_remove::<ReportedKind>();
        }
    }
}
