//! Views in UI nodes. Each has a camera of its own, whose picture a node shows.

use bevy::{
    camera::{ImageRenderTarget, RenderTarget, visibility::RenderLayers},
    ecs::system::SystemParam,
    math::Affine2,
    prelude::*,
    render::render_resource::TextureFormat,
    ui::{ComputedUiTargetCamera, UiGlobalTransform},
    window::PrimaryWindow,
};

use super::{
    Frame, RunMapView, ShownMap, ViewArea,
    frame::{FLIP, Placement, Surface},
};
use crate::RunMapSystems;

/// Views with no `RenderLayers` of their own take the first free one from here.
const FIRST_PRIVATE_LAYER: usize = 48;
/// Early enough that the picture is ready for any camera of the game.
const CAMERA_ORDER: isize = -1000;

pub(super) fn plugin(app: &mut App) {
    let systems = (spawn_stages, fit_stages).chain().run_if(resource_exists::<Assets<Image>>);
    app.add_systems(
        PostUpdate,
        systems.after(RunMapSystems::Sync).before(bevy::camera::CameraUpdateSystems),
    );
}

/// On a frame that is drawn into a node.
#[derive(Component)]
pub(super) struct Stage {
    host: Entity,
    picture: Entity,
    camera: Entity,
    layers: RenderLayers,
}

/// The picture lies in the game's UI tree, but goes when its frame does.
#[derive(Component)]
#[relationship(relationship_target = StageParts)]
struct PartOfStage(Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOfStage, linked_spawn)]
struct StageParts(Vec<Entity>);

fn spawn_stages(
    views: Query<(&RunMapView, &ShownMap, Option<&RenderLayers>)>,
    stages: Query<&Stage>,
    nodes: Query<(), With<Node>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let mut next_layer = FIRST_PRIVATE_LAYER;
    for (view, shown, own_layers) in &views {
        let host = match view.area {
            ViewArea::Node(host) if nodes.contains(host) => Some(host),
            _ => None,
        };
        let stage = stages.get(shown.frame).ok();
        let is_current = |stage: &Stage| {
            Some(stage.host) == host
                && nodes.contains(stage.picture)
                && own_layers.is_none_or(|own| *own == stage.layers)
        };
        if stage.map_or(host.is_none(), is_current) {
            continue;
        }
        commands.entity(shown.frame).despawn_related::<StageParts>().remove::<Stage>();
        let Some(host) = host else { continue };

        let layers = own_layers.cloned().unwrap_or_else(|| {
            while stages.iter().any(|stage| stage.layers == RenderLayers::layer(next_layer)) {
                next_layer += 1;
            }
            next_layer += 1;
            RenderLayers::layer(next_layer - 1)
        });
        let image =
            images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
        let camera = (
            Name::new("Run map camera"),
            Camera2d,
            Camera {
                order: CAMERA_ORDER,
                clear_color: Color::NONE.into(),
                is_active: false,
                ..default()
            },
            RenderTarget::Image(image.clone().into()),
            layers.clone(),
            ChildOf(shown.frame),
            PartOfStage(shown.frame),
        );
        let picture = (
            Name::new("Run map picture"),
            Node {
                position_type: PositionType::Absolute,
                width: percent(100),
                height: percent(100),
                ..default()
            },
            ImageNode::new(image).with_mode(NodeImageMode::Stretch),
            ChildOf(host),
            PartOfStage(shown.frame),
        );
        let (camera, picture) = (commands.spawn(camera).id(), commands.spawn(picture).id());
        commands.entity(shown.frame).insert(Stage { host, picture, camera, layers });
    }
}

/// Gives each picture as many pixels as its node has, and shows it only while its view is shown.
fn fit_stages(
    stages: Query<(&Stage, &Frame)>,
    mut pictures: Query<(&ComputedNode, &mut Visibility)>,
    mut cameras: Query<(&mut Camera, &mut RenderTarget)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (stage, frame) in &stages {
        let (Ok((node, mut visibility)), Ok((camera, mut target))) =
            (pictures.get_mut(stage.picture), cameras.get_mut(stage.camera))
        else {
            continue;
        };
        visibility.set_if_neq(if frame.is_shown() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        camera.map_unchanged(|camera| &mut camera.is_active).set_if_neq(frame.is_shown());

        let RenderTarget::Image(ImageRenderTarget { handle, scale_factor }) = &*target else {
            continue;
        };
        let (size, density) =
            (node.size().as_uvec2().max(UVec2::ONE), node.inverse_scale_factor().recip());
        if *scale_factor != density || images.get(handle).is_some_and(|image| image.size() != size)
        {
            if let Some(mut image) = images.get_mut(handle) {
                image.resize(bevy::image::ToExtents::to_extents(size));
            }
            *target = RenderTarget::Image(ImageRenderTarget {
                handle: handle.clone(),
                scale_factor: density,
            });
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    stages: Query<'w, 's, &'static Stage>,
    pictures: Query<
        'w,
        's,
        (&'static ComputedNode, &'static UiGlobalTransform, &'static ComputedUiTargetCamera),
    >,
    cameras: Query<'w, 's, (&'static Camera, &'static RenderTarget)>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Nodes<'_, '_> {
    pub fn place(&self, frame: Entity) -> Option<Placement> {
        let stage = self.stages.get(frame).ok()?;
        let (node, place, ui_camera) = self.pictures.get(stage.picture).ok()?;
        let (camera, target) = self.cameras.get(ui_camera.get()?).ok()?;
        let viewport = camera.logical_viewport_rect()?;
        // Nodes are laid out in physical pixels from the viewport's corner.
        let screen_from_frame = Affine2::from_translation(viewport.min)
            * Affine2::from_scale(Vec2::splat(camera.target_scaling_factor()?.recip()))
            * Affine2::from(place)
            * Affine2::from_scale(FLIP / node.inverse_scale_factor());
        Some(Placement {
            size: node.size() * node.inverse_scale_factor(),
            layers: stage.layers.clone(),
            transform: Transform::IDENTITY,
            surface: Surface {
                camera: stage.camera,
                order: camera.order,
                depth: 0.0,
                target: target.normalize(self.primary_window.single().ok())?,
                viewport,
                screen_from_frame,
                node: Some(stage.picture),
            },
        })
    }
}
