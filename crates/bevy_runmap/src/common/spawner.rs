//! Spawning in a world where the game may despawn or copy anything at any time.

use bevy::{
    ecs::{
        entity::{Entities, EntityAllocator},
        system::SystemParam,
    },
    prelude::*,
};

use crate::common::sets::RunMapSystems;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Disposable>()
        .add_systems(PostUpdate, despawn_copies.before(RunMapSystems::Load));
}

/// `Commands` that can also spawn a child whose parent an observer may despawn first.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Spawner<'w, 's> {
    #[deref]
    commands: Commands<'w, 's>,
    allocator: &'w EntityAllocator,
    entities: &'w Entities,
}

impl Spawner<'_, '_> {
    /// Spawns a child of `parent`, unless that is gone by then.
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        let child = self.allocator.alloc();
        self.commands.queue(move |world: &mut World| {
            // Bevy links a child to its parent only after the observers of its other components
            // have had their way, and panics if the parent is gone. So the link comes first.
            if world.entities().contains_spawned(parent) {
                if let Ok(mut child) = world.spawn_at(child, ChildOf(parent))
                    && !child.is_despawned()
                {
                    child.insert(bundle);
                }
            } else if let Ok(unused) = world.spawn_empty_at(child) {
                // Only despawning keeps an id that was handed out from naming another entity.
                unused.despawn();
            }
        });
        child
    }

    /// Whether `entity` has been despawned. One that is still to be spawned has not.
    pub fn is_gone(&self, entity: Entity) -> bool {
        !self.entities.contains(entity)
    }
}

/// Marks an entity that the plugin makes again for a copy of its owner, so that a scene or a clone
/// does not show it twice.
pub(crate) fn disposable() -> impl Bundle {
    (Disposable, Original)
}

#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
struct Disposable;

/// It is neither `Clone` nor `Reflect`, so no copy has it.
#[derive(Component)]
struct Original;

fn despawn_copies(
    copies: Query<Entity, (With<Disposable>, Without<Original>)>,
    mut commands: Commands,
) {
    for copy in &copies {
        commands.entity(copy).try_despawn();
    }
}
