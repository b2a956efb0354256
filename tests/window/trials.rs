//! Set-ups that only a GPU can judge, for the window tests to look at. The arguments choose one.

use bevy::{
    camera::{CompositingSpace, Hdr},
    core_pipeline::tonemapping::Tonemapping,
    post_process::bloom::Bloom,
    prelude::*,
};
use bevy_runmap::prelude::*;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let has = |word: &str| args.iter().any(|arg| arg == word);
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, RunMapPlugins)).insert_resource(ClearColor(Color::WHITE));
    let world = app.world_mut();
    if has("overlay") {
        let mut scene = world.spawn((Camera3d::default(), Tonemapping::None));
        scene.insert(if has("msaa") { Msaa::Sample4 } else { Msaa::Off });
        if has("bloom") {
            scene.insert((Hdr, Bloom::NATURAL));
        }
        world.spawn(overlay_camera(1));
        spawn_view(world, ViewArea::Fraction(Rect::new(0.5, 0.0, 1.0, 1.0)), translucent());
    } else if has("srgb") {
        world.spawn((Camera2d, CompositingSpace::Srgb));
        spawn_view(world, ViewArea::Viewport, Theme::default());
    } else if has("translucent") {
        world.spawn(Camera2d);
        let node = world.spawn(Node { width: percent(50), height: percent(100), ..default() }).id();
        spawn_view(world, ViewArea::Node(node), translucent());
        spawn_view(world, ViewArea::Fraction(Rect::new(0.5, 0.0, 1.0, 1.0)), translucent());
    } else {
        world.spawn(Camera2d);
        let (position_type, top) = (PositionType::Absolute, px(-10_300));
        let tall = Node { position_type, top, width: px(1280), height: px(20_000), ..default() };
        let node = world.spawn(tall).id();
        spawn_view(world, ViewArea::Node(node), Theme::default());
    }
    app.add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind)).run();
}

fn translucent() -> Theme {
    let mut theme = Theme { paper: false, legend: false, ..default() };
    theme.colors.backdrop = Color::srgba(0.7, 0.7, 0.7, 0.5);
    theme
}

fn spawn_view(world: &mut World, area: ViewArea, theme: Theme) {
    world.spawn((Run::from_seed(42), RunMapView { area, ..default() }, theme));
}
