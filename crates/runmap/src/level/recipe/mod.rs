//! Recipes: the steps that make a level, as data.

mod build;
mod cells;
mod check;
mod custom;
mod select;
mod step;
mod work;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::Error};

use super::{
    Level,
    error::LevelError,
    legend::{Legend, TileDef},
    replay::{Recorder, Replay},
};
use crate::{
    common::{
        check::{Check, read_each},
        format::Version,
        seed::Seed,
    },
    generators::settings,
};

use build::{Build, Done};
pub use custom::{CustomSteps, StepFrames};
pub use select::Select;
pub use step::{RecipePrefab, RecipeThing, Step};

settings! {
    /// The size of a level, and the steps that make it from solid wall.
    ///
    /// ```
    /// use runmap::level::{Recipe, Tile};
    ///
    /// let recipe: Recipe = runmap::from_ron(
    ///     r#"(width: 40, height: 20, steps: [
    ///         Drunk(walk: (percent: 50)),
    ///         Fill(tile: "trap", at: [Tile("floor"), Percent(10)]),
    ///         Ends,
    ///     ])"#,
    /// )?;
    /// assert_eq!(recipe.generate(1)?.floor(0).unwrap().select(Tile::TRAP).len(), 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Recipe {
        /// The version of the format.
        #[cfg_attr(feature = "bevy", reflect(ignore))]
        pub version: Version<1>,
        /// The number of columns.
        pub width: u32,
        /// The number of rows.
        pub height: u32,
        /// The number of floors. Most steps work on each floor in turn.
        pub floors: u32,
        /// Tiles besides the built-in ones.
        #[serde(deserialize_with = "read_tiles")]
        pub tiles: Vec<TileDef>,
        /// The steps, in order.
        #[serde(deserialize_with = "read_each")]
        pub steps: Vec<Step>,
        /// What each [`Step::Custom`] does. It is code, so no file holds it.
        #[serde(skip)]
        #[cfg_attr(feature = "bevy", reflect(ignore))]
        pub custom: CustomSteps,
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            version: Version,
            width: 80,
            height: 50,
            floors: 1,
            tiles: Vec::new(),
            steps: Vec::new(),
            custom: CustomSteps::default(),
        }
    }
}

impl Recipe {
    /// The recipe at another size.
    #[must_use]
    pub fn sized(self, width: u32, height: u32) -> Self {
        Self { width, height, ..self }
    }

    /// The level for `seed`.
    ///
    /// ```
    /// let recipe = runmap::level::LevelPreset::Maze.recipe().sized(31, 21);
    /// assert_eq!(recipe.generate(7)?, recipe.generate(7)?);
    /// assert_ne!(recipe.generate(7)?, recipe.generate(8)?);
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<Level, LevelError> {
        let level = self.blank_level(seed.into())?;
        let mut build = Build { level, recorder: None, custom: &self.custom };
        self.run_steps(&mut build)?;
        Ok(build.level)
    }

    /// The same level, with a record of how it was made.
    pub fn record(&self, seed: impl Into<Seed>) -> Result<Replay, LevelError> {
        let level = self.blank_level(seed.into())?;
        let recorder = Some(Recorder::new(&level));
        let mut build = Build { level, recorder, custom: &self.custom };
        self.run_steps(&mut build)?;
        let recorder = build.recorder.expect("no step takes the recorder away");
        Ok(recorder.finish(build.level))
    }

    fn blank_level(&self, seed: Seed) -> Result<Level, LevelError> {
        let level = Level::new(self.width, self.height, self.floors, Legend::with(&self.tiles)?)?;
        Ok(Level { seed, ..level })
    }

    fn run_steps(&self, build: &mut Build) -> Result<(), LevelError> {
        let level_seed = build.level.seed;
        // A step's stream comes from its name and how many steps before it have that name. Its
        // place plays no part, so adding a step of another sort does not disturb it.
        let mut uses = BTreeMap::new();
        for (number, step) in (1..).zip(&self.steps) {
            let name = step.name();
            let earlier_uses = uses.entry(name).or_insert(0);
            let seed = level_seed.named(name).numbered(*earlier_uses);
            *earlier_uses += 1;
            self.run_step(step, build, seed).map_err(|cause| cause.in_step(number, name))?;
        }
        Ok(())
    }

    fn run_step(&self, step: &Step, build: &mut Build, seed: Seed) -> Done {
        let (name, work) = step.name_and_work();
        step.check()?;
        check::check_room_kinds(&*work, &self.steps)?;
        work::carry_out(name, &*work, build, seed)
    }
}

fn read_tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<TileDef>, D::Error> {
    let tiles = Vec::deserialize(input)?;
    Legend::with(&tiles).map_err(D::Error::custom)?;
    Ok(tiles)
}
