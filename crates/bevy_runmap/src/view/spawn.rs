//! Spawning a view's frame, rooms and edges.

use bevy::prelude::*;
use runmap::Cell;

use super::{
    EdgeCurve, EdgeState, Frame, InView, MapEdge, RoomSeed, RoomSight, ShownMap, Sink, Source,
};

/// The depth of rooms in a frame: over the map as it is drawn, and under the legend.
const ROOM_DEPTH: f32 = 0.6;

type EdgeFacts = (MapEdge, EdgeState, EdgeCurve);
type EdgeBundle = (EdgeFacts, Name, InView, ChildOf);

/// Gives the frame and its canvas.
pub(super) fn spawn_frame(view: Entity, commands: &mut Commands) -> (Entity, Entity) {
    let see_through = Pickable { should_block_lower: false, is_hoverable: true };
    let frame =
        (Name::new("Run map frame"), Frame::default(), see_through, InView(view), ChildOf(view));
    let frame = commands.spawn(frame).id();
    let canvas =
        (Name::new("Run map canvas"), Transform::default(), Visibility::default(), InView(view));
    (frame, commands.spawn((canvas, ChildOf(frame))).id())
}

/// Replaces what is on the canvas with the rooms and edges of `shown`.
pub(super) fn respawn(world: &mut World, view: Entity, mut shown: ShownMap) {
    if world.get_entity(shown.canvas).is_err() {
        return;
    }
    let facts_of = |(from, to)| {
        (
            MapEdge { from: shown.id(from), to: shown.id(to) },
            shown.edge_state(from, to),
            shown.curve(from, to),
        )
    };
    let mut facts: Vec<EdgeFacts> = shown.map.edges().map(facts_of).collect();
    let mut edges = clear_canvas(world, shown.canvas, facts.len());

    let (name, parent) = (Name::new("Edge"), ChildOf(shown.canvas));
    let new = facts
        .split_off(edges.len())
        .into_iter()
        .map(|facts| -> EdgeBundle { (facts, name.clone(), InView(view), parent.clone()) });
    world.insert_batch(edges.iter().copied().zip(facts));
    edges.extend(world.spawn_batch(new));
    (shown.edges, shown.rooms) = (edges, spawn_rooms(world, view, &shown));
    world.entity_mut(view).insert(shown);
}

/// Despawns what is on the canvas, but for up to `wanted` edges, which it gives to be used again.
/// That is far quicker than spawning, and is done only if the game has attached nothing to any.
fn clear_canvas(world: &mut World, canvas: Entity, wanted: usize) -> Vec<Entity> {
    let mut parts = world.get::<Children>(canvas).map(|parts| parts.to_vec()).unwrap_or_default();
    let bare = world.register_bundle::<EdgeBundle>().contributed_components().len();
    let edges =
        parts.iter().map(|&part| world.entity(part)).take_while(EntityRef::contains::<MapEdge>);
    let reusable = edges
        .map(|edge| (edge.archetype().component_count() == bare).then_some(1))
        .sum::<Option<usize>>();
    // Last first: tables and the list of children then shrink without moving anything.
    for part in parts.split_off(reusable.unwrap_or(0).min(wanted)).into_iter().rev() {
        let _ = world.try_despawn(part);
    }
    parts
}

fn spawn_rooms(world: &mut World, view: Entity, shown: &ShownMap) -> Vec<(Cell, Entity)> {
    let map = &shown.map;
    let room_at = |cell: Cell| {
        let name = Name::new(format!("Room {},{}", cell.row, cell.column));
        let facts = (shown.id(cell), map.kind(cell)?.clone(), RoomSeed(map.room_seed(cell)));
        let looks = (
            shown.state(cell),
            shown.sight(cell),
            visibility(shown.sight(cell)),
            transform(shown, cell),
        );
        Some((name, InView(view), facts, looks, ChildOf(shown.canvas)))
    };
    let rooms: Vec<_> =
        map.rooms().zip(world.spawn_batch(map.rooms().filter_map(room_at))).collect();
    if let [(_, source), .., (_, sink)] = rooms[..] {
        world.entity_mut(source).insert((Source, Name::new("Source")));
        world.entity_mut(sink).insert((Sink, Name::new("Sink")));
    }
    rooms
}

pub(super) fn transform(shown: &ShownMap, cell: Cell) -> Transform {
    Transform::from_translation(shown.position(cell).extend(ROOM_DEPTH))
}

pub(super) fn visibility(sight: RoomSight) -> Visibility {
    if sight == RoomSight::Hidden { Visibility::Hidden } else { Visibility::Inherited }
}
