//! Where a level's tiles and entities are.

use bevy::{platform::collections::HashMap, prelude::*};
use runmap::{
    Seed,
    grid::Area,
    level::{Legend, Level, LevelRoom, Revision, Spot, Tile},
};

use super::{LevelView, parts::SquareGroup};

/// Where a level's tiles and entities are. The plugin keeps it beside each [`Level`].
#[derive(Component, Debug)]
pub struct ShownLevel {
    seed: Seed,
    bounds: Area,
    floor_count: u32,
    legend: Legend,
    /// The view and the level as the entities have them. There is no revision until they are made.
    pub(super) view: LevelView,
    pub(super) revision: Option<Revision>,
    pub(super) entities: LevelEntities,
}

/// The entities that were spawned, some of which the game may have despawned since.
#[derive(Debug, Default)]
pub(super) struct LevelEntities {
    pub floors: HashMap<u32, Entity>,
    pub squares: HashMap<SquareGroup, Entity>,
    pub features: HashMap<Spot, (Tile, Entity)>,
    pub terrain: HashMap<Spot, (Tile, Entity)>,
    /// In the order of the level's rooms.
    pub rooms: Vec<(LevelRoom, Entity)>,
    pub start: Option<(Spot, Entity)>,
    pub exit: Option<(Spot, Entity)>,
}

impl LevelEntities {
    pub fn forget_floor(&mut self, floor: u32) {
        self.features.retain(|spot, _| spot.floor != floor);
        self.terrain.retain(|spot, _| spot.floor != floor);
        self.rooms.retain(|(room, _)| room.floor != floor);
        self.start.take_if(|(spot, _)| spot.floor == floor);
        self.exit.take_if(|(spot, _)| spot.floor == floor);
    }
}

impl ShownLevel {
    pub(super) fn new(level: &Level, view: &LevelView, entities: LevelEntities) -> Self {
        Self {
            seed: level.seed(),
            bounds: level.bounds(),
            floor_count: level.floor_count(),
            legend: level.legend().clone(),
            view: view.clone(),
            revision: None,
            entities,
        }
    }

    /// Whether `level` is the one that it shows, however edited.
    pub(super) fn is_of(&self, level: &Level) -> bool {
        let is_edit = self.revision.as_ref().is_some_and(|old| level.edits_since(old).is_some());
        is_edit
            || (self.seed, self.bounds, self.floor_count, &self.legend)
                == (level.seed(), level.bounds(), level.floor_count(), level.legend())
    }

    /// The floor on show.
    pub fn floor(&self) -> u32 {
        self.view.floor.min(self.floor_count - 1)
    }

    /// The level's width and height, in its own units.
    pub fn size(&self) -> Vec2 {
        UVec2::new(self.bounds.width, self.bounds.height).as_vec2() * self.view.tile_size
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
        (cell.is_finite() && self.bounds.contains(spot.pos())).then_some(spot)
    }

    /// The entity of the feature at `spot`.
    pub fn feature(&self, spot: impl Into<Spot>) -> Option<Entity> {
        Some(self.entities.features.get(&spot.into())?.1)
    }
}
