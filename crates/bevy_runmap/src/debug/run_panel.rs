//! The controls for one run.

use std::ops::DerefMut;

use bevy::platform::time::Instant;
use bevy_egui::egui::{self, Ui};
use runmap::{
    MapConfig, MapPreset, Run,
    limits::{MAX_HEIGHT, MAX_WALKS, MAX_WEIGHT, MAX_WIDTH},
};

use super::{
    editor::edit_fields,
    export::Export,
    facts::Facts,
    seed_row::SeedRow,
    survey::SurveyView,
    tuning::{Tuning, is_quick},
    widgets::{fit_sliders, preset_menu, slider},
};

/// The controls that tune one run, for a game to show in an egui window of its own.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_egui::{EguiContexts, egui};
/// # use bevy_runmap::{Run, RunPanel};
/// fn tools(mut egui: EguiContexts, mut run: Single<&mut Run>, mut panel: Local<RunPanel>) -> Result {
///     egui::Window::new("Tools").show(egui.ctx_mut()?, |ui| panel.show(ui, &mut *run));
///     Ok(())
/// }
/// ```
#[derive(Default)]
pub struct RunPanel {
    tuning: Tuning,
    facts: Option<Facts>,
    presets: Vec<(MapPreset, &'static str, MapConfig)>,
    seed_row: SeedRow,
    survey: SurveyView,
    export: Export,
}

impl RunPanel {
    /// Shows the controls. `run` is written to only when they change it.
    pub fn show(&mut self, ui: &mut Ui, run: &mut impl DerefMut<Target = Run>) {
        let mut draft = self.tuning.follow(run);
        fit_sliders(ui);

        self.seed_row.show(ui, &mut draft.seed);
        let config = &mut draft.config;
        egui::Grid::new("size").min_col_width(52.0).show(ui, |ui| {
            slider(ui, "Walks", &mut config.walks, 1..=200, MAX_WALKS);
            slider(ui, "Width", &mut config.width, 1..=MAX_WIDTH, MAX_WIDTH);
            slider(ui, "Height", &mut config.height, 1..=200, MAX_HEIGHT);
        });
        // Its place in the order is kept even when empty, so that no control loses its id.
        ui.scope(|ui| {
            if let Some(error) = &self.tuning.error {
                ui.colored_label(ui.visuals().error_fg_color, error);
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            self.choose_preset(ui, config);
            if ui.button("Restart act").clicked() {
                run.restart_act();
            }
            ui.label(format!("Act {} of {}", run.act() + 1, run.maps().len()));
        });
        egui::CollapsingHeader::new("Weights").default_open(true).show_unindented(ui, |ui| {
            egui::Grid::new("weights").min_col_width(52.0).show(ui, |ui| {
                let kinds = config.kinds.iter_mut().chain(&mut config.edge_kinds);
                for kind in kinds.filter(|kind| kind.share.is_none()) {
                    slider(ui, &kind.name, &mut kind.weight, 0..=100, MAX_WEIGHT);
                }
            });
        });
        ui.separator();
        self.show_facts(ui, run);
        ui.collapsing("Rules", |ui| edit_fields(ui, config, &["width", "height", "walks"]));
        ui.collapsing("Survey", |ui| self.survey.show(ui, config, &mut draft.seed));
        ui.collapsing("Save", |ui| self.export.show(ui, config, "runmap.ron"));

        self.tuning.apply(draft, run);
        if self.tuning.is_busy() {
            ui.ctx().request_repaint();
        }
    }

    fn choose_preset(&mut self, ui: &mut Ui, config: &mut MapConfig) {
        if self.presets.is_empty() {
            self.presets =
                MapPreset::ALL.map(|preset| (preset, preset.summary(), preset.config())).into();
        }
        let (width, height, walks) = (config.width, config.height, config.walks);
        let is_current =
            |own: &MapConfig| *config == MapConfig { width, height, walks, ..own.clone() };
        if let Some(chosen) = preset_menu(ui, &self.presets, is_current) {
            *config = chosen.clone();
        }
    }

    fn show_facts(&mut self, ui: &mut Ui, run: &Run) {
        let time = *self.tuning.generation_time.get_or_insert_with(|| {
            let config = run.config().filter(|config| is_quick(config))?;
            let start = Instant::now();
            drop(config.generate(run.map().seed()));
            Some(start.elapsed())
        });
        self.facts.take_if(|facts| facts.map != *run.map());
        self.facts.get_or_insert_with(|| Facts::of(run.map())).show(ui, time);
    }
}
