//! Keeps each view's frame before its camera, without ever moving the camera.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    ecs::system::SystemParam,
    math::{Affine2, Affine3A},
    prelude::*,
    window::PrimaryWindow,
};

use super::{
    RunMapView, ShownMap, ViewArea,
    frame::{CoveredArea, FLIP, Frame, FramePlace, Surface, ViewScreen},
    legend::legend_rect,
};
use crate::theme::handle::AwaitsTheme;

/// A view that would be left narrower than this ignores what covers it.
const LEAST_FREE_WIDTH: f32 = 160.0;

#[derive(SystemParam)]
pub(super) struct Cameras<'w, 's> {
    cameras: Query<
        'w,
        's,
        (
            Entity,
            &'static Camera,
            &'static RenderTarget,
            &'static Projection,
            Option<&'static RenderLayers>,
        ),
        With<Camera2d>,
    >,
    transforms: TransformHelper<'w, 's>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Cameras<'_, '_> {
    fn place(
        &self,
        entity: Entity,
        view: &RunMapView,
        own: &Transform,
        layers: RenderLayers,
    ) -> Option<FramePlace> {
        let candidates = self.cameras.iter().filter(|&(entity, camera, .., seen)| {
            camera.is_active
                && view
                    .camera
                    .map_or(seen.unwrap_or_default().intersects(&layers), |own| own == entity)
        });
        let (camera_entity, camera, target, projection, _) =
            candidates.max_by_key(|(entity, camera, ..)| (camera.order, *entity))?;
        let Projection::Orthographic(projection) = projection else { return None };
        let viewport = camera.logical_viewport_rect()?;

        // Transforms are not propagated yet, and last frame's would make the view lag.
        let camera_place = self.transforms.compute_global_transform(camera_entity).ok()?;
        let view_place = self.transforms.compute_global_transform(entity).ok()?.affine();
        let units_per_pixel = projection.area.size() / viewport.size() * FLIP;
        let world_from_screen = flat(camera_place.affine())
            * Affine2::from_scale_angle_translation(units_per_pixel, 0.0, projection.area.center())
            * Affine2::from_translation(-viewport.center());

        let pinned = |rect: Rect| {
            let centred =
                Affine2::from_scale_angle_translation(FLIP, 0.0, viewport.min + rect.center());
            let screen_from_frame = centred * flat(own.compute_affine());
            let view_from_frame =
                flat(view_place).inverse() * world_from_screen * screen_from_frame;
            (rect.size(), screen_from_frame, view_from_frame)
        };
        let (size, screen_from_frame, view_from_frame) = match view.area {
            ViewArea::Pixels(rect) => pinned(rect),
            ViewArea::Fraction(Rect { min, max }) => {
                pinned(Rect::from_corners(min * viewport.size(), max * viewport.size()))
            }
            ViewArea::World(size) => {
                (size, world_from_screen.inverse() * flat(view_place), Affine2::IDENTITY)
            }
            _ => pinned(Rect::from_corners(Vec2::ZERO, viewport.size())),
        };
        let (scale, angle, translation) = view_from_frame.to_scale_angle_translation();
        (size.is_finite() && view_from_frame.is_finite() && screen_from_frame.inverse().is_finite())
            .then_some(FramePlace {
                size,
                layers,
                transform: Transform {
                    translation: translation.extend(0.0),
                    rotation: Quat::from_rotation_z(angle),
                    scale: scale.extend(1.0),
                },
                surface: Surface {
                    camera: camera_entity,
                    order: camera.order,
                    depth: camera_place.translation().z
                        - projection.near
                        - view_place.translation.z,
                    target: target.normalize(self.primary_window.single().ok())?,
                    viewport,
                    density: camera.target_scaling_factor()?,
                    screen_from_frame,
                    node: None,
                },
            })
    }
}

fn flat(affine: Affine3A) -> Affine2 {
    Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), affine.translation.xy())
}

#[derive(SystemParam)]
pub(super) struct Visibilities<'w, 's>(
    Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>,
);

impl Visibilities<'_, '_> {
    /// Whether `entity` is visible in this frame, for which visibility is not propagated yet.
    pub fn is_visible(&self, entity: Entity) -> bool {
        match self.0.get(entity) {
            Ok((Visibility::Hidden, _)) => false,
            Ok((Visibility::Inherited, Some(child_of))) => self.is_visible(child_of.parent()),
            _ => true,
        }
    }
}

pub(super) fn place_frames(
    mut views: Query<(
        Entity,
        &RunMapView,
        &ShownMap,
        &Transform,
        Option<&RenderLayers>,
        &mut ViewScreen,
        Has<AwaitsTheme>,
    )>,
    mut frames: Query<(&mut Frame, &Transform)>,
    cameras: Cameras,
    #[cfg(feature = "ui")] nodes: super::node::Nodes,
    visibilities: Visibilities,
    covered: Res<CoveredArea>,
    mut commands: Commands,
) {
    for (entity, view, shown, own, layers, screen, awaits_theme) in &mut views {
        let Ok((mut frame, transform)) = frames.get_mut(shown.frame) else { continue };
        let place = match view.area {
            _ if awaits_theme || !visibilities.is_visible(entity) => None,
            #[cfg(feature = "ui")]
            ViewArea::Node(node) => {
                nodes.place(shown.frame).filter(|_| visibilities.is_visible(node))
            }
            _ => cameras.place(entity, view, own, layers.cloned().unwrap_or_default()),
        };
        let place = place.filter(|place| place.size.min_element() >= 1.0);
        let mut surface = screen.map_unchanged(|screen| &mut screen.surface);
        let Some(FramePlace { size, layers, transform: placed, surface: new_surface }) = place
        else {
            surface.set_if_neq(None);
            frame.map_unchanged(|frame| &mut frame.size).set_if_neq(Vec2::ZERO);
            continue;
        };

        let cover = covered.0.as_ref().filter(|cover| cover.target == new_surface.target);
        let covered = cover.and_then(|cover| cover.side).map_or(0.0, |side| {
            let edge = new_surface.screen_from_frame.inverse().transform_point2(side.max).x;
            (edge + size.x / 2.0).round().max(0.0)
        });
        let covered = if size.x - covered < LEAST_FREE_WIDTH { 0.0 } else { covered };
        let legend = view.draws.then(|| legend_rect(shown, size, covered)).flatten();
        frame.set_if_neq(Frame { size, layers, covered, legend });
        surface.set_if_neq(Some(new_surface));
        if *transform != placed {
            commands.entity(shown.frame).try_insert(placed);
        }
    }
}
