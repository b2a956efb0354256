//! Levels to and from rows of glyphs.

use std::fmt;

use super::{
    Level,
    error::LevelError,
    legend::{Legend, Tile},
};
use crate::grid::Grid;

impl Level {
    /// A level of one floor, from a grid of the legend's glyphs. Features stand on `floor`.
    ///
    /// ```
    /// use runmap::level::{Legend, Level, TileDef};
    ///
    /// let legend = Legend::with(&[TileDef::new("lava", 'L')])?;
    /// let level = Level::from_glyphs(&"#.L#".parse()?, legend)?;
    /// assert_eq!(level.tile((2, 0)), level.legend().named("lava"));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn from_glyphs(glyphs: &Grid<char>, legend: Legend) -> Result<Self, LevelError> {
        let tiles = legend.tiles_of(glyphs)?;
        let mut level = Self::new(tiles.width(), tiles.height(), 1, legend)?;
        level.edit_floor(0, |own| *own = tiles);
        Ok(level)
    }

    pub(super) fn rows_as_text(&self, floor: &Grid<Tile>) -> Vec<String> {
        let glyphs: Vec<_> = self.legend.tiles().map(|(_, def)| def.glyph).collect();
        floor.rows().map(|row| row.iter().map(|tile| glyphs[tile.index()]).collect()).collect()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, floor) in self.floors().enumerate() {
            if number > 0 {
                writeln!(f)?;
            }
            for row in self.rows_as_text(floor) {
                writeln!(f, "{row}")?;
            }
        }
        Ok(())
    }
}

/// One floor of the built-in glyphs.
impl std::str::FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::from_glyphs(&text.parse()?, Legend::default())
    }
}
