//! Steps written in Rust.

use std::{collections::BTreeMap, error::Error, fmt, sync::Arc};

use crate::{
    common::{check::InvalidField, names::find_by_name, seed::SeedRng},
    generators::GeneratorError,
    level::{Level, replay::Recorder, spelling::spelling},
};

type Action = dyn Fn(&mut Level, &mut SeedRng, &mut StepFrames) -> Result<(), Box<dyn Error + Send + Sync>>
    + Send
    + Sync;

/// What the [`Step::Custom`](super::Step::Custom) of each name does.
///
/// ```
/// use runmap::level::{LevelPreset, Step, Tile};
///
/// let mut recipe = LevelPreset::Rooms.recipe();
/// recipe.steps.push(Step::Custom("welcome mat".into()));
/// recipe.custom.define("welcome mat", |level, _rng| {
///     if let Some(start) = level.start() {
///         level.set(start, Tile::TRAP);
///     }
///     Ok(())
/// });
/// let level = recipe.generate(1)?;
/// assert_eq!(level.tile(level.start().unwrap()), Some(Tile::TRAP));
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Default)]
pub struct CustomSteps(BTreeMap<String, Arc<Action>>);

impl CustomSteps {
    /// Says what the step called `name` does. It gets the level so far, and a stream of its own.
    /// It replaces a step whose name differs only in letter case, or in spaces at its ends.
    pub fn define(
        &mut self,
        name: &str,
        action: impl Fn(&mut Level, &mut SeedRng) -> Result<(), GeneratorError> + Send + Sync + 'static,
    ) {
        self.define_with(name, move |level, rng, _| Ok(action(level, rng)?));
    }

    /// Like [`define`](Self::define), for a step with replay frames or errors of its own.
    ///
    /// A [`GeneratorError`] comes back as [`LevelError::Step`](crate::level::LevelError::Step), and any
    /// other error as [`LevelError::Custom`](crate::level::LevelError::Custom).
    ///
    /// ```
    /// use runmap::level::{LevelPreset, Step, Tile};
    ///
    /// #[derive(Debug, PartialEq, thiserror::Error)]
    /// #[error("there is no exit to guard")]
    /// struct NoExit;
    ///
    /// let mut recipe = LevelPreset::Rooms.recipe();
    /// recipe.custom.define_with("guard", |level, _rng, frames| {
    ///     let exit = level.exit().ok_or(NoExit)?;
    ///     level.set(exit, Tile::TRAP);
    ///     frames.add(level, "A trap on the exit");
    ///     Ok(())
    /// });
    ///
    /// recipe.steps.push(Step::Custom("guard".into()));
    /// let replay = recipe.record(1)?;
    /// assert_eq!(replay.caption(replay.frame_count() - 2), "A trap on the exit");
    ///
    /// recipe.steps.insert(0, Step::Custom("guard".into()));
    /// assert_eq!(recipe.generate(1).unwrap_err().custom_cause(), Some(&NoExit));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn define_with(
        &mut self,
        name: &str,
        action: impl Fn(
            &mut Level,
            &mut SeedRng,
            &mut StepFrames,
        ) -> Result<(), Box<dyn Error + Send + Sync>>
        + Send
        + Sync
        + 'static,
    ) {
        self.0.insert(spelling(name), Arc::new(action));
    }

    /// Adds those of `other` whose names it lacks.
    pub fn add_missing(&mut self, other: &Self) {
        for (name, action) in &other.0 {
            self.0.entry(name.clone()).or_insert_with(|| action.clone());
        }
    }

    pub(super) fn find(&self, name: &str) -> Result<&Action, InvalidField> {
        let Some(action) = find_by_name(&self.0, &spelling(name)) else {
            let allowed = "a step that the game's code defines";
            return Err(InvalidField::new("Custom", format_args!("`{name}`"), allowed));
        };
        Ok(action.as_ref())
    }
}

impl fmt::Debug for CustomSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Code cannot be compared, so these are equal when their names are.
impl PartialEq for CustomSteps {
    fn eq(&self, other: &Self) -> bool {
        self.0.keys().eq(other.0.keys())
    }
}

/// Where a game's own step adds frames to the replay: see [`CustomSteps::define_with`]. What the
/// step changes after its last frame is shown under the step's name.
pub struct StepFrames<'a> {
    recorder: Option<&'a mut Recorder>,
}

impl<'a> StepFrames<'a> {
    pub(super) fn new(recorder: Option<&'a mut Recorder>) -> Self {
        Self { recorder }
    }

    /// Adds a frame for each floor of `level` whose tiles have changed since the last frame. That
    /// costs a look at the whole level when a replay is being recorded, and nothing otherwise.
    pub fn add(&mut self, level: &Level, caption: impl fmt::Display) {
        if let Some(recorder) = &mut self.recorder {
            recorder.show_level(level, &caption.to_string());
        }
    }
}

impl fmt::Debug for StepFrames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StepFrames").field("is_recording", &self.recorder.is_some()).finish()
    }
}
