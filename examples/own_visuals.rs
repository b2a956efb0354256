//! How do I draw the map myself? Turn drawing off, and attach visuals to the rooms and edges.
//! Clicks, keys, scrolling and zooming still work.

use bevy::prelude::*;
use bevy_runmap::{EdgeCurve, EdgeState, Kind, prelude::*};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .insert_resource(ClearColor(Color::srgb(0.05, 0.06, 0.08)))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn((Run::from_seed(42), RunMapView { draws: false, ..default() }));
        })
        .add_systems(Update, (draw_rooms, draw_edges))
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .run();
}

fn draw_rooms(
    rooms: Query<(Entity, &Kind, &RoomState), Or<(Changed<Kind>, Changed<RoomState>)>>,
    mut commands: Commands,
) {
    for (room, kind, state) in &rooms {
        let color = match state {
            RoomState::Open => Color::srgb(0.1, 0.6, 0.35),
            RoomState::Current | RoomState::Visited => Color::srgb(0.75, 0.45, 0.1),
            RoomState::Ahead => Color::srgb(0.2, 0.27, 0.42),
            RoomState::OutOfReach => Color::srgb(0.11, 0.12, 0.15),
        };
        let label = (
            Text2d::new(kind.as_str()),
            TextFont::from_font_size(13.0),
            Transform::from_xyz(0.0, 0.0, 0.1),
        );
        let tile = Sprite::from_color(color, Vec2::new(68.0, 34.0));
        commands.entity(room).despawn_children().insert(tile).with_child(label);
    }
}

fn draw_edges(
    edges: Query<(Entity, &EdgeCurve, &EdgeState), Or<(Changed<EdgeCurve>, Changed<EdgeState>)>>,
    mut commands: Commands,
) {
    for (edge, curve, state) in &edges {
        let color = match state {
            EdgeState::Taken => Color::srgb(0.75, 0.45, 0.1),
            EdgeState::Open | EdgeState::Ahead => Color::srgb(0.35, 0.42, 0.55),
            _ => Color::srgb(0.13, 0.14, 0.17),
        };
        let mut edge = commands.entity(edge);
        edge.despawn_children().insert((Transform::default(), Visibility::default()));
        for piece in 0..8 {
            let [from, to] = [piece, piece + 1].map(|end| curve.point(end as f32 / 8.0));
            let place = Transform::from_translation(from.midpoint(to).extend(0.0));
            let turn = Quat::from_rotation_z((to - from).to_angle());
            edge.with_child((
                Sprite::from_color(color, Vec2::new(from.distance(to), 3.0)),
                place.with_rotation(turn),
            ));
        }
    }
}
