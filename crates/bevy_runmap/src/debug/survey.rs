//! Histograms of many seeds, filled in off the main thread.

use bevy::{
    platform::time::Instant,
    tasks::{Task, futures::check_ready},
};
use bevy_egui::egui::{self, Ui};
use runmap::{Bar, Distribution, MapConfig, MapGenerator, Seed, Survey};

use crate::common::background::in_background;

const SEEDS: u64 = 5000;
/// A task stops after this long, so that bars grow steadily and a stale survey ends soon.
const SLICE_MILLISECONDS: u128 = 6;
const BARS: u32 = 24;
const LISTED_FAILURES: usize = 8;

#[derive(Default)]
pub(super) struct SurveyView {
    config: Option<MapConfig>,
    /// Checking a config may take many frames. It goes on to its end even when it is stale, so that
    /// a dragged slider does not start one each frame.
    check: Option<Task<Option<MapGenerator>>>,
    progress: Option<(MapGenerator, Survey)>,
    task: Option<Task<Survey>>,
}

impl SurveyView {
    /// Sets `seed` to that of a bar that is clicked.
    pub fn show(&mut self, ui: &mut Ui, config: &MapConfig, seed: &mut Seed) {
        self.advance(config);
        let Some((_, survey)) = &self.progress else {
            if self.check.is_some() {
                ui.ctx().request_repaint();
                ui.label("Checking the config");
            } else {
                ui.label("The config has no maps to survey.");
            }
            return;
        };
        if survey.seeds < SEEDS {
            ui.ctx().request_repaint();
        }
        ui.label(format!("{} of {SEEDS} seeds, {} failed", survey.seeds, survey.failed.len()));
        if let Some(first) = survey.failed.first() {
            let seeds: Vec<_> = survey
                .failed
                .iter()
                .take(LISTED_FAILURES)
                .map(|failure| failure.seed.to_string())
                .collect();
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("Seeds {} fail; the first on \"{}\"", seeds.join(", "), first.rule),
            );
        }
        ui.weak("Click a bar to load a seed from it.");
        for (label, spread) in survey.distributions() {
            *seed = histogram(ui, &label, spread).unwrap_or(*seed);
        }
    }

    fn advance(&mut self, config: &MapConfig) {
        if let Some(generator) = self.check.as_mut().and_then(check_ready) {
            self.check = None;
            self.progress = generator.map(|generator| (generator.clone(), generator.survey([])));
        }
        if self.config.as_ref() != Some(config) && self.check.is_none() {
            let own = config.clone();
            let check = Some(in_background(move || MapGenerator::new(&own).ok()));
            *self = Self { config: Some(config.clone()), check, ..Self::default() };
        }
        let Some((generator, survey)) = &mut self.progress else { return };
        if let Some(part) = self.task.as_mut().and_then(check_ready) {
            survey.merge(part);
            self.task = None;
        }
        if self.task.is_none() && survey.seeds < SEEDS {
            let (generator, first) = (generator.clone(), survey.seeds);
            self.task = Some(in_background(move || {
                let start = Instant::now();
                let has_time =
                    |&seed: &u64| seed == first || start.elapsed().as_millis() < SLICE_MILLISECONDS;
                generator.survey((first..SEEDS).take_while(has_time).map(Seed))
            }));
        }
    }
}

/// Gives a seed of the bar that is clicked.
fn histogram(ui: &mut Ui, label: &str, spread: &Distribution) -> Option<Seed> {
    let (mean, least, most) = (spread.mean()?, spread.least()?.value, spread.most()?.value);
    let short = |value: f64| (value * 100.0).round() / 100.0;
    ui.add(
        egui::Label::new(format!("{label}: {} to {}, mean {mean:.2}", short(least), short(most)))
            .truncate(),
    );
    let (area, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 30.0), egui::Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("{label} histogram"))
    });
    if !ui.is_rect_visible(area) {
        return None;
    }

    let bars = spread.histogram(BARS);
    let width = area.width() / bars.len() as f32;
    let tallest = bars.iter().map(|bar| bar.maps).max()? as f32;
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let hovered = pointer.map(|at| (((at.x - area.left()) / width) as usize).min(bars.len() - 1));
    ui.painter().rect_filled(area, 2.0, ui.visuals().extreme_bg_color);
    for (index, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.maps > 0) {
        let (left, height) = (
            area.left() + width * index as f32,
            (area.height() * bar.maps as f32 / tallest).max(2.0),
        );
        let rect = egui::Rect::from_x_y_ranges(
            left + 0.5..=left + width - 0.5,
            area.bottom() - height..=area.bottom(),
        );
        let color = if hovered == Some(index) {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().selection.bg_fill
        };
        ui.painter().rect_filled(rect, 0.0, color);
    }
    let Bar { from, until, maps, seed, .. } = bars[hovered?];
    let range = if until - from == 1.0 && from.fract() == 0.0 && most.fract() == 0.0 {
        from.to_string()
    } else {
        format!("{from} to under {until}")
    };
    let response = response.on_hover_text_at_pointer(format!("{range}: {maps} maps"));
    seed.filter(|_| response.clicked())
}
