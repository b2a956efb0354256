//! Levels from recipes.

use std::sync::Arc;

use bevy::{prelude::*, tasks::Task};
use runmap::{
    Kind, Room, Seed, find_by_name,
    level::{CustomSteps, Level, LevelError, LevelPreset, Recipe},
};
use serde::Deserialize;

use super::LevelView;
use crate::assets::RonAsset;
#[cfg(doc)]
use crate::common::failure::RunMapFailed;

/// A [`Recipe`] as an asset.
#[derive(Asset, Reflect, Deref, DerefMut, Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct RecipeAsset(pub Recipe);

impl RonAsset for RecipeAsset {
    const EXTENSION: &str = "level.ron";
}

/// What the `Custom` steps of every recipe do, those in files too.
#[derive(Resource, Deref, DerefMut, Default, Debug)]
pub struct GameSteps(pub CustomSteps);

/// A recipe, a preset, or the handle of a `.level.ron` file.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RecipeSource {
    /// A recipe.
    Value(Arc<Recipe>),
    /// An asset, whose changes the level follows.
    Asset(Handle<RecipeAsset>),
}

impl RecipeSource {
    /// The recipe, unless it is an asset that has not loaded.
    pub fn get<'a>(&'a self, assets: Option<&'a Assets<RecipeAsset>>) -> Option<&'a Recipe> {
        match self {
            Self::Value(recipe) => Some(recipe),
            Self::Asset(handle) => Some(&assets?.get(handle)?.0),
        }
    }
}

impl From<Recipe> for RecipeSource {
    fn from(recipe: Recipe) -> Self {
        Self::Value(Arc::new(recipe))
    }
}

impl From<LevelPreset> for RecipeSource {
    fn from(preset: LevelPreset) -> Self {
        preset.recipe().into()
    }
}

impl From<Handle<RecipeAsset>> for RecipeSource {
    fn from(handle: Handle<RecipeAsset>) -> Self {
        Self::Asset(handle)
    }
}

/// Gives its entity the [`Level`] of a recipe and a seed, and a new one whenever either changes.
///
/// A large level is made off the main thread. The newest request wins, the old level stays until
/// the new one is ready, and a failure triggers [`RunMapFailed`]. A level that the game puts
/// beside the plan, as from a save, is kept until the plan is changed, and ignores the recipe's file.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_runmap::prelude::*;
/// fn spawn_caves(mut commands: Commands) {
///     commands.spawn(LevelPlan::new(LevelPreset::Caves, 42));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[require(LevelView, LevelPlanStatus)]
pub struct LevelPlan {
    /// The recipe.
    pub recipe: RecipeSource,
    /// The seed.
    pub seed: Seed,
}

impl LevelPlan {
    /// The level of `recipe` for `seed`.
    pub fn new(recipe: impl Into<RecipeSource>, seed: impl Into<Seed>) -> Self {
        Self { recipe: recipe.into(), seed: seed.into() }
    }
}

/// Which recipe lies behind each kind of room.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_runmap::prelude::*;
/// App::new()
///     .insert_resource(RoomRecipes::default().with("shop", LevelPreset::Bsp).otherwise(LevelPreset::Caves))
///     .add_observer(|entered: On<RoomEntered>, recipes: Res<RoomRecipes>, mut commands: Commands| {
///         if let Some(plan) = recipes.plan_for(&entered) {
///             commands.spawn(plan);
///         }
///     });
/// ```
#[derive(Resource, Clone, Debug, Default)]
#[must_use]
pub struct RoomRecipes {
    by_kind: Vec<(Kind, RecipeSource)>,
    otherwise: Option<RecipeSource>,
}

impl RoomRecipes {
    /// Sets the recipe of one kind.
    pub fn with(mut self, kind: &str, recipe: impl Into<RecipeSource>) -> Self {
        self.by_kind.retain(|(own, _)| !own.is(kind));
        self.by_kind.push((kind.into(), recipe.into()));
        self
    }

    /// Sets the recipe of every kind that has none.
    pub fn otherwise(self, recipe: impl Into<RecipeSource>) -> Self {
        Self { otherwise: Some(recipe.into()), ..self }
    }

    /// The level behind `room`, if its kind has a recipe. It comes from the room's own seed, so it
    /// is the same whichever route led there.
    pub fn plan_for(&self, room: &Room) -> Option<LevelPlan> {
        let own =
            find_by_name(self.by_kind.iter().map(|(kind, recipe)| (kind, recipe)), &room.kind);
        Some(LevelPlan::new(own.or(self.otherwise.as_ref())?.clone(), room.seed))
    }
}

#[derive(Component, Default)]
pub(super) struct LevelPlanStatus {
    /// The plan as it was last seen; none once it is inserted anew.
    pub plan: Option<LevelPlan>,
    pub making: Making,
    /// Whether the next level to be inserted is ours.
    pub is_delivering: bool,
    pub was_given_a_level: bool,
}

#[derive(Default)]
pub(super) enum Making {
    #[default]
    Wanted,
    /// The level of this recipe has been made, or is being made by the task.
    Made(Box<Recipe>, Option<Task<Result<Level, LevelError>>>),
    /// The level is the game's own.
    Kept,
}
