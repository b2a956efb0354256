//! How do I show the map over a 2D game whose camera moves? Tab hides and shows it.

use bevy::prelude::*;
use bevy_runmap::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .insert_resource(ClearColor(Color::srgb(0.16, 0.27, 0.17)))
        .add_systems(Startup, (spawn_world, spawn_map))
        .add_systems(Update, (wander, toggle_map))
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .run();
}

fn spawn_map(mut commands: Commands) {
    let mut theme = Theme::parchment();
    // With a clear backdrop the game shows round the paper, and gets the clicks there.
    theme.colors.backdrop = Color::NONE;
    // The view follows the camera by itself. Its depth puts it over the game's sprites.
    commands.spawn((
        Run::from_seed(42),
        RunMapView::default(),
        theme,
        Transform::from_xyz(0.0, 0.0, 100.0),
    ));
}

fn toggle_map(
    keys: Res<ButtonInput<KeyCode>>,
    mut view: Single<&mut Visibility, With<RunMapView>>,
) {
    if keys.just_pressed(KeyCode::Tab) {
        view.toggle_inherited_hidden();
    }
}

fn spawn_world(mut commands: Commands) {
    commands.spawn(Camera2d);
    let mut rng = Seed(1).rng();
    for _ in 0..400 {
        let [x, y] = [(); 2].map(|()| rng.range(-1500..1500) as f32);
        let leaves = Color::hsl(rng.range(85..150) as f32, 0.35, 0.3);
        commands.spawn((
            Sprite::from_color(leaves, Vec2::splat(rng.range(30..90) as f32)),
            Transform::from_xyz(x, y, 0.0),
        ));
    }
}

fn wander(time: Res<Time>, camera: Single<(&mut Transform, &mut Projection), With<Camera>>) {
    let (mut transform, mut projection) = camera.into_inner();
    let turn = time.elapsed_secs() * 0.3;
    transform.translation = (Vec2::from_angle(turn) * 400.0).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = 1.0 + 0.3 * turn.sin();
    }
}
