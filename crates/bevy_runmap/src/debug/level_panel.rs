//! The controls for one level.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use runmap::{
    level::{Level, LevelPreset, Recipe},
    limits::{MAX_FLOORS, MAX_TILES},
};

use super::{
    Overlay,
    editor::edit_fields,
    examples::ExampleView,
    export::Export,
    replay::ReplayView,
    seed_row::SeedRow,
    widgets::{fit_sliders, preset_menu, slider},
};
use crate::level::{GameSteps, LevelPlan, LevelView, draw::Preview};

/// The controls that tune the [`LevelPlan`] of one entity, for a game to show in an egui window of
/// its own, from an exclusive system.
#[derive(Default)]
pub struct LevelPanel {
    /// The level that shows its overlay and its replay.
    subject: Option<Entity>,
    presets: Vec<(LevelPreset, &'static str, Recipe)>,
    overlay: Overlay,
    /// What the subject had before, and gets back.
    games_overlay: Overlay,
    seed_row: SeedRow,
    examples: ExampleView,
    replay: ReplayView,
    export: Export,
}

impl LevelPanel {
    /// Shows the controls. The entity is written to only when they change it.
    pub fn show(&mut self, ui: &mut Ui, world: &mut World, entity: Entity) {
        if self.subject != Some(entity) {
            self.put_away(world);
            self.games_overlay = world.get(entity).copied().unwrap_or_default();
            if self.games_overlay != Overlay::None {
                self.overlay = self.games_overlay;
            }
        }
        let plan = world.get::<LevelPlan>(entity);
        let Some((before, first_seed)) =
            plan.and_then(|plan| Some((plan.recipe.get(world.get_resource())?.clone(), plan.seed)))
        else {
            ui.label("The recipe has not loaded.");
            return;
        };
        let (mut recipe, mut seed) = (before.clone(), first_seed);
        let mut floor = world.get::<LevelView>(entity).map_or(0, |view| view.floor);
        fit_sliders(ui);

        self.seed_row.show(ui, &mut seed);
        egui::Grid::new("size").min_col_width(52.0).show(ui, |ui| {
            slider(ui, "Width", &mut recipe.width, 16..=1024, MAX_TILES);
            slider(ui, "Height", &mut recipe.height, 14..=1024, MAX_TILES);
            slider(ui, "Floors", &mut recipe.floors, 1..=16, MAX_FLOORS);
        });
        ui.separator();
        ui.horizontal(|ui| {
            self.choose_preset(ui, &mut recipe);
            self.overlay.choose(ui);
        });
        if let Some(level) = world.get::<Level>(entity) {
            ui.horizontal(|ui| {
                ui.label("Floor");
                ui.add_enabled(
                    level.floor_count() > 1,
                    egui::Slider::new(&mut floor, 0..=level.floor_count() - 1),
                );
            });
            ui.weak(format!(
                "{} x {} x {}, {} rooms",
                level.width(),
                level.height(),
                level.floor_count(),
                level.rooms().len()
            ));
        }
        self.examples.show(ui, &mut recipe);
        let replay = ui.collapsing("Replay", |ui| {
            let mut runnable = before.clone();
            if let Some(steps) = world.get_resource::<GameSteps>() {
                runnable.custom.add_missing(steps);
            }
            self.replay.show(ui, &runnable, first_seed, &mut floor)
        });
        let replayed = replay.body_returned.flatten();
        egui::CollapsingHeader::new("Recipe")
            .default_open(true)
            .show(ui, |ui| edit_fields(ui, &mut recipe, &["width", "height", "floors"]));
        ui.collapsing("Save", |ui| self.export.show(ui, &recipe, "level.ron"));

        self.subject = Some(entity);
        let mut entity = world.entity_mut(entity);
        if let Some(mut plan) =
            entity.get_mut::<LevelPlan>().filter(|_| seed != first_seed || recipe != before)
        {
            plan.seed = seed;
            if recipe != before {
                plan.recipe = recipe.into();
            }
        }
        if let Some(view) = entity.get_mut::<LevelView>() {
            view.map_unchanged(|view| &mut view.floor).set_if_neq(floor);
        }
        // An overlay is of the finished level.
        let overlay = if replayed.is_some() { Overlay::None } else { self.overlay };
        decorate(&mut entity, overlay, replayed.map(|level| (level, floor)));
    }

    /// Takes its overlay and its replay off the level. Call it when the panel is not shown.
    pub fn put_away(&mut self, world: &mut World) {
        if let Some(mut entity) =
            self.subject.take().and_then(|entity| world.get_entity_mut(entity).ok())
        {
            decorate(&mut entity, self.games_overlay, None);
        }
    }

    fn choose_preset(&mut self, ui: &mut Ui, recipe: &mut Recipe) {
        if self.presets.is_empty() {
            self.presets =
                LevelPreset::ALL.map(|preset| (preset, preset.summary(), preset.recipe())).into();
        }
        let is_current = |own: &Recipe| own.steps == recipe.steps && own.tiles == recipe.tiles;
        if let Some(chosen) = preset_menu(ui, &self.presets, is_current) {
            *recipe = chosen.clone();
        }
    }
}

fn decorate(level: &mut EntityWorldMut, overlay: Overlay, preview: Option<(Level, u32)>) {
    if level.get::<Overlay>().copied().unwrap_or_default() != overlay {
        level.insert(overlay);
    }
    if level.get::<Preview>().and_then(|own| own.0.as_ref()) != preview.as_ref() {
        level.insert(Preview(preview));
    }
}
