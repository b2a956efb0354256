//! Clicks, drags, the wheel and pinches on a run map.

use std::time::Duration;

use bevy::{
    input::mouse::MouseScrollUnit,
    picking::{
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};
use runmap::Cell;

use super::{Aim, Views};
use crate::{
    common::clicks::{TOUCH_SLOP, has_strayed},
    map::{
        input::{FocusedView, devices::Devices, take_room},
        view::ViewScroll,
    },
};

/// The map scrolls after a move, so the second half of a double click could land on the next room.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const PIXELS_PER_LINE: f32 = 60.0;
const WHEEL_PIXELS_PER_DOUBLING: f32 = 300.0;

/// A button or a finger that is down on a view.
struct Press {
    pointer: PointerId,
    view: Entity,
    start: Vec2,
    last: Vec2,
    /// The room that it went down on, for as long as it may still be a click.
    room: Option<Cell>,
    is_drag: bool,
}

impl Press {
    fn become_drag(&mut self) {
        self.room = None;
        self.is_drag = true;
    }
}

#[derive(Default)]
pub(super) struct Gestures {
    presses: Vec<Press>,
    /// When and where the last click that took a room was.
    last_click: Option<(Duration, Vec2)>,
}

pub(super) fn read_pointers(
    mut inputs: MessageReader<PointerInput>,
    views: Views,
    mut scrolls: Query<&mut ViewScroll>,
    hovers: Res<HoverMap>,
    devices: Devices,
    time: Res<Time<Real>>,
    mut focus: ResMut<FocusedView>,
    mut gestures: Local<Gestures>,
    mut commands: Commands,
) {
    for PointerInput { pointer_id: pointer, location, action } in inputs.read() {
        let (pointer, at) = (*pointer, location.position);
        let aim = || {
            views.under(&hovers, pointer).and_then(|view| Some((view, views.aim(view, location)?)))
        };
        match *action {
            PointerAction::Press(button @ (PointerButton::Primary | PointerButton::Middle)) => {
                gestures.end(pointer);
                let Some((view, aim)) = aim() else { continue };
                focus.set_if_neq(FocusedView(Some(view)));
                let room = aim.room.filter(|_| button == PointerButton::Primary);
                gestures.begin(Press { pointer, view, start: at, last: at, room, is_drag: false });
            }
            PointerAction::Move { .. } => gestures.drag(pointer, at, &views, &mut scrolls),
            PointerAction::Release(PointerButton::Primary | PointerButton::Middle) => {
                let Some((press, (view, aim))) = gestures.end(pointer).zip(aim()) else {
                    continue;
                };
                let is_allowed = views.views.get(view).is_ok_and(|(.., bindings)| bindings.click);
                let is_open = |&room: &Cell| aim.shown.progress().open_rooms().contains(&room);
                // The room pressed is the one meant, even if the map has glided on since.
                if let Some(room) = press.room.filter(is_open)
                    && is_allowed
                    && view == press.view
                    && !has_strayed(pointer, press.start, at)
                    && gestures.is_new_click(time.elapsed(), at)
                {
                    commands.queue(take_room(view, aim.shown.id(room)));
                }
            }
            PointerAction::Cancel => _ = gestures.end(pointer),
            PointerAction::Scroll { unit, x, y, .. } => {
                let Some((view, aim)) = aim() else { continue };
                let (Ok((.., bindings)), Ok(mut scroll)) =
                    (views.views.get(view), scrolls.get_mut(view))
                else {
                    continue;
                };
                let pixels = match unit {
                    MouseScrollUnit::Line => Vec2::new(x, y) * PIXELS_PER_LINE,
                    MouseScrollUnit::Pixel => Vec2::new(x, y) / aim.density,
                };
                if bindings.wheel {
                    turn_wheel(&mut scroll, &aim, pixels, devices.is_held(&bindings.wheel_zooms));
                }
            }
            _ => {}
        }
    }
}

fn turn_wheel(scroll: &mut ViewScroll, aim: &Aim, pixels: Vec2, zooms: bool) {
    let forward = aim.shown.forward();
    if zooms {
        scroll.zoom_at(
            aim.point - aim.frame.free_rect().center(),
            ops::exp2(pixels.y / WHEEL_PIXELS_PER_DOUBLING),
        );
    } else if forward.y == 0.0 {
        // Most wheels turn one way only, which should be the way that the map is long.
        scroll.drag_by(Vec2::X * (pixels.x + pixels.y));
    } else {
        scroll.drag_by(Vec2::new(pixels.x, -pixels.y));
    }
}

impl Gestures {
    fn begin(&mut self, mut press: Press) {
        // A second finger makes a pinch of both.
        let view = press.view;
        for other in self.presses.iter_mut().filter(|other| other.view == view) {
            other.become_drag();
            press.become_drag();
        }
        self.presses.push(press);
    }

    fn end(&mut self, pointer: PointerId) -> Option<Press> {
        Some(self.presses.remove(self.presses.iter().position(|press| press.pointer == pointer)?))
    }

    fn drag(
        &mut self,
        pointer: PointerId,
        to: Vec2,
        views: &Views,
        scrolls: &mut Query<&mut ViewScroll>,
    ) {
        let Some(press) = self.presses.iter_mut().find(|press| press.pointer == pointer) else {
            return;
        };
        if !press.is_drag && !has_strayed(pointer, press.start, to) {
            return;
        }
        press.become_drag();
        let (view, from) = (press.view, std::mem::replace(&mut press.last, to));
        let (Ok((_, _, shown, screen, bindings)), Ok(mut scroll)) =
            (views.views.get(view), scrolls.get_mut(view))
        else {
            return;
        };
        let (Some(from), Some(to), Ok(frame)) =
            (screen.frame_point(from), screen.frame_point(to), views.frames.get(shown.frame))
        else {
            return;
        };
        let other =
            self.presses.iter().find(|other| other.view == view && other.pointer != pointer);
        match other.and_then(|other| screen.frame_point(other.last)) {
            _ if !bindings.drag => {}
            None => scroll.drag_by(to - from),
            Some(pivot) => {
                let factor = to.distance(pivot).max(1.0) / from.distance(pivot).max(1.0);
                scroll.zoom_at(from.midpoint(pivot) - frame.free_rect().center(), factor);
                scroll.drag_by((to - from) / 2.0);
            }
        }
    }

    fn is_new_click(&mut self, now: Duration, at: Vec2) -> bool {
        let last = self.last_click.replace((now, at));
        last.is_none_or(|(then, there)| {
            now - then > DOUBLE_CLICK || there.distance(at) > TOUCH_SLOP
        })
    }
}
