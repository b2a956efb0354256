//! Which tiles follow each arrangement of neighbours in the examples, and how often.

use rustc_hash::FxHashMap;

use super::{
    Learned, Markov,
    arrangement::Arrangement,
    median::median,
    turned::{BORDER, TurnedLevel},
};
use crate::{
    common::check::InvalidField,
    grid::Grid,
    level::legend::{Legend, Tile},
};

/// A tile that followed some arrangement in the examples.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    pub tile: Tile,
    /// How often it did. For the border, which is never drawn, it is 0.
    pub weight: u32,
}

/// Each arrangement's followers, in the order first seen. It is only ever looked up, so no result
/// depends on the order of the map.
type FollowerTable = FxHashMap<Arrangement, Vec<Follower>>;

/// Where an arrangement was seen, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seen {
    Never,
    Elsewhere,
    InBand,
}

pub(super) struct ChainModel {
    /// What it was learned from, and with which glyphs.
    source: Markov,
    glyphs: Vec<char>,
    /// The examples' median height, which the bands divide.
    height: u32,
    bands: Vec<FollowerTable>,
    /// All bands together, for each number of neighbours. Only these know the border.
    pooled: Vec<FollowerTable>,
}

impl ChainModel {
    pub fn learn(chain: &Markov, legend: &Legend) -> Result<Self, InvalidField> {
        let mut examples = Vec::new();
        for (index, rows) in chain.examples.iter().enumerate() {
            examples.push(read_example(index, rows, legend)?);
        }
        let height = median(examples.iter().map(Grid::height));
        let band_count = chain.bands.unwrap_or(height).min(height);
        let mut model = Self {
            // With the chain's own `learned`, the model would keep itself alive.
            source: Markov { learned: Learned::default(), ..chain.clone() },
            glyphs: glyphs_of(legend).collect(),
            height,
            bands: vec![FollowerTable::default(); band_count as usize],
            pooled: vec![FollowerTable::default(); chain.neighbours.len() + 1],
        };
        for example in &examples {
            model.learn_example(chain, example);
        }
        Ok(model)
    }

    fn learn_example(&mut self, chain: &Markov, example: &Grid<Tile>) {
        let mut turned = TurnedLevel::new(chain, example.bounds());
        turned.copy_from(example);
        for pos in turned.influence(turned.turned_bounds).cells() {
            let (arrangement, tile) = (turned.arrangement(pos), turned[pos]);
            if tile != BORDER {
                let band = self.band(turned.altitude(pos), self.height);
                count_follower(&mut self.bands[band], arrangement, tile);
            }
            for (neighbours, table) in self.pooled.iter_mut().enumerate() {
                count_follower(table, arrangement.first(neighbours), tile);
            }
        }
    }

    /// Whether learning from `chain` and `legend` would give this model again.
    pub fn was_learned_from(&self, chain: &Markov, legend: &Legend) -> bool {
        let source = &self.source;
        source.examples == chain.examples
            && source.neighbours == chain.neighbours
            && source.bands == chain.bands
            && source.corner == chain.corner
            && source.by_columns == chain.by_columns
            && self.glyphs.iter().copied().eq(glyphs_of(legend))
    }

    /// The band of a row, in a level of `height` rows.
    pub fn band(&self, altitude: u32, height: u32) -> usize {
        let example_height = u64::from(self.height);
        let example_row = u64::from(altitude) * example_height / u64::from(height);
        let band = example_row * self.bands.len() as u64 / example_height;
        (band as usize).min(self.bands.len() - 1)
    }

    /// What followed `arrangement` in `band`, or else in any band; nothing if it was never seen.
    #[inline]
    pub fn followers(&self, arrangement: Arrangement, band: usize) -> (&[Follower], Seen) {
        match self.bands[band].get(&arrangement) {
            Some(followers) => (followers, Seen::InBand),
            None => (self.followers_in_any_band(arrangement), Seen::Elsewhere),
        }
    }

    /// Whether `tile` ever followed `arrangement`.
    pub fn has_seen(&self, arrangement: Arrangement, tile: Tile) -> bool {
        self.followers_in_any_band(arrangement).iter().any(|follower| follower.tile == tile)
    }

    /// What followed the most of `arrangement` that was ever followed by a tile.
    pub fn followers_of_fewer(&self, arrangement: Arrangement) -> &[Follower] {
        for (neighbours, table) in self.pooled.iter().enumerate().rev() {
            if let Some(followers) = table.get(&arrangement.first(neighbours))
                && followers.iter().any(|follower| follower.weight > 0)
            {
                return followers;
            }
        }
        &[]
    }

    #[inline]
    fn followers_in_any_band(&self, arrangement: Arrangement) -> &[Follower] {
        let with_all_neighbours = &self.pooled[self.pooled.len() - 1];
        with_all_neighbours.get(&arrangement).map_or(&[], Vec::as_slice)
    }
}

fn read_example(
    index: usize,
    rows: &[String],
    legend: &Legend,
) -> Result<Grid<Tile>, InvalidField> {
    let unreadable = |error: &dyn std::error::Error| {
        InvalidField::new(
            &format!("examples[{index}]"),
            format_args!("unreadable ({error})"),
            "even rows of the legend's glyphs",
        )
    };
    let glyphs =
        Grid::from_rows(rows.iter().map(|row| row.chars())).map_err(|error| unreadable(&error))?;
    legend.tiles_of(&glyphs).map_err(|error| unreadable(&error))
}

fn glyphs_of(legend: &Legend) -> impl Iterator<Item = char> {
    legend.tiles().map(|(_, def)| def.glyph)
}

#[inline]
fn count_follower(table: &mut FollowerTable, arrangement: Arrangement, tile: Tile) {
    let weight = if tile == BORDER { 0 } else { 1 };
    let followers = table.entry(arrangement).or_default();
    match followers.iter_mut().find(|follower| follower.tile == tile) {
        Some(follower) => follower.weight += weight,
        None => followers.push(Follower { tile, weight }),
    }
}
