//! Endless levels in the style of one picture. Space gives the next, and each can be finished.

use bevy::prelude::*;
use bevy_runmap::{
    Overlay,
    prelude::*,
    runmap::level::{Examples, Slicing},
};

/// Earth, grass, planks and crates, by the glyphs that `runmap learn` reports for the picture.
const SOLID: &str = "#=*E";

fn main() {
    let window = Window { title: "runmap learn".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(RunMapPlugins)
        .insert_resource(DebugPanel::open())
        .insert_resource(ClearColor(Color::srgb_u8(14, 13, 19)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (next_seed, report))
        .run();
}

fn spawn(mut commands: Commands) -> Result {
    let mut examples = Examples::default();
    examples.add_png(include_bytes!("../assets/levels/meadow.png"), Slicing::default())?;
    let recipe = examples.recipe(Some(SOLID))?.sized(58, 14);

    commands.spawn(Camera2d);
    let beside_panel = Transform::from_xyz(DebugPanel::WIDTH / 2.0, 0.0, 0.0);
    commands.spawn((LevelPlan::new(recipe, 1), Overlay::Route, beside_panel));
    Ok(())
}

fn next_seed(keys: Res<ButtonInput<KeyCode>>, mut plan: Single<&mut LevelPlan>) {
    if keys.just_pressed(KeyCode::Space) {
        plan.seed = plan.seed.plus(1);
    }
}

fn report(level: Single<&Level, Changed<Level>>) {
    info!("seed {} is finished in {} steps", level.seed(), level.route().len());
}
