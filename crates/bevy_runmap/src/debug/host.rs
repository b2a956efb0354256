//! Keeps the panel on the topmost camera.
//!
//! A camera of our own would upset games that expect one camera, so the panel borrows theirs.

use bevy::{
    camera::{NormalizedRenderTarget, RenderTarget},
    ecs::schedule::ScheduleLabel,
    input::InputSystems,
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPrimaryContextPass, EguiSchedule, PrimaryEguiContext,
};

use super::DebugPanel;
use crate::{common::background::request_frame, map::view::CoveredArea};

/// A camera with a smaller viewport, such as a minimap's, hosts the panel only if no other can.
const ROOMY_VIEWPORT: Vec2 = Vec2::new(360.0, 360.0);

pub(super) fn plugin(app: &mut App) {
    let has_egui = resource_exists::<EguiGlobalSettings>;
    app.init_resource::<Host>()
        .add_systems(PreUpdate, toggle_panel.after(InputSystems).run_if(has_egui))
        .add_systems(Last, choose_host.run_if(has_egui));
}

/// The pass of the context that the panel brings to a camera with none.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PanelPass;

#[derive(Resource, Default)]
pub(super) struct Host {
    /// The camera that the panel is drawn on, and its window.
    pub camera: Option<(Entity, NormalizedRenderTarget)>,
    pub is_typing: bool,
}

/// Marks a camera whose egui context is ours.
#[derive(Component)]
pub(super) struct Borrowed;

fn choose_host(
    cameras: Query<(
        Entity,
        Ref<Camera>,
        &RenderTarget,
        Has<EguiContext>,
        Has<PrimaryEguiContext>,
        Has<Borrowed>,
    )>,
    primary_window: Query<Entity, With<PrimaryWindow>>,
    panel: Res<DebugPanel>,
    mut host: ResMut<Host>,
    mut covered: ResMut<CoveredArea>,
    mut commands: Commands,
) {
    let window = RenderTarget::default().normalize(primary_window.single().ok());
    // A new camera must first get the chance to become egui's primary one, which is the game's.
    let candidates =
        cameras.iter().filter(|(_, camera, target, has_context, is_primary, is_borrowed)| {
            let is_free = !has_context || *is_primary || *is_borrowed;
            camera.is_active
                && !camera.is_added()
                && is_free
                && target.normalize(primary_window.single().ok()) == window
        });
    let is_roomy = |camera: &Camera| {
        camera.logical_viewport_size().is_some_and(|size| size.cmpge(ROOMY_VIEWPORT).all())
    };
    let best =
        candidates.max_by_key(|(entity, camera, ..)| (is_roomy(camera), camera.order, *entity));
    let best = best.map(|(entity, ..)| entity).filter(|_| *panel != DebugPanel::OFF);

    for (entity, _, _, has_context, is_primary, is_borrowed) in &cameras {
        if is_borrowed && is_primary {
            commands
                .entity(entity)
                .try_remove::<Borrowed>()
                .try_insert(EguiSchedule::new(EguiPrimaryContextPass));
        } else if is_borrowed && best != Some(entity) {
            commands.entity(entity).queue_silenced(|mut camera: EntityWorldMut| {
                camera.remove::<(Borrowed, EguiSchedule)>().remove_with_requires::<EguiContext>();
            });
        } else if !has_context && best == Some(entity) {
            commands.entity(entity).try_insert((
                Borrowed,
                EguiContext::default(),
                EguiSchedule::new(PanelPass),
            ));
        }
    }
    if host.camera != best.zip(window.clone()) {
        *host = Host { camera: best.zip(window), is_typing: false };
        covered.set_if_neq(CoveredArea(None));
        commands.queue(request_frame);
    }
}

pub(super) fn toggle_panel(keys: Res<ButtonInput<KeyCode>>, mut panel: ResMut<DebugPanel>) {
    if panel.toggle_key.is_some_and(|key| keys.just_pressed(key)) {
        panel.is_open = !panel.is_open;
    }
}
