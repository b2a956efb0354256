//! The slowest frame while a slider of the panel moves in every frame, and until the result shows.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui, accesskit::Role};
use bevy_runmap::{LevelPanel, RunPanel, prelude::*};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    game::app,
    growth::{larger_config, larger_recipe},
    report::Report,
};

/// One frame at 60 Hz, in seconds.
const FRAME: f64 = 1.0 / 60.0;
const MOVES: usize = 40;
const FRAMES_AFTER: usize = 20;

type Panel = Harness<'static, App>;

pub fn run(report: &mut Report) {
    for preset in [MapPreset::Default, MapPreset::Fair] {
        for (slider, name) in ["walks", "width", "height", "a weight"].into_iter().enumerate() {
            report.growth(&format!("panel: {preset}, {name}"), |times| {
                slowest_frame(run_panel(larger_config(preset, times), "Survey"), slider)
            });
        }
    }
    for preset in [LevelPreset::Caves, LevelPreset::Megadungeon, LevelPreset::Platformer] {
        let sliders = [(0, "width"), (1, "height"), (2, "floors"), (3, "floor on show")];
        let count = if preset == LevelPreset::Megadungeon { 4 } else { 2 };
        for (slider, name) in sliders.into_iter().take(count) {
            report.growth(&format!("panel: {preset}, {name}"), |times| {
                slowest_frame(level_panel(larger_recipe(preset, times), None), slider)
            });
        }
        report.growth(&format!("panel: {preset}, replay"), |times| {
            let panel = level_panel(larger_recipe(preset, times), Some("Replay"));
            let last = panel.get_all_by_role(Role::Slider).count() - 1;
            slowest_frame(panel, last)
        });
    }
}

fn run_panel(config: MapConfig, section: &str) -> Panel {
    let (mut app, mut controls) = (app(), RunPanel::default());
    let run = Run::new(1, config).expect("presets work");
    let view = app.world_mut().spawn((run, RunMapView::default())).id();
    open(app, Some(section), move |ui, world| {
        controls.show(ui, &mut world.get_mut::<Run>(view).expect("the view has a run"));
    })
}

fn level_panel(recipe: Recipe, section: Option<&str>) -> Panel {
    let (mut app, mut controls) = (app(), LevelPanel::default());
    let level = app.world_mut().spawn(LevelPlan::new(recipe, 1)).id();
    open(app, section, move |ui, world| controls.show(ui, world, level))
}

fn open(
    app: App,
    section: Option<&str>,
    mut show: impl FnMut(&mut Ui, &mut World) + 'static,
) -> Panel {
    let frame = move |ui: &mut Ui, app: &mut App| {
        show(ui, app.world_mut());
        app.update();
    };
    let mut panel = Harness::builder().with_size([320.0, 1400.0]).build_ui_state(frame, app);
    section.into_iter().for_each(|section| panel.get_by_label(section).click());
    // Long enough for the largest level and its replay to be made.
    (0..45).for_each(|_| _ = frame_time(&mut panel));
    panel
}

fn slowest_frame(mut panel: Panel, slider: usize) -> f64 {
    panel.get_all_by_role(Role::Slider).nth(slider).expect("there is such a slider").focus();
    panel.step();
    let times = (0..MOVES + FRAMES_AFTER).map(|frame| {
        if frame < MOVES {
            // Out and back, and never quite to where it began.
            panel.key_down(if frame % 7 < 4 { Key::ArrowLeft } else { Key::ArrowRight });
        }
        frame_time(&mut panel)
    });
    times.fold(0.0, f64::max)
}

/// Waits out the rest of the frame, as a display would make it.
fn frame_time(panel: &mut Panel) -> f64 {
    let start = Instant::now();
    panel.step();
    let taken = start.elapsed();
    std::thread::sleep(Duration::from_secs_f64(FRAME).saturating_sub(taken));
    taken.as_secs_f64()
}
