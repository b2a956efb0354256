//! Keeps each level's entities true to it. Each lives as long as the thing that it stands for.

use bevy::{platform::collections::HashMap, prelude::*};
use runmap::{
    Kind,
    level::{Level, LevelRoom, Spot, Tile},
};

use super::{
    LevelReady, LevelView,
    parts::{Feature, FloorGroup, LevelExit, LevelStart, SquareGroup, TileEntity},
    shown::ShownLevel,
};
use crate::common::spawner::Spawner;

/// The depth of a level's entities, over its tiles at 0.
const DEPTH: f32 = 0.5;
/// The side of a [`SquareGroup`], in tiles.
const SQUARE: i32 = 64;

pub(super) fn sync_entities(
    mut levels: Query<(Entity, Ref<Level>, Ref<LevelView>, &mut ShownLevel)>,
    mut transforms: Query<&mut Transform>,
    mut spawner: Spawner,
) {
    for (entity, level, view, mut shown) in &mut levels {
        let is_new = shown.revision.is_none();
        let has_lost_a_floor = shown.entities.floors.values().any(|&floor| spawner.is_gone(floor));
        if !is_new && !has_lost_a_floor && !level.is_changed() && !view.is_changed() {
            continue;
        }
        let old_view = std::mem::replace(&mut shown.view, LevelView::clone(&view));
        let asks_for_others = old_view.tile_entities != view.tile_entities;
        let edits = shown.revision.replace(level.revision());
        let edits = edits.and_then(|old| level.edits_since(&old));

        if is_new || old_view.tile_size != view.tile_size {
            move_into_place(&shown, &mut transforms);
        }
        let facts = facts_of_tiles(&level, &view);
        let mut sync =
            EntitySync { entity, level: &level, facts, shown: &mut shown, spawner: &mut spawner };
        if is_new || has_lost_a_floor || old_view.floor != view.floor {
            sync.floors();
        }
        if is_new || asks_for_others {
            sync.tile_marks();
        }
        match edits {
            Some(edits) if !has_lost_a_floor && !asks_for_others => sync.edited(edits),
            _ => sync.everything(),
        }
        if is_new {
            spawner.queue(move |world: &mut World| {
                if world.get::<ShownLevel>(entity).is_some() {
                    world.trigger(LevelReady { entity });
                }
            });
        }
    }
}

/// A game may scale, turn or raise an entity; only its place is ours.
fn move_into_place(shown: &ShownLevel, transforms: &mut Query<&mut Transform>) {
    let entities = &shown.entities;
    let tiles = entities.features.iter().chain(&entities.terrain);
    let tiles = tiles.map(|(&spot, &(_, entity))| (spot, entity));
    let on_spots = tiles.chain(entities.start).chain(entities.exit);
    let on_spots = on_spots.map(|(spot, entity)| (shown.position(spot), entity));
    let rooms =
        entities.rooms.iter().map(|(room, entity)| (shown.rect(room.area()).center(), *entity));
    for (place, entity) in on_spots.chain(rooms) {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            transform.translation = place.extend(transform.translation.z);
        }
    }
}

/// What the entities of one tile share.
struct TileFacts {
    kind: Kind,
    name: Name,
    /// Whether the view asks for a [`TileEntity`] of it.
    is_asked: bool,
}

fn facts_of_tiles(level: &Level, view: &LevelView) -> Vec<TileFacts> {
    let fact = |name: &str| {
        let kind = Kind::from(name);
        let is_asked = view.tile_entities.iter().any(|asked| kind.is(asked));
        TileFacts { kind, name: Name::new(name.to_owned()), is_asked }
    };
    level.legend().tiles().map(|(_, def)| fact(&def.name)).collect()
}

/// Brings the entities of one level up to date.
struct EntitySync<'a, 'w, 's> {
    entity: Entity,
    level: &'a Level,
    facts: Vec<TileFacts>,
    shown: &'a mut ShownLevel,
    spawner: &'a mut Spawner<'w, 's>,
}

impl EntitySync<'_, '_, '_> {
    fn floors(&mut self) {
        for floor in 0..self.level.floor_count() {
            let is_on_show = floor == self.shown.floor();
            let visibility = if is_on_show { Visibility::Inherited } else { Visibility::Hidden };
            let entities = &mut self.shown.entities;
            match entities.floors.get(&floor) {
                Some(&parent) if !self.spawner.is_gone(parent) => {
                    self.spawner.entity(parent).try_insert(visibility);
                }
                _ => {
                    entities.forget_floor(floor);
                    let parent =
                        (Name::new(format!("Floor {floor}")), FloorGroup(floor), visibility);
                    entities.floors.insert(floor, self.spawner.spawn_child(self.entity, parent));
                }
            }
        }
    }

    /// Marks the features that the view asks for, and no others.
    fn tile_marks(&mut self) {
        for &(tile, feature) in self.shown.entities.features.values() {
            let mut feature = self.spawner.entity(feature);
            if self.facts.get(tile.index()).is_some_and(|fact| fact.is_asked) {
                feature.try_insert_if_new(TileEntity { level: self.entity });
            } else {
                feature.try_remove::<TileEntity>();
            }
        }
    }

    fn edited(&mut self, spots: &[Spot]) {
        for room in &self.level.rooms()[self.shown.entities.rooms.len()..] {
            self.list_room(room, None);
        }
        self.ends();
        for &spot in spots {
            self.feature(spot);
            self.terrain(spot);
        }
    }

    fn everything(&mut self) {
        self.rooms();
        self.ends();
        let (level, entities) = (self.level, &self.shown.entities);
        let features: Vec<Spot> = entities.features.keys().copied().collect();
        let terrain: Vec<Spot> = entities.terrain.keys().copied().collect();
        for spot in features.into_iter().chain(level.features().map(|(spot, _)| spot)) {
            self.feature(spot);
        }
        terrain.into_iter().for_each(|spot| self.terrain(spot));
        if self.facts.iter().all(|fact| !fact.is_asked) {
            return;
        }
        for floor in 0..level.floor_count() {
            let Some(terrain) = level.floor_terrain(floor) else { continue };
            for pos in terrain.select_where(|tile| self.facts[tile.index()].is_asked).iter() {
                self.terrain(Spot::new(pos, floor));
            }
        }
    }

    fn rooms(&mut self) {
        let mut old: HashMap<LevelRoom, Vec<Entity>> = HashMap::new();
        for (room, entity) in self.shown.entities.rooms.drain(..).rev() {
            old.entry(room).or_default().push(entity);
        }
        for room in self.level.rooms() {
            self.list_room(room, old.get_mut(room).and_then(Vec::pop));
        }
        for entity in old.into_values().flatten() {
            self.spawner.entity(entity).try_despawn();
        }
    }

    fn list_room(&mut self, room: &LevelRoom, entity: Option<Entity>) {
        let entity = entity.unwrap_or_else(|| {
            let parent = self.parent_of(Spot::new(room.area().corner(), room.floor));
            let place = placed(self.shown.rect(room.area()).center());
            self.spawner
                .spawn_child(parent, (Name::new(room.kind.to_string()), room.clone(), place))
        });
        self.shown.entities.rooms.push((room.clone(), entity));
    }

    fn ends(&mut self) {
        let (start, exit) = (self.shown.entities.start, self.shown.entities.exit);
        self.shown.entities.start = self.end(start, self.level.start(), "Start", LevelStart);
        self.shown.entities.exit = self.end(exit, self.level.exit(), "Exit", LevelExit);
    }

    fn end(
        &mut self,
        old: Option<(Spot, Entity)>,
        spot: Option<Spot>,
        name: &'static str,
        mark: impl Component,
    ) -> Option<(Spot, Entity)> {
        match (old, spot) {
            (None, None) => None,
            (Some((_, entity)), None) => {
                self.spawner.entity(entity).try_despawn();
                None
            }
            (None, Some(spot)) => Some((spot, self.spawn_on(spot, (Name::new(name), mark)))),
            (Some((old_spot, entity)), Some(spot)) => {
                if spot != old_spot {
                    let (parent, place) = (self.parent_of(spot), self.shown.position(spot));
                    self.spawner.entity(entity).queue_silenced(move |mut end: EntityWorldMut| {
                        if let Some(mut transform) = end.get_mut::<Transform>() {
                            transform.translation = place.extend(transform.translation.z);
                        }
                        end.insert((spot, ChildOf(parent)));
                    });
                }
                Some((spot, entity))
            }
        }
    }

    fn feature(&mut self, spot: Spot) {
        let wanted = self.level.feature(spot);
        let features = &mut self.shown.entities.features;
        let Some(tile) = despawn_unless(wanted, spot, features, self.spawner) else { return };
        let (level, fact) = (self.entity, &self.facts[tile.index()]);
        let feature = (Feature { level, name: fact.kind.clone() }, tile, fact.name.clone());
        let entity = if fact.is_asked {
            self.spawn_on(spot, (feature, TileEntity { level }))
        } else {
            self.spawn_on(spot, feature)
        };
        self.shown.entities.features.insert(spot, (tile, entity));
    }

    fn terrain(&mut self, spot: Spot) {
        let wanted = self.level.terrain(spot).filter(|tile| self.facts[tile.index()].is_asked);
        let terrain = &mut self.shown.entities.terrain;
        let Some(tile) = despawn_unless(wanted, spot, terrain, self.spawner) else { return };
        let name = self.facts[tile.index()].name.clone();
        let entity = self.spawn_on(spot, (TileEntity { level: self.entity }, tile, name));
        self.shown.entities.terrain.insert(spot, (tile, entity));
    }

    fn spawn_on(&mut self, spot: Spot, bundle: impl Bundle) -> Entity {
        let parent = self.parent_of(spot);
        self.spawner.spawn_child(parent, (bundle, spot, placed(self.shown.position(spot))))
    }

    fn parent_of(&mut self, spot: Spot) -> Entity {
        let square = SquareGroup(Spot::new((spot.x / SQUARE, spot.y / SQUARE), spot.floor));
        let entities = &mut self.shown.entities;
        match entities.squares.get(&square) {
            Some(&parent) if !self.spawner.is_gone(parent) => parent,
            _ => {
                let floor = entities.floors[&spot.floor];
                let parent = self.spawner.spawn_child(floor, (Name::new("Square"), square));
                entities.squares.insert(square, parent);
                parent
            }
        }
    }
}

/// Despawns the entity at `spot` unless it stands for `wanted`, and gives the tile that lacks one.
fn despawn_unless(
    wanted: Option<Tile>,
    spot: Spot,
    entities: &mut HashMap<Spot, (Tile, Entity)>,
    commands: &mut Commands,
) -> Option<Tile> {
    match entities.get(&spot) {
        Some(&(tile, _)) if Some(tile) == wanted => return None,
        Some(&(_, old)) => {
            commands.entity(old).try_despawn();
            entities.remove(&spot);
        }
        None => {}
    }
    wanted
}

fn placed(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(DEPTH))
}
