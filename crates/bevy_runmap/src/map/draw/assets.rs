//! The assets that views are drawn with.

use bevy::{ecs::system::SystemParam, prelude::*, text::TextLayoutInfo};

use super::{
    art::{Art, ArtCache},
    painter::{Stamp, Texture},
};
use crate::{
    common::spawner::Spawner,
    theme::{Picture, Theme, files::ThemeFiles},
};

#[derive(SystemParam)]
pub(super) struct DrawAssets<'w, 's> {
    pub server: Res<'w, AssetServer>,
    pub images: ResMut<'w, Assets<Image>>,
    pub atlases: Option<Res<'w, Assets<TextureAtlasLayout>>>,
    pub fonts: Res<'w, Assets<Font>>,
    pub theme_files: ResMut<'w, ThemeFiles>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<ColorMaterial>>,
    pub art: ResMut<'w, ArtCache>,
    pub layouts: Query<'w, 's, &'static TextLayoutInfo>,
    pub spawner: Spawner<'w, 's>,
}

/// The files that one view's theme names.
#[derive(Default)]
pub(super) struct ViewFiles {
    /// Bevy's default, unless the theme's has loaded.
    pub font: Handle<Font>,
    wanted_font: Option<AssetId<Font>>,
    images: Vec<AssetId<Image>>,
    /// How many of them had loaded at the last painting.
    pub loaded: usize,
}

impl ViewFiles {
    pub fn follow(&mut self, theme: &Theme, assets: &mut DrawAssets) {
        let styles = theme.kinds.values().chain(theme.tags.values()).chain(theme.rooms.values());
        let styles = styles.chain(theme.badges.values()).map(|style| &style.image);
        let images = styles.chain(theme.edge_kinds.values().map(|style| &style.image));
        let (theme_files, server) = (&mut *assets.theme_files, &assets.server);
        let pictures = images.flatten().chain(&theme.backdrop);
        self.images =
            pictures.filter_map(|picture| Some(theme_files.image(picture, server)?.id())).collect();
        let font = theme.font.as_ref().map(|font| theme_files.font(font, server));
        self.wanted_font = font.as_ref().map(Handle::id);
        self.font = font.filter(|font| assets.fonts.contains(font)).unwrap_or_default();
        self.loaded = self.count_loaded(assets);
    }

    pub fn count_loaded(&self, assets: &DrawAssets) -> usize {
        let images = self.images.iter().filter(|&&image| assets.images.contains(image)).count();
        images + usize::from(self.wanted_font.is_some_and(|font| assets.fonts.contains(font)))
    }
}

impl DrawAssets<'_, '_> {
    pub fn pictures(&self) -> Pictures<'_> {
        Pictures {
            theme_files: &self.theme_files,
            images: &self.images,
            atlases: self.atlases.as_deref(),
        }
    }
}

pub(super) struct Pictures<'a> {
    theme_files: &'a ThemeFiles,
    images: &'a Assets<Image>,
    atlases: Option<&'a Assets<TextureAtlasLayout>>,
}

impl Pictures<'_> {
    /// `None` until the picture has loaded.
    pub fn stamp(&self, picture: &Picture) -> Option<Stamp> {
        let handle = match picture {
            Picture::Icon(icon) => return Some(Art::Icon(*icon).into()),
            Picture::Handle(image) | Picture::Atlas(image, _) => image,
            Picture::Path(path) | Picture::Cell { path, .. } => self.theme_files.image_at(path)?,
        };
        let size = self.images.get(handle)?.size_f32();
        let pixels = match *picture {
            Picture::Atlas(_, ref atlas) => atlas.texture_rect(self.atlases?)?.as_rect(),
            Picture::Cell { grid: (columns, rows), index, .. } => {
                let cell = size / UVec2::new(columns, rows).as_vec2();
                let row = index.checked_div(columns).filter(|&row| row < rows)?;
                let corner = UVec2::new(index % columns, row).as_vec2() * cell;
                Rect::from_corners(corner, corner + cell)
            }
            _ => Rect::from_corners(Vec2::ZERO, size),
        };
        // Keeping half a pixel in stops a cell's neighbours from bleeding into it.
        let inner = pixels.inflate(-0.5);
        let uv = Rect { min: inner.min / size, max: inner.max / size };
        Some(Stamp {
            texture: Texture::Image(handle.clone()),
            uv,
            aspect: pixels.width() / pixels.height(),
        })
    }
}
