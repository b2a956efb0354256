//! A scrubber over the making of a level.

use bevy::tasks::{Task, futures::check_ready};
use bevy_egui::egui::{self, Ui};
use runmap::{
    Seed,
    level::{Level, Recipe, Replay},
};

use crate::common::background::in_background;

/// Playing takes about this many seconds, unless that would be slower than the least rate.
const SECONDS: f32 = 12.0;
const LEAST_FRAMES_PER_SECOND: f32 = 6.0;

#[derive(Default)]
pub(super) struct ReplayView {
    of: Option<(Recipe, Seed)>,
    task: Option<Task<Option<Replay>>>,
    replay: Option<Replay>,
    /// The frame on show, and how far playing has got towards the next.
    at: f32,
    is_playing: bool,
    /// Whether to stay on one floor, and not go where the work is.
    keeps_floor: bool,
}

impl ReplayView {
    /// Gives the level as of the chosen frame, unless that is the last.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        recipe: &Recipe,
        seed: Seed,
        floor: &mut u32,
    ) -> Option<Level> {
        self.record(recipe, seed);
        if self.task.is_some() {
            ui.ctx().request_repaint();
        }
        let Some(replay) = &mut self.replay else {
            ui.weak(if self.task.is_some() {
                "Recording..."
            } else {
                "There is no level to replay."
            });
            return None;
        };
        let last = replay.frame_count() - 1;
        let before = (self.at as usize).min(last);
        if self.is_playing {
            self.at += ui.input(|input| input.stable_dt)
                * (last as f32 / SECONDS).max(LEAST_FRAMES_PER_SECOND);
            ui.ctx().request_repaint();
        }
        let mut frame = (self.at as usize).min(last);
        self.is_playing &= frame < last;
        ui.horizontal(|ui| {
            if ui.button(if self.is_playing { "Pause" } else { "Play" }).clicked() {
                self.is_playing = !self.is_playing;
                frame %= last.max(1);
            }
            frame = frame.saturating_sub(ui.button("Back").clicked().into());
            frame = last.min(frame + usize::from(ui.button("Step").clicked()));
            ui.checkbox(&mut self.keeps_floor, "Stay on this floor");
        });
        self.is_playing &=
            !ui.add(egui::Slider::new(&mut frame, 0..=last).smart_aim(false)).changed();
        if frame != self.at as usize {
            self.at = frame as f32;
        }
        if frame != before && frame < last && !self.keeps_floor {
            *floor = replay.floor(frame);
        }
        // Three lines are kept for it, so that what lies below does not jump.
        ui.allocate_ui([ui.available_width(), 48.0].into(), |ui| {
            ui.set_min_height(48.0);
            ui.label(replay.caption(frame));
        });
        (frame < last).then(|| replay.seek(frame).clone())
    }

    fn record(&mut self, recipe: &Recipe, seed: Seed) {
        if self.of.as_ref().is_none_or(|of| (&of.0, of.1) != (recipe, seed)) {
            let own = recipe.clone();
            let task = in_background(move || own.record(seed).ok());
            *self = Self {
                of: Some((recipe.clone(), seed)),
                task: Some(task),
                replay: None,
                at: f32::MAX,
                is_playing: false,
                ..*self
            };
        }
        if let Some(replay) = self.task.as_mut().and_then(check_ready) {
            (self.task, self.replay) = (None, replay);
        }
    }
}
