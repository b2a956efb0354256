//! Keeps the panel on the topmost camera, and the panel's input from the game.
//!
//! A camera of our own would upset games that expect one camera, so the panel borrows theirs.

use bevy::{
    camera::{NormalizedRenderTarget, RenderTarget},
    ecs::schedule::ScheduleLabel,
    input::{InputSystems, mouse::AccumulatedMouseScroll},
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPreUpdateSet, EguiPrimaryContextPass, EguiSchedule,
    PrimaryEguiContext, input::EguiWantsInput,
};

use super::DebugPanel;
use crate::{RunMapSystems, view::CoveredArea};

/// A camera with a smaller viewport, such as a minimap's, hosts the panel only if no other can.
const ROOMY_VIEWPORT: Vec2 = Vec2::new(360.0, 360.0);

pub(super) fn plugin(app: &mut App) {
    let has_egui = resource_exists::<EguiGlobalSettings>;
    let input = (toggle_panel, keep_input)
        .chain()
        .after(InputSystems)
        .after(EguiPreUpdateSet::ProcessInput);
    app.init_resource::<Host>()
        .add_systems(PreUpdate, input.before(RunMapSystems::Input).run_if(has_egui))
        .add_systems(Last, choose_host.run_if(has_egui))
        // Typing in any egui field, the game's own too, must not move the player.
        .configure_sets(
            PreUpdate,
            crate::input::ButtonSystems.run_if(|egui: Option<Res<EguiWantsInput>>| {
                !egui.is_some_and(|egui| egui.wants_keyboard_input())
            }),
        );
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
                .remove::<Borrowed>()
                .insert(EguiSchedule::new(EguiPrimaryContextPass));
        } else if is_borrowed && best != Some(entity) {
            commands
                .entity(entity)
                .remove::<(Borrowed, EguiSchedule)>()
                .remove_with_requires::<EguiContext>();
        } else if !has_context && best == Some(entity) {
            commands.entity(entity).insert((
                Borrowed,
                EguiContext::default(),
                EguiSchedule::new(PanelPass),
            ));
        }
    }
    if host.camera != best.zip(window.clone()) {
        *host = Host { camera: best.zip(window), is_typing: false };
        covered.set_if_neq(CoveredArea(None));
    }
}

fn toggle_panel(keys: Res<ButtonInput<KeyCode>>, mut panel: ResMut<DebugPanel>) {
    if panel.toggle_key.is_some_and(|key| keys.just_pressed(key)) {
        panel.is_open = !panel.is_open;
    }
}

/// Hides from the game's hotkeys, buttons and wheel what was meant for the panel.
fn keep_input(
    host: Res<Host>,
    covered: Res<CoveredArea>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    wheel: ResMut<AccumulatedMouseScroll>,
) {
    if host.is_typing {
        keys.reset_all();
    }
    if covered
        .0
        .as_ref()
        .zip(window.cursor_position())
        .is_some_and(|(cover, cursor)| cover.rect.contains(cursor))
    {
        let pressed: Vec<_> = buttons.get_just_pressed().copied().collect();
        pressed.into_iter().for_each(|button| buttons.reset(button));
        wheel.map_unchanged(|wheel| &mut wheel.delta).set_if_neq(Vec2::ZERO);
    }
}
