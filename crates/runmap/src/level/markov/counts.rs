//! Resampling sections of a level, so that each glyph's count is within its bounds.

use super::{filling::Filling, turned::TurnedLevel};
use crate::{
    common::{bounds::Bounds, check::InvalidField},
    generators::GeneratorError,
    grid::Area,
    level::legend::{Legend, Tile},
};

/// How many sections are resampled with no progress before giving up.
pub(super) const ATTEMPTS: u32 = 1500;
/// A section has at least this many columns on each side of its middle one.
const LEAST_REACH: u32 = 2;
/// It has fewer than this many more at first. The number grows if resampling does not help.
const FIRST_SPREAD: u32 = 6;
const MOST_SPREAD: u32 = 40;
/// The most columns from one section that is resampled for a count to the next.
const LONGEST_STRIDE: u32 = 4 * FIRST_SPREAD;

/// The bounds on one glyph's count, and the count as it stands.
#[derive(Clone, Copy)]
pub(super) struct GlyphCount {
    glyph: char,
    tile: Tile,
    bounds: Bounds,
    count: u32,
}

impl GlyphCount {
    /// How far the count is outside its bounds.
    fn miss(&self) -> u32 {
        let too_few = self.bounds.least.saturating_sub(self.count);
        let too_many = self.count.saturating_sub(self.bounds.most_or_max());
        too_few.max(too_many)
    }
}

/// What the counts must do for a resampled section to be kept.
#[derive(Clone, Copy)]
pub(super) enum CountsMust {
    Improve,
    GetNoWorse,
}

impl Filling<'_> {
    /// Counts each glyph that the chain has bounds for.
    pub fn count_glyphs(&self, legend: &Legend) -> Result<Vec<GlyphCount>, InvalidField> {
        let mut counts = Vec::new();
        for &(glyph, bounds) in &self.chain.counts {
            let tile = legend.shown_as(glyph).ok_or_else(|| {
                InvalidField::new("counts", format_args!("{glyph:?}"), "a glyph of the legend")
            })?;
            let count = count_tile(&self.tiles, tile, self.tiles.level_bounds);
            counts.push(GlyphCount { glyph, tile, bounds, count });
        }
        Ok(counts)
    }

    pub fn meet_counts(&mut self, counts: &mut [GlyphCount]) -> Result<(), GeneratorError> {
        let width = self.tiles.level_bounds.width;
        let mut column = self.rng.below(width);
        let mut attempts = 0;
        while let Some(&missed) = counts.iter().find(|count| count.miss() > 0) {
            let GlyphCount { glyph, tile, bounds, count } = missed;
            // Sections are tried in turn, so that the last few tiles of a wide level are found.
            column = (column + 1 + self.rng.below(LONGEST_STRIDE)) % width;
            let section = self.random_section(column as i32, 0);
            let can_help = count < bounds.least || count_tile(&self.tiles, tile, section) > 0;
            if can_help && self.resample(section, counts, CountsMust::Improve) {
                attempts = 0;
                let (first, last) = (section.x, section.right() - 1);
                self.end_frame(|| {
                    format!("Columns {first} to {last} are resampled for the count of {glyph:?}")
                });
            } else if attempts > ATTEMPTS + width {
                let reason =
                    format!("the level needs {bounds}, and resampling gets no nearer than {count}");
                return Err(GeneratorError::Unplaceable { name: glyph.into(), reason });
            }
            attempts += 1;
        }
        Ok(())
    }

    /// All rows of some columns of the level round `column`: the more `attempts`, the wider.
    pub fn random_section(&mut self, column: i32, attempts: u32) -> Area {
        let level = self.tiles.level_bounds;
        let spread = (FIRST_SPREAD + attempts / 2).min(MOST_SPREAD);
        let before = LEAST_REACH + self.rng.below(spread);
        let after = LEAST_REACH + self.rng.below(spread);
        let middle = column.clamp(0, level.right() - 1);
        Area::new(middle - before as i32, 0, before + 1 + after, level.height).intersection(level)
    }

    /// Fills `section` anew, keeps the result if the `counts` do as they `must`, and says whether.
    pub fn resample(&mut self, section: Area, counts: &mut [GlyphCount], must: CountsMust) -> bool {
        let mut new_counts = counts.to_vec();
        for new in &mut new_counts {
            new.count -= count_tile(&self.tiles, new.tile, section);
        }
        let is_kept = self.refill(section, |filling| {
            for new in &mut new_counts {
                new.count += count_tile(&filling.tiles, new.tile, section);
            }
            match must {
                CountsMust::Improve => total_miss(&new_counts) < total_miss(counts),
                CountsMust::GetNoWorse => total_miss(&new_counts) <= total_miss(counts),
            }
        });
        if is_kept {
            counts.copy_from_slice(&new_counts);
        }
        is_kept
    }
}

fn total_miss(counts: &[GlyphCount]) -> u64 {
    counts.iter().map(|count| u64::from(count.miss())).sum()
}

/// How many of `tile` there are in `area` of the level.
fn count_tile(tiles: &TurnedLevel, tile: Tile, area: Area) -> u32 {
    area.cells().filter(|&pos| tiles.level_tile(pos) == tile).count() as u32
}
