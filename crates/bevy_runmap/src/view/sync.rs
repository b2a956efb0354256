//! Keeps each view's entities true to its run and its theme.

use std::fmt::Write;

use bevy::prelude::*;
use runmap::{Cell, Kind, RoomState, Run};

use super::{
    EdgeCurve, EdgeState, Frame, InView, MapEdge, RoomSeed, RoomSight, RunMapView, ShownMap, Sink,
    Source, ViewCursor, ViewScroll,
};
use crate::{RunMapError, RunMapFailed, Theme};

/// The depth of rooms in a frame: over the map as it is drawn, and under the legend.
const ROOM_DEPTH: f32 = 0.6;

pub(super) fn sync_views(
    mut views: Query<(
        Entity,
        &RunMapView,
        Ref<Theme>,
        Option<&mut ShownMap>,
        &mut ViewCursor,
        &mut ViewScroll,
    )>,
    runs: Query<Ref<Run>>,
    mut commands: Commands,
) {
    for (entity, view, theme, mut shown, mut cursor, mut scroll) in &mut views {
        let run_entity = view.run_entity(entity);
        let Ok(run) = runs.get(run_entity) else {
            if let Some(shown) = shown {
                clear(entity, &shown, &mut commands);
            }
            continue;
        };
        let is_same_run = shown.as_ref().is_some_and(|shown| shown.run == run_entity);
        if is_same_run && !run.is_changed() && !theme.is_changed() {
            continue;
        }

        let run = run.into_inner();
        let theme = match theme.check() {
            Ok(()) => Theme::clone(&theme),
            Err(error) => {
                if theme.is_changed() || shown.is_none() {
                    commands.trigger(RunMapFailed { entity, error: RunMapError::Theme(error) });
                }
                shown.as_ref().map(|shown| shown.theme.clone()).unwrap_or_default()
            }
        };
        match &mut shown {
            Some(shown)
                if is_same_run && shown.act == run.act() && shown.map.has_layout_of(run.map()) =>
            {
                let progress = run.progress();
                if shown.theme.travel != theme.travel {
                    scroll.jump_to_player();
                } else if shown.player() != run.position() {
                    scroll.show_player();
                }
                if shown.progress != progress {
                    cursor.chosen = None;
                }
                if shown.map != *run.map() || shown.progress != progress || shown.theme != theme {
                    (shown.map, shown.progress, shown.theme) = (run.map().clone(), progress, theme);
                    shown.is_as_spawned = false;
                    shown.apply_theme();
                }
            }
            _ => {
                let frame = shown.as_ref().map(|shown| shown.frame).unwrap_or_else(|| {
                    let see_through = Pickable { should_block_lower: false, is_hoverable: true };
                    commands
                        .spawn((
                            Name::new("Run map frame"),
                            Frame::default(),
                            see_through,
                            InView(entity),
                            ChildOf(entity),
                        ))
                        .id()
                });
                let old_canvas = shown.map(|shown| shown.canvas);
                let canvas = (
                    Name::new("Run map canvas"),
                    Transform::default(),
                    Visibility::default(),
                    InView(entity),
                    ChildOf(frame),
                );
                let shown =
                    ShownMap::new(run_entity, run, theme, frame, commands.spawn(canvas).id());
                commands.queue(move |world: &mut World| respawn(world, entity, shown, old_canvas));
                (cursor.chosen, cursor.hovered_kind) = (None, None);
                scroll.jump_to_player();
            }
        }
    }
}

fn respawn(world: &mut World, view: Entity, mut shown: ShownMap, old_canvas: Option<Entity>) {
    if let Some(canvas) = old_canvas.and_then(|canvas| world.get_entity_mut(canvas).ok()) {
        canvas.despawn();
    }
    let (map, parent) = (&shown.map, ChildOf(shown.canvas));
    let cells: Vec<Cell> = map.rooms().collect();
    let room_of = |&cell: &Cell| {
        let facts = (shown.id(cell), map.kind(cell)?.clone(), RoomSeed(map.room_seed(cell)));
        let sight = shown.sight(cell);
        let looks = (shown.state(cell), sight, visibility(sight), transform(&shown, cell));
        Some((name("Room", &[cell]), InView(view), facts, looks, parent.clone()))
    };
    let bundles: Vec<_> = cells.iter().filter_map(room_of).collect();
    let rooms: Vec<_> = cells.iter().copied().zip(world.spawn_batch(bundles)).collect();

    let edges = map.edges().map(|(from, to)| {
        let edge = MapEdge { from: shown.id(from), to: shown.id(to) };
        (
            name("Edge", &[from, to]),
            InView(view),
            edge,
            shown.edge_state(from, to),
            shown.curve(from, to),
            parent.clone(),
        )
    });
    shown.edges = world.spawn_batch(edges).collect();

    if let [(_, source), .., (_, sink)] = rooms[..] {
        world.entity_mut(source).insert((Source, Name::new("Source")));
        world.entity_mut(sink).insert((Sink, Name::new("Sink")));
    }
    shown.rooms = rooms;
    if let Ok(mut view) = world.get_entity_mut(view) {
        view.insert(shown);
    }
}

/// "Room 3,2", or "Edge 3,2 4,1".
fn name(what: &str, cells: &[Cell]) -> Name {
    let mut name = String::with_capacity(24);
    name.push_str(what);
    for Cell { row, column } in cells {
        let _ = write!(name, " {row},{column}");
    }
    Name::new(name)
}

fn transform(shown: &ShownMap, cell: Cell) -> Transform {
    Transform::from_translation(shown.position(cell).extend(ROOM_DEPTH))
}

fn visibility(sight: RoomSight) -> Visibility {
    if sight == RoomSight::Hidden { Visibility::Hidden } else { Visibility::Inherited }
}

pub(super) fn update_parts(
    views: Query<&ShownMap, Changed<ShownMap>>,
    mut rooms: Query<(&mut Kind, &mut RoomState, &mut RoomSight, &mut Visibility, &mut Transform)>,
    mut edges: Query<(&MapEdge, &mut EdgeState, &mut EdgeCurve)>,
) {
    for shown in views.iter().filter(|shown| !shown.is_as_spawned) {
        for &(cell, entity) in &shown.rooms {
            let (Ok(room), Some(new_kind)) = (rooms.get_mut(entity), shown.map.kind(cell)) else {
                continue;
            };
            let (mut kind, mut state, mut sight, mut visible, placed) = room;
            if *kind != *new_kind {
                *kind = new_kind.clone();
            }
            state.set_if_neq(shown.state(cell));
            if sight.set_if_neq(shown.sight(cell)) {
                *visible = visibility(*sight);
            }
            // A game may scale or turn a room; only its place is ours.
            placed
                .map_unchanged(|placed| &mut placed.translation)
                .set_if_neq(transform(shown, cell).translation);
        }
        let mut own_edges = edges.iter_many_mut(&shown.edges);
        while let Some((edge, mut state, mut curve)) = own_edges.fetch_next() {
            state.set_if_neq(shown.edge_state(edge.from, edge.to));
            curve.set_if_neq(shown.curve(edge.from, edge.to));
        }
    }
}

pub(super) fn clear_removed_view(
    removed: On<Remove, RunMapView>,
    views: Query<&ShownMap>,
    mut commands: Commands,
) {
    if let Ok(shown) = views.get(removed.entity) {
        clear(removed.entity, shown, &mut commands);
    }
}

fn clear(view: Entity, shown: &ShownMap, commands: &mut Commands) {
    commands.entity(shown.frame).try_despawn();
    commands.entity(view).try_remove::<ShownMap>();
}
