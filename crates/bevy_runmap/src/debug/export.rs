//! Getting a tuned value into the game's assets.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};
use serde::Serialize;

#[derive(Default)]
pub(super) struct Export {
    path: Option<String>,
    /// A file that is there already, and is replaced only on a second click.
    in_the_way: Option<PathBuf>,
    outcome: Option<Result<String, String>>,
}

impl Export {
    pub fn show(&mut self, ui: &mut Ui, value: &impl Serialize, ending: &str) {
        let typed = self.path.get_or_insert_with(|| format!("assets/tuned.{ending}"));
        if ui.add(egui::TextEdit::singleline(typed).desired_width(f32::INFINITY)).changed() {
            (self.in_the_way, self.outcome) = (None, None);
        }
        let path = game_folder().join(typed.trim());
        ui.horizontal(|ui| {
            if ui.button("Save as RON").clicked() {
                self.outcome = None;
                if path.symlink_metadata().is_ok() {
                    self.in_the_way = Some(path);
                } else {
                    self.save(path, value);
                }
            }
            if ui.button("Copy RON").clicked() {
                let copied = runmap::to_ron(value).map(|text| ui.ctx().copy_text(text));
                self.outcome =
                    Some(copied.map(|()| "Copied.".into()).map_err(|error| error.to_string()));
            }
        });
        if let Some(path) = self.in_the_way.clone() {
            ui.colored_label(ui.visuals().warn_fg_color, format!("{} exists.", path.display()));
            ui.horizontal(|ui| {
                if ui.button("Replace it").clicked() {
                    self.save(path, value);
                }
                if ui.button("Keep it").clicked() {
                    self.in_the_way = None;
                }
            });
        }
        match &self.outcome {
            Some(Ok(message)) => _ = ui.label(message),
            Some(Err(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, error),
            None => {}
        }
    }

    fn save(&mut self, path: PathBuf, value: &impl Serialize) {
        // A game that uses only the built-in art may have no assets folder yet.
        let _ = path.parent().map(std::fs::create_dir_all);
        let saved = runmap::files::write_ron(&path, value);
        self.outcome = Some(
            saved.map(|()| format!("Saved {}.", path.display())).map_err(|error| error.to_string()),
        );
        self.in_the_way = None;
    }
}

/// The folder in which Bevy looks for `assets`.
fn game_folder() -> PathBuf {
    #[cfg(not(target_arch = "wasm32"))]
    return bevy::asset::io::file::FileAssetReader::get_base_path();
    #[cfg(target_arch = "wasm32")]
    PathBuf::new()
}
