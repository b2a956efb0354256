//! New levels in the style of examples, by Snodgrass and Ontañón's multi-dimensional Markov chains.

mod canvas;
mod filling;
mod model;
mod movement;
mod repair;

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{Legend, Level, Spot, replay::Frames};
use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked, InvalidField},
        seed::SeedRng,
    },
    generators::{GeneratorError, settings},
};

use filling::Filling;
use model::Model;
use movement::Explorer;
pub use movement::{Movement, Side};

const MAX_NEIGHBOURS: usize = 8;
/// How far from a tile a neighbour may be.
const MAX_REACH: i32 = 3;
const MAX_LOOK_AHEAD: u32 = 6;
const MAX_RETRIES: u32 = 100;

settings! {
    /// Fills a level with tiles that follow their neighbours as they do in the examples.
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

/// A corner of a level.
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
pub struct Learned(Arc<Mutex<Option<Arc<Model>>>>);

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
        self.bands
            .map_or(Ok(()), |bands| InvalidField::check("bands", bands, 1..=u16::MAX.into()))?;
        for &(along, across) in &self.neighbours {
            if (across, along) >= (0, 0)
                || across < -MAX_REACH
                || !(-MAX_REACH..=MAX_REACH).contains(&along)
            {
                let allowed = format_args!(
                    "a tile that is filled earlier, such as (-1, 0) or (1, -1), up to {MAX_REACH} away"
                );
                Err(InvalidField::new("neighbours", format_args!("({along}, {across})"), allowed))?;
            }
        }
        self.counts.iter().try_for_each(|(_, bounds)| bounds.check("counts"))
    }
}

impl Markov {
    fn model(&self, legend: &Legend) -> Result<Arc<Model>, GeneratorError> {
        let mut learned = self.learned.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        match learned.as_ref().filter(|model| model.is_of(self, legend)) {
            Some(model) => Ok(model.clone()),
            None => Ok(learned.insert(Arc::new(Model::learn(self, legend)?)).clone()),
        }
    }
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
        let model = self.model(&legend)?;
        let explorer =
            self.movement.as_ref().map(|movement| Explorer::new(movement, level.bounds()));
        let explorer = explorer.transpose()?;
        let mut filling = Filling::new(self, &model, level.bounds(), records, rng);
        filling.fill_all();
        let route = filling.repair(explorer, &legend)?;
        level.edit_floor(0, |tiles| filling.canvas.copy_to(tiles));
        level.route = route.into_iter().map(Spot::from).collect();
        if let [start, .., exit] | [start @ exit] = level.route[..] {
            (level.start, level.exit) = (Some(start), Some(exit));
        }
        Ok(filling.frames)
    }
}
