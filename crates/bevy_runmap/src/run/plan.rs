//! Runs whose configs are assets.

use bevy::prelude::*;
use runmap::{MapConfig, MapGenerator, Run, Seed};
use serde::Deserialize;

use super::kinds::KindCheck;
use crate::{
    assets::{AssetWatcher, Refusal, RonAsset},
    common::failure::{RunMapError, RunMapFailed},
};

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

/// A run whose acts come from config assets. Its entity gets a [`Run`] once they have all loaded.
///
/// When a config's file changes, its act is regenerated, unless that act is over or the run came
/// from a save. A file that fails triggers [`RunMapFailed`], and the last good map stays. Changing
/// or replacing the plan starts the run anew.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_runmap::prelude::*;
/// fn start_run(mut commands: Commands, assets: Res<AssetServer>) {
///     let plan = RunPlan::new(fresh_seed(), assets.load("forest.runmap.ron"))
///         .with_act(assets.load("keep.runmap.ron"))
///         .holding();
///     commands.spawn((plan, RunMapView::default()));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(RunPlanStatus)]
pub struct RunPlan {
    seed: Seed,
    acts: Vec<Handle<ConfigAsset>>,
    holds_on_entry: bool,
}

#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
pub(crate) struct RunPlanStatus {
    has_started: bool,
}

impl RunPlan {
    /// A plan of one act.
    pub fn new(seed: impl Into<Seed>, config: Handle<ConfigAsset>) -> Self {
        Self { seed: seed.into(), acts: vec![config], holds_on_entry: false }
    }

    /// The plan with one more act.
    #[must_use]
    pub fn with_act(mut self, config: Handle<ConfigAsset>) -> Self {
        self.acts.push(config);
        self
    }

    /// Makes the run [hold](Run::holding) the player in every room.
    #[must_use]
    pub fn holding(self) -> Self {
        Self { holds_on_entry: true, ..self }
    }

    fn start(&self, configs: &[&MapConfig]) -> Result<Run, RunMapError> {
        let mut run = Run::new(self.seed, configs[0].clone())?;
        for &config in &configs[1..] {
            run.add_act(config.clone())?;
        }
        Ok(if self.holds_on_entry { run.holding() } else { run })
    }
}

pub(crate) fn follow_plans(
    mut plans: Query<(Entity, Ref<RunPlan>, &mut RunPlanStatus, Option<Ref<Run>>)>,
    mut watcher: AssetWatcher<ConfigAsset>,
    check: Option<Res<KindCheck>>,
    mut commands: Commands,
) {
    let changes = watcher.read();
    for (entity, plan, mut status, run) in &mut plans {
        for (act, handle) in plan.acts.iter().enumerate() {
            if !plan.acts[..act].contains(handle) {
                changes.report(handle, entity, plan.is_changed(), &mut commands);
            }
        }
        // A save that is spawned with its plan, or put in while the plan waits, keeps its own maps.
        if run.as_ref().is_some_and(|run| run.was_loaded() && run.is_changed()) {
            status.has_started = true;
        } else if plan.is_changed() && !status.is_added() {
            // A status that is as new as its plan is a copy's, and says how far the original was.
            status.has_started = false;
        }
        if !plan.is_changed() && !plan.acts.iter().any(|handle| changes.has_arrived(handle)) {
            continue;
        }
        let loaded =
            plan.acts.iter().map(|handle| changes.assets.get(handle).map(|asset| &asset.0));
        let configs = loaded.collect::<Option<Vec<_>>>();
        let Some(configs) = configs.filter(|configs| !configs.is_empty()) else { continue };

        let outcome = match run.filter(|_| status.has_started) {
            None => plan.start(&configs).map(Some),
            Some(run) if run.was_loaded() => continue,
            Some(run) => {
                let acts = (0..)
                    .zip(configs)
                    .zip(&plan.acts)
                    .filter(|(_, handle)| changes.has_arrived(handle));
                with_configs(&run, acts.map(|(act, _)| act))
            }
        };
        let checked = outcome.and_then(|run| {
            if let (Some(check), Some(run)) = (&check, &run) {
                check.0(run)?;
            }
            Ok(run)
        });
        match checked {
            Ok(Some(run)) => {
                status.has_started = true;
                commands.entity(entity).try_insert(run);
            }
            Ok(None) => {}
            Err(error) => commands.trigger(RunMapFailed { entity, error }),
        }
    }
}

/// `run` with these configs for these acts, unless it has them already.
fn with_configs<'a>(
    run: &Run,
    configs: impl Iterator<Item = (u32, &'a MapConfig)>,
) -> Result<Option<Run>, RunMapError> {
    let mut changed = None;
    for (act, config) in
        configs.filter(|&(act, config)| act >= run.act() && run.config_of(act) != Some(config))
    {
        changed.get_or_insert_with(|| run.clone()).set_config_of(act, config.clone())?;
    }
    Ok(changed)
}
