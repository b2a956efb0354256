//! How do I lay the map over a 3D scene? Give it an overlay camera that draws last.

use bevy::{camera::Hdr, core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_runmap::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .add_systems(Startup, (spawn_scene, spawn_map))
        .add_systems(Update, |time: Res<Time>, mut towers: Query<&mut Transform, With<Mesh3d>>| {
            towers.iter_mut().for_each(|mut tower| tower.rotate_y(0.4 * time.delta_secs()));
        })
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .run();
}

fn spawn_map(mut commands: Commands) {
    commands.spawn(overlay_camera(1));

    let mut theme = Theme { paper: false, legend: false, ..Theme::dark() };
    theme.colors.backdrop.set_alpha(0.94);
    let view =
        RunMapView { area: ViewArea::Fraction(Rect::new(0.58, 0.04, 0.98, 0.96)), ..default() };
    commands.spawn((Run::from_seed(42), view, theme));
}

fn spawn_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let eye = Transform::from_xyz(3.0, 3.5, 8.0).looking_at(Vec3::new(2.2, 0.5, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Hdr, Tonemapping::Reinhard, eye));
    commands.spawn((
        DirectionalLight::default(),
        Transform::default().looking_to(Vec3::new(-1.0, -2.0, -1.5), Vec3::Y),
    ));
    let stone = materials.add(Color::srgb(0.45, 0.4, 0.36));
    for (x, height) in [(-1.8, 1.5), (0.0, 3.0), (1.8, 2.0), (6.0, 2.5)] {
        let tower = meshes.add(Cuboid::new(1.0, height, 1.0));
        commands.spawn((
            Mesh3d(tower),
            MeshMaterial3d(stone.clone()),
            Transform::from_xyz(x, height / 2.0, 0.0),
        ));
    }
}
