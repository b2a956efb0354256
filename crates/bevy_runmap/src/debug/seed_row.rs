//! Typing, copying, stepping, rerolling and going back to a seed.

use bevy_egui::egui::{self, Ui};
use runmap::Seed;

use crate::run::fresh_seed;

const HISTORY: usize = 200;

#[derive(Default)]
pub(super) struct SeedRow {
    text: String,
    /// The seeds so far, the current one last.
    history: Vec<Seed>,
    /// Whether the last of them came from the typing that is still going on.
    is_half_typed: bool,
}

impl SeedRow {
    pub fn show(&mut self, ui: &mut Ui, seed: &mut Seed) {
        self.remember(*seed);
        ui.horizontal(|ui| {
            let label = ui.label("Seed");
            ui.add_space(52.0 - label.rect.width());
            let field = egui::TextEdit::singleline(&mut self.text)
                .desired_width(ui.spacing().slider_width - 8.0);
            let field = ui
                .add(field)
                .labelled_by(label.id)
                .on_hover_text(format!("A number or any text; now {seed}"));
            if field.changed() && !self.text.trim().is_empty() {
                // Each letter shows its map, but only the whole text is a seed to go back to.
                if std::mem::replace(&mut self.is_half_typed, true) {
                    self.history.pop();
                }
                *seed = Seed::from_text(&self.text);
                self.history.push(*seed);
            }
            self.is_half_typed &= field.has_focus();
            if !field.has_focus()
                && (self.text.trim().is_empty() || Seed::from_text(&self.text) != *seed)
            {
                self.text = seed.to_string();
            }
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(seed.to_string());
            }
        });
        ui.horizontal(|ui| {
            ui.add_space(60.0);
            if ui.button(" - ").on_hover_text("The seed before").clicked() {
                *seed = Seed(seed.0.wrapping_sub(1));
            }
            if ui.button(" + ").on_hover_text("The seed after").clicked() {
                *seed = seed.plus(1);
            }
            if ui.button("Reroll").clicked() {
                *seed = fresh_seed();
            }
            if ui.add_enabled(self.history.len() > 1, egui::Button::new("Back")).clicked() {
                self.history.pop();
                *seed = self.history.last().copied().unwrap_or(*seed);
            }
        });
    }

    fn remember(&mut self, seed: Seed) {
        if self.history.last() != Some(&seed) {
            self.history.push(seed);
        }
        if self.history.len() > HISTORY {
            self.history.remove(0);
        }
    }
}
