//! Tile levels as entities.

mod arrival;
#[cfg(feature = "draw")]
pub(crate) mod draw;
mod entities;
mod generating;
mod parts;
pub(crate) mod picking;
mod plan;
mod shown;

use bevy::prelude::*;
use runmap::level::{Level, LevelRoom, Spot, Tile};

use crate::{
    assets::register,
    common::sets::{MapSystems, RunMapSystems},
    theme::Theme,
};

pub use parts::{Feature, LevelExit, LevelStart, TileEntity};
pub use plan::{GameSteps, LevelPlan, RecipeAsset, RecipeSource, RoomRecipes};
pub use shown::ShownLevel;

/// Generates the level of each [`LevelPlan`], and gives each [`Level`] its entities. It loads
/// `.level.ron` recipes, and needs no window or renderer.
pub struct RunMapLevelPlugin;

impl Plugin for RunMapLevelPlugin {
    fn build(&self, app: &mut App) {
        register::<RecipeAsset>(app);
        app.register_required_components::<Level, LevelView>()
            .register_type::<(Level, LevelView, LevelPlan, LevelRoom, Spot, Tile)>()
            .register_type::<(Feature, TileEntity, LevelStart, LevelExit)>()
            .register_type::<(parts::FloorGroup, parts::SquareGroup)>()
            .add_plugins(generating::plugin)
            .add_systems(
                PostUpdate,
                (arrival::show_new_levels, entities::sync_entities)
                    .chain()
                    .before(MapSystems::UpdateParts)
                    .in_set(RunMapSystems::Sync),
            )
            .add_observer(arrival::clear_replaced_level);
    }

    // Bevy's asset plugin may have been added after this one.
    fn finish(&self, app: &mut App) {
        register::<RecipeAsset>(app);
    }
}

/// How a [`Level`] is shown. Every level gets one; add your own to change the defaults.
///
/// The level is centred on its `Transform`, with row 0 at the top, and passes its `RenderLayers` to
/// what it draws. A [`Theme`] beside it can bring a tileset.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Visibility, Theme)]
pub struct LevelView {
    /// The floor on show. The entities of other floors are hidden.
    pub floor: u32,
    /// The side of a tile, in the level's own units.
    pub tile_size: f32,
    /// The tiles that get a [`TileEntity`] wherever they are, as for colliders, by name.
    pub tile_entities: Vec<String>,
    /// Whether the plugin draws it.
    pub draws: bool,
}

impl Default for LevelView {
    fn default() -> Self {
        Self { floor: 0, tile_size: 16.0, tile_entities: Vec::new(), draws: true }
    }
}

/// A new [`Level`] has its entities and its [`ShownLevel`]. Changing tiles does not trigger it again.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct LevelReady {
    /// The entity with the level.
    pub entity: Entity,
}
