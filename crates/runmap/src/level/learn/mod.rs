//! Reading example levels, and making the recipe that learns from them.

#[cfg(feature = "images")]
mod picture;

use std::{collections::BTreeMap, fmt};

use super::{Legend, Markov, Movement, Recipe, Step, TileDef};
use crate::{
    common::{
        check::InvalidField,
        format::{FormatError, decode_text},
    },
    grid::{Grid, GridError, Pos},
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
    /// The picture does not divide into tiles. If it holds a whole one, `add_cropped_png` takes it.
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
    /// What was cut off each picture that did not divide into tiles, by its index in `levels`.
    dropped: BTreeMap<usize, Remainder>,
}

/// How many pixels lie past a picture's last whole tiles.
#[derive(Clone, Copy, Debug)]
struct Remainder {
    right: u32,
    bottom: u32,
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
        let mut recipe = self.plain_recipe(solid)?;
        if let (Some(solid), [Step::Markov { chain }]) = (solid, &mut recipe.steps[..]) {
            // Low examples have their ground where the player would start.
            let (x, lowest) = Movement::default().start;
            let x = x.min(recipe.width as i32 - 1);
            let is_free = |&y: &i32| {
                let mut glyphs = self.levels.iter().filter_map(|level| level.get((x, y)));
                y < recipe.height as i32 && glyphs.any(|&glyph| !solid.contains(glyph))
            };
            let start = (x, (0..=lowest).rfind(is_free).unwrap_or(0));
            chain.movement = Some(Movement { start, ..Movement::default() });
        }
        Ok(recipe)
    }

    /// A recipe for levels that are seen from above. Tunnels of the commonest glyph that is not
    /// `solid` make each one connected, and it gets a start and an exit.
    pub fn top_down_recipe(&self, solid: &str) -> Result<Recipe, LearnError> {
        let mut recipe = self.plain_recipe(Some(solid))?;
        let ground = recipe.tiles.iter().find(|tile| tile.walkable).ok_or_else(|| {
            InvalidField::new("solid", format_args!("{solid:?}"), "short of some glyph to walk on")
        })?;
        recipe.steps.extend([Step::Join { tile: ground.name.clone() }, Step::Ends]);
        Ok(recipe)
    }

    fn plain_recipe(&self, solid: Option<&str>) -> Result<Recipe, LearnError> {
        InvalidField::check("the number of examples", self.levels.len(), 1..=u16::MAX.into())?;
        let census = self.census();
        let is_solid = |glyph: char| solid.is_some_and(|solid| solid.contains(glyph));
        if let Some(solid) = solid.filter(|_| !census.iter().any(|entry| is_solid(entry.glyph))) {
            let glyphs: String = census.iter().map(|entry| entry.glyph).collect();
            let allowed = format_args!("some of the examples' glyphs, {glyphs:?}");
            return Err(InvalidField::new("solid", format_args!("{solid:?}"), allowed).into());
        }
        let tile = |(number, &Tally { glyph, .. }): (usize, &Tally)| TileDef {
            walkable: !is_solid(glyph),
            color: (number == 0 && !self.pictures.contains_key(&glyph)).then_some(SKY),
            picture: self.pictures.get(&glyph).cloned(),
            ..TileDef::new(format!("tile {number}"), glyph)
        };
        let tiles: Vec<_> = census.iter().enumerate().map(tile).collect();
        Legend::with(&tiles)?;

        let examples =
            self.levels.iter().map(|level| level.rows().map(String::from_iter).collect()).collect();
        let chain = Markov { examples, ..Markov::default() };
        let (width, height) = self.median_size();
        Ok(Recipe {
            width,
            height,
            tiles,
            steps: vec![Step::Markov { chain }],
            ..Recipe::default()
        })
    }

    fn median_size(&self) -> (u32, u32) {
        (median(self.levels.iter().map(Grid::width)), median(self.levels.iter().map(Grid::height)))
    }

    /// Commonest first.
    fn census(&self) -> Vec<Tally> {
        let mut tallies = BTreeMap::new();
        for (first, &glyph) in self.levels.iter().flat_map(Grid::iter) {
            tallies.entry(glyph).or_insert(Tally { glyph, count: 0, first }).count += 1;
        }
        let mut census: Vec<_> = tallies.into_values().collect();
        census.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        census
    }
}

struct Tally {
    glyph: char,
    count: usize,
    first: Pos,
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (census, (width, height)) = (self.census(), self.median_size());
        let (examples, tiles) = (self.levels.len(), census.len());
        write!(
            f,
            "{examples} example(s) of median size {width} x {height}, with {tiles} distinct tiles"
        )?;
        if !self.pictures.is_empty() {
            write!(f, " ({} near-duplicates merged)", self.merged)?;
        }
        for (index, Remainder { right, bottom }) in &self.dropped {
            write!(
                f,
                "\nexample {}: dropped {right} pixel(s) at the right and {bottom} at the bottom, short of a whole tile",
                index + 1
            )?;
        }
        let cells: usize = census.iter().map(|tally| tally.count).sum();
        census.into_iter().try_for_each(|Tally { glyph, count, first }| {
            let percent = 100.0 * count as f64 / cells as f64;
            write!(f, "\n  {glyph}  {percent:6.2}%  {count:>7}, first at {first}")
        })
    }
}

pub(super) fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
