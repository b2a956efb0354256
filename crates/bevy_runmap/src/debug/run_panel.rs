//! The controls for one run.

use std::{ops::DerefMut, time::Duration};

use bevy::platform::time::Instant;
use bevy_egui::egui::{self, Ui};
use runmap::{
    MapConfig, MapPreset, MapStats, Run, RunMap, Seed,
    limits::{MAX_HEIGHT, MAX_WALKS, MAX_WEIGHT, MAX_WIDTH},
};

use super::{editor::edit_fields, export::Export, seed_row::SeedRow, survey::SurveyView};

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
    /// What the controls show. It differs from the run's own only while it cannot work.
    draft: Option<Draft>,
    /// The run's own, when it was last looked at.
    applied: Option<Draft>,
    error: Option<String>,
    generation_time: Option<Duration>,
    facts: Option<Facts>,
    presets: Vec<(MapPreset, MapConfig)>,
    seed_row: SeedRow,
    survey: SurveyView,
    export: Export,
}

#[derive(Clone, PartialEq)]
struct Draft {
    seed: Seed,
    config: MapConfig,
}

/// What is worked out once for each map.
struct Facts {
    map: RunMap,
    edges: usize,
    stats: MapStats,
    readout: Option<Vec<String>>,
}

impl RunPanel {
    /// Shows the controls. `run` is written to only when they change it.
    pub fn show(&mut self, ui: &mut Ui, run: &mut impl DerefMut<Target = Run>) {
        let mut draft = self.follow(run);
        let before = draft.clone();
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).clamp(60.0, 240.0);

        self.seed_row.show(ui, &mut draft.seed);
        let config = &mut draft.config;
        egui::Grid::new("size").min_col_width(52.0).show(ui, |ui| {
            slider(ui, "Walks", &mut config.walks, 1..=200, MAX_WALKS);
            slider(ui, "Width", &mut config.width, 1..=MAX_WIDTH, MAX_WIDTH);
            slider(ui, "Height", &mut config.height, 1..=200, MAX_HEIGHT);
        });
        // Its place in the order is kept even when empty, so that no control loses its id.
        ui.scope(|ui| {
            self.error
                .iter()
                .for_each(|error| _ = ui.colored_label(ui.visuals().error_fg_color, error));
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
                for kind in config.kinds.iter_mut().filter(|kind| kind.share.is_none()) {
                    slider(ui, &kind.name, &mut kind.weight, 0..=100, MAX_WEIGHT);
                }
            });
        });
        ui.separator();
        self.show_facts(ui, run.map());
        ui.collapsing("Rules", |ui| edit_fields(ui, config, &["width", "height", "walks"]));
        ui.collapsing("Survey", |ui| self.survey.show(ui, config, &mut draft.seed));
        ui.collapsing("Save", |ui| self.export.show(ui, config, "runmap.ron"));

        if draft != before {
            self.apply(&draft, &before, run);
        }
        self.draft = Some(draft);
    }

    /// The draft, made anew if the game has changed the run.
    fn follow(&mut self, run: &Run) -> Draft {
        let of_hand_made = || MapConfig {
            width: run.map().width(),
            height: run.map().height(),
            ..MapConfig::default()
        };
        let own =
            Draft { seed: run.seed(), config: run.config().cloned().unwrap_or_else(of_hand_made) };
        if self.applied.as_ref() != Some(&own) {
            (self.applied, self.draft, self.error, self.generation_time) =
                (Some(own.clone()), None, None, None);
        }
        self.draft.take().unwrap_or(own)
    }

    fn apply(&mut self, draft: &Draft, before: &Draft, run: &mut Run) {
        let start = Instant::now();
        let outcome = match run.config() {
            None if draft.config == before.config => run.set_seed(draft.seed),
            _ => run.set_seed_and_config(draft.seed, draft.config.clone()),
        };
        self.error = outcome.err().map(|error| error.to_string());
        if self.error.is_none() {
            (self.applied, self.generation_time) = (Some(draft.clone()), Some(start.elapsed()));
        }
    }

    fn choose_preset(&mut self, ui: &mut Ui, config: &mut MapConfig) {
        if self.presets.is_empty() {
            self.presets = MapPreset::ALL.map(|preset| (preset, preset.config())).into();
        }
        let (width, height, walks) = (config.width, config.height, config.walks);
        let current = self
            .presets
            .iter()
            .find(|(_, preset)| *config == MapConfig { width, height, walks, ..preset.clone() });
        let current = current.map(|(preset, _)| *preset);
        ui.label("Preset");
        egui::ComboBox::from_id_salt("preset")
            .width(76.0)
            .selected_text(current.map_or("custom", MapPreset::name))
            .show_ui(ui, |ui| {
                for (preset, own) in &self.presets {
                    if ui
                        .selectable_label(current == Some(*preset), preset.name())
                        .on_hover_text(preset.summary())
                        .clicked()
                    {
                        *config = own.clone();
                    }
                }
            });
    }

    fn show_facts(&mut self, ui: &mut Ui, map: &RunMap) {
        self.facts.take_if(|facts| facts.map != *map);
        let facts = self.facts.get_or_insert_with(|| Facts {
            map: map.clone(),
            edges: map.edges().count(),
            stats: map.stats(),
            readout: None,
        });
        let MapStats { rooms, routes_log2, real_choices, longest_forced_run, .. } = facts.stats;
        let routes = if routes_log2 < 30.0 {
            format!("{:.0}", routes_log2.exp2())
        } else {
            format!("2^{routes_log2:.0}")
        };
        ui.label(format!("{rooms} rooms, {} edges, {routes} routes", facts.edges));
        ui.label(format!(
            "{real_choices:.1} real choices, up to {longest_forced_run} forced moves in a row"
        ));
        let counts: Vec<_> = facts
            .stats
            .kinds
            .iter()
            .map(|kind| format!("{}\u{a0}{}", kind.count, kind.kind))
            .collect();
        ui.label(counts.join(", "));
        let time = *self.generation_time.get_or_insert_with(|| {
            let start = Instant::now();
            drop(self.applied.as_ref().map(|applied| applied.config.generate(map.seed())));
            start.elapsed()
        });
        ui.weak(format!("generated in {time:.0?}"));

        ui.collapsing("Readout", |ui| {
            let lines = facts
                .readout
                .get_or_insert_with(|| map.to_string().lines().map(String::from).collect());
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(map.to_string());
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let line_height = ui.text_style_height(&egui::TextStyle::Monospace);
            let area = egui::ScrollArea::both()
                .max_height(520.0)
                .min_scrolled_height(520.0)
                .auto_shrink([false, true]);
            area.show_rows(ui, line_height, lines.len(), |ui, rows| {
                for line in &lines[rows] {
                    ui.add(egui::Label::new(egui::RichText::new(line).monospace()).extend());
                }
            });
        });
    }
}

/// A row with a slider over the usual values. A number up to `limit` can be typed.
pub(super) fn slider(
    ui: &mut Ui,
    label: &str,
    value: &mut u32,
    usual: std::ops::RangeInclusive<u32>,
    limit: u32,
) {
    let label = ui.add(egui::Label::new(label).truncate());
    let is_size = *usual.start() > 0;
    let slider = egui::Slider::new(value, usual)
        .logarithmic(is_size)
        .smart_aim(false)
        .clamping(egui::SliderClamping::Never);
    if ui.add(slider).labelled_by(label.id).changed() {
        *value = (*value).clamp(is_size.into(), limit);
    }
    ui.end_row();
}
