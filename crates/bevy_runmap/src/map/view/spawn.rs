//! Spawning a view's frame, rooms and edges. Rooms and edges last as long as their map.

use bevy::prelude::*;
use runmap::{Cell, Edge};

use super::{
    Closed, EdgeKind, EdgeSeed, Frame, InView, MapEdge, RoomSeed, RoomSight, ShownMap, Sink,
    Source, TwoWay,
};
use crate::common::spawner::{Spawner, disposable};

/// The depth of rooms in a frame: over the map as it is drawn, and under the legend.
const ROOM_DEPTH: f32 = 0.6;

/// Gives the frame and its canvas.
pub(super) fn spawn_frame(view: Entity, spawner: &mut Spawner) -> (Entity, Entity) {
    let see_through = Pickable { should_block_lower: false, is_hoverable: true };
    let frame =
        (Name::new("Run map frame"), Frame::default(), see_through, InView(view), disposable());
    let frame = spawner.spawn_child(view, frame);
    let canvas =
        (Name::new("Run map canvas"), Transform::default(), Visibility::default(), InView(view));
    (frame, spawner.spawn_child(frame, canvas))
}

/// Fills the canvas of each new [`ShownMap`], which the observers of its parts can read by now.
pub(super) fn spawn_parts(
    mut views: Query<(Entity, &mut ShownMap), Changed<ShownMap>>,
    children: Query<&Children>,
    mut spawner: Spawner,
) {
    for (view, mut shown) in views.iter_mut().filter(|(_, shown)| shown.rooms.is_empty()) {
        // Last first: tables and the list of children then shrink without moving anything.
        for &part in children.get(shown.canvas).into_iter().flatten().rev() {
            spawner.entity(part).try_despawn();
        }
        let rooms = shown.map.rooms();
        let rooms =
            rooms.filter_map(|cell| Some((cell, spawn_room(view, &shown, cell, &mut spawner)?)));
        shown.rooms = rooms.collect();
        let edges = shown.map.edges().filter_map(|(from, to)| shown.map.edge(from, to));
        let name = Name::new("Edge");
        let edges =
            edges.map(|edge| spawn_edge((InView(view), name.clone()), &shown, edge, &mut spawner));
        shown.edges = edges.collect();
    }
}

fn spawn_room(view: Entity, shown: &ShownMap, cell: Cell, spawner: &mut Spawner) -> Option<Entity> {
    let (map, sight) = (&shown.map, shown.sight(cell));
    let facts = (shown.id(cell), map.kind(cell)?.clone(), RoomSeed(map.room_seed(cell)));
    let looks = (shown.state(cell), sight, visibility(sight), transform(shown, cell));
    let room = (InView(view), facts, looks);
    Some(if cell == map.source() {
        spawn_closed_or_not((room, Source, Name::new("Source")), shown, cell, spawner)
    } else if map.is_sink(cell) {
        spawn_closed_or_not((room, Sink, Name::new("Sink")), shown, cell, spawner)
    } else {
        let name = Name::new(format!("Room {},{}", cell.row, cell.column));
        spawn_closed_or_not((room, name), shown, cell, spawner)
    })
}

fn spawn_closed_or_not(
    room: impl Bundle,
    shown: &ShownMap,
    cell: Cell,
    spawner: &mut Spawner,
) -> Entity {
    if shown.progress.is_closed(cell) {
        spawner.spawn_child(shown.canvas, (room, Closed))
    } else {
        spawner.spawn_child(shown.canvas, room)
    }
}

/// All its components come at once, so that an observer of any of them finds the others.
fn spawn_edge(common: impl Bundle, shown: &ShownMap, edge: Edge, spawner: &mut Spawner) -> Entity {
    let Edge { from, to, seed, .. } = edge;
    let facts = (MapEdge { from: shown.id(from), to: shown.id(to) }, EdgeSeed(seed));
    let parts = (common, facts, shown.edge_state(from, to), shown.curve(from, to));
    match (edge.kind.map(EdgeKind), edge.is_two_way) {
        (None, false) => spawner.spawn_child(shown.canvas, parts),
        (None, true) => spawner.spawn_child(shown.canvas, (parts, TwoWay)),
        (Some(kind), false) => spawner.spawn_child(shown.canvas, (parts, kind)),
        (Some(kind), true) => spawner.spawn_child(shown.canvas, (parts, kind, TwoWay)),
    }
}

pub(super) fn transform(shown: &ShownMap, cell: Cell) -> Transform {
    Transform::from_translation(shown.position(cell).extend(ROOM_DEPTH))
}

pub(super) fn visibility(sight: RoomSight) -> Visibility {
    if sight == RoomSight::Hidden { Visibility::Hidden } else { Visibility::Inherited }
}
