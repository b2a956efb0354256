//! Making the level of each plan, when it is wanted and only then.

use std::sync::Arc;

use bevy::{prelude::*, tasks::futures::check_ready};
use runmap::level::{Level, Recipe};

use super::plan::{GameSteps, LevelPlan, LevelPlanStatus, Making, RecipeAsset, RecipeSource};
use crate::{
    assets::AssetWatcher,
    common::{
        background::{in_background, request_frame},
        failure::RunMapFailed,
        sets::{MapSystems, RunMapSystems},
    },
};

/// A preset of this many tiles takes about a millisecond, and is not worth a frame's wait.
const MOST_TILES_AT_ONCE: u64 = 10_000;

pub(super) fn plugin(app: &mut App) {
    let follow_files = follow_files.run_if(resource_exists::<Assets<RecipeAsset>>);
    let systems = (follow_plans, follow_files, generate).chain();
    app.init_resource::<GameSteps>()
        .register_type::<Arc<Recipe>>()
        .register_type_data::<Arc<Recipe>, ReflectSerialize>()
        .register_type_data::<Arc<Recipe>, ReflectDeserialize>()
        .add_systems(PostUpdate, systems.after(MapSystems::Load).in_set(RunMapSystems::Load))
        .add_observer(|inserted: On<Insert, LevelPlan>, mut plans: Query<&mut LevelPlanStatus>| {
            if let Ok(mut status) = plans.get_mut(inserted.entity) {
                status.plan = None;
            }
        })
        .add_observer(|removed: On<Remove, LevelPlan>, mut commands: Commands| {
            commands.entity(removed.entity).try_remove::<LevelPlanStatus>();
        })
        .add_observer(|inserted: On<Insert, Level>, mut plans: Query<&mut LevelPlanStatus>| {
            if let Ok(mut status) = plans.get_mut(inserted.entity) {
                status.was_given_a_level = !std::mem::take(&mut status.is_delivering);
            }
        });
}

fn follow_plans(mut plans: Query<(&LevelPlan, &mut LevelPlanStatus, Option<Ref<Level>>)>) {
    for (plan, mut status, level) in &mut plans {
        let is_new = !status.plan.as_ref().is_some_and(|old| is_same(old, plan));
        let came_with_level = status.is_added() && level.is_some_and(|level| level.is_added());
        if status.was_given_a_level || came_with_level {
            (status.making, status.was_given_a_level) = (Making::Kept, false);
        } else if is_new {
            status.making = Making::Wanted;
        }
        if is_new {
            status.plan = Some(plan.clone());
        }
    }
}

/// Recipes hold code, which cannot be compared, so only the very same recipe counts.
fn is_same(one: &LevelPlan, other: &LevelPlan) -> bool {
    one.seed == other.seed
        && match (&one.recipe, &other.recipe) {
            (RecipeSource::Value(one), RecipeSource::Value(other)) => Arc::ptr_eq(one, other),
            (one, other) => one == other,
        }
}

fn follow_files(
    mut plans: Query<(Entity, Ref<LevelPlan>, &mut LevelPlanStatus)>,
    mut watcher: AssetWatcher<RecipeAsset>,
    mut commands: Commands,
) {
    let changes = watcher.read();
    for (entity, plan, mut status) in &mut plans {
        let RecipeSource::Asset(handle) = &plan.recipe else { continue };
        let is_new = plan.is_changed() && matches!(status.making, Making::Wanted);
        changes.report(handle, entity, is_new, &mut commands);
        if let Making::Made(made_from, _) = &status.making
            && changes.has_arrived(handle)
            && changes.assets.get(handle).is_some_and(|recipe| recipe.0 != **made_from)
        {
            status.making = Making::Wanted;
        }
    }
}

fn generate(
    mut plans: Query<(Entity, &LevelPlan, &mut LevelPlanStatus)>,
    assets: Option<Res<Assets<RecipeAsset>>>,
    steps: Res<GameSteps>,
    mut commands: Commands,
) {
    for (entity, plan, mut status) in &mut plans {
        let status = status.bypass_change_detection();
        let mut outcome = None;
        if let (Making::Wanted, Some(recipe)) = (&status.making, plan.recipe.get(assets.as_deref()))
        {
            let (mut runnable, seed) = (recipe.clone(), plan.seed);
            runnable.custom.add_missing(&steps);
            let tiles = u64::from(recipe.width) * u64::from(recipe.height);
            let mut task = None;
            if tiles.saturating_mul(recipe.floors.into()) <= MOST_TILES_AT_ONCE {
                outcome = Some(runnable.generate(seed));
            } else {
                task = Some(in_background(move || runnable.generate(seed)));
            }
            status.making = Making::Made(Box::new(recipe.clone()), task);
        }
        if let Making::Made(_, task @ Some(_)) = &mut status.making {
            outcome = task.as_mut().and_then(check_ready);
            task.take_if(|_| outcome.is_some());
            commands.queue(request_frame);
        }
        match outcome {
            Some(Ok(level)) => {
                status.is_delivering = true;
                commands.entity(entity).try_insert(level);
            }
            Some(Err(error)) => commands.trigger(RunMapFailed { entity, error: error.into() }),
            None => {}
        }
    }
}
