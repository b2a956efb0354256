//! Which tiles follow each arrangement of neighbours in the examples, and how often.

use rustc_hash::FxHashMap;

use super::{
    Markov,
    canvas::{BORDER, Canvas},
};
use crate::{
    common::check::InvalidField,
    generators::GeneratorError,
    grid::Grid,
    level::{Legend, Tile},
};

/// The tiles that followed an arrangement, in the order first seen, and their counts.
pub(super) type Followers = [(Tile, u32)];

/// It is only ever looked up, so no result depends on its order.
type Table = FxHashMap<u128, Vec<(Tile, u32)>>;

/// Where an arrangement was seen, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seen {
    Never,
    Elsewhere,
    InBand,
}

pub(super) struct Model {
    /// What it was learned from, and with which glyphs.
    source: Markov,
    glyphs: Vec<char>,
    /// The examples' median height, which the bands divide.
    height: u32,
    bands: Vec<Table>,
    /// All bands together, for each number of neighbours. Only these know the border.
    pooled: Vec<Table>,
}

impl Model {
    pub fn learn(chain: &Markov, legend: &Legend) -> Result<Self, GeneratorError> {
        let read = |(number, rows): (usize, &Vec<String>)| {
            let refuse = |error: String| {
                InvalidField::new(
                    &format!("examples[{number}]"),
                    format_args!("unreadable ({error})"),
                    "even rows of the legend's glyphs",
                )
            };
            let glyphs = Grid::from_rows(rows.iter().map(|row| row.chars()))
                .map_err(|error| refuse(error.to_string()))?;
            legend.tiles_of(&glyphs).map_err(|error| refuse(error.to_string()))
        };
        let examples =
            chain.examples.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let height = crate::level::learn::median(examples.iter().map(Grid::height));
        let mut model = Self {
            source: Markov { learned: Default::default(), ..chain.clone() },
            glyphs: legend.tiles().map(|(_, def)| def.glyph).collect(),
            height,
            bands: vec![Table::default(); chain.bands.unwrap_or(height).min(height) as usize],
            pooled: vec![Table::default(); chain.neighbours.len() + 1],
        };

        for example in &examples {
            let mut canvas = Canvas::new(chain, example.bounds());
            canvas.copy_from(example);
            for pos in chain.influence(canvas.turned).cells() {
                let index = canvas.index(pos);
                let (arrangement, tile) = (canvas.arrangement(index), canvas.cells[index]);
                if tile != BORDER {
                    let band = model.band(canvas.altitude(pos), height);
                    count(&mut model.bands[band], arrangement, tile);
                }
                for (neighbours, table) in model.pooled.iter_mut().enumerate() {
                    count(table, first(arrangement, neighbours), tile);
                }
            }
        }
        // The border can be looked up, but is never drawn.
        let followers = model.pooled.iter_mut().flat_map(Table::values_mut).flatten();
        followers.filter(|follower| follower.0 == BORDER).for_each(|follower| follower.1 = 0);
        Ok(model)
    }

    pub fn is_of(&self, chain: &Markov, legend: &Legend) -> bool {
        fn essence(chain: &Markov) -> impl PartialEq {
            let Markov { examples, neighbours, bands, corner, by_columns, .. } = chain;
            (examples, neighbours, bands, corner, by_columns)
        }
        essence(&self.source) == essence(chain)
            && self.glyphs.iter().copied().eq(legend.tiles().map(|(_, def)| def.glyph))
    }

    /// The band of a row, in a level of `height` rows.
    pub fn band(&self, altitude: u32, height: u32) -> usize {
        let row = u64::from(altitude) * u64::from(self.height) / u64::from(height);
        ((row * self.bands.len() as u64 / u64::from(self.height)) as usize)
            .min(self.bands.len() - 1)
    }

    /// What followed `arrangement` in `band`, or else in any band; nothing if it was never seen.
    #[inline]
    pub fn followers(&self, arrangement: u128, band: usize) -> (&Followers, Seen) {
        match self.bands[band].get(&arrangement) {
            Some(followers) => (followers, Seen::InBand),
            None => (self.anywhere(arrangement), Seen::Elsewhere),
        }
    }

    /// Whether `tile` ever followed `arrangement`.
    pub fn has_seen(&self, arrangement: u128, tile: Tile) -> bool {
        self.anywhere(arrangement).iter().any(|follower| follower.0 == tile)
    }

    /// What followed the most of `arrangement` that was ever followed by a tile.
    pub fn simpler_followers(&self, arrangement: u128) -> &Followers {
        let mut known = self
            .pooled
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(neighbours, table)| table.get(&first(arrangement, neighbours)));
        known
            .find(|followers| followers.iter().any(|follower| follower.1 > 0))
            .map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn anywhere(&self, arrangement: u128) -> &Followers {
        self.pooled[self.pooled.len() - 1].get(&arrangement).map_or(&[], Vec::as_slice)
    }
}

/// Only the first `neighbours` of an arrangement.
fn first(arrangement: u128, neighbours: usize) -> u128 {
    arrangement & !u128::MAX.unbounded_shl(16 * neighbours as u32)
}

#[inline]
fn count(table: &mut Table, arrangement: u128, tile: Tile) {
    let followers = table.entry(arrangement).or_default();
    match followers.iter_mut().find(|follower| follower.0 == tile) {
        Some(follower) => follower.1 += 1,
        None => followers.push((tile, 1)),
    }
}
