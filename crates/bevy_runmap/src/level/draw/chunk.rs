//! One chunk of a level: a quad, and a small texture that says which sprites its cells show.

use bevy::{
    asset::{AssetPath, RenderAssetUsages, embedded_asset, embedded_path},
    image::ToExtents,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{AsBindGroup, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};
use runmap::{
    find_by_name,
    grid::Area,
    level::{Level, Spot},
};

use crate::theme::TileSheet;

/// As in the shader.
const NOTHING: u16 = 0xFFFF;
const IN_THEME: u16 = 0x8000;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct ChunkMaterial {
    #[uniform(0)]
    pub grids: UVec4,
    #[texture(1, sample_type = "u_int")]
    pub cells: Handle<Image>,
    #[texture(2)]
    pub own_sheet: Handle<Image>,
    #[texture(3)]
    pub theme_sheet: Option<Handle<Image>>,
}

impl Material2d for ChunkMaterial {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("chunk.wgsl")).with_source("embedded").into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// Adds the material, once, if the app can draw by now.
pub(crate) fn add_material(app: &mut App) {
    if app.world().contains_resource::<Assets<ColorMaterial>>()
        && !app.world().contains_resource::<Assets<ChunkMaterial>>()
    {
        embedded_asset!(app, "chunk.wgsl");
        app.add_plugins(Material2dPlugin::<ChunkMaterial>::default());
    }
}

/// The corners are in the level's own space, so that two chunks share theirs to the last bit.
pub(super) fn quad(Rect { min, max }: Rect, area: Area) -> Mesh {
    let (width, height) = (area.width as f32, area.height as f32);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            vec![
                [min.x, min.y, 0.0],
                [max.x, min.y, 0.0],
                [max.x, max.y, 0.0],
                [min.x, max.y, 0.0],
            ],
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            vec![[0.0, height], [width, height], [width, 0.0], [0.0, 0.0]],
        )
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 0, 2, 3]))
}

/// An image that only the GPU keeps.
pub(crate) fn texture(width: u32, height: u32, bytes: Vec<u8>, format: TextureFormat) -> Image {
    Image::new(
        UVec2::new(width, height).to_extents(),
        TextureDimension::D2,
        bytes,
        format,
        RenderAssetUsages::RENDER_WORLD,
    )
}

/// The cells of a theme's sheet that stand in for a level's own sprites.
pub(super) struct Overrides {
    tiles: Vec<Option<u16>>,
    start: Option<u16>,
    exit: Option<u16>,
}

impl Overrides {
    pub fn new(sheet: &TileSheet, level: &Level) -> Self {
        let count = sheet.grid.0.saturating_mul(sheet.grid.1).min((NOTHING - IN_THEME).into());
        let find = |name: &str| {
            let &cell = find_by_name(&sheet.tiles, name)?;
            (cell < count).then(|| IN_THEME + cell as u16)
        };
        Self {
            tiles: level.legend().tiles().map(|(_, def)| find(&def.name)).collect(),
            start: find("start"),
            exit: find("exit"),
        }
    }

    fn apply(&self, level: &Level, spot: Spot, [ground, over]: &mut [u16; 2]) {
        *ground = level.terrain(spot).and_then(|tile| self.tiles[tile.index()]).unwrap_or(*ground);
        let mark = || {
            if level.start() == Some(spot) {
                self.start
            } else {
                self.exit.filter(|_| level.exit() == Some(spot))
            }
        };
        *over =
            level.feature(spot).map_or_else(mark, |tile| self.tiles[tile.index()]).unwrap_or(*over);
    }
}

pub(super) fn cells(level: &Level, floor: u32, area: Area, overrides: Option<&Overrides>) -> Image {
    let sprites = level.sprites(floor, area);
    let mut cells: Vec<_> =
        sprites.iter().map(|cell| [cell.ground, cell.over.unwrap_or(NOTHING)]).collect();
    if let Some(overrides) = overrides {
        area.cells()
            .zip(&mut cells)
            .for_each(|(pos, cell)| overrides.apply(level, Spot::new(pos, floor), cell));
    }
    let bytes: Vec<_> = cells.into_flattened().into_iter().map(u16::to_le_bytes).collect();
    let image = texture(area.width, area.height, bytes.into_flattened(), TextureFormat::Rg16Uint);
    // Its bytes are kept, to tell whether an edit has changed them.
    Image { asset_usage: RenderAssetUsages::all(), ..image }
}
