//! A map beside the debug panel, to tune live. F1 hides and shows the panel.

use bevy::prelude::*;
use bevy_runmap::prelude::*;

fn main() {
    let window = Window { title: "runmap playground".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(RunMapPlugins)
        .insert_resource(DebugPanel::open())
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn((Run::from_seed(42), RunMapView::default()));
        })
        .add_observer(|started: On<ActStarted>, runs: Query<&Run>| {
            for map in runs.get(started.entity).into_iter().map(Run::map) {
                info!(
                    "seed {} gives {} rooms in {} x {}",
                    map.seed(),
                    map.room_count(),
                    map.width(),
                    map.height()
                );
            }
        })
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .add_observer(|_: On<SinkReached>| info!("reached the sink"))
        .run();
}
