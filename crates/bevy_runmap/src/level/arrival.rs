//! A level arrives on an entity, or leaves it.

use bevy::{ecs::system::SystemParam, prelude::*};
use runmap::level::{Level, LevelRoom, Spot, Tile};

use super::{
    LevelView,
    parts::{Feature, FloorGroup, LevelExit, LevelStart, SquareGroup, TileEntity},
    shown::{LevelEntities, ShownLevel},
};

/// Gives each new level a [`ShownLevel`], which the observers of its entities can then read.
pub(super) fn show_new_levels(
    levels: Query<(Entity, Ref<Level>, &LevelView, Option<&ShownLevel>)>,
    copies: CopiedEntities,
    mut commands: Commands,
) {
    for (entity, level, view, shown) in &levels {
        let entities = match shown {
            None => copies.under(entity),
            Some(shown) if !level.is_changed() || shown.is_of(&level) => continue,
            Some(shown) => {
                despawn_floors(shown, &mut commands);
                LevelEntities::default()
            }
        };
        commands.entity(entity).try_insert(ShownLevel::new(&level, view, entities));
    }
}

/// A level that is inserted over another is a new one, however alike the two are.
pub(super) fn clear_replaced_level(
    replaced: On<Discard, Level>,
    levels: Query<&ShownLevel>,
    mut commands: Commands,
) {
    if let Ok(shown) = levels.get(replaced.entity) {
        despawn_floors(shown, &mut commands);
        commands.entity(replaced.entity).try_remove::<ShownLevel>();
    }
}

fn despawn_floors(shown: &ShownLevel, commands: &mut Commands) {
    for &floor in shown.entities.floors.values() {
        commands.entity(floor).try_despawn();
    }
}

/// A level from a scene or a clone may bring its entities, with all that the game added to them.
#[derive(SystemParam)]
pub(super) struct CopiedEntities<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    floors: Query<'w, 's, (Entity, &'static FloorGroup)>,
    squares: Query<'w, 's, (Entity, &'static SquareGroup)>,
    tiles: Query<
        'w,
        's,
        (&'static Spot, &'static Tile, Has<Feature>),
        Or<(With<Feature>, With<TileEntity>)>,
    >,
    rooms: Query<'w, 's, &'static LevelRoom>,
    ends: Query<'w, 's, (&'static Spot, Has<LevelStart>), Or<(With<LevelStart>, With<LevelExit>)>>,
}

impl CopiedEntities<'_, '_> {
    fn under(&self, level: Entity) -> LevelEntities {
        let children_of = |parent| self.children.get(parent).into_iter().flatten();
        let mut found = LevelEntities::default();
        for (floor, group) in self.floors.iter_many(children_of(level)) {
            found.floors.insert(group.0, floor);
            for (square, &group) in self.squares.iter_many(children_of(floor)) {
                found.squares.insert(group, square);
                children_of(square).for_each(|&entity| self.list(entity, &mut found));
            }
        }
        found
    }

    fn list(&self, entity: Entity, found: &mut LevelEntities) {
        if let Ok((&spot, &tile, is_feature)) = self.tiles.get(entity) {
            let tiles = if is_feature { &mut found.features } else { &mut found.terrain };
            tiles.insert(spot, (tile, entity));
        } else if let Ok(room) = self.rooms.get(entity) {
            found.rooms.push((room.clone(), entity));
        } else if let Ok((&spot, is_start)) = self.ends.get(entity) {
            let end = if is_start { &mut found.start } else { &mut found.exit };
            *end = Some((spot, entity));
        }
    }
}
