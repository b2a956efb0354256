//! The debug panel as a guest: egui, cameras and input.

use bevy::{
    input::{ButtonState, keyboard::Key, touch::TouchPhase},
    prelude::*,
};
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};
use bevy_runmap::{ViewScroll, prelude::*};

use crate::game::{Game, Log, NOTHING, engine, still};

const PANEL_EDGE: f32 = 316.0;

fn with_open_panel(mut game: Game) -> (Game, Entity) {
    game.insert_resource(DebugPanel::open());
    let view = game.spawn((Run::from_seed(42), RunMapView::default(), still()));
    (game, view)
}

/// Works the panel's own button for the next seed.
#[track_caller]
fn assert_panel_works(game: &mut Game, view: Entity) {
    let seed = game.get::<Run>(view).seed();
    game.frames(3);
    game.click(Vec2::new(106.0, 74.0));
    assert_eq!(game.get::<Run>(view).seed(), seed.plus(1));
}

#[test]
fn it_works_whether_the_game_adds_egui_before_after_never_or_in_another_version() {
    for mut game in [
        Game::from_app(engine(None), (EguiPlugin::default(), RunMapPlugins)),
        Game::from_app(engine(None), (RunMapPlugins, EguiPlugin::default())),
        Game::from_app(engine(None), RunMapPlugins),
        Game::from_app(engine(None), (older_bevy_egui::EguiPlugin::default(), RunMapPlugins)),
        Game::from_app(engine(None), (RunMapPlugins, older_bevy_egui::EguiPlugin::default())),
    ] {
        game.spawn(Camera2d);
        let (mut game, view) = with_open_panel(game);
        assert_panel_works(&mut game, view);
    }
}

#[test]
fn it_stays_on_the_topmost_camera_and_leaves_the_games_context_alone() {
    let (mut game, view) = with_open_panel(Game::new());
    game.add_systems(EguiPrimaryContextPass, |mut log: ResMut<Log>| {
        log.0 = vec!["the game's pass".into()];
    });
    let first = game.all::<With<Camera>>()[0];
    let top = game.spawn((Camera2d, Camera { order: 1, ..default() }));
    assert_panel_works(&mut game, view);
    assert_eq!(game.all::<With<PrimaryEguiContext>>(), [first]);
    assert!(game.world().get::<EguiContext>(top).is_some() && game.log() == ["the game's pass"]);

    game.despawn(top);
    assert_panel_works(&mut game, view);
    game.despawn(first);
    game.spawn(Camera2d);
    assert_panel_works(&mut game, view);
}

#[test]
fn it_does_not_hide_the_map_and_a_key_toggles_it() {
    let (mut game, view) = with_open_panel(Game::new());
    game.edit(view, |run: &mut Run| {
        run.set_config(MapConfig { width: 14, walks: 60, ..default() })
    });
    assert!(game.first_open(view).x > PANEL_EDGE);
    game.tap_keys(&[KeyCode::F1]);
    assert!(game.first_open(view).x < PANEL_EDGE && !game.world().resource::<DebugPanel>().is_open);
}

#[test]
fn it_keeps_clicks_drags_and_the_wheel_even_over_its_background() {
    let (mut game, view) = with_open_panel(Game::new());
    game.edit(view, |run: &mut Run| {
        run.set_config(MapConfig { width: 64, walks: 200, ..default() })
    });
    let to_background = game.first_open(view).y - 630.0;
    game.edit(view, |scroll: &mut ViewScroll| scroll.drag_by(Vec2::Y * to_background));
    let is_covered = |at: &Vec2| Rect::new(150.0, 545.0, 300.0, 715.0).contains(*at);
    let covered = game
        .open_rooms(view)
        .iter()
        .map(|&room| game.on_screen(view, room))
        .find(is_covered)
        .unwrap();
    let before = game.first_open(view);

    // The pointer arrives and presses within one frame, as a finger does.
    game.place_mouse(covered);
    game.button(MouseButton::Left, ButtonState::Pressed);
    assert!(!game.world().resource::<ButtonInput<MouseButton>>().just_pressed(MouseButton::Left));
    game.button(MouseButton::Left, ButtonState::Released);
    game.drag(MouseButton::Left, &[covered, covered + Vec2::new(300.0, -50.0)]);
    game.point(covered);
    game.wheel(2.0);
    assert_eq!(game.log(), NOTHING);
    assert_eq!(game.first_open(view), before);
}

#[test]
fn typing_in_it_fires_no_hotkeys() {
    let (mut game, _) = with_open_panel(Game::new());
    game.click(Vec2::new(150.0, 52.0));
    game.frames(2);
    game.key(KeyCode::KeyW, ButtonState::Pressed);
    assert!(!game.world().resource::<ButtonInput<KeyCode>>().pressed(KeyCode::KeyW));
    assert_eq!(game.world().resource::<ButtonInput<Key>>().get_just_pressed().len(), 0);
    game.tap_keys(&[KeyCode::ArrowRight, KeyCode::Enter]);
    assert_eq!(game.log(), NOTHING);
}

#[test]
fn a_button_beneath_it_is_neither_pressed_nor_hovered() {
    let (mut game, _) = with_open_panel(Game::new());
    let button =
        game.spawn((Button, Node { width: percent(100), height: percent(100), ..default() }));
    let state_on_press = |game: &mut Game, at: Vec2| {
        game.point(at);
        game.button(MouseButton::Left, ButtonState::Pressed);
        let state = *game.get::<Interaction>(button);
        game.button(MouseButton::Left, ButtonState::Released);
        state
    };
    let on_panel = Vec2::new(200.0, 650.0);
    game.touch(1, TouchPhase::Started, on_panel);
    assert_ne!(*game.get::<Interaction>(button), Interaction::Pressed);
    game.touch(1, TouchPhase::Ended, on_panel);
    assert_eq!(state_on_press(&mut game, on_panel), Interaction::None);
    assert_eq!(state_on_press(&mut game, Vec2::new(600.0, 300.0)), Interaction::Pressed);

    game.tap_keys(&[KeyCode::F1]);
    game.frames(2);
    assert_eq!(state_on_press(&mut game, on_panel), Interaction::Pressed);
    assert_eq!(state_on_press(&mut game, Vec2::new(30.0, 707.0)), Interaction::None);
    assert!(game.world().resource::<DebugPanel>().is_open, "that was the panel's own button");
}
