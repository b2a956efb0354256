//! What examples hold, and the report that says so.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use super::{Examples, Remainder};
use crate::{
    grid::{Grid, Pos},
    level::markov::median::median,
};

/// How often the examples have one glyph.
pub(super) struct GlyphTally {
    pub glyph: char,
    count: usize,
    /// Its first place in the first example that has it.
    first: Pos,
}

impl Examples {
    pub(super) fn median_size(&self) -> (u32, u32) {
        let width = median(self.levels.iter().map(Grid::width));
        let height = median(self.levels.iter().map(Grid::height));
        (width, height)
    }

    /// Every glyph, the commonest first.
    pub(super) fn census(&self) -> Vec<GlyphTally> {
        let mut tallies = BTreeMap::new();
        for (pos, &glyph) in self.levels.iter().flat_map(Grid::iter) {
            let tally = tallies.entry(glyph).or_insert(GlyphTally { glyph, count: 0, first: pos });
            tally.count += 1;
        }
        let mut census: Vec<_> = tallies.into_values().collect();
        census.sort_by_key(|tally| Reverse(tally.count));
        census
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let census = self.census();
        let (width, height) = self.median_size();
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
        for GlyphTally { glyph, count, first } in census {
            let percent = 100.0 * count as f64 / cells as f64;
            write!(f, "\n  {glyph}  {percent:6.2}%  {count:>7}, first at {first}")?;
        }
        Ok(())
    }
}
