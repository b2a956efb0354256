//! The plugin, in an app with everything but a display and a GPU. Times are whole frames.

use std::time::Instant;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
};
use bevy_runmap::{RunMapDebugPlugin, ViewScroll, prelude::*};

use crate::report::{Report, time};

pub fn run(report: &mut Report) {
    let large = MapConfig { width: 64, height: 200, walks: 200, ..default() };
    report.note("game: respawn the default map", || respawn(default()));
    report.note("game: respawn 64 x 200, 200 walks", || respawn(large.clone()));
    report.note("game: dig a tile at 64 x 64", || dig(64));
    report.note("game: dig a tile at 4096 x 4096", || dig(4096));
    report.note("game: a frame with no view", || {
        let mut app = app();
        time(|_| app.update())
    });
    for (name, config) in [("the default map", default()), ("64 x 200", large.clone())] {
        report.note(&format!("game: pulse, {name}"), || each_frame(config.clone(), |_, _| {}));
        report.note(&format!("game: scroll, {name}"), || {
            each_frame(config.clone(), |mut view, frame| {
                let way = if frame % 2 == 0 { 20.0 } else { -20.0 };
                view.get_mut::<ViewScroll>().expect("views scroll").drag_by(Vec2::Y * way);
            })
        });
    }
}

pub fn app() -> App {
    let no_gpu = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(no_gpu).disable::<LogPlugin>(),
        RunMapPlugins.build().disable::<RunMapDebugPlugin>(),
    ));
    app.finish();
    app.cleanup();
    // On one thread a frame's time is its work, and not how long other threads take to wake.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.world_mut().spawn(Camera2d);
    app
}

fn respawn(config: MapConfig) -> f64 {
    each_frame(config, |mut view, seed| {
        view.get_mut::<Run>()
            .expect("the view has a run")
            .set_seed(seed)
            .expect("the config works");
    })
}

fn each_frame(config: MapConfig, change: impl Fn(EntityWorldMut, u64)) -> f64 {
    let mut app = app();
    let run = Run::new(0, config).expect("the config works");
    let view = app.world_mut().spawn((run, RunMapView::default())).id();
    (0..5).for_each(|_| app.update());
    time(|frame| {
        change(app.world_mut().entity_mut(view), frame);
        app.update();
    })
}

/// What digging one tile adds to a frame. Bevy's own work on a level's chunks is the same in both.
fn dig(side: u32) -> f64 {
    const PAIRS: u64 = 1001;
    let mut app = app();
    let level = LevelPreset::Caves.recipe().sized(side, side).generate(1).expect("presets work");
    let level = app.world_mut().spawn(level).id();
    (0..5).for_each(|_| app.update());
    let mut rng = Seed(1).rng();
    let extra_time = |_| {
        let idle = Instant::now();
        app.update();
        let (idle, digging) = (idle.elapsed(), Instant::now());
        let spot = (rng.range(0..side as i32), rng.range(0..side as i32));
        let mut level = app.world_mut().get_mut::<Level>(level).expect("it has a level");
        let tile = if level.is_walkable(spot) { Tile::WALL } else { Tile::FLOOR };
        level.set(spot, tile);
        app.update();
        digging.elapsed().as_secs_f64() - idle.as_secs_f64()
    };
    let mut times: Vec<f64> = (0..PAIRS).map(extra_time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
