//! Keys and gamepads.

use KeyCode::{ArrowLeft, ArrowRight, Enter, Space};
use bevy::{
    input::gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
    prelude::*,
};
use bevy_runmap::{Binding, ViewBindings, ViewCursor, prelude::*};

use crate::game::{Game, NOTHING, still};

#[test]
fn enter_chooses_first_and_takes_second() {
    let (mut game, view) = Game::with_view();
    for _ in 0..3 {
        let first = game.open_rooms(view)[0];
        game.tap_keys(&[Enter]);
        assert_eq!(game.log(), NOTHING);
        assert_eq!(game.get::<ViewCursor>(view).chosen, Some(first));
        game.tap_keys(&[Enter]);
        assert_eq!(game.log(), [format!("entered {}", first.row)]);
        assert_eq!(
            (game.get::<Run>(view).position(), game.get::<ViewCursor>(view).chosen),
            (first, None)
        );
    }
}

#[test]
fn arrows_go_round_the_open_rooms() {
    let (mut game, view) = Game::with_view();
    let open = game.open_rooms(view);
    for (key, index) in
        [(ArrowRight, 0), (ArrowRight, 1), (ArrowLeft, 0), (ArrowLeft, open.len() - 1)]
    {
        game.tap_keys(&[key]);
        assert_eq!(game.get::<ViewCursor>(view).chosen, Some(open[index]));
    }
    game.tap_keys(&[Enter]);
    assert_eq!(game.get::<Run>(view).path(), &open[open.len() - 1..]);
}

#[test]
fn bindings_can_be_changed() {
    let (mut game, view) = Game::with_view();
    game.insert(view, ViewBindings { take: vec![Binding::Key(Space)], ..default() });
    game.tap_keys(&[Enter, Enter]);
    assert_eq!(game.log(), NOTHING);
    game.tap_keys(&[Space, Space]);
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn a_gamepad_chooses_takes_and_scrolls() {
    let (mut game, view) = Game::with_view();
    let pad = game.spawn(Gamepad::default());
    let flick = |game: &mut Game, event: &dyn Fn(f32) -> RawGamepadEvent| {
        for value in [1.0, 0.0] {
            game.world_mut().write_message(event(value));
            game.frames(3);
        }
    };
    let button = |button| move |value| RawGamepadButtonChangedEvent::new(pad, button, value).into();
    let axis = |axis| move |value| RawGamepadAxisChangedEvent::new(pad, axis, value).into();
    let open = game.open_rooms(view);
    flick(&mut game, &button(GamepadButton::DPadRight));
    flick(&mut game, &axis(GamepadAxis::LeftStickX));
    flick(&mut game, &button(GamepadButton::South));
    assert_eq!(game.get::<Run>(view).path(), [open[1]]);

    let before = game.first_open(view);
    flick(&mut game, &axis(GamepadAxis::RightStickY));
    assert!(game.first_open(view).y > before.y + 30.0);
}

#[test]
fn keys_reach_only_a_visible_focused_view() {
    let mut game = Game::new();
    let [left, right] = [0.0, 0.5].map(|x| {
        let view =
            RunMapView { area: ViewArea::Fraction(Rect::new(x, 0.0, x + 0.5, 1.0)), ..default() };
        game.spawn((Run::from_seed(42), view, still()))
    });
    let moves_after_keys = |game: &mut Game| {
        game.tap_keys(&[Enter, Enter]);
        [left, right].map(|view| game.get::<Run>(view).path().len())
    };
    assert_eq!(moves_after_keys(&mut game), [1, 0]);
    game.click(Vec2::new(700.0, 5.0));
    assert_eq!(moves_after_keys(&mut game), [1, 1]);
    game.insert(right, Visibility::Hidden);
    assert_eq!(moves_after_keys(&mut game), [2, 1]);
    let hidden_parent = game.spawn((Transform::default(), Visibility::Hidden));
    game.insert(left, ChildOf(hidden_parent));
    assert_eq!(moves_after_keys(&mut game), [2, 1]);
}
