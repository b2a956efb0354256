//! Keys, gamepad buttons and sticks, which reach only the focused view.

use bevy::prelude::*;

use super::{FocusedView, devices::Devices, take_room};
use crate::map::view::{
    RunMapView, ShownMap, ViewBindings, ViewCursor, ViewMode, ViewScroll, scrolling_seconds,
};

/// Logical pixels a second.
const SCROLL_SPEED: f32 = 900.0;
/// Doublings a second.
const ZOOM_SPEED: f32 = 1.5;
/// A stick chooses when it passes the first, and again only after it is back within the second.
const STICK_TILTED: f32 = 0.6;
const STICK_RESTING: f32 = 0.25;

pub(super) fn read_buttons(
    mut views: Query<(&RunMapView, &ViewBindings, &ShownMap, &mut ViewCursor, &mut ViewScroll)>,
    focus: Res<FocusedView>,
    devices: Devices,
    time: Option<Res<Time<Real>>>,
    mut is_stick_tilted: Local<bool>,
    mut commands: Commands,
) {
    let Some(entity) = focus.0 else { return };
    let Ok((view, bindings, shown, mut cursor, mut scroll)) = views.get_mut(entity) else { return };
    let stick = |read: fn(&Gamepad) -> Vec2| {
        let tilt: Vec2 = devices.gamepads.iter().filter(|_| bindings.sticks).map(read).sum();
        if tilt.length() > STICK_RESTING { tilt } else { Vec2::ZERO }
    };
    let held = |more, less| f32::from(devices.is_held(more)) - f32::from(devices.is_held(less));

    let seconds = scrolling_seconds(time.as_deref());
    let heading = stick(Gamepad::right_stick)
        + shown.forward() * held(&bindings.scroll_ahead, &bindings.scroll_back);
    if heading != Vec2::ZERO {
        scroll.drag_by(-heading * SCROLL_SPEED * seconds);
    }
    let zoom = held(&bindings.zoom_in, &bindings.zoom_out);
    if zoom != 0.0 {
        scroll.zoom_by(ops::exp2(zoom * ZOOM_SPEED * seconds));
    }

    let tilt = stick(Gamepad::left_stick);
    let is_flick = !*is_stick_tilted && tilt.length() > STICK_TILTED;
    *is_stick_tilted = is_flick || (*is_stick_tilted && tilt != Vec2::ZERO);
    // Columns run to the right, or downwards when travel is sideways.
    let is_forward_flick = tilt.x > tilt.y;

    let open = shown.progress().open_rooms();
    if open.is_empty() || view.mode == ViewMode::ReadOnly {
        return;
    }
    let chosen = cursor.chosen.and_then(|chosen| open.iter().position(|&room| room == chosen));
    let (is_next, is_previous) = (
        devices.was_pressed(&bindings.next) || (is_flick && is_forward_flick),
        devices.was_pressed(&bindings.previous) || is_flick,
    );
    if !is_next && !is_previous && !devices.was_pressed(&bindings.take) {
        return;
    }
    let index = match chosen {
        None => 0,
        Some(index) if is_next => (index + 1) % open.len(),
        Some(index) if is_previous => (index + open.len() - 1) % open.len(),
        Some(index) => return commands.queue(take_room(entity, shown.id(open[index]))),
    };
    cursor.chosen = Some(open[index]);
    scroll.show_room(open[index]);
}
