//! New levels in the style of examples, by Snodgrass and Ontañón's multi-dimensional Markov chains.
//!
//! A `model` counts which tiles follow each `arrangement` of neighbours, and `filling` draws a level
//! from it. Sections are then drawn again until the `counts` hold, and in `finishing` until the
//! `explorer` finds a way through.

mod arrangement;
mod counts;
mod explorer;
mod filling;
mod finishing;
pub(super) mod median;
mod model;
mod movement;
mod route;
mod turned;

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Level, legend::Legend, places::Spot, replay::Frames};
use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked, InvalidField, require},
        seed::SeedRng,
    },
    generators::{GeneratorError, settings},
};

use explorer::Explorer;
use filling::Filling;
use model::ChainModel;
pub use movement::{Movement, Side};

const MAX_NEIGHBOURS: usize = 8;
/// How far from a tile a neighbour may be.
const MAX_REACH: i32 = 3;
const MAX_LOOK_AHEAD: u32 = 6;
const MAX_RETRIES: u32 = 100;

settings! {
    /// Fills a level with tiles that follow their neighbours as they do in the examples.
    ///
    /// ```
    /// use runmap::level::{Markov, Recipe, Step, Tile};
    ///
    /// let example = ["......", "..#...", "######"].map(String::from).to_vec();
    /// let chain = Markov { examples: vec![example], ..Markov::default() };
    /// let recipe = Recipe { steps: vec![Step::Markov { chain }], ..Recipe::default() };
    /// let level = recipe.sized(30, 3).generate(1)?;
    /// assert!((0..30).all(|x| level.tile((x, 0)) == Some(Tile::FLOOR)));
    /// assert!((0..30).all(|x| level.tile((x, 2)) == Some(Tile::WALL)));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub struct Markov {
        /// The example levels, as rows of the legend's glyphs. They line up at the ground.
        #[cfg_attr(feature = "bevy", reflect(ignore))]
        pub examples: Vec<Vec<String>>,
        /// The tiles that decide the next, as steps along the line being filled and across the
        /// lines, up to 3 away. Each must be filled before it. An arrangement that was never seen
        /// falls back to fewer, dropping the last first.
        pub neighbours: Vec<(i32, i32)>,
        /// The number of horizontal bands with tables of their own; with none, one for each row.
        pub bands: Option<u32>,
        /// Where filling starts.
        pub corner: Corner,
        /// Whether it goes column by column, and not row by row.
        pub by_columns: bool,
        /// How many other tiles are drawn when one leads to an arrangement that was never seen.
        #[cfg_attr(feature = "bevy", reflect(@0..=20_u32))]
        pub retries: u32,
        /// How many tiles ahead that is looked for.
        #[cfg_attr(feature = "bevy", reflect(@0..=MAX_LOOK_AHEAD))]
        pub look_ahead: u32,
        /// How the player moves. With it, every level can be finished; tiles that are not walkable are solid.
        pub movement: Option<Movement>,
        /// The least and the most of a glyph in a level.
        pub counts: Vec<(char, Bounds)>,
        /// What was last learned, so that it is not learned again for each seed.
        #[serde(skip)]
        #[cfg_attr(feature = "bevy", reflect(ignore))]
        pub learned: Learned,
    }
}

impl Default for Markov {
    fn default() -> Self {
        Self {
            examples: Vec::new(),
            neighbours: vec![(0, -1), (-1, 0), (-1, -1)],
            bands: None,
            corner: Corner::BottomLeft,
            by_columns: false,
            retries: 5,
            look_ahead: 1,
            movement: None,
            counts: Vec::new(),
            learned: Learned::default(),
        }
    }
}

/// A corner of a level, where a [`Markov`] step starts to fill it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Corner {
    BottomLeft,
    BottomRight,
    TopLeft,
    TopRight,
}

/// The tables of a [`Markov`] step, shared by its clones. They never change a result.
#[derive(Clone, Default)]
pub struct Learned(Arc<Mutex<Option<Arc<ChainModel>>>>);

impl Learned {
    /// The model of `chain`, which is learned anew only if the last one was of something else.
    fn model(&self, chain: &Markov, legend: &Legend) -> Result<Arc<ChainModel>, InvalidField> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = &*last
            && model.was_learned_from(chain, legend)
        {
            return Ok(model.clone());
        }
        let model = Arc::new(ChainModel::learn(chain, legend)?);
        *last = Some(model.clone());
        Ok(model)
    }
}

impl PartialEq for Learned {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Learned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Learned")
    }
}

impl Check for Markov {
    fn check(&self) -> Checked {
        InvalidField::check("the number of examples", self.examples.len(), 1..=u16::MAX.into())?;
        InvalidField::check("the number of neighbours", self.neighbours.len(), 0..=MAX_NEIGHBOURS)?;
        InvalidField::check("look_ahead", self.look_ahead, 0..=MAX_LOOK_AHEAD)?;
        InvalidField::check("retries", self.retries, 0..=MAX_RETRIES)?;
        if let Some(bands) = self.bands {
            InvalidField::check("bands", bands, 1..=u16::MAX.into())?;
        }
        for &(along, across) in &self.neighbours {
            check_neighbour(along, across)?;
        }
        for (_, bounds) in &self.counts {
            bounds.check("counts")?;
        }
        Ok(())
    }
}

fn check_neighbour(along: i32, across: i32) -> Checked {
    let is_filled_earlier = across < 0 || (across == 0 && along < 0);
    let reach = -MAX_REACH..=MAX_REACH;
    let is_allowed = is_filled_earlier && reach.contains(&along) && reach.contains(&across);
    let allowed = format_args!(
        "a tile that is filled earlier, such as (-1, 0) or (1, -1), up to {MAX_REACH} away"
    );
    require(is_allowed, "neighbours", format_args!("({along}, {across})"), allowed)
}

impl Markov {
    /// Fills `level`, and gives its frames if it `records`.
    pub(super) fn fill(
        &self,
        level: &mut Level,
        records: bool,
        rng: &mut SeedRng,
    ) -> Result<Option<Frames>, GeneratorError> {
        InvalidField::check("floors", level.floor_count(), 1..=1)?;
        let legend = level.legend.clone();
        let model = self.learned.model(self, &legend)?;
        // A fault in the movement is reported before any work is done.
        let explorer = match &self.movement {
            Some(movement) => Some(Explorer::new(movement, level.bounds())?),
            None => None,
        };

        let mut filling = Filling::new(self, &model, level.bounds(), records, rng);
        filling.fill_all();
        let mut counts = filling.count_glyphs(&legend)?;
        filling.meet_counts(&mut counts)?;
        let route = match explorer {
            Some(explorer) => filling.make_finishable(explorer, &legend, &mut counts)?,
            None => Vec::new(),
        };

        level.edit_floor(0, |tiles| filling.tiles.copy_to(tiles));
        level.route = route.into_iter().map(Spot::from).collect();
        if !level.route.is_empty() {
            level.start = level.route.first().copied();
            level.exit = level.route.last().copied();
        }
        Ok(filling.frames)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::legend::TileDef;

    #[test]
    fn a_model_is_learned_again_only_when_what_it_came_from_changes() -> Checked {
        let chain = Markov { examples: vec![vec!["..".into(), "##".into()]], ..Markov::default() };
        let legend = Legend::default();
        let is_reused = |other: &Markov, other_legend: &Legend| {
            let first = chain.learned.model(&chain, &legend)?;
            let second = other.learned.model(other, other_legend)?;
            Ok::<_, InvalidField>(Arc::ptr_eq(&first, &second))
        };
        assert!(is_reused(&Markov { retries: 0, ..chain.clone() }, &legend)?);
        assert!(!is_reused(&chain, &Legend::with(&[TileDef::new("ice", '.')])?)?);
        for changed in [
            Markov { examples: vec![vec!["#".into()]], ..chain.clone() },
            Markov { neighbours: Vec::new(), ..chain.clone() },
            Markov { bands: Some(1), ..chain.clone() },
            Markov { corner: Corner::TopRight, ..chain.clone() },
            Markov { by_columns: true, ..chain.clone() },
        ] {
            assert!(!is_reused(&changed, &legend)?, "{changed:?}");
        }
        Ok(())
    }
}
