//! The mouse and touches.

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::*,
};
use bevy_runmap::{ViewBindings, ViewScroll, prelude::*};

use crate::game::{Game, Log, NOTHING, still};

#[test]
fn clicks_lead_from_the_source_to_the_sink() {
    let (mut game, view) = Game::with_view();
    while let Some(&room) = game.open_rooms(view).last() {
        game.click(game.on_screen(view, room));
        assert_eq!(game.get::<Run>(view).position(), room);
        game.frames(25);
    }
    assert_eq!(game.log()[14..], ["entered 14", "entered 16", "sink 0"]);
}

#[test]
fn only_a_primary_click_on_an_open_room_moves() {
    let (mut game, view) = Game::with_view();
    let (open, map) = (game.first_open(view), game.get::<Run>(view).map().clone());
    for elsewhere in map.row(1).chain([map.source()]) {
        game.click(game.on_screen(view, elsewhere));
    }
    game.click(open + 40.0);
    game.drag(MouseButton::Right, &[open]);
    game.drag(MouseButton::Middle, &[open]);
    game.drag(MouseButton::Left, &[open, open + Vec2::X * 30.0, open]);
    assert_eq!(game.log(), NOTHING);
    game.drag(MouseButton::Left, &[open, open + 2.0]);
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn a_double_click_enters_one_room_even_if_the_next_scrolls_under_it() {
    let mut game = Game::new();
    let column = MapConfig { width: 1, height: 40, ..default() };
    let view = game.spawn((Run::new(1, column).unwrap(), RunMapView::default(), still()));
    game.edit(view, |run: &mut Run| run.jump_to((10, 0)));
    let at = game.first_open(view);
    game.click(at);
    game.edit(view, |scroll: &mut ViewScroll| scroll.drag_by(Vec2::ZERO));
    let off = game.first_open(view) - at;
    game.edit(view, |scroll: &mut ViewScroll| scroll.drag_by(Vec2::Y * off.y));
    game.click(at);
    assert_eq!(game.log(), ["entered 10", "entered 11"]);
    game.frames(25);
    game.click(at);
    assert_eq!(game.log(), ["entered 12"]);
}

#[test]
fn a_hold_from_an_observer_stops_the_next_click() {
    let (mut game, view) = Game::with_view();
    game.add_observer(|entered: On<RoomEntered>, mut runs: Query<&mut Run>| {
        runs.get_mut(entered.entity).unwrap().hold();
    });
    game.click(game.first_open(view));
    let run = game.get::<Run>(view);
    let next = game.on_screen(view, run.map().next(run.position()).next().unwrap());
    game.click(next);
    assert_eq!(game.log(), ["entered 0"]);
    game.edit(view, Run::release);
    game.click(next);
    assert_eq!(game.log(), ["entered 1"]);
}

#[test]
fn a_view_can_ask_be_read_only_be_hidden_or_ignore_clicks() {
    let (mut game, view) = Game::with_view();
    let open = game.first_open(view);
    let mut click_with = |mode, visibility: Visibility, bindings: ViewBindings| {
        game.insert(view, (RunMapView { mode, ..default() }, visibility, bindings));
        game.frames(25);
        game.click(open);
        game.log()
    };
    assert_eq!(click_with(ViewMode::Ask, Visibility::Inherited, default()), ["requested 0"]);
    assert_eq!(click_with(ViewMode::ReadOnly, Visibility::Inherited, default()), NOTHING);
    assert_eq!(click_with(ViewMode::Play, Visibility::Hidden, default()), NOTHING);
    assert_eq!(click_with(ViewMode::Play, Visibility::Inherited, ViewBindings::NONE), NOTHING);
    assert_eq!(click_with(ViewMode::Play, Visibility::Inherited, default()), ["entered 0"]);
}

#[test]
fn dragging_and_the_wheel_scroll_and_control_zooms_at_the_pointer() {
    let (mut game, view) = Game::with_view();
    let room = game.open_rooms(view)[1];
    let start = game.on_screen(view, room);
    game.drag(MouseButton::Left, &[Vec2::new(100.0, 100.0), Vec2::new(100.0, 150.0)]);
    assert!(game.on_screen(view, room).abs_diff_eq(start + Vec2::Y * 50.0, 0.1));
    game.wheel(1.0);
    assert!(game.on_screen(view, room).abs_diff_eq(start + Vec2::Y * 110.0, 0.1));

    game.point(game.on_screen(view, room));
    game.key(KeyCode::ControlLeft, ButtonState::Pressed);
    game.wheel(5.0);
    assert!((game.get::<ViewScroll>(view).zoom() - 2.0).abs() < 1e-3);
    assert!((game.on_screen(view, room).y - start.y - 110.0).abs() < 0.1);
}

#[test]
fn a_finger_taps_and_drags_and_two_pinch() {
    let (mut game, view) = Game::with_view();
    let swipe = |game: &mut Game, from: Vec2, to: Vec2| {
        game.touch(1, TouchPhase::Started, from);
        game.touch(1, TouchPhase::Moved, to);
        game.touch(1, TouchPhase::Ended, to);
    };
    let open = game.first_open(view);
    swipe(&mut game, open, open + Vec2::Y * 60.0);
    assert!(game.first_open(view).abs_diff_eq(open + Vec2::Y * 60.0, 0.1));

    let pivot = game.first_open(view);
    game.touch(2, TouchPhase::Started, pivot);
    swipe(&mut game, pivot + Vec2::X * 100.0, pivot + Vec2::X * 150.0);
    game.touch(2, TouchPhase::Ended, pivot);
    assert!((game.get::<ViewScroll>(view).zoom() - 1.5).abs() < 1e-3);
    assert_eq!(game.log(), NOTHING);

    let open = game.first_open(view);
    swipe(&mut game, open, open + 5.0);
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn hovers_are_observed() {
    let (mut game, view) = Game::with_view();
    game.add_observer(|hovered: On<RoomHovered>, mut log: ResMut<Log>| {
        log.0.push(hovered.room.as_ref().map_or("nothing".into(), |room| room.kind.to_string()));
    });
    let open = game.first_open(view);
    [open, open + 1.0, Vec2::ONE].into_iter().for_each(|at| game.point(at));
    assert_eq!(game.log(), ["fight", "nothing"]);
}

#[test]
fn a_view_blocks_only_what_it_draws_and_the_games_ui_blocks_it() {
    let (mut game, view) = Game::with_view();
    let (window, open) = (game.window(), game.first_open(view));
    game.world_mut().entity_mut(window).observe(
        move |click: On<Pointer<Click>>, mut log: ResMut<Log>| {
            log.0.extend((click.original_event_target() == window).then(|| "behind".into()));
        },
    );
    let (beside, on_paper) = (Vec2::new(20.0, 300.0), open + 40.0);
    game.click(beside);
    assert_eq!(game.log(), NOTHING);
    game.edit(view, |theme: &mut Theme| theme.colors.backdrop = Color::NONE);
    [beside, on_paper].into_iter().for_each(|at| game.click(at));
    assert_eq!(game.log(), ["behind"]);

    game.spawn(Node { width: percent(100), height: percent(100), ..default() });
    game.click(open);
    assert_eq!(game.log(), NOTHING);
}
