//! Picking, clicks, drags, the wheel and pinches: all that touches Bevy's pointers.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    input::mouse::MouseScrollUnit,
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        hover::HoverMap,
        pointer::{Location, PointerAction, PointerId, PointerInput, PointerLocation},
    },
    prelude::*,
};
use runmap::{Cell, Run};

use super::{FocusedView, RoomHovered, ViewBindings, bindings::Devices, take_room};
use crate::{
    InView, RoomSight, RunMapSystems, RunMapView, ShownMap, ViewCursor, ViewScreen, ViewScroll,
    view::{CoveredArea, Frame},
};

/// A press that moves further than this many logical pixels is a drag. Fingers wander more.
const MOUSE_SLOP: f32 = 6.0;
const TOUCH_SLOP: f32 = 14.0;
/// The map scrolls after a move, so the second half of a double click could land on the next room.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const PIXELS_PER_LINE: f32 = 60.0;
const WHEEL_PIXELS_PER_DOUBLING: f32 = 300.0;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PointerSystems;

pub(super) fn plugin(app: &mut App) {
    let gestures =
        (read_pointers, hover).chain().in_set(PointerSystems).in_set(RunMapSystems::Input);
    let systems = (report_hits.in_set(PickingSystems::Backend), gestures);
    app.add_systems(PreUpdate, systems.run_if(resource_exists::<HoverMap>));
}

#[derive(SystemParam)]
struct Views<'w, 's> {
    views: Query<
        'w,
        's,
        (
            Entity,
            &'static RunMapView,
            &'static ShownMap,
            &'static ViewScreen,
            &'static ViewBindings,
        ),
    >,
    frames: Query<'w, 's, &'static Frame>,
    parts: Query<'w, 's, &'static InView>,
}

/// What a view has under a pointer.
struct Spot<'a> {
    shown: &'a ShownMap,
    frame: &'a Frame,
    point: Vec2,
    is_on_legend: bool,
    room: Option<Cell>,
}

impl Views<'_, '_> {
    fn spot(&self, view: Entity, location: &Location) -> Option<Spot<'_>> {
        let (_, _, shown, screen, _) = self.views.get(view).ok()?;
        let (frame, surface) = (self.frames.get(shown.frame).ok()?, screen.surface.as_ref()?);
        let point = screen.frame_point(location.position)?;
        let is_inside = surface.target == location.target
            && surface.viewport.contains(location.position)
            && frame.rect().contains(point);
        let is_on_legend = frame.legend.is_some_and(|legend| legend.contains(point));
        let room = shown.room_at(screen.canvas_point(point)).filter(|_| !is_on_legend);
        is_inside.then_some(Spot { shown, frame, point, is_on_legend, room })
    }

    /// The nearest view that a pointer reaches, past whatever else Bevy's picking found.
    fn under(&self, hovers: &HoverMap, pointer: PointerId) -> Option<Entity> {
        let view_of = |entity: Entity| {
            let owner = self.parts.get(entity).ok().map(|part| part.0);
            let mut surfaces = self
                .views
                .iter()
                .filter_map(|(view, _, _, screen, _)| Some((view, screen.surface.as_ref()?)));
            surfaces.find(|(view, surface)| Some(*view) == owner || surface.node == Some(entity))
        };
        let hit = hovers.get(&pointer)?.keys().filter_map(|&entity| view_of(entity));
        hit.max_by(|(_, a), (_, b)| a.order.cmp(&b.order).then(b.depth.total_cmp(&a.depth)))
            .map(|(view, _)| view)
    }
}

/// Our picking backend. A view blocks only where it draws: its rooms, legend, paper and backdrop.
fn report_hits(
    pointers: Query<(&PointerId, &PointerLocation)>,
    views: Views,
    covered: Res<CoveredArea>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (&pointer, location) in
        pointers.iter().filter_map(|(id, place)| Some((id, place.location()?)))
    {
        // egui reports its own hits a frame late, which a tap or a quick click would slip through.
        if let Some(cover) = covered.0.as_ref().filter(|cover| {
            cover.target == location.target && cover.rect.contains(location.position)
        }) {
            hits.write(PointerHits::new(
                pointer,
                vec![(cover.camera, HitData::new(cover.camera, 0.0, None, None))],
                f32::MAX,
            ));
        }
        for (entity, view, shown, screen, _) in &views.views {
            let Some((spot, surface)) = views.spot(entity, location).zip(screen.surface.as_ref())
            else {
                continue;
            };
            if surface.node.is_some() {
                continue;
            }
            let theme = &shown.theme;
            let is_on_paper =
                theme.paper && shown.sheet().contains(screen.canvas_point(spot.point));
            let has_backdrop =
                theme.backdrop.is_some() || !theme.colors.backdrop.is_fully_transparent();
            let blocks = cfg!(feature = "draw")
                && view.draws
                && (has_backdrop || is_on_paper || spot.is_on_legend);
            // Only the frame lets a pointer through to what lies behind it.
            let behind_rooms = if blocks { shown.canvas } else { shown.frame };
            let hit = spot.room.and_then(|room| shown.entity(room)).unwrap_or(behind_rooms);
            let data = HitData::new(surface.camera, surface.depth, None, None);
            hits.write(PointerHits::new(pointer, vec![(hit, data)], surface.order as f32));
        }
    }
}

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

#[derive(Default)]
struct Gestures {
    presses: Vec<Press>,
    /// When and where the last click that took a room was.
    last_click: Option<(Duration, Vec2)>,
}

fn read_pointers(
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
        let spot = || {
            views.under(&hovers, pointer).and_then(|view| Some((view, views.spot(view, location)?)))
        };
        match *action {
            PointerAction::Press(button @ (PointerButton::Primary | PointerButton::Middle)) => {
                gestures.end(pointer);
                let Some((view, spot)) = spot() else { continue };
                focus.set_if_neq(FocusedView(Some(view)));
                let room = spot.room.filter(|_| button == PointerButton::Primary);
                gestures.begin(Press { pointer, view, start: at, last: at, room, is_drag: false });
            }
            PointerAction::Move { .. } => gestures.drag(pointer, at, &views, &mut scrolls),
            PointerAction::Release(PointerButton::Primary | PointerButton::Middle) => {
                let Some((press, (view, spot))) = gestures.end(pointer).zip(spot()) else {
                    continue;
                };
                let is_allowed = views.views.get(view).is_ok_and(|(.., bindings)| bindings.click);
                let is_open = |&room: &Cell| spot.shown.progress().open_rooms().contains(&room);
                // The room pressed is the one meant, even if the map has glided on since.
                let room = press
                    .room
                    .filter(is_open)
                    .filter(|_| is_allowed && view == press.view && !press.has_strayed(at));
                if let Some(room) = room.filter(|_| gestures.is_new_click(time.elapsed(), at)) {
                    commands.queue(take_room(view, spot.shown.id(room)));
                }
            }
            PointerAction::Cancel => _ = gestures.end(pointer),
            PointerAction::Scroll { unit, x, y, .. } => {
                let Some((view, spot)) = spot() else { continue };
                let (Ok((.., bindings)), Ok(mut scroll)) =
                    (views.views.get(view), scrolls.get_mut(view))
                else {
                    continue;
                };
                let pixels = Vec2::new(x, y)
                    * if unit == MouseScrollUnit::Line { PIXELS_PER_LINE } else { 1.0 };
                if bindings.wheel {
                    turn_wheel(&mut scroll, &spot, pixels, devices.is_held(&bindings.wheel_zooms));
                }
            }
            _ => {}
        }
    }
}

fn turn_wheel(scroll: &mut ViewScroll, spot: &Spot, pixels: Vec2, zooms: bool) {
    let forward = spot.shown.forward();
    if zooms {
        scroll.zoom_at(
            spot.point - spot.frame.free_rect().center(),
            ops::exp2(pixels.y / WHEEL_PIXELS_PER_DOUBLING),
        );
    } else if forward.y == 0.0 {
        // Most wheels turn one way only, which should be the way that the map is long.
        scroll.drag_by(Vec2::X * (pixels.x + pixels.y));
    } else {
        scroll.drag_by(Vec2::new(pixels.x, -pixels.y));
    }
}

impl Press {
    fn has_strayed(&self, to: Vec2) -> bool {
        self.start.distance(to) > if self.pointer.is_touch() { TOUCH_SLOP } else { MOUSE_SLOP }
    }
}

impl Gestures {
    fn begin(&mut self, mut press: Press) {
        // A second finger makes a pinch of both.
        for other in self.presses.iter_mut().filter(|other| other.view == press.view) {
            (other.room, other.is_drag, press.room, press.is_drag) = (None, true, None, true);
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
        if !press.is_drag && !press.has_strayed(to) {
            return;
        }
        (press.room, press.is_drag) = (None, true);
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

fn hover(
    pointers: Query<(&PointerId, &PointerLocation)>,
    views: Views,
    mut cursors: Query<&mut ViewCursor>,
    runs: Query<&Run>,
    hovers: Res<HoverMap>,
    mut commands: Commands,
) {
    for (entity, _, shown, ..) in &views.views {
        let Ok(mut cursor) = cursors.get_mut(entity) else { continue };
        let mut over_view =
            pointers.iter().filter(|&(&pointer, _)| views.under(&hovers, pointer) == Some(entity));
        let spot = over_view.find_map(|(_, place)| views.spot(entity, place.location()?));

        let entry = spot.as_ref().and_then(|spot| {
            spot.frame.legend_entries(shown).find(|entry| entry.0.contains(spot.point))
        });
        if cursor.hovered_kind.as_ref() != entry.map(|entry| entry.1) {
            cursor.hovered_kind = entry.map(|entry| entry.1.clone());
        }
        let hovered = spot.and_then(|spot| spot.room);
        if cursor.hovered != hovered {
            cursor.hovered = hovered;
            let run = shown.run;
            let room = hovered.and_then(|cell| runs.get(run).ok()?.room(cell));
            let sight = hovered.map_or(RoomSight::Clear, |cell| shown.sight(cell));
            commands.trigger(RoomHovered { entity: run, view: entity, room, sight });
        }
    }
}
