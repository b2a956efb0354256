//! Picking, clicks, drags, the wheel and pinches: all that touches Bevy's pointers.

mod gestures;

use bevy::{
    ecs::system::SystemParam,
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        hover::HoverMap,
        pointer::{Location, PointerId, PointerLocation},
    },
    prelude::*,
};
use runmap::{Cell, Run};

use super::RoomHovered;
use crate::{
    common::sets::{MapSystems, RunMapSystems},
    map::view::{
        CoveredArea, Frame, InView, RoomSight, RunMapView, ShownMap, ViewBindings, ViewCursor,
        ViewScreen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let gestures = (gestures::read_pointers, hover)
        .chain()
        .in_set(MapSystems::Pointers)
        .in_set(RunMapSystems::Input);
    let systems = (report_hits.in_set(MapSystems::Hits).in_set(PickingSystems::Backend), gestures);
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
struct Aim<'a> {
    shown: &'a ShownMap,
    frame: &'a Frame,
    point: Vec2,
    /// Physical pixels to a logical one.
    density: f32,
    is_on_legend: bool,
    room: Option<Cell>,
}

impl Views<'_, '_> {
    fn aim(&self, view: Entity, location: &Location) -> Option<Aim<'_>> {
        let (_, _, shown, screen, _) = self.views.get(view).ok()?;
        let (frame, surface) = (self.frames.get(shown.frame).ok()?, screen.surface.as_ref()?);
        let point = screen.frame_point(location.position)?;
        let is_inside = surface.target == location.target
            && surface.viewport.contains(location.position)
            && frame.rect().contains(point);
        let is_on_legend = frame.legend.is_some_and(|legend| legend.contains(point));
        let room = shown.room_at(screen.canvas_point(point)).filter(|_| !is_on_legend);
        is_inside.then_some(Aim {
            shown,
            frame,
            point,
            density: surface.density,
            is_on_legend,
            room,
        })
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
        if let Some(cover) = covered
            .0
            .as_ref()
            .filter(|cover| cover.target == location.target && cover.contains(location.position))
        {
            hits.write(PointerHits::new(
                pointer,
                vec![(cover.camera, HitData::new(cover.camera, 0.0, None, None))],
                f32::MAX,
            ));
        }
        for (entity, view, shown, screen, _) in &views.views {
            let Some((aim, surface)) = views.aim(entity, location).zip(screen.surface.as_ref())
            else {
                continue;
            };
            if surface.node.is_some() {
                continue;
            }
            let theme = &shown.theme;
            let is_on_paper = theme.paper && shown.sheet().contains(screen.canvas_point(aim.point));
            let has_backdrop =
                theme.backdrop.is_some() || !theme.colors.backdrop.is_fully_transparent();
            let blocks = cfg!(feature = "draw")
                && view.draws
                && (has_backdrop || is_on_paper || aim.is_on_legend);
            // Only the frame lets a pointer through to what lies behind it.
            let behind_rooms = if blocks { shown.canvas } else { shown.frame };
            let room = aim.room.and_then(|room| shown.entity(room));
            let hit = room.filter(|&room| views.parts.contains(room)).unwrap_or(behind_rooms);
            let data = HitData::new(surface.camera, surface.depth, None, None);
            hits.write(PointerHits::new(pointer, vec![(hit, data)], surface.order as f32));
        }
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
    for (entity, _, shown, screen, _) in &views.views {
        let Ok(mut cursor) = cursors.get_mut(entity) else { continue };
        let mut over_view =
            pointers.iter().filter(|&(&pointer, _)| views.under(&hovers, pointer) == Some(entity));
        let aim = over_view.find_map(|(_, place)| views.aim(entity, place.location()?));

        let entry = aim.as_ref().and_then(|aim| {
            aim.frame.legend_entries(shown).find(|entry| entry.0.contains(aim.point))
        });
        let entry = entry.map(|(_, entry)| entry);
        if entry.map_or(cursor.is_on_an_entry(), |entry| !cursor.is_on(entry)) {
            cursor.put_on(entry);
        }
        let edge = aim.as_ref().filter(|aim| aim.room.is_none() && !aim.is_on_legend);
        let edge = edge.and_then(|aim| shown.edge_at(screen.canvas_point(aim.point)));
        if cursor.hovered_edge != edge {
            cursor.hovered_edge = edge;
        }
        let hovered = aim.and_then(|aim| aim.room);
        if cursor.hovered != hovered {
            cursor.hovered = hovered;
            let run = shown.run;
            let room = hovered.and_then(|cell| runs.get(run).ok()?.room(cell));
            let sight = hovered.map_or(RoomSight::Clear, |cell| shown.sight(cell));
            commands.trigger(RoomHovered { entity: run, view: entity, room, sight });
        }
    }
}
