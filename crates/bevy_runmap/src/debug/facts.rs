//! A map's figures and its readout.

use std::{collections::BTreeMap, time::Duration};

use bevy_egui::egui::{self, Ui};
use runmap::{MapStats, RunMap};

/// What is worked out once for each map.
pub(super) struct Facts {
    pub map: RunMap,
    edges: usize,
    stats: MapStats,
    /// How many rooms and edges have each tag.
    tags: BTreeMap<String, u32>,
    readout: Option<Vec<String>>,
}

impl Facts {
    pub fn of(map: &RunMap) -> Self {
        let mut tags = BTreeMap::new();
        let of_rooms = map.rooms().flat_map(|room| map.tags(room));
        let of_edges = map.edges().flat_map(|(from, to)| map.edge_tags(from, to));
        for tag in of_rooms.chain(of_edges) {
            *tags.entry(tag.to_owned()).or_default() += 1;
        }
        let (edges, stats) = (map.edges().count(), map.stats());
        Self { map: map.clone(), edges, stats, tags, readout: None }
    }

    pub fn show(&mut self, ui: &mut Ui, generation_time: Option<Duration>) {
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
        let MapStats { kinds, edge_kinds, side_ways, skips, .. } = &self.stats;
        for kinds in [kinds, edge_kinds] {
            show_counts(ui, kinds.iter().map(|kind| (&*kind.kind, kind.count)));
        }
        show_counts(ui, self.tags.iter().map(|(tag, &count)| (&**tag, count)));
        let extras = [("side ways", *side_ways), ("skips", *skips)];
        show_counts(ui, extras.into_iter().filter(|&(_, count)| count > 0));
        if let Some(time) = generation_time {
            ui.weak(format!("generated in {time:.0?}"));
        }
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

/// One line, unless there is nothing to count.
fn show_counts<'a>(ui: &mut Ui, counts: impl Iterator<Item = (&'a str, u32)>) {
    let counts: Vec<_> = counts.map(|(name, count)| format!("{count}\u{a0}{name}")).collect();
    if !counts.is_empty() {
        ui.label(counts.join(", "));
    }
}
