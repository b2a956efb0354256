//! How do I keep configs and themes in files? Edit those two in `assets/` while this runs.

use bevy::prelude::*;
use bevy_runmap::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, RunMapPlugins)).add_systems(Startup, start).run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn((
        RunPlan::new(42, assets.load("configs/forest.runmap.ron")),
        RunMapView::default(),
        ThemeHandle(assets.load("themes/voyage.theme.ron")),
    ));
}
