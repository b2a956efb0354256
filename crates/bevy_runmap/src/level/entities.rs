//! Keeps each level's entities true to it.

use bevy::{platform::collections::HashMap, prelude::*};
use runmap::{
    Kind,
    grid::Area,
    level::{Level, Spot, Tile},
};

use super::{LevelReady, LevelView};

/// The depth of a level's entities, over its tiles at 0.
const DEPTH: f32 = 0.5;

/// A door, a stair, a chest or any other feature. Its entity also has a [`Spot`], a [`Tile`], a
/// `Name` and a `Transform`, and goes when the feature does.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Feature {
    /// The entity with the level.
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

/// Where a level's tiles and entities are. The plugin keeps it beside each [`Level`].
#[derive(Component, Debug)]
pub struct ShownLevel {
    /// The level and the view as the entities have them.
    level: Level,
    view: LevelView,
    /// One parent for the entities of each floor.
    floors: Vec<Entity>,
    places: Vec<Entity>,
    features: HashMap<Spot, Entity>,
    terrain: HashMap<Spot, Entity>,
}

impl ShownLevel {
    /// The floor on show.
    pub fn floor(&self) -> u32 {
        self.view.floor.min(self.level.floor_count() - 1)
    }

    /// The level's width and height, in its own units.
    pub fn size(&self) -> Vec2 {
        UVec2::new(self.level.width(), self.level.height()).as_vec2() * self.view.tile_size
    }

    /// The centre of a tile, relative to the level's entity: the place for a child of it.
    pub fn position(&self, spot: impl Into<Spot>) -> Vec2 {
        let pos = spot.into().pos();
        self.rect(Area::spanning(pos, pos)).center()
    }

    /// The rectangle of some tiles, relative to the level's entity.
    pub fn rect(&self, area: Area) -> Rect {
        let corner = |x: i32, y: i32| {
            (IVec2::new(x, y).as_vec2() * self.view.tile_size - self.size() / 2.0)
                * Vec2::new(1.0, -1.0)
        };
        Rect::from_corners(corner(area.x, area.y), corner(area.right(), area.bottom()))
    }

    /// The centre of a tile in the world, given the level's own transform.
    pub fn to_world(&self, transform: &GlobalTransform, spot: impl Into<Spot>) -> Vec2 {
        transform.transform_point(self.position(spot).extend(0.0)).xy()
    }

    /// The spot of the floor on show at a point of the world, if the level reaches there.
    pub fn spot_at(&self, transform: &GlobalTransform, world: Vec2) -> Option<Spot> {
        let local = transform
            .affine()
            .inverse()
            .transform_point3(world.extend(transform.translation().z))
            .xy();
        let cell =
            ((local * Vec2::new(1.0, -1.0) + self.size() / 2.0) / self.view.tile_size).floor();
        let spot = Spot::new((cell.x as i32, cell.y as i32), self.floor());
        (cell.is_finite() && self.level.bounds().contains(spot.pos())).then_some(spot)
    }

    /// The entity of the feature at `spot`.
    pub fn feature(&self, spot: impl Into<Spot>) -> Option<Entity> {
        self.features.get(&spot.into()).copied()
    }

    fn placed(&self, spot: Spot) -> (Spot, Transform, ChildOf) {
        (
            spot,
            Transform::from_translation(self.position(spot).extend(DEPTH)),
            ChildOf(self.floors[spot.floor as usize]),
        )
    }

    fn visibility(&self, floor: usize) -> Visibility {
        if floor as u32 == self.floor() { Visibility::Inherited } else { Visibility::Hidden }
    }

    fn new(entity: Entity, level: &Level, view: &LevelView, commands: &mut Commands) -> Self {
        let mut shown = Self {
            level: level.clone(),
            view: view.clone(),
            floors: default(),
            places: default(),
            features: default(),
            terrain: default(),
        };
        for floor in 0..level.floor_count() as usize {
            let parent = (
                Name::new(format!("Floor {floor}")),
                Transform::default(),
                shown.visibility(floor),
                ChildOf(entity),
            );
            shown.floors.push(commands.spawn(parent).id());
        }
        shown.spawn_places(commands);
        let sorts = shown.sorts();
        level.features().for_each(|(spot, _)| shown.spawn_at(entity, spot, &sorts, commands));
        for floor in (0..level.floor_count()).filter(|_| !view.tile_entities.is_empty()) {
            let Some(terrain) = level.floor_terrain(floor) else { continue };
            for pos in terrain.select_where(|tile| sorts[tile.index()].is_asked).iter() {
                shown.spawn_at(entity, Spot::new(pos, floor), &sorts, commands);
            }
        }
        shown
    }

    fn sorts(&self) -> Vec<Sort> {
        let sort = |name: &str| {
            let kind = Kind::from(name);
            Sort {
                is_asked: self.view.tile_entities.iter().any(|asked| kind.is(asked)),
                name: Name::new(name.to_owned()),
                kind,
            }
        };
        self.level.legend().tiles().map(|(_, def)| sort(&def.name)).collect()
    }

    /// Spawns whichever of a spot's entities are missing.
    fn spawn_at(&mut self, level: Entity, spot: Spot, sorts: &[Sort], commands: &mut Commands) {
        let placed = self.placed(spot);
        let common = |tile: Tile| (tile, sorts[tile.index()].name.clone(), placed.clone());
        if let Some(tile) = self.level.feature(spot) {
            self.features.entry(spot).or_insert_with(|| {
                let feature =
                    (Feature { level, name: sorts[tile.index()].kind.clone() }, common(tile));
                if sorts[tile.index()].is_asked {
                    commands.spawn((feature, TileEntity { level })).id()
                } else {
                    commands.spawn(feature).id()
                }
            });
        }
        if let Some(tile) = self.level.terrain(spot).filter(|tile| sorts[tile.index()].is_asked) {
            self.terrain
                .entry(spot)
                .or_insert_with(|| commands.spawn((TileEntity { level }, common(tile))).id());
        }
    }

    fn spawn_places(&mut self, commands: &mut Commands) {
        self.places.drain(..).rev().for_each(|place| commands.entity(place).try_despawn());
        for room in self.level.rooms() {
            let centre = Transform::from_translation(self.rect(room.area()).center().extend(DEPTH));
            let room = (
                Name::new(room.kind.to_string()),
                room.clone(),
                centre,
                ChildOf(self.floors[room.floor as usize]),
            );
            self.places.push(commands.spawn(room).id());
        }
        let start = self
            .level
            .start()
            .map(|spot| commands.spawn((Name::new("Start"), LevelStart, self.placed(spot))).id());
        let exit = self
            .level
            .exit()
            .map(|spot| commands.spawn((Name::new("Exit"), LevelExit, self.placed(spot))).id());
        self.places.extend(start.into_iter().chain(exit));
    }

    fn update(
        &mut self,
        entity: Entity,
        level: &Level,
        changes: Vec<Spot>,
        commands: &mut Commands,
    ) {
        let before = std::mem::replace(&mut self.level, level.clone());
        if (before.rooms(), before.start(), before.exit())
            != (level.rooms(), level.start(), level.exit())
        {
            self.spawn_places(commands);
        }
        let sorts = self.sorts();
        for spot in changes {
            let feature =
                (before.feature(spot) != level.feature(spot)).then(|| self.features.remove(&spot));
            let terrain =
                (before.terrain(spot) != level.terrain(spot)).then(|| self.terrain.remove(&spot));
            feature
                .into_iter()
                .chain(terrain)
                .flatten()
                .for_each(|old| commands.entity(old).try_despawn());
            self.spawn_at(entity, spot, &sorts, commands);
        }
    }
}

/// What the entities of one tile share.
struct Sort {
    kind: Kind,
    name: Name,
    is_asked: bool,
}

pub(super) fn sync_levels(
    mut levels: Query<
        (Entity, &Level, &LevelView, Option<&mut ShownLevel>),
        Or<(Changed<Level>, Changed<LevelView>)>,
    >,
    mut commands: Commands,
) {
    for (entity, level, view, shown) in &mut levels {
        let changes = shown
            .as_ref()
            .filter(|shown| shown.level.seed() == level.seed())
            .and_then(|shown| level.changes_since(&shown.level));
        let is_new = changes.is_none();
        let has_same_parts = |shown: &ShownLevel| {
            shown.view.tile_size == view.tile_size && shown.view.tile_entities == view.tile_entities
        };
        match (shown, changes) {
            (Some(mut shown), Some(changes)) if has_same_parts(&shown) => {
                shown.update(entity, level, changes, &mut commands);
                if std::mem::replace(&mut shown.view, view.clone()).floor != view.floor {
                    (shown.floors.iter().enumerate()).for_each(|(floor, &parent)| {
                        _ = commands.entity(parent).try_insert(shown.visibility(floor));
                    });
                }
            }
            (old, _) => {
                old.iter()
                    .flat_map(|old| &old.floors)
                    .for_each(|&floor| commands.entity(floor).try_despawn());
                let shown = ShownLevel::new(entity, level, view, &mut commands);
                commands.entity(entity).try_insert(shown);
                if is_new {
                    commands.trigger(LevelReady { entity });
                }
            }
        }
    }
}

/// A level that is inserted over another is a new one, however alike the two are.
pub(super) fn clear_replaced_level(
    replaced: On<Discard, Level>,
    levels: Query<&ShownLevel>,
    mut commands: Commands,
) {
    if let Ok(shown) = levels.get(replaced.entity) {
        shown.floors.iter().for_each(|&floor| commands.entity(floor).try_despawn());
        commands.entity(replaced.entity).try_remove::<ShownLevel>();
    }
}
