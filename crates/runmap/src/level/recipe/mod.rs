//! Recipes: the steps that make a level, as data.

mod build;
mod check;
mod custom;
mod ends;
mod furnish;
mod select;
mod step;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::Error};

use super::{Legend, Level, LevelError, Replay, TileDef, replay::Recorder};
use crate::{
    common::{
        check::{Check, read_each},
        format::Version,
        seed::Seed,
    },
    generators::settings,
};

use build::Build;
pub use custom::CustomSteps;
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
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<Level, LevelError> {
        Ok(self.run(seed.into(), false)?.0)
    }

    /// The same level, with a record of how it was made.
    pub fn record(&self, seed: impl Into<Seed>) -> Result<Replay, LevelError> {
        let (level, recorder) = self.run(seed.into(), true)?;
        Ok(recorder.unwrap_or_else(|| Recorder::new(&level)).finish(level))
    }

    fn run(&self, seed: Seed, records: bool) -> Result<(Level, Option<Recorder>), LevelError> {
        let level = Level {
            seed,
            ..Level::new(self.width, self.height, self.floors, Legend::with(&self.tiles)?)?
        };
        let mut build =
            Build { recorder: records.then(|| Recorder::new(&level)), level, custom: &self.custom };
        // A step's stream hangs on its name and not on its place, so adding one disturbs no other.
        let mut uses = BTreeMap::new();
        for (number, step) in (1..).zip(&self.steps) {
            let earlier = uses.entry(step.name()).and_modify(|count| *count += 1).or_insert(0);
            let failure = |cause| LevelError::Step { number, name: step.name().into(), cause };
            step.check().and(self.check_room_kinds(step)).map_err(|cause| failure(cause.into()))?;
            build.run(step, seed.named(step.name()).numbered(*earlier)).map_err(failure)?;
        }
        Ok((build.level, build.recorder))
    }
}

fn read_tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<TileDef>, D::Error> {
    let tiles = Vec::deserialize(input)?;
    Legend::with(&tiles).map_err(D::Error::custom)?;
    Ok(tiles)
}
