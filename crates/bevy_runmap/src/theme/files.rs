//! The pictures and fonts that themes name.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Picture, Typeface};
use crate::common::{background::request_frame, sets::RunMapSystems};

pub(crate) fn plugin(app: &mut App) {
    let wait = request_frames_while_loading.run_if(resource_exists::<AssetServer>);
    app.init_resource::<ThemeFiles>().add_systems(PostUpdate, wait.after(RunMapSystems::Draw));
}

/// Files that themes have named. They stay loaded, so that a view that comes back does not flicker,
/// and one that failed is not asked for again.
#[derive(Resource, Default)]
pub(crate) struct ThemeFiles {
    images: HashMap<String, Handle<Image>>,
    fonts: HashMap<String, Handle<Font>>,
}

impl ThemeFiles {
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

    /// The image at a path that has been asked for.
    pub fn image_at(&self, path: &str) -> Option<&Handle<Image>> {
        self.images.get(path)
    }

    pub fn font(&mut self, font: &Typeface, server: &AssetServer) -> Handle<Font> {
        match font {
            Typeface::Handle(font) => font.clone(),
            Typeface::Path(path) => {
                self.fonts.entry_ref(path).or_insert_with(|| load(server, path)).clone()
            }
        }
    }
}

fn request_frames_while_loading(
    theme_files: Res<ThemeFiles>,
    server: Res<AssetServer>,
    mut was_loading: Local<bool>,
    mut commands: Commands,
) {
    let images = theme_files.images.values().map(|image| image.id().untyped());
    let fonts = theme_files.fonts.values().map(|font| font.id().untyped());
    let is_loading = images.chain(fonts).any(|file| server.load_state(file).is_loading());
    // One more once all have loaded, in which text is laid out in the new font.
    if std::mem::replace(&mut *was_loading, is_loading) || is_loading {
        commands.queue(request_frame);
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
