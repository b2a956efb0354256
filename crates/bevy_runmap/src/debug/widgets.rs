//! The controls that both panels have.

use std::{fmt::Display, ops::RangeInclusive};

use bevy_egui::egui::{self, Ui};

pub(super) fn fit_sliders(ui: &mut Ui) {
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).clamp(60.0, 240.0);
}

/// A row with a slider over the usual values. A number up to `limit` can be typed.
pub(super) fn slider(
    ui: &mut Ui,
    label: &str,
    value: &mut u32,
    usual: RangeInclusive<u32>,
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

/// A menu of presets, each with its summary and its value. It gives the value that is chosen.
pub(super) fn preset_menu<'a, T>(
    ui: &mut Ui,
    presets: &'a [(impl Display, &str, T)],
    is_current: impl Fn(&T) -> bool,
) -> Option<&'a T> {
    let current = presets.iter().position(|preset| is_current(&preset.2));
    let name = current.map_or("custom".into(), |index| presets[index].0.to_string());
    let mut chosen = None;
    ui.label("Preset");
    egui::ComboBox::from_id_salt("preset").width(76.0).height(400.0).selected_text(name).show_ui(
        ui,
        |ui| {
            for (index, (name, summary, value)) in presets.iter().enumerate() {
                let entry = ui.selectable_label(current == Some(index), name.to_string());
                if entry.on_hover_text(*summary).clicked() {
                    chosen = Some(value);
                }
            }
        },
    );
    chosen
}
