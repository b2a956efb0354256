//! Any camera, any display.

use bevy::{
    camera::{Viewport, visibility::RenderLayers},
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{WindowResized, WindowScaleFactorChanged},
};
use bevy_runmap::{ShownMap, prelude::*};

use crate::game::{Game, NOTHING, engine, still};

/// Clicks where Bevy's own camera maths says that an open room's entity is drawn.
#[track_caller]
fn assert_picked_where_drawn(game: &mut Game, view: Entity, camera: Entity) {
    let cell = game.open_rooms(view)[0];
    let room =
        game.get::<GlobalTransform>(game.get::<ShownMap>(view).entity(cell).unwrap()).translation();
    let drawn = game.get::<Camera>(camera).world_to_viewport(game.get(camera), room).unwrap();
    assert!(
        drawn.abs_diff_eq(game.on_screen(view, cell), 0.5),
        "{drawn} is not {}",
        game.on_screen(view, cell)
    );
    game.frames(25);
    game.click(drawn);
    assert_eq!(game.log(), [format!("entered {}", cell.row)]);
}

#[test]
fn a_view_keeps_up_with_a_camera_that_moves_turns_and_zooms() {
    let (mut game, view) = Game::with_view();
    let camera = game.all::<With<Camera>>()[0];
    let moved = Transform::from_xyz(900.0, -4000.0, 0.0).with_rotation(Quat::from_rotation_z(0.7));
    let zoomed = Projection::Orthographic(OrthographicProjection {
        scale: 0.3,
        ..OrthographicProjection::default_2d()
    });
    game.world_mut().entity_mut(camera).insert((moved, zoomed));
    game.update();
    assert_picked_where_drawn(&mut game, view, camera);
    assert_eq!(
        (*game.get::<Transform>(camera), *game.get::<Transform>(view)),
        (moved, Transform::IDENTITY)
    );

    game.insert(
        view,
        (ChildOf(camera), Transform::from_xyz(40.0, 0.0, 5.0).with_scale(Vec3::splat(0.8))),
    );
    assert_picked_where_drawn(&mut game, view, camera);
}

#[test]
fn positions_are_right_at_any_density_and_after_a_resize() {
    let (mut game, view) = Game::with_view();
    let (camera, window) = (game.all::<With<Camera>>()[0], game.window());
    for (density, width, height) in [(1.5, 1920, 1080), (2.0, 1500, 1700), (1.0, 640, 480)] {
        game.edit(window, |window: &mut Window| {
            window.resolution.set_scale_factor(density);
            window.resolution.set_physical_resolution(width, height);
        });
        game.send(|window| WindowScaleFactorChanged { window, scale_factor: density.into() });
        game.send(|window| WindowResized {
            window,
            width: width as f32 / density,
            height: height as f32 / density,
        });
        game.update();
        assert_picked_where_drawn(&mut game, view, camera);
    }
}

#[test]
fn an_overlay_uses_the_camera_of_its_layers_and_passes_them_on() {
    let mut game = Game::new();
    let layers = RenderLayers::layer(3);
    let viewport = Viewport {
        physical_position: UVec2::new(500, 100),
        physical_size: UVec2::new(700, 600),
        ..default()
    };
    let camera = game.spawn((
        Camera2d,
        Camera { order: 1, viewport: Some(viewport), ..default() },
        layers.clone(),
    ));
    game.spawn((Camera2d, Camera { order: 2, ..default() }));
    let view = game.spawn((Run::from_seed(42), RunMapView::default(), still(), layers.clone()));
    assert_picked_where_drawn(&mut game, view, camera);
    let drawn = game.all::<Or<(With<Mesh2d>, With<Text2d>)>>();
    assert!(
        !drawn.is_empty() && drawn.iter().all(|&part| *game.get::<RenderLayers>(part) == layers)
    );
}

#[test]
fn a_view_in_the_world_or_a_rectangle_is_clipped_to_it() {
    let mut game = Game::new();
    let camera = game.all::<With<Camera>>()[0];
    for area in [
        ViewArea::World(Vec2::new(500.0, 400.0)),
        ViewArea::Pixels(Rect::new(600.0, 200.0, 1100.0, 600.0)),
    ] {
        let view = game.spawn((
            Run::from_seed(42),
            RunMapView { area, ..default() },
            still(),
            Transform::from_xyz(30.0, 20.0, 0.0),
        ));
        assert_picked_where_drawn(&mut game, view, camera);
        assert!(
            crate::drawing::vertices(&mut game)
                .iter()
                .all(|at| at.abs().cmple(Vec2::new(250.01, 200.01)).all())
        );

        game.edit(view, |scroll: &mut bevy_runmap::ViewScroll| scroll.drag_by(Vec2::Y * -200.0));
        game.click(game.first_open(view));
        assert_eq!(game.log(), NOTHING, "a room outside the rectangle cannot be picked");
        game.despawn(view);
    }
}

#[test]
fn two_views_in_ui_nodes_do_not_disturb_each_other() {
    let mut game = Game::new();
    let before = game.all::<()>().len();
    let [left, right] = [40, 660].map(|x| {
        let node = game.spawn(Node {
            position_type: PositionType::Absolute,
            left: px(x),
            top: px(50),
            width: px(580),
            height: px(600),
            ..default()
        });
        game.spawn((
            Run::from_seed(42),
            RunMapView { area: ViewArea::Node(node), ..default() },
            still(),
        ))
    });
    let (open_left, open_right) = (game.first_open(left), game.first_open(right));
    assert!(
        Rect::new(40.0, 50.0, 620.0, 650.0).contains(open_left)
            && open_right.abs_diff_eq(open_left + Vec2::X * 620.0, 0.1)
    );

    game.click(open_right);
    assert_eq!([left, right].map(|view| game.get::<Run>(view).path().len()), [0, 1]);
    let open_right = game.first_open(right);
    game.point(open_left);
    game.wheel(1.0);
    assert!(
        game.first_open(left).abs_diff_eq(open_left + Vec2::Y * 60.0, 0.1)
            && game.first_open(right) == open_right
    );

    [left, right].into_iter().for_each(|view| game.despawn(view));
    assert_eq!(game.all::<()>().len(), before + 2, "only the game's nodes are left");
}

#[test]
fn a_view_waits_for_a_camera_and_survives_its_replacement() {
    let mut game = Game::from_app(engine(None), RunMapPlugins);
    let view = game.spawn((Run::from_seed(42), RunMapView::default(), still()));
    for _ in 0..2 {
        let camera = game.spawn(Camera2d);
        assert_picked_where_drawn(&mut game, view, camera);
        game.despawn(camera);
    }
}

#[test]
fn a_trackpad_moves_the_map_as_far_as_the_fingers_at_any_density() {
    let (mut game, view) = Game::with_view();
    let window = game.window();
    game.edit(window, |window: &mut Window| {
        window.resolution.set_scale_factor(2.0);
        window.resolution.set_physical_resolution(2560, 1440);
    });
    game.send(|window| WindowScaleFactorChanged { window, scale_factor: 2.0 });
    game.point(Vec2::new(640.0, 300.0));
    let before = game.first_open(view);
    let (unit, phase) = (MouseScrollUnit::Pixel, TouchPhase::Moved);
    game.send(|window| MouseWheel { unit, x: 0.0, y: 80.0, window, phase });
    game.update();
    assert!(game.first_open(view).abs_diff_eq(before + Vec2::Y * 40.0, 0.1));
}
