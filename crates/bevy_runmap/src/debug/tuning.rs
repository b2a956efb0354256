//! Bringing a run in line with the panel's controls.

use std::{ops::DerefMut, time::Duration};

use bevy::{
    platform::time::Instant,
    tasks::{Task, futures::check_ready},
};
use runmap::{MapConfig, MapError, MapGenerator, Run, Seed};

use crate::common::background::in_background;

/// A larger map is made off the main thread, as is any whose rules are hard to meet.
const MOST_CELLS_AT_ONCE: u32 = 2000;

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub seed: Seed,
    pub config: MapConfig,
}

#[derive(Default)]
pub(super) struct Tuning {
    /// What the controls show. It differs from the run's own while it is being tried or cannot work.
    draft: Option<Draft>,
    /// The run's own, when it was last looked at.
    applied: Option<Draft>,
    is_untried: bool,
    /// What is being tried, and the run as it was then.
    attempt: Option<(Task<Outcome>, Run)>,
    pub error: Option<String>,
    /// Once it has been looked into. A slow map that the game made itself is not made again for it.
    pub generation_time: Option<Option<Duration>>,
}

struct Outcome {
    run: Result<Run, MapError>,
    time: Duration,
}

impl Tuning {
    /// The draft, made anew if the game has changed the run's seed or config.
    pub fn follow(&mut self, run: &Run) -> Draft {
        let own = Draft::of(run);
        if self.applied.as_ref() != Some(&own) {
            *self = Self { applied: Some(own.clone()), ..Self::default() };
        }
        self.draft.get_or_insert(own).clone()
    }

    pub fn is_busy(&self) -> bool {
        self.attempt.is_some()
    }

    /// Takes the draft as the controls have left it.
    pub fn apply(&mut self, draft: Draft, run: &mut impl DerefMut<Target = Run>) {
        self.is_untried |= self.draft.as_ref() != Some(&draft);
        if let Some((task, before)) = &mut self.attempt
            && let Some(outcome) = check_ready(task)
        {
            // What the game did to the run meanwhile must not be lost.
            let is_current = *before == **run;
            (self.attempt, self.is_untried) = (None, self.is_untried || !is_current);
            if is_current {
                self.adopt(outcome, run);
            }
        }
        if self.is_untried && draft.is_quick_on(run) {
            (self.attempt, self.is_untried) = (None, false);
            self.adopt(draft.try_on(run.clone()), run);
        } else if self.is_untried && self.attempt.is_none() {
            let (own, mut copy) = (draft.clone(), run.clone());
            // The run itself announces these, long before the copy takes its place.
            copy.take_events();
            self.attempt = Some((in_background(move || own.try_on(copy)), run.clone()));
            self.is_untried = false;
        }
        self.draft = Some(draft);
    }

    fn adopt(&mut self, outcome: Outcome, run: &mut impl DerefMut<Target = Run>) {
        self.error = outcome.run.as_ref().err().map(MapError::to_string);
        if let Ok(tuned) = outcome.run {
            self.applied = Some(Draft::of(&tuned));
            self.generation_time = Some(Some(outcome.time));
            **run = tuned;
        }
    }
}

impl Draft {
    fn of(run: &Run) -> Self {
        let (width, height) = (run.map().width(), run.map().height());
        let of_hand_made = || MapConfig { width, height, ..MapConfig::default() };
        Self { seed: run.seed(), config: run.config().cloned().unwrap_or_else(of_hand_made) }
    }

    /// A new seed also makes the later acts anew.
    fn is_quick_on(&self, run: &Run) -> bool {
        let later_acts =
            (run.act() + 1..run.maps().len() as u32).filter(|_| self.seed != run.seed());
        let later_configs = later_acts.filter_map(|act| run.config_of(act));
        [&self.config].into_iter().chain(later_configs).all(is_quick)
    }

    fn try_on(&self, mut run: Run) -> Outcome {
        let keeps_hand_made = run.config().is_none() && self.config == Self::of(&run).config;
        let start = Instant::now();
        let outcome = if keeps_hand_made {
            run.set_seed(self.seed)
        } else {
            run.set_seed_and_config(self.seed, self.config.clone())
        };
        Outcome { run: outcome.map(|()| run), time: start.elapsed() }
    }
}

pub(super) fn is_quick(config: &MapConfig) -> bool {
    config.width.saturating_mul(config.height) <= MOST_CELLS_AT_ONCE
        && MapGenerator::new_if_quick(config).is_some()
}
