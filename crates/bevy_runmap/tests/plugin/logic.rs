//! Runs and their events, with no window or renderer.

use bevy::{ecs::schedule::LogLevel, prelude::*};
use bevy_runmap::{prelude::*, runmap};

use crate::game::{Game, Log, NOTHING, step};

fn server() -> Game {
    Game::from_app(App::new(), (MinimalPlugins, RunMapPlugins))
}

fn short() -> MapConfig {
    MapConfig { height: 2, ..default() }
}

#[test]
fn game_code_moves_and_each_room_is_announced_once() {
    let mut game = server();
    let run = game.spawn((Run::new(1, short()).unwrap(), RunMapView::default()));
    assert_eq!(game.log(), NOTHING, "the source is not entered");
    game.edit(run, |run| (step(run), step(run), step(run)));
    game.frames(2);
    assert_eq!(game.log(), ["entered 0", "entered 1", "entered 3", "sink 0"]);
    assert!(!game.all::<With<RoomId>>().is_empty(), "a view has rooms even with no camera");
}

#[test]
fn an_observer_can_add_an_act_and_go_on_to_it() {
    let mut game = server();
    game.add_observer(|reached: On<SinkReached>, mut runs: Query<&mut Run>| {
        let mut run = runs.get_mut(reached.entity).unwrap();
        run.add_act(short()).unwrap();
        run.next_act().unwrap();
    });
    game.add_observer(|started: On<ActStarted>, mut log: ResMut<Log>| {
        log.0.push(format!("act {}", started.act));
    });
    let run = game.spawn(Run::new(1, short()).unwrap());
    game.edit(run, |run: &mut Run| run.jump_to(run.map().sink()));
    assert_eq!(game.log(), ["act 0", "entered 3", "sink 0", "act 1"]);
}

#[test]
fn a_run_loaded_in_a_room_is_resumed_and_not_entered() {
    let mut saved = Run::from_seed(1).holding();
    step(&mut saved);
    let load = || runmap::from_ron::<Run>(runmap::to_ron(&saved).unwrap()).unwrap();

    let mut game = server();
    let run = game.spawn(load());
    game.edit(run, |run| *run = load());
    assert_eq!(game.log(), ["resumed 0", "resumed 0"]);
}

#[test]
fn a_kind_that_the_games_enum_lacks_is_reported_once() {
    #[derive(serde::Deserialize)]
    enum Encounter {
        Room,
        Boss,
    }
    let mut game = Game::from_app(
        App::new(),
        (MinimalPlugins, RunMapPlugins, CheckKindsPlugin::<Encounter>::default()),
    );
    let run = game.spawn(Run::new(1, MapPreset::Walks).unwrap());
    assert_eq!(game.log(), NOTHING);
    game.edit(run, |run: &mut Run| run.set_config(MapPreset::Spire));
    game.edit(run, Run::hold);
    let log = game.log();
    assert!(
        log.len() == 1 && log[0].starts_with("failed: kind `fight` is not a `Encounter`"),
        "{log:?}"
    );
}

#[test]
fn our_systems_have_one_order() {
    let mut game = server();
    game.configure_schedules(bevy::ecs::schedule::ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    game.spawn((Run::from_seed(1), RunMapView::default()));
    assert_eq!(game.all::<With<bevy_runmap::ShownMap>>().len(), 1);
}
