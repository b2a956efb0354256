//! Reading example levels, and making the recipe that learns from them.

mod census;
#[cfg(feature = "images")]
mod decoding;
mod error;
#[cfg(feature = "images")]
mod picture;
mod recipes;
#[cfg(feature = "images")]
mod slicing;

use std::collections::BTreeMap;

use super::TilePicture;
use crate::{
    common::{check::InvalidField, format::decode_text},
    grid::Grid,
};

pub use error::LearnError;
#[cfg(feature = "images")]
pub use slicing::Slicing;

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
    pictures: BTreeMap<char, TilePicture>,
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
    ///
    /// ```
    /// let mut examples = runmap::level::Examples::default();
    /// examples.add_text("--o-\r\n####\r\n")?;
    /// assert_eq!(examples.levels()[0].get((2, 0)), Some(&'o'));
    /// assert!(examples.to_string().contains("4 x 2, with 3 distinct tiles"));
    /// # Ok::<(), runmap::level::LearnError>(())
    /// ```
    pub fn add_text(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), LearnError> {
        let level: Grid<char> = decode_text(bytes.as_ref())?.parse()?;
        if let Some((pos, glyph)) = level.iter().find(|(_, glyph)| glyph.is_control()) {
            let field = format!("column {} of row {}", pos.x + 1, pos.y + 1);
            let glyph = format_args!("{glyph:?}");
            return Err(InvalidField::new(&field, glyph, "a printable glyph").into());
        }
        self.levels.push(level);
        Ok(())
    }

    /// The levels as text, those from pictures too.
    pub fn levels(&self) -> &[Grid<char>] {
        &self.levels
    }
}
