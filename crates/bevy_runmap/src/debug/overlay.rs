//! Colours over a level that show how it is put together.

use bevy::{
    camera::visibility::RenderLayers,
    color::ColorToPacked,
    image::ImageSampler,
    prelude::*,
    render::render_resource::TextureFormat,
    tasks::{Task, futures::check_ready},
};
use bevy_egui::egui;
use runmap::{
    grid::{Area, Grid},
    level::{Level, Spot},
};

use crate::{
    common::{
        background::{in_background, request_frame},
        sets::RunMapSystems,
        spawner::{Spawner, disposable},
    },
    level::{ShownLevel, draw::texture},
};

/// Every GPU takes a texture this wide. A longer level is sampled.
const MOST_PIXELS: u32 = 2048;
const DEPTH: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    let systems = (start_overlays, finish_overlays)
        .chain()
        .after(RunMapSystems::Place)
        .before(RunMapSystems::Draw);
    app.add_systems(PostUpdate, systems.run_if(resource_exists::<Assets<Image>>));
}

/// What is coloured over a level. The panel sets it, and so may a game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Shading)]
#[non_exhaustive]
pub enum Overlay {
    /// Nothing.
    #[default]
    None,
    /// Each room.
    Rooms,
    /// Each walkable region of the floor.
    Regions,
    /// The distance on foot from the start: green near it, and purple far off.
    Distance,
    /// The route that finishes a learned level, coloured in the same way.
    Route,
}

#[derive(Component, Default)]
struct Shading {
    task: Option<Task<Image>>,
    sprite: Option<Entity>,
}

impl Overlay {
    pub(super) fn choose(&mut self, ui: &mut egui::Ui) {
        let label = |overlay: Self| {
            if overlay == Self::None { "No overlay".into() } else { format!("{overlay:?}") }
        };
        egui::ComboBox::from_id_salt("overlay").width(0.0).selected_text(label(*self)).show_ui(
            ui,
            |ui| {
                for overlay in [Self::None, Self::Rooms, Self::Regions, Self::Distance, Self::Route]
                {
                    ui.selectable_value(self, overlay, label(overlay));
                }
            },
        );
    }

    /// Each cell's hue in degrees, if it has one.
    fn hues(self, level: &Level, floor: u32) -> Option<Grid<Option<f32>>> {
        // Turning by the golden angle keeps neighbours' colours apart.
        let of_number = |number: usize| Some(number as f32 * 137.5 % 360.0);
        let of_share = |share: f32| (480.0 - 200.0 * share) % 360.0;
        let mut hues = level.floor(floor)?.map(|_| None);
        match self {
            Self::None => {}
            Self::Rooms => {
                let rooms = level.rooms().iter().filter(|room| room.floor == floor);
                rooms
                    .enumerate()
                    .for_each(|(number, room)| hues.fill_area(room.area(), of_number(number)));
            }
            Self::Regions => {
                hues = level
                    .walkable(floor)
                    .regions()
                    .to_grid()
                    .map(|&label| of_number(label as usize).filter(|_| label > 0));
            }
            Self::Distance => {
                let distances = level.distances_from(level.start()?);
                let most = distances.farthest()?.1.max(1) as f32;
                for pos in level.bounds().cells() {
                    hues[pos] = distances
                        .get(Spot::new(pos, floor))
                        .map(|steps| of_share(steps as f32 / most));
                }
            }
            Self::Route => {
                let route = level.route();
                for (step, spot) in route.iter().enumerate().filter(|(_, spot)| spot.floor == floor)
                {
                    hues.fill_area(
                        Area::new(spot.x, spot.y, 1, 1),
                        Some(of_share(step as f32 / route.len() as f32)),
                    );
                }
            }
        }
        Some(hues)
    }

    fn paint(self, level: &Level, floor: u32) -> Image {
        let hues = self.hues(level, floor);
        let (width, height) = (level.width().min(MOST_PIXELS), level.height().min(MOST_PIXELS));
        let cell = |at: u32, of: u32, tiles: u32| {
            (u64::from(at) * u64::from(tiles) / u64::from(of)) as i32
        };
        let pixels = (0..width * height).flat_map(|pixel| {
            let pos = (
                cell(pixel % width, width, level.width()),
                cell(pixel / width, height, level.height()),
            );
            hues.as_ref()
                .and_then(|hues| hues[pos])
                .map_or([0; 4], |hue| Srgba::from(Hsla::new(hue, 0.9, 0.5, 0.55)).to_u8_array())
        });
        Image {
            sampler: ImageSampler::nearest(),
            ..texture(width, height, pixels.collect(), TextureFormat::Rgba8UnormSrgb)
        }
    }
}

fn start_overlays(
    mut levels: Query<
        (&Level, &ShownLevel, &Overlay, &mut Shading),
        Or<(Changed<ShownLevel>, Changed<Overlay>)>,
    >,
    mut commands: Commands,
) {
    for (level, shown, &overlay, mut shading) in &mut levels {
        let (level, floor) = (level.clone(), shown.floor());
        let paint = move || overlay.paint(&level, floor);
        shading.task = (overlay != Overlay::None).then(|| in_background(paint));
        if let Some(sprite) = shading.sprite.take_if(|_| overlay == Overlay::None) {
            commands.entity(sprite).try_despawn();
        }
    }
}

fn finish_overlays(
    mut levels: Query<(Entity, &ShownLevel, &mut Shading, Option<&RenderLayers>)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Spawner,
) {
    for (entity, shown, mut shading, layers) in &mut levels {
        let shading = shading.bypass_change_detection();
        if shading.task.is_some() {
            commands.queue(request_frame);
        }
        let Some(image) = shading.task.as_mut().and_then(check_ready) else { continue };
        let sprite =
            Sprite { image: images.add(image), custom_size: Some(shown.size()), ..default() };
        let parts = (
            Name::new("Overlay"),
            sprite,
            Transform::from_xyz(0.0, 0.0, DEPTH),
            layers.cloned().unwrap_or_default(),
            disposable(),
        );
        shading.task = None;
        if let Some(old) = shading.sprite.replace(commands.spawn_child(entity, parts)) {
            commands.entity(old).try_despawn();
        }
    }
}
