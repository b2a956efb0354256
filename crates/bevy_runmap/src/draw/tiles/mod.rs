//! Drawing levels, in chunks. A changed tile redraws only the chunks that show it or its neighbours.

mod chunk;

use bevy::{
    camera::visibility::RenderLayers, ecs::system::SystemParam, prelude::*,
    render::render_resource::TextureFormat,
};
use runmap::{
    grid::Area,
    level::{Level, Spot},
};

use super::look::Library;
use crate::{LevelView, RunMapSystems, ShownLevel, Theme, TileSheet};

pub(super) use chunk::add_material;
#[cfg(feature = "debug")]
pub(crate) use chunk::texture;
use chunk::{ChunkMaterial, Overrides};

/// The side of a chunk, in tiles.
const CHUNK: u32 = 64;

pub(super) fn plugin(app: &mut App) {
    add_material(app);
    let draw =
        draw_levels.after(super::draw_views).run_if(resource_exists::<Assets<ChunkMaterial>>);
    app.add_systems(PostUpdate, draw.in_set(RunMapSystems::Draw)).add_observer(
        |removed: On<Remove, Level>, mut commands: Commands| {
            _ = commands.entity(removed.entity).try_remove::<Drawn>();
        },
    );
    app.add_observer(
        |discarded: On<Discard, Drawn>, drawn: Query<&Drawn>, mut commands: Commands| {
            drawn
                .get(discarded.entity)
                .into_iter()
                .for_each(|drawn| commands.entity(drawn.parent).try_despawn());
        },
    );
}

/// What is drawn in a level's place, without the game's level or its entities being touched.
#[derive(Component, Default)]
pub(crate) struct Preview(pub Option<(Level, u32)>);

#[derive(Component)]
struct Drawn {
    level: Level,
    floor: u32,
    style: Style,
    parent: Entity,
    /// The textures of the chunks, row by row.
    cells: Vec<Handle<Image>>,
}

/// All that makes every chunk anew when it changes.
#[derive(PartialEq)]
struct Style {
    size: Vec2,
    layers: RenderLayers,
    /// The theme's sheet, once its image has loaded.
    sheet: Option<(TileSheet, Handle<Image>)>,
}

#[derive(SystemParam)]
struct Studio<'w, 's> {
    server: Res<'w, AssetServer>,
    library: ResMut<'w, Library>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ChunkMaterial>>,
    commands: Commands<'w, 's>,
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
    mut studio: Studio,
) {
    for (entity, level, view, shown, theme, preview, layers, drawn) in &mut levels {
        if !view.draws {
            drawn.iter().for_each(|_| _ = studio.commands.entity(entity).remove::<Drawn>());
            continue;
        }
        let image = theme
            .tileset
            .as_ref()
            .and_then(|sheet| studio.library.image(&sheet.image, &studio.server));
        let image = image.filter(|image| studio.images.contains(image));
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
        let style = Style {
            size: shown.size(),
            layers: layers.cloned().unwrap_or_default(),
            sheet: theme.tileset.clone().zip(image),
        };
        let overrides = style.sheet.as_ref().map(|(sheet, _)| Overrides::new(sheet, level));
        match drawn
            .filter(|drawn| drawn.style == style)
            .and_then(|drawn| Some((stale_chunks(&drawn, level, floor)?, drawn)))
        {
            Some((stale, mut drawn)) => {
                for ((area, cells), _) in
                    chunks(level).zip(&drawn.cells).zip(stale).filter(|(_, is_stale)| *is_stale)
                {
                    // The chunk holds the handle, so its id is always valid.
                    let _ = studio
                        .images
                        .insert(cells, chunk::cells(level, floor, area, overrides.as_ref()));
                }
                (drawn.level, drawn.floor) = (level.clone(), floor);
            }
            None => {
                let drawn =
                    studio.draw_anew(entity, &shown, level, floor, style, overrides.as_ref());
                studio.commands.entity(entity).insert(drawn);
            }
        }
    }
}

fn chunks(level: &Level) -> impl Iterator<Item = Area> {
    let bounds = level.bounds();
    let corners = Area::new(0, 0, bounds.width.div_ceil(CHUNK), bounds.height.div_ceil(CHUNK))
        .cells()
        .map(|pos| pos * CHUNK as i32);
    corners.map(move |corner| Area::new(corner.x, corner.y, CHUNK, CHUNK).intersection(bounds))
}

/// Whether each chunk must be drawn again; `None` if the level is another size or has other sprites.
fn stale_chunks(drawn: &Drawn, level: &Level, floor: u32) -> Option<Vec<bool>> {
    let changes = level.changes_since(&drawn.level)?;
    let mut stale = vec![floor != drawn.floor; drawn.cells.len()];
    let ends = |level: &Level| [level.start(), level.exit()];
    let moved_ends = [ends(level), ends(&drawn.level)]
        .concat()
        .into_iter()
        .flatten()
        .filter(|_| ends(level) != ends(&drawn.level));
    for spot in changes.into_iter().chain(moved_ends).filter(|spot: &Spot| spot.floor == floor) {
        let near = Area::spanning(spot.pos(), spot.pos()).grown(1).intersection(level.bounds());
        for (x, y) in [near.x, near.right() - 1]
            .into_iter()
            .flat_map(|x| [(x, near.y), (x, near.bottom() - 1)])
        {
            stale[(y as u32 / CHUNK * level.width().div_ceil(CHUNK) + x as u32 / CHUNK) as usize] =
                true;
        }
    }
    Some(stale)
}

impl Studio<'_, '_> {
    fn draw_anew(
        &mut self,
        entity: Entity,
        shown: &ShownLevel,
        level: &Level,
        floor: u32,
        style: Style,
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

        let parent = self
            .commands
            .spawn((
                Name::new("Tiles"),
                Transform::default(),
                Visibility::default(),
                ChildOf(entity),
            ))
            .id();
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
            self.commands.spawn((
                Name::new("Chunk"),
                mesh,
                material,
                Pickable::IGNORE,
                style.layers.clone(),
                ChildOf(parent),
            ));
            cells
        };
        let cells = chunks(level).map(spawn).collect();
        Drawn { level: level.clone(), floor, style, parent, cells }
    }
}
