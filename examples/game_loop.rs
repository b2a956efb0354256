//! How does the map fit a game's states? The run outlasts its view, holds the player in each room,
//! goes through two acts, and is saved on every move.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_runmap::{prelude::*, runmap::files};
use serde::Deserialize;

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    Map,
    Room,
}

#[derive(Deserialize, Debug)]
enum Encounter {
    Fight,
    Event,
    Elite,
    Rest,
    Shop,
    Treasure,
    Boss,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins, CheckKindsPlugin::<Encounter>::default()))
        .init_state::<Screen>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
            commands.spawn(caption(Screen::Menu, "N: new run\nC: continue"));
        })
        .add_systems(OnEnter(Screen::Map), |mut commands: Commands| {
            commands.spawn((RunMapView::default(), DespawnOnExit(Screen::Map)));
        })
        .add_systems(OnEnter(Screen::Room), show_room)
        .add_systems(
            Update,
            (
                start_run.run_if(in_state(Screen::Menu)),
                leave_room.run_if(in_state(Screen::Room)),
                save,
            ),
        )
        .add_observer(|entered: On<RoomEntered>, mut screen: ResMut<NextState<Screen>>| {
            info!("entered {}", entered.kind);
            screen.set(Screen::Room);
        })
        .add_observer(|resumed: On<RoomResumed>, mut screen: ResMut<NextState<Screen>>| {
            info!("resumed {}", resumed.kind);
            screen.set(Screen::Room);
        })
        .run();
}

fn start_run(
    keys: Res<ButtonInput<KeyCode>>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) -> Result {
    let run = if keys.just_pressed(KeyCode::KeyN) {
        Run::new(fresh_seed(), MapConfig { height: 5, ..default() })?
            .with_act(MapPreset::Fair)?
            .holding()
    } else if keys.just_pressed(KeyCode::KeyC) {
        let Ok(run) = files::read_ron(save_path()).inspect_err(|error| warn!("{error}")) else {
            return Ok(());
        };
        run
    } else {
        return Ok(());
    };
    commands.spawn(run);
    screen.set(Screen::Map);
    Ok(())
}

fn show_room(run: Single<&Run>, mut commands: Commands) -> Result {
    let room = run.current_room().ok_or("the player is in no room")?;
    let encounter: Encounter = room.kind.parse()?;
    // Whichever route led here, and however often the game is reloaded, this is the same.
    let gold = room.seed.named("loot").rng().range(5..=40);
    commands.spawn(caption(
        Screen::Room,
        format!("Act {}: {encounter:?}, {gold} gold\nSpace: go on", run.act() + 1),
    ));
    Ok(())
}

fn leave_room(
    keys: Res<ButtonInput<KeyCode>>,
    run: Single<(Entity, &mut Run)>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::Space) {
        let (entity, mut run) = run.into_inner();
        run.release();
        screen.set(Screen::Map);
        if run.is_at_sink() && run.next_act().is_err() {
            commands.entity(entity).despawn();
            screen.set(Screen::Menu);
        }
    }
}

fn save(run: Single<&Run, Changed<Run>>) {
    if let Err(error) = files::write_ron(save_path(), *run) {
        warn!("{error}");
    }
}

fn save_path() -> PathBuf {
    std::env::temp_dir().join("runmap-game-loop.ron")
}

fn caption(screen: Screen, text: impl Into<String>) -> impl Bundle {
    (Text2d::new(text), TextFont::from_font_size(32.0), DespawnOnExit(screen))
}
