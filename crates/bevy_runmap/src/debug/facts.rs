//! A map's figures and its readout.

use std::time::Duration;

use bevy_egui::egui::{self, Ui};
use runmap::{MapStats, RunMap};

/// What is worked out once for each map.
pub(super) struct Facts {
    pub map: RunMap,
    edges: usize,
    stats: MapStats,
    readout: Option<Vec<String>>,
}

impl Facts {
    pub fn of(map: &RunMap) -> Self {
        Self { map: map.clone(), edges: map.edges().count(), stats: map.stats(), readout: None }
    }

    pub fn show(&mut self, ui: &mut Ui, generation_time: Duration) {
        let MapStats { rooms, routes_log2, real_choices, longest_forced_run, .. } = self.stats;
        let routes = if routes_log2 < 30.0 {
            format!("{:.0}", routes_log2.exp2())
        } else {
            format!("2^{routes_log2:.0}")
        };
        ui.label(format!("{rooms} rooms, {} edges, {routes} routes", self.edges));
        ui.label(format!(
            "{real_choices:.1} real choices, up to {longest_forced_run} forced moves in a row"
        ));
        let counts =
            self.stats.kinds.iter().map(|kind| format!("{}\u{a0}{}", kind.count, kind.kind));
        ui.label(counts.collect::<Vec<_>>().join(", "));
        ui.weak(format!("generated in {generation_time:.0?}"));
        ui.collapsing("Readout", |ui| self.show_readout(ui));
    }

    fn show_readout(&mut self, ui: &mut Ui) {
        let map = &self.map;
        let lines =
            self.readout.get_or_insert_with(|| map.to_string().lines().map(String::from).collect());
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
    }
}
