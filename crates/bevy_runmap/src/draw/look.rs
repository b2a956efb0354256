//! What a room looks like, from the theme's styles and the files that they name.

use bevy::{platform::collections::HashMap, prelude::*};
use runmap::{Cell, Icon, Kind};

use super::{
    Scene,
    art::Art,
    painter::{Stamp, Texture},
    sheet::Workshop,
};
use crate::{KindStyle, Picture, RoomSight, Theme, Typeface, background::request_frame};

/// Files that themes have named. They stay loaded, so that a view that comes back does not flicker,
/// and one that failed is not asked for again.
#[derive(Resource, Default)]
pub(super) struct Library {
    images: HashMap<String, Handle<Image>>,
    fonts: HashMap<String, Handle<Font>>,
}

impl Library {
    /// The image that a picture is in, unless it is a built-in icon.
    pub fn image(&mut self, picture: &Picture, server: &AssetServer) -> Option<Handle<Image>> {
        match picture {
            Picture::Icon(_) => None,
            Picture::Handle(image) | Picture::Atlas(image, _) => Some(image.clone()),
            Picture::Path(path) | Picture::Cell { path, .. } => {
                Some(self.images.entry_ref(path).or_insert_with(|| load(server, path)).clone())
            }
        }
    }
}

pub(super) fn request_frames_while_loading(
    library: Res<Library>,
    server: Res<AssetServer>,
    mut was_loading: Local<bool>,
    mut commands: Commands,
) {
    let images = library.images.values().map(|image| image.id().untyped());
    let fonts = library.fonts.values().map(|font| font.id().untyped());
    let is_loading = images.chain(fonts).any(|file| server.load_state(file).is_loading());
    // One more once all have loaded, in which text is laid out in the new font.
    if std::mem::replace(&mut *was_loading, is_loading) || is_loading {
        commands.queue(request_frame);
    }
}

/// The files that one view's theme names.
#[derive(Default)]
pub(super) struct Files {
    /// Bevy's default, unless the theme's has loaded.
    pub font: Handle<Font>,
    wanted_font: Option<AssetId<Font>>,
    images: Vec<AssetId<Image>>,
    /// How many of them had loaded at the last painting.
    pub loaded: usize,
}

impl Files {
    pub fn follow(&mut self, theme: &Theme, workshop: &mut Workshop) {
        let styles = theme.kinds.values().chain(theme.tags.values()).chain(theme.rooms.values());
        let (library, server) = (&mut *workshop.library, &workshop.server);
        let pictures = styles.filter_map(|style| style.image.as_ref()).chain(&theme.backdrop);
        self.images =
            pictures.filter_map(|picture| Some(library.image(picture, server)?.id())).collect();
        let font = theme.font.as_ref().map(|font| match font {
            Typeface::Handle(font) => font.clone(),
            Typeface::Path(path) => {
                library.fonts.entry_ref(path).or_insert_with(|| load(server, path)).clone()
            }
        });
        self.wanted_font = font.as_ref().map(Handle::id);
        self.font = font.filter(|font| workshop.fonts.contains(font)).unwrap_or_default();
        self.loaded = self.count_loaded(workshop);
    }

    pub fn count_loaded(&self, workshop: &Workshop) -> usize {
        let images = self.images.iter().filter(|&&image| workshop.images.contains(image)).count();
        images + usize::from(self.wanted_font.is_some_and(|font| workshop.fonts.contains(font)))
    }
}

/// Loads a path as a person typed it.
fn load<A: Asset>(server: &AssetServer, path: &str) -> Handle<A> {
    match bevy::asset::AssetPath::try_parse(&path.trim().replace('\\', "/")) {
        Ok(path) => server.load(path.into_owned()),
        Err(error) => {
            error!("the theme's path {path:?} cannot be used: {error}");
            default()
        }
    }
}

impl Workshop<'_, '_> {
    pub fn pictures(&self) -> Pictures<'_> {
        Pictures {
            by_path: &self.library.images,
            images: &self.images,
            atlases: self.atlases.as_deref(),
        }
    }
}

pub(super) struct Pictures<'a> {
    by_path: &'a HashMap<String, Handle<Image>>,
    images: &'a Assets<Image>,
    atlases: Option<&'a Assets<TextureAtlasLayout>>,
}

impl Pictures<'_> {
    /// `None` until the picture has loaded.
    pub fn stamp(&self, picture: &Picture) -> Option<Stamp> {
        let handle = match picture {
            Picture::Icon(icon) => return Some(Art::Icon(*icon).into()),
            Picture::Handle(image) | Picture::Atlas(image, _) => image,
            Picture::Path(path) | Picture::Cell { path, .. } => self.by_path.get(path)?,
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

pub(super) struct Look<'a> {
    pub stamp: Stamp,
    pub color: Color,
    /// The letter to write on a medallion.
    pub glyph: Option<char>,
    label: Option<&'a str>,
    name: &'a str,
    pub description: &'a str,
}

impl Look<'_> {
    pub fn label(&self) -> String {
        let mut letters = self.name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        let from_name =
            || letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        self.label.map_or_else(from_name, String::from)
    }
}

impl<'a> Scene<'a> {
    /// The look of a room, which gives away nothing that the fog hides.
    pub(super) fn room_look(&self, cell: Cell) -> Look<'a> {
        let (map, theme) = (self.shown.map(), &self.shown.theme);
        let known = map
            .kind(cell)
            .zip(map.glyph(cell))
            .filter(|_| self.shown.sight(cell) == RoomSight::Clear);
        let Some((kind, glyph)) = known else {
            let (stamp, color) =
                (Art::Icon(Icon::Cloud).into(), theme.colors.ink.mix(&theme.colors.paper, 0.45));
            return Look {
                stamp,
                color,
                glyph: None,
                label: None,
                name: "unknown",
                description: "Too far ahead to tell.",
            };
        };
        let tags = map.tags(cell).filter_map(|tag| theme.tags.get(tag));
        let own: Vec<_> = theme.rooms.get(&self.shown.id(cell)).into_iter().chain(tags).collect();
        self.look(kind, glyph, &own)
    }

    /// The look of a kind, under any styles of one room's own.
    pub(super) fn look(&self, kind: &'a Kind, glyph: char, own: &[&'a KindStyle]) -> Look<'a> {
        let theme = &self.shown.theme;
        let styles = own.iter().copied().chain(theme.kind_style(kind));
        let built_in = Icon::for_kind(kind);
        let stamp = styles.clone().find_map(|style| self.pictures.stamp(style.image.as_ref()?));
        let stamp = stamp.unwrap_or_else(|| Art::Icon(built_in).into());
        let icon =
            if let Texture::Art(Art::Icon(icon)) = stamp.texture { Some(icon) } else { None };
        let ink = |icon: Icon| {
            icon.accent()
                .map_or(theme.colors.ink, |[red, green, blue]| Color::srgb_u8(red, green, blue))
        };
        Look {
            stamp,
            color: styles
                .clone()
                .find_map(|style| style.color)
                .unwrap_or(icon.map_or(Color::WHITE, ink)),
            glyph: (icon == Some(Icon::Medallion)).then_some(glyph),
            label: styles.clone().find_map(|style| style.label.as_deref()),
            name: kind,
            description: styles
                .clone()
                .find_map(|style| style.description.as_deref())
                .unwrap_or(describe(built_in)),
        }
    }
}

fn describe(icon: Icon) -> &'static str {
    match icon {
        Icon::Swords => "Enemies bar the way.",
        Icon::Question => "Anything could happen.",
        Icon::Helm => "A mighty foe, and a prize to match.",
        Icon::Campfire => "A safe place to recover.",
        Icon::Purse => "A trader with wares to sell.",
        Icon::Chest => "Riches for the taking.",
        Icon::Compass => "The journey begins here.",
        Icon::Skull => "Every road ends here.",
        _ => "",
    }
}
