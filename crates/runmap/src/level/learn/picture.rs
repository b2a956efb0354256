//! Adding a picture of a level to the examples, with a glyph for each of its tiles.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    Examples,
    decoding::{Rgba, decode_png},
    error::LearnError,
    slicing::{DistinctTile, SlicedPicture, Slicing, check_distinct_tiles},
};
use crate::{
    common::{
        check::{InvalidField, check_percent},
        limits::{MAX_TILE_KINDS, MAX_TILE_SIDE},
        share::percent_of,
    },
    grid::Grid,
    level::TilePicture,
};

/// How many pixels are compared between two looks at the count.
const PIXELS_AT_A_TIME: usize = 64;

impl Examples {
    /// Adds a level from a PNG of any colour type. Each new tile gets a glyph, the commonest first.
    ///
    /// With no offset the picture must divide into tiles, since a remainder most often means a wrong
    /// tile size. [`add_cropped_png`](Self::add_cropped_png) takes one that does not.
    ///
    /// ```
    /// use runmap::level::{Examples, Slicing};
    ///
    /// # let (mut png, pixels) = (Vec::new(), [0, 0, 9, 9, 0, 0, 0, 0, 9, 9, 0, 0]);
    /// # png::Encoder::new(&mut png, 6, 2).write_header()?.write_image_data(&pixels)?;
    /// // `png` is 6 x 2, with a lighter square in the middle.
    /// let mut examples = Examples::default();
    /// examples.add_png(&png, Slicing { tile_size: 2, ..Slicing::default() })?;
    /// assert_eq!(examples.levels()[0].cells(), ['-', '#', '-']);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_png(&mut self, bytes: &[u8], slicing: Slicing) -> Result<(), LearnError> {
        self.add_picture(bytes, slicing, slicing.offset != (0, 0))
    }

    /// As [`add_png`](Self::add_png), but at any offset the pixels past the last whole tiles are
    /// dropped. The report that `self` displays as says how many.
    ///
    /// ```
    /// use runmap::level::{Examples, Slicing};
    ///
    /// # let (mut png, pixels) = (Vec::new(), [0; 10]);
    /// # png::Encoder::new(&mut png, 5, 2).write_header()?.write_image_data(&pixels)?;
    /// // `png` is 5 x 2.
    /// let slicing = Slicing { tile_size: 2, ..Slicing::default() };
    /// let mut examples = Examples::default();
    /// assert!(examples.add_png(&png, slicing).is_err());
    /// examples.add_cropped_png(&png, slicing)?;
    /// assert!(examples.to_string().contains("dropped 1 pixel(s) at the right"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_cropped_png(&mut self, bytes: &[u8], slicing: Slicing) -> Result<(), LearnError> {
        self.add_picture(bytes, slicing, true)
    }

    fn add_picture(
        &mut self,
        bytes: &[u8],
        slicing: Slicing,
        may_crop: bool,
    ) -> Result<(), LearnError> {
        InvalidField::check("tile_size", slicing.tile_size, 1..=MAX_TILE_SIDE)?;
        check_percent("tolerance", slicing.tolerance)?;
        let picture = decode_png(bytes)?;
        let remainder = slicing.remainder(&picture, may_crop)?;
        let SlicedPicture { cells, tiles } = slicing.slice(picture)?;
        let glyphs = self.give_glyphs(&tiles, slicing)?;
        if let Some(remainder) = remainder {
            self.dropped.insert(self.levels.len(), remainder);
        }
        self.levels.push(cells.map(|&index| glyphs[usize::from(index)]));
        Ok(())
    }

    /// The glyph of each of `tiles`: that of a known tile within the tolerance, or else a new one.
    /// After an error the examples are as they were.
    fn give_glyphs(
        &mut self,
        tiles: &[DistinctTile],
        slicing: Slicing,
    ) -> Result<Vec<char>, LearnError> {
        let most_unlike = percent_of(slicing.tile_size.pow(2), slicing.tolerance) as usize;
        let mut commonest_first: Vec<_> = tiles.iter().enumerate().collect();
        commonest_first.sort_by_key(|(_, tile)| Reverse(tile.count));

        let mut spare_glyphs = spare_glyphs(&self.levels);
        let mut known = self.pictures.clone();
        let mut merged = 0;
        let mut glyphs = vec![' '; tiles.len()];
        for (index, DistinctTile { pixels, .. }) in commonest_first {
            if let Some((unlike, glyph)) = nearest_tile(&known, pixels, most_unlike) {
                glyphs[index] = glyph;
                if unlike > 0 {
                    merged += 1;
                }
            } else {
                glyphs[index] = spare_glyphs.next().unwrap_or(' ');
                let rows = pixels.chunks(slicing.tile_size as usize).map(<[_]>::to_vec);
                known.insert(glyphs[index], TilePicture::new(Grid::from_rows(rows)?)?);
                check_distinct_tiles(known.len(), MAX_TILE_KINDS as usize)?;
            }
        }
        self.pictures = known;
        self.merged += merged;
        Ok(glyphs)
    }
}

/// The glyphs that no level has, the most readable first. Ideographs follow ASCII, since there are
/// enough of them for any number of tiles.
fn spare_glyphs(levels: &[Grid<char>]) -> impl Iterator<Item = char> + use<> {
    let taken: BTreeSet<char> = levels.iter().flat_map(Grid::cells).copied().collect();
    let ascii = "-#=+*%@&$".chars().chain('A'..='Z').chain('a'..='z').chain('0'..='9');
    ascii.chain('\u{4E00}'..).filter(move |glyph| !taken.contains(glyph))
}

/// In how many pixels the nearest of the `known` tiles differs, up to `most_unlike`, and its glyph.
fn nearest_tile(
    known: &BTreeMap<char, TilePicture>,
    pixels: &[Rgba],
    most_unlike: usize,
) -> Option<(usize, char)> {
    let near_tiles = known.iter().filter_map(|(&glyph, picture)| {
        let unlike = count_unlike(pixels, picture.pixels().cells(), most_unlike)?;
        Some((unlike, glyph))
    });
    near_tiles.min()
}

/// The number of pixels in which two tiles of one size differ, unless that is above `most`.
///
/// Every new tile is compared with every known one, so this gives up early. It looks at the count
/// only now and then, which lets the compiler compare many pixels at a time.
fn count_unlike(one: &[Rgba], other: &[Rgba], most: usize) -> Option<usize> {
    if one.len() != other.len() {
        return None;
    }
    let mut count = 0;
    for (one, other) in one.chunks(PIXELS_AT_A_TIME).zip(other.chunks(PIXELS_AT_A_TIME)) {
        let unlike: u32 = one.iter().zip(other).map(|(one, other)| u32::from(one != other)).sum();
        count += unlike as usize;
        if count > most {
            return None;
        }
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::seed::Seed;

    #[test]
    fn counting_in_stretches_is_counting_pixel_by_pixel() {
        let mut rng = Seed(1).rng();
        for length in [1, 63, 64, 65, 256] {
            let one = vec![[0; 4]; length];
            let other: Vec<_> = (0..length).map(|_| [0, 0, 0, rng.below(2) as u8]).collect();
            let plain = other.iter().filter(|&&pixel| pixel != [0; 4]).count();
            for most in 0..=length {
                assert_eq!(count_unlike(&one, &other, most), (plain <= most).then_some(plain));
            }
            assert_eq!(count_unlike(&one, &one[1..], length), None);
        }
    }
}
