//! Keeps from the game the input that was meant for the panel.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
        mouse::{AccumulatedMouseScroll, MouseWheel},
    },
    prelude::*,
    ui::UiSystems,
    window::PrimaryWindow,
};
use bevy_egui::{EguiGlobalSettings, EguiPreUpdateSet, input::EguiWantsInput};

use super::host::{Host, toggle_panel};
use crate::{
    common::sets::{MapSystems, RunMapSystems},
    map::view::CoveredArea,
};

pub(super) fn plugin(app: &mut App) {
    let hide = (hide_keys, hide_presses)
        .chain()
        .after(toggle_panel)
        .after(InputSystems)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(UiSystems::Focus)
        .before(RunMapSystems::Input);
    let systems = (hide, end_hovers.after(UiSystems::Focus));
    // Typing in any egui field, the game's own too, must not move the player.
    let is_not_typing =
        |egui: Option<Res<EguiWantsInput>>| !egui.is_some_and(|egui| egui.wants_keyboard_input());
    app.add_systems(PreUpdate, systems.run_if(resource_exists::<EguiGlobalSettings>))
        .configure_sets(PreUpdate, MapSystems::Buttons.run_if(is_not_typing));
}

fn hide_keys(
    host: Res<Host>,
    mut codes: ResMut<ButtonInput<KeyCode>>,
    mut keys: ResMut<ButtonInput<Key>>,
    mut messages: ResMut<Messages<KeyboardInput>>,
) {
    if host.is_typing {
        codes.reset_all();
        keys.reset_all();
        messages.clear();
    }
}

fn hide_presses(
    covered: Res<CoveredArea>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut touches: ResMut<Touches>,
    wheel: ResMut<AccumulatedMouseScroll>,
    mut wheel_messages: ResMut<Messages<MouseWheel>>,
) {
    let Some(cover) = &covered.0 else { return };
    if window.cursor_position().is_some_and(|cursor| cover.contains(cursor)) {
        let pressed: Vec<_> = buttons.get_just_pressed().copied().collect();
        pressed.into_iter().for_each(|button| buttons.reset(button));
        wheel.map_unchanged(|wheel| &mut wheel.delta).set_if_neq(Vec2::ZERO);
        wheel_messages.clear();
    }
    let taps = touches.iter_just_pressed().filter(|touch| cover.contains(touch.position()));
    for tap in taps.map(|touch| touch.id()).collect::<Vec<_>>() {
        touches.clear_just_pressed(tap);
    }
}

/// Bevy's UI takes the node under the cursor as hovered, whatever lies over it.
fn end_hovers(
    covered: Res<CoveredArea>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut nodes: Query<&mut Interaction>,
) {
    let cover = covered.0.as_ref().zip(window.cursor_position());
    if cover.is_some_and(|(cover, cursor)| cover.contains(cursor)) {
        for mut hovered in nodes.iter_mut().filter(|node| **node == Interaction::Hovered) {
            *hovered = Interaction::None;
        }
    }
}
