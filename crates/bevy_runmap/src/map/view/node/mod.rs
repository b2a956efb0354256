//! Views in UI nodes. Each has a camera of its own, whose picture a node shows.

mod picture;

use bevy::{
    camera::{CameraUpdateSystems, ImageRenderTarget, RenderTarget, visibility::RenderLayers},
    ecs::system::SystemParam,
    image::ToExtents,
    math::Affine2,
    prelude::*,
    render::{render_resource::TextureFormat, renderer::RenderDevice},
    ui::{ComputedUiTargetCamera, UiGlobalTransform, UiSystems},
    window::PrimaryWindow,
};

use super::{
    Frame, RunMapView, ShownMap, ViewArea,
    frame::{FLIP, FramePlace, Surface},
};
use crate::common::{
    background::request_frame,
    sets::RunMapSystems,
    spawner::{Spawner, disposable},
};

use picture::PictureMaterial;
pub(super) use picture::add_material;

/// Views with no `RenderLayers` of their own take the first free one from here.
const FIRST_PRIVATE_LAYER: usize = 48;
/// Early enough that the picture is ready for any camera of the game.
const CAMERA_ORDER: isize = -1000;
/// The side of a picture that every GPU takes.
const SAFE_TEXTURE_SIDE: u32 = 2048;

pub(super) fn plugin(app: &mut App) {
    add_material(app);
    app.add_observer(clear_stage);
    let prepare = (spawn_stages, fit_pictures).chain().after(RunMapSystems::Sync);
    let aim = aim_cameras.after(super::scroll::scroll_views).in_set(RunMapSystems::Place);
    app.configure_sets(PostUpdate, RunMapSystems::Place.after(UiSystems::Layout)).add_systems(
        PostUpdate,
        (prepare.before(CameraUpdateSystems), aim)
            .run_if(resource_exists::<Assets<PictureMaterial>>),
    );
}

/// On a frame that is drawn into a node.
#[derive(Component)]
pub(super) struct Stage {
    host: Entity,
    picture: Entity,
    camera: Entity,
    layers: RenderLayers,
    image: Handle<Image>,
    material: Handle<PictureMaterial>,
    /// How much of the node the picture covers, in physical pixels.
    covers: Vec2,
}

/// The picture lies in the game's UI tree, but goes when its stage does.
fn clear_stage(discarded: On<Discard, Stage>, stages: Query<&Stage>, mut commands: Commands) {
    if let Ok(stage) = stages.get(discarded.entity) {
        commands.entity(stage.picture).try_despawn();
        commands.entity(stage.camera).try_despawn();
    }
}

fn spawn_stages(
    views: Query<(&RunMapView, &ShownMap, Option<&RenderLayers>)>,
    stages: Query<&Stage>,
    nodes: Query<(), With<Node>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
    mut spawner: Spawner,
) {
    // Unlike `RenderLayers::layer`, `with` takes any number.
    let mut free_layers = (FIRST_PRIVATE_LAYER..)
        .map(|layer| RenderLayers::none().with(layer))
        .filter(|layers| !stages.iter().any(|stage| stage.layers.intersects(layers)));
    for (view, shown, own_layers) in &views {
        let host = match view.area {
            ViewArea::Node(host) if nodes.contains(host) => Some(host),
            _ => None,
        };
        let is_current = |stage: &Stage| {
            Some(stage.host) == host
                && !spawner.is_gone(stage.picture)
                && !spawner.is_gone(stage.camera)
                && own_layers.is_none_or(|own| *own == stage.layers)
        };
        if stages.get(shown.frame).map_or(host.is_none(), is_current) {
            continue;
        }
        spawner.entity(shown.frame).try_remove::<Stage>();
        let Some(host) = host else { continue };

        let layers = own_layers.cloned().or_else(|| free_layers.next()).unwrap_or_default();
        let image =
            images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
        let material = materials.add(PictureMaterial { part: Vec4::ONE, image: image.clone() });
        let camera = spawner.spawn_child(shown.frame, (stage_camera(&image), layers.clone()));
        let picture = spawner.spawn_child(host, picture_node(&material));
        let stage = Stage { host, picture, camera, layers, image, material, covers: Vec2::ONE };
        let frame = shown.frame;
        spawner.queue(move |world: &mut World| match world.get_entity_mut(frame) {
            Ok(mut frame) => _ = frame.insert(stage),
            Err(_) => _ = world.try_despawn(picture),
        });
    }
}

fn stage_camera(image: &Handle<Image>) -> impl Bundle {
    let camera = Camera {
        order: CAMERA_ORDER,
        clear_color: Color::NONE.into(),
        is_active: false,
        ..default()
    };
    (Name::new("Run map camera"), Camera2d, camera, RenderTarget::Image(image.clone().into()))
}

fn picture_node(material: &Handle<PictureMaterial>) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    (Name::new("Run map picture"), node, MaterialNode(material.clone()), disposable())
}

/// Gives each picture a pixel for each of its node's that can be on screen at once, and shows it
/// only while its view is shown.
fn fit_pictures(
    mut stages: Query<(&mut Stage, &Frame)>,
    layouts: NodeLayouts,
    mut visibilities: Query<&mut Visibility>,
    cameras: Query<(&Camera, &RenderTarget)>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<PictureMaterial>>,
    device: Option<Res<RenderDevice>>,
    mut commands: Commands,
) {
    for (mut stage, frame) in &mut stages {
        let (Ok(mut visibility), Ok((camera, RenderTarget::Image(target)))) =
            (visibilities.get_mut(stage.picture), cameras.get(stage.camera))
        else {
            continue;
        };
        let is_active = frame.is_shown();
        visibility.set_if_neq(if is_active { Visibility::Inherited } else { Visibility::Hidden });
        if camera.is_active != is_active {
            commands.entity(stage.camera).try_insert(Camera { is_active, ..camera.clone() });
        }

        let Some(layout) = layouts.of(stage.picture) else { continue };
        let covers = layout.picture_size();
        let longest_side = device
            .as_ref()
            .map_or(SAFE_TEXTURE_SIDE, |device| device.limits().max_texture_dimension_2d);
        let sharpness = (longest_side as f32 / covers.max_element()).min(1.0);
        let scale_factor = sharpness / layout.node.inverse_scale_factor();
        if (stage.covers, target.scale_factor) == (covers, scale_factor) {
            continue;
        }
        stage.covers = covers;
        if let Some(mut image) = images.get_mut(&stage.image) {
            image.resize((covers * sharpness).as_uvec2().max(UVec2::ONE).to_extents());
        }
        // A material that is not marked as changed keeps the texture of the old size.
        if let Some(material) = materials.get_mut(&stage.material) {
            material.into_inner();
        }
        let target = ImageRenderTarget { handle: stage.image.clone(), scale_factor };
        commands.entity(stage.camera).try_insert(RenderTarget::Image(target));
        commands.queue(request_frame);
    }
}

/// Points each camera at the part of its frame that is on screen, as the game scrolls its UI.
fn aim_cameras(
    stages: Query<&Stage>,
    layouts: NodeLayouts,
    mut transforms: Query<&mut Transform>,
    mut materials: ResMut<Assets<PictureMaterial>>,
) {
    for stage in &stages {
        let (Some(layout), Ok(transform)) =
            (layouts.of(stage.picture), transforms.get_mut(stage.camera))
        else {
            continue;
        };
        // A picture is a frame late to follow its node's size, and is stretched meanwhile.
        let (size, covers) = (layout.node.size().max(Vec2::ONE), layout.picture_size());
        let corner = (layout.on_screen().min + size / 2.0).round().clamp(Vec2::ZERO, size - covers);
        let centre = (corner + (covers - size) / 2.0) * FLIP * layout.node.inverse_scale_factor();
        transform.map_unchanged(|own| &mut own.translation).set_if_neq(centre.extend(0.0));

        let part = Vec4::from((corner / size, covers / size));
        if let Some(mut material) = materials.get_mut(&stage.material)
            && material.part != part
        {
            material.part = part;
        }
    }
}

#[derive(SystemParam)]
pub(super) struct NodeLayouts<'w, 's> {
    nodes: Query<
        'w,
        's,
        (&'static ComputedNode, &'static UiGlobalTransform, &'static ComputedUiTargetCamera),
    >,
    cameras: Query<'w, 's, (&'static Camera, &'static RenderTarget)>,
}

/// A node as it was last laid out, in physical pixels from the corner of its camera's viewport.
struct NodeLayout<'a> {
    node: &'a ComputedNode,
    viewport_from_node: Affine2,
    camera: &'a Camera,
    target: &'a RenderTarget,
}

impl NodeLayouts<'_, '_> {
    fn of(&self, node: Entity) -> Option<NodeLayout<'_>> {
        let (node, place, camera) = self.nodes.get(node).ok()?;
        let (camera, target) = self.cameras.get(camera.get()?).ok()?;
        let viewport_from_node = Affine2::from(place);
        let layout = NodeLayout { node, viewport_from_node, camera, target };
        (viewport_from_node.inverse().is_finite() && node.size().is_finite()).then_some(layout)
    }
}

impl NodeLayout<'_> {
    /// As much of the node as can be on screen at once.
    fn picture_size(&self) -> Vec2 {
        self.on_screen().size().round().min(self.node.size()).max(Vec2::ONE)
    }

    /// A box round the viewport, measured from the node's centre.
    fn on_screen(&self) -> Rect {
        let half = self.camera.physical_viewport_size().unwrap_or_default().as_vec2() / 2.0;
        let node_from_viewport = self.viewport_from_node.inverse();
        let reach = node_from_viewport.matrix2.abs() * half;
        Rect::from_center_half_size(node_from_viewport.transform_point2(half), reach)
    }
}

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    stages: Query<'w, 's, &'static Stage>,
    layouts: NodeLayouts<'w, 's>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Nodes<'_, '_> {
    pub fn place(&self, frame: Entity) -> Option<FramePlace> {
        let stage = self.stages.get(frame).ok()?;
        let NodeLayout { node, viewport_from_node, camera, target } =
            self.layouts.of(stage.picture)?;
        let (viewport, density) =
            (camera.logical_viewport_rect()?, camera.target_scaling_factor()?);
        let screen_from_frame = Affine2::from_translation(viewport.min)
            * Affine2::from_scale(Vec2::splat(density.recip()))
            * viewport_from_node
            * Affine2::from_scale(FLIP / node.inverse_scale_factor());
        Some(FramePlace {
            size: node.size() * node.inverse_scale_factor(),
            layers: stage.layers.clone(),
            transform: Transform::IDENTITY,
            surface: Surface {
                camera: stage.camera,
                order: camera.order,
                depth: 0.0,
                target: target.normalize(self.primary_window.single().ok())?,
                viewport,
                density,
                screen_from_frame,
                node: Some(stage.picture),
            },
        })
    }
}
