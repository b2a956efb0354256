//! Reading example levels, and making the recipe that learns from them.

#[cfg(feature = "images")]
mod picture;

use std::{collections::BTreeMap, fmt};

use super::{Legend, Markov, Movement, Recipe, Step, TileDef};
use crate::{
    FormatError, InvalidField, decode_text,
    grid::{Grid, GridError},
};

#[cfg(feature = "images")]
pub use picture::Slicing;

/// The colour of the commonest glyph of a text, which is nearly always the sky.
const SKY: (u8, u8, u8) = (34, 44, 68);

/// Why an example could not be read, or a recipe made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// The bytes are not text.
    #[error(transparent)]
    Text(#[from] FormatError),
    /// The text is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A setting or a glyph is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// The bytes are not a PNG that can be read.
    #[error("not a readable PNG: {0}")]
    Picture(String),
    /// The picture does not divide into tiles.
    #[error(
        "a picture of {width} x {height} does not divide into tiles of {tile_size}; {what_fits}"
    )]
    Uneven {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// In pixels.
        tile_size: u32,
        /// The sizes that would fit.
        what_fits: String,
    },
}

/// Example levels, from texts and pictures. It displays as a report of what they hold.
///
/// ```
/// use runmap::level::Examples;
///
/// let mut examples = Examples::default();
/// examples.add_text("------------\n------------\n------------\n-----##-----\n####--######")?;
/// let level = examples.recipe(Some("#"))?.sized(40, 5).generate(1)?;
/// assert_eq!(level.route().last().unwrap().x, 39);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Examples {
    levels: Vec<Grid<char>>,
    /// The picture of each glyph that has one.
    pictures: BTreeMap<char, super::TilePicture>,
    /// How many near-duplicates were merged into those.
    merged: usize,
}

impl Examples {
    /// Adds a level with one glyph to a tile, however an editor saved it.
    pub fn add_text(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), LearnError> {
        let level: Grid<char> = decode_text(bytes.as_ref())?.parse()?;
        if let Some((pos, glyph)) = level.iter().find(|(_, glyph)| glyph.is_control()) {
            let field = format!("column {} of row {}", pos.x + 1, pos.y + 1);
            return Err(
                InvalidField::new(&field, format_args!("{glyph:?}"), "a printable glyph").into()
            );
        }
        self.levels.push(level);
        Ok(())
    }

    /// The levels as text, those from pictures too.
    pub fn levels(&self) -> &[Grid<char>] {
        &self.levels
    }

    /// A recipe for levels in their style, of their median width and height. Given the `solid`
    /// glyphs, every level that it makes can be finished under the default [`Movement`].
    pub fn recipe(&self, solid: Option<&str>) -> Result<Recipe, LearnError> {
        InvalidField::check("the number of examples", self.levels.len(), 1..=u16::MAX.into())?;
        let census = self.census();
        let is_solid = |glyph: char| solid.is_some_and(|solid| solid.contains(glyph));
        if let Some(solid) = solid.filter(|_| !census.iter().any(|entry| is_solid(entry.0))) {
            let glyphs: String = census.iter().map(|entry| entry.0).collect();
            return Err(InvalidField::new(
                "solid",
                format_args!("{solid:?}"),
                format_args!("some of the examples' glyphs, {glyphs:?}"),
            )
            .into());
        }
        let tile = |(number, &(glyph, _)): (usize, &(char, usize))| TileDef {
            walkable: !is_solid(glyph),
            color: (number == 0 && !self.pictures.contains_key(&glyph)).then_some(SKY),
            picture: self.pictures.get(&glyph).cloned(),
            ..TileDef::new(format!("tile {number}"), glyph)
        };
        let tiles: Vec<_> = census.iter().enumerate().map(tile).collect();
        Legend::with(&tiles)?;

        let examples =
            self.levels.iter().map(|level| level.rows().map(String::from_iter).collect()).collect();
        let chain =
            Markov { examples, movement: solid.map(|_| Movement::default()), ..Markov::default() };
        let (width, height) = (
            median(self.levels.iter().map(Grid::width)),
            median(self.levels.iter().map(Grid::height)),
        );
        Ok(Recipe {
            width,
            height,
            tiles,
            steps: vec![Step::Markov { chain }],
            ..Recipe::default()
        })
    }

    /// Each glyph and its count, commonest first.
    fn census(&self) -> Vec<(char, usize)> {
        let mut counts = BTreeMap::new();
        self.levels
            .iter()
            .flat_map(Grid::cells)
            .for_each(|&glyph| *counts.entry(glyph).or_insert(0) += 1);
        let mut census: Vec<_> = counts.into_iter().collect();
        census.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        census
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (census, cells) =
            (self.census(), self.levels.iter().map(|level| level.cells().len()).sum::<usize>());
        let (width, height) = (
            median(self.levels.iter().map(Grid::width)),
            median(self.levels.iter().map(Grid::height)),
        );
        write!(
            f,
            "{} example(s) of median size {width} x {height}, with {} distinct tiles",
            self.levels.len(),
            census.len()
        )?;
        if !self.pictures.is_empty() {
            write!(f, " ({} near-duplicates merged)", self.merged)?;
        }
        for (glyph, count) in census {
            let first = self
                .levels
                .iter()
                .find_map(|level| level.iter().find(|cell| *cell.1 == glyph))
                .map(|cell| cell.0)
                .unwrap_or_default();
            write!(
                f,
                "\n  {glyph}  {:6.2}%  {count:>7}, first at {first}",
                100.0 * count as f64 / cells as f64
            )?;
        }
        Ok(())
    }
}

pub(super) fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
