//! Drawing levels, in chunks. A changed tile redraws only the chunks that show it or its neighbours.

mod chunk;

use bevy::{
    camera::visibility::RenderLayers, ecs::system::SystemParam, platform::collections::HashSet,
    prelude::*, render::render_resource::TextureFormat,
};
use runmap::{
    grid::{Area, Pos},
    level::{Legend, Level, Revision, Spot},
};

use crate::{
    common::{
        sets::{MapSystems, RunMapSystems},
        spawner::{Spawner, disposable},
    },
    level::{LevelView, ShownLevel},
    theme::{Theme, TileSheet, files::ThemeFiles},
};

pub(crate) use chunk::add_material;
#[cfg(feature = "debug")]
pub(crate) use chunk::texture;
use chunk::{ChunkMaterial, Overrides};

/// The side of a chunk, in tiles.
const CHUNK: u32 = 64;

pub(crate) fn plugin(app: &mut App) {
    add_material(app);
    let draw = draw_levels.after(MapSystems::Draw).in_set(RunMapSystems::Draw);
    app.add_systems(PostUpdate, draw.run_if(resource_exists::<Assets<ChunkMaterial>>))
        .add_observer(forget_removed_level)
        .add_observer(despawn_chunks);
}

fn forget_removed_level(removed: On<Remove, Level>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Drawn>();
}

fn despawn_chunks(discarded: On<Discard, Drawn>, drawn: Query<&Drawn>, mut commands: Commands) {
    if let Ok(drawn) = drawn.get(discarded.entity) {
        commands.entity(drawn.parent).try_despawn();
    }
}

/// What is drawn in a level's place, without the game's level or its entities being touched.
#[derive(Component, Default)]
pub(crate) struct Preview(pub Option<(Level, u32)>);

#[derive(Component)]
struct Drawn {
    revision: Revision,
    bounds: Area,
    legend: Legend,
    floor: u32,
    style: ChunkStyle,
    parent: Entity,
    /// The textures of the chunks, row by row.
    cells: Vec<Handle<Image>>,
}

/// All that makes every chunk anew when it changes.
#[derive(PartialEq)]
struct ChunkStyle {
    size: Vec2,
    layers: RenderLayers,
    /// The theme's sheet, once its image has loaded.
    sheet: Option<(TileSheet, Handle<Image>)>,
}

#[derive(SystemParam)]
struct ChunkAssets<'w, 's> {
    server: Res<'w, AssetServer>,
    theme_files: ResMut<'w, ThemeFiles>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ChunkMaterial>>,
    spawner: Spawner<'w, 's>,
}

fn draw_levels(
    mut levels: Query<(
        Entity,
        &Level,
        &LevelView,
        Ref<ShownLevel>,
        Ref<Theme>,
        Option<Ref<Preview>>,
        Option<&RenderLayers>,
        Option<&mut Drawn>,
    )>,
    children: Query<&Children>,
    mut assets: ChunkAssets,
) {
    for (entity, level, view, shown, theme, preview, layers, drawn) in &mut levels {
        if !view.draws {
            if drawn.is_some() {
                assets.spawner.entity(entity).try_remove::<Drawn>();
            }
            continue;
        }
        // The game may have despawned chunks.
        let drawn = drawn.filter(|drawn| {
            children.get(drawn.parent).is_ok_and(|chunks| chunks.len() >= drawn.cells.len())
        });
        let image = theme
            .tileset
            .as_ref()
            .and_then(|sheet| assets.theme_files.image(&sheet.image, &assets.server));
        let image = image.filter(|image| assets.images.contains(image));
        let is_current = |drawn: &Mut<Drawn>| {
            drawn.style.layers == *layers.unwrap_or_default()
                && drawn.style.sheet.is_some() == image.is_some()
        };
        if drawn.as_ref().is_some_and(is_current)
            && !shown.is_changed()
            && !theme.is_changed()
            && !preview.as_ref().is_some_and(Ref::is_changed)
        {
            continue;
        }

        let previewed = preview
            .as_deref()
            .and_then(|preview| preview.0.as_ref())
            .filter(|(own, _)| own.bounds() == level.bounds());
        let (level, floor) =
            previewed.map_or((level, shown.floor()), |(level, floor)| (level, *floor));
        let style = ChunkStyle {
            size: shown.size(),
            layers: layers.cloned().unwrap_or_default(),
            sheet: theme.tileset.clone().zip(image),
        };
        let overrides = style.sheet.as_ref().map(|(sheet, _)| Overrides::new(sheet, level));
        match drawn.filter(|drawn| drawn.style == style && drawn.fits(level)) {
            Some(mut drawn) => drawn.update(level, floor, overrides.as_ref(), &mut assets.images),
            None => {
                let drawn =
                    assets.draw_anew(entity, &shown, level, floor, style, overrides.as_ref());
                assets.spawner.entity(entity).try_insert(drawn);
            }
        }
    }
}

fn chunk_grid(bounds: Area) -> Area {
    Area::new(0, 0, bounds.width.div_ceil(CHUNK), bounds.height.div_ceil(CHUNK))
}

fn tiles_of(chunk: Pos, bounds: Area) -> Area {
    let corner = chunk * CHUNK as i32;
    Area::new(corner.x, corner.y, CHUNK, CHUNK).intersection(bounds)
}

/// The chunks that show `spot` or one of its neighbours, whose looks depend on it.
fn chunks_near(spot: Spot, bounds: Area) -> impl Iterator<Item = Pos> {
    let near = Area::spanning(spot.pos(), spot.pos()).grown(1).intersection(bounds);
    let chunk_at = |x: i32, y: i32| Pos::new(x / CHUNK as i32, y / CHUNK as i32);
    Area::spanning(chunk_at(near.x, near.y), chunk_at(near.right() - 1, near.bottom() - 1)).cells()
}

impl Drawn {
    /// Whether its chunks and its sprites serve for `level`.
    fn fits(&self, level: &Level) -> bool {
        level.edits_since(&self.revision).is_some()
            || (self.bounds == level.bounds() && self.legend == *level.legend())
    }

    fn update(
        &mut self,
        level: &Level,
        floor: u32,
        overrides: Option<&Overrides>,
        images: &mut Assets<Image>,
    ) {
        let grid = chunk_grid(self.bounds);
        let stale: HashSet<Pos> = match level.edits_since(&self.revision) {
            Some(edits) if floor == self.floor => {
                let on_show = edits.iter().filter(|spot| spot.floor == floor);
                on_show.flat_map(|&spot| chunks_near(spot, self.bounds)).collect()
            }
            _ => grid.cells().collect(),
        };
        for chunk in stale {
            let cells = chunk::cells(level, floor, tiles_of(chunk, self.bounds), overrides);
            let handle = &self.cells[(chunk.y * grid.width as i32 + chunk.x) as usize];
            if let Some(mut image) = images.get_mut(handle)
                && image.data != cells.data
            {
                *image = cells;
            }
        }
        (self.revision, self.floor) = (level.revision(), floor);
    }
}

impl ChunkAssets<'_, '_> {
    fn draw_anew(
        &mut self,
        entity: Entity,
        shown: &ShownLevel,
        level: &Level,
        floor: u32,
        style: ChunkStyle,
        overrides: Option<&Overrides>,
    ) -> Drawn {
        let tileset = level.tileset();
        let (width, height) = (tileset.pixels().width(), tileset.pixels().height());
        let own_sheet = self.images.add(chunk::texture(
            width,
            height,
            tileset.pixels().cells().as_flattened().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
        ));
        let (columns, rows) = style.sheet.as_ref().map_or((1, 1), |(sheet, _)| sheet.grid);
        let grids = UVec4::new(width / tileset.side(), height / tileset.side(), columns, rows)
            .max(UVec4::ONE);
        let theme_sheet = style.sheet.as_ref().map(|(_, image)| image.clone());

        let parent = (Name::new("Tiles"), Transform::default(), Visibility::default());
        let parent = self.spawner.spawn_child(entity, (parent, disposable()));
        let spawn = |area: Area| {
            let cells = self.images.add(chunk::cells(level, floor, area, overrides));
            let material = ChunkMaterial {
                grids,
                cells: cells.clone(),
                own_sheet: own_sheet.clone(),
                theme_sheet: theme_sheet.clone(),
            };
            let (mesh, material) = (
                Mesh2d(self.meshes.add(chunk::quad(shown.rect(area), area))),
                MeshMaterial2d(self.materials.add(material)),
            );
            let chunk = (Name::new("Chunk"), mesh, material, Pickable::IGNORE);
            self.spawner.spawn_child(parent, (chunk, style.layers.clone()));
            cells
        };
        let (bounds, legend) = (level.bounds(), level.legend().clone());
        let areas = chunk_grid(bounds).cells().map(|chunk| tiles_of(chunk, bounds));
        let cells = areas.map(spawn).collect();
        Drawn { revision: level.revision(), bounds, legend, floor, style, parent, cells }
    }
}
