//! All that a game needs: a map to click through, and an event for each move.

use bevy::prelude::*;
use bevy_runmap::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn((Run::from_seed(42), RunMapView::default()));
        })
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .run();
}
