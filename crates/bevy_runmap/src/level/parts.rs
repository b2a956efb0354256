//! The components of a level's entities.

use bevy::prelude::*;
use runmap::Kind;
#[cfg(doc)]
use runmap::level::{Spot, Tile};

#[cfg(doc)]
use super::LevelView;

/// A door, a stair, a chest or any other feature. Its entity also has a [`Spot`], a [`Tile`], a
/// `Name` and a `Transform`, and goes when the feature does.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Feature {
    /// The entity with the level.
    #[entities]
    pub level: Entity,
    /// Its tile's name.
    pub name: Kind,
}

/// One cell of terrain that [`LevelView::tile_entities`] asks for, or a feature that it names. Its
/// entity also has a [`Spot`], a [`Tile`], a `Name` and a `Transform`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct TileEntity {
    /// The entity with the level.
    #[entities]
    pub level: Entity,
}

/// Marks the entity at a level's start, which also has a [`Spot`].
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct LevelStart;

/// Marks the entity at a level's exit, which also has a [`Spot`].
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct LevelExit;

/// The parent of all the entities of one floor.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
#[require(Transform, Visibility)]
pub(super) struct FloorGroup(pub u32);

/// The parent of the entities of one square of a floor. Bevy's cost for adding or removing a child
/// grows with its siblings, so no entity has many.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Component)]
#[require(Transform, Visibility)]
pub(super) struct SquareGroup(pub runmap::level::Spot);
