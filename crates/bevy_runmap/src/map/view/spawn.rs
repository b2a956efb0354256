//! Spawning a view's frame, rooms and edges. Rooms and edges last as long as their map.

use bevy::prelude::*;
use runmap::Cell;

use super::{Frame, InView, MapEdge, RoomSeed, RoomSight, ShownMap, Sink, Source};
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
        let name = Name::new("Edge");
        let edges = shown.map.edges().map(|(from, to)| {
            let edge = MapEdge { from: shown.id(from), to: shown.id(to) };
            let looks = (shown.edge_state(from, to), shown.curve(from, to));
            spawner.spawn_child(shown.canvas, (edge, looks, name.clone(), InView(view)))
        });
        shown.edges = edges.collect();
    }
}

fn spawn_room(view: Entity, shown: &ShownMap, cell: Cell, spawner: &mut Spawner) -> Option<Entity> {
    let (map, sight) = (&shown.map, shown.sight(cell));
    let facts = (shown.id(cell), map.kind(cell)?.clone(), RoomSeed(map.room_seed(cell)));
    let looks = (shown.state(cell), sight, visibility(sight), transform(shown, cell));
    let room = (InView(view), facts, looks);
    Some(if cell == map.source() {
        spawner.spawn_child(shown.canvas, (room, Source, Name::new("Source")))
    } else if cell == map.sink() {
        spawner.spawn_child(shown.canvas, (room, Sink, Name::new("Sink")))
    } else {
        let name = Name::new(format!("Room {},{}", cell.row, cell.column));
        spawner.spawn_child(shown.canvas, (room, name))
    })
}

pub(super) fn transform(shown: &ShownMap, cell: Cell) -> Transform {
    Transform::from_translation(shown.position(cell).extend(ROOM_DEPTH))
}

pub(super) fn visibility(sight: RoomSight) -> Visibility {
    if sight == RoomSight::Hidden { Visibility::Hidden } else { Visibility::Inherited }
}
