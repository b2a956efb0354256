//! Finding the tiles in a picture of a level.

use std::{collections::BTreeSet, io::Cursor};

use png::{ColorType, Decoder, Limits, Transformations};
use rustc_hash::FxHashMap;

use super::{Examples, LearnError, Remainder};
use crate::{
    common::{
        check::{InvalidField, check_percent},
        limits::{MAX_PIXELS, MAX_TILE_KINDS, MAX_TILE_SIDE},
        share::percent_of,
    },
    grid::{Area, Grid},
    level::TilePicture,
};

/// A tolerance may bring this many times the limit of distinct tiles down to it.
const BEFORE_MERGING: usize = 4;

type Pixels = Vec<[u8; 4]>;

/// How a picture is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slicing {
    /// The side of a tile, in pixels.
    pub tile_size: u32,
    /// The pixel where the first whole tile starts. With any but `(0, 0)`, what is left over at the
    /// right and the bottom is dropped too; [`Examples::add_cropped_png`] does so with any.
    pub offset: (u32, u32),
    /// A tile is merged into a commoner one if at most this percentage of their pixels differ.
    pub tolerance: f32,
}

impl Default for Slicing {
    fn default() -> Self {
        Self { tile_size: 16, offset: (0, 0), tolerance: 0.0 }
    }
}

impl Examples {
    /// Adds a level from a PNG of any colour type. Each new tile gets a glyph, the commonest first.
    ///
    /// With no offset the picture must divide into tiles, since a remainder most often means a wrong
    /// tile size. [`add_cropped_png`](Self::add_cropped_png) takes one that does not.
    pub fn add_png(&mut self, bytes: &[u8], slicing: Slicing) -> Result<(), LearnError> {
        self.add_picture(bytes, slicing, slicing.offset != (0, 0))
    }

    /// As [`add_png`](Self::add_png), but at any offset the pixels past the last whole tiles are
    /// dropped. The report that `self` displays as says how many.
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
        let picture = decode(bytes)?;
        let remainder = remainder(&picture, slicing, may_crop)?;
        let (numbers, tiles) = slice(picture, slicing)?;
        let mut order: Vec<_> = (0..tiles.len()).collect();
        order.sort_by_key(|&number| std::cmp::Reverse(tiles[number].1));

        let taken: BTreeSet<char> = self.levels.iter().flat_map(Grid::cells).copied().collect();
        let ascii = "-#=+*%@&$".chars().chain('A'..='Z').chain('a'..='z').chain('0'..='9');
        let mut spare = ascii.chain('\u{4E00}'..).filter(|glyph| !taken.contains(glyph));
        let most_different = percent_of(slicing.tile_size.pow(2), slicing.tolerance) as usize;
        let (mut known, mut merged) = (self.pictures.clone(), 0);
        let mut glyphs = vec![' '; tiles.len()];
        for number in order {
            let pixels = &tiles[number].0;
            let differences =
                |other: &TilePicture| count_unlike(pixels, other.pixels().cells(), most_different);
            let nearest =
                known.iter().filter_map(|(&glyph, other)| Some((differences(other)?, glyph))).min();
            merged += usize::from(nearest.is_some_and(|(unlike, _)| unlike > 0));
            glyphs[number] =
                nearest.map(|(_, glyph)| glyph).or_else(|| spare.next()).unwrap_or(' ');
            if nearest.is_none() {
                known.insert(
                    glyphs[number],
                    TilePicture::new(Grid::from_rows(
                        pixels.chunks(slicing.tile_size as usize).map(<[_]>::to_vec),
                    )?)?,
                );
                check_distinct(known.len(), 1)?;
            }
        }
        (self.pictures, self.merged) = (known, self.merged + merged);
        self.dropped.extend(remainder.map(|remainder| (self.levels.len(), remainder)));
        self.levels.push(numbers.map(|&number| glyphs[usize::from(number)]));
        Ok(())
    }
}

/// The number of pixels in which two tiles of one size differ, unless that is above `most`.
fn count_unlike(one: &[[u8; 4]], other: &[[u8; 4]], most: usize) -> Option<usize> {
    // Looking at the count only now and then lets the compiler compare many at a time.
    let mut stretches = one.chunks(64).zip(other.chunks(64));
    let start = (one.len() == other.len()).then_some(0)?;
    stretches.try_fold(start, |so_far, (one, other)| {
        let unlike: u32 = one.iter().zip(other).map(|(one, other)| u32::from(one != other)).sum();
        Some(so_far + unlike as usize).filter(|&unlike| unlike <= most)
    })
}

fn check_distinct(count: usize, times_the_limit: usize) -> Result<(), InvalidField> {
    let allowed = format_args!(
        "at most {MAX_TILE_KINDS}; check the tile size and the offset, or raise the tolerance"
    );
    let fits = count <= times_the_limit * MAX_TILE_KINDS as usize;
    if fits {
        Ok(())
    } else {
        Err(InvalidField::new(
            "the number of distinct tiles",
            format_args!("{count} or more"),
            allowed,
        ))
    }
}

fn decode(bytes: &[u8]) -> Result<Grid<[u8; 4]>, LearnError> {
    let unreadable = |error: png::DecodingError| LearnError::Picture(error.to_string());
    let mut decoder =
        Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 8 * MAX_PIXELS as usize });
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
    InvalidField::check(
        "the number of pixels",
        u64::from(width) * u64::from(height),
        1..=MAX_PIXELS,
    )?;
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let color: ColorType = reader.next_frame(&mut samples).map_err(unreadable)?.color_type;

    let mut picture = Grid::unchecked(width, height, [0; 4]);
    for (pixel, samples) in
        picture.cells_mut().iter_mut().zip(samples.chunks_exact(color.samples()))
    {
        *pixel = match *samples {
            // What colour lies under a clear pixel makes no difference to a tile.
            [_, 0] | [_, _, _, 0] => [0; 4],
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha, ..] => [red, green, blue, alpha],
            [] => [0; 4],
        };
    }
    Ok(picture)
}

/// What lies past the last whole tiles, if anything. A picture with no whole tile is refused.
fn remainder(
    picture: &Grid<[u8; 4]>,
    slicing: Slicing,
    may_crop: bool,
) -> Result<Option<Remainder>, LearnError> {
    let (Slicing { tile_size, offset, .. }, width, height) =
        (slicing, picture.width(), picture.height());
    InvalidField::check("offset.0", offset.0, 0..=width.saturating_sub(tile_size))?;
    InvalidField::check("offset.1", offset.1, 0..=height.saturating_sub(tile_size))?;
    let (right, bottom) = ((width - offset.0) % tile_size, (height - offset.1) % tile_size);
    let holds_a_tile = width.min(height) >= tile_size;
    if (right, bottom) == (0, 0) {
        return Ok(None);
    }
    if may_crop && holds_a_tile {
        return Ok(Some(Remainder { right, bottom }));
    }
    let [near_width, near_height] =
        [width, height].map(|length| (length / tile_size).max(1) * tile_size);
    let sizes: Vec<_> = (1..=MAX_TILE_SIDE)
        .filter(|size| width % size == 0 && height % size == 0)
        .map(|size| size.to_string())
        .collect();
    let or_crop = if holds_a_tile { ", or give an offset" } else { "" };
    let what_fits = format!(
        "{near_width} x {near_height} would, or a tile size of {}{or_crop}",
        sizes.join(", ")
    );
    Err(LearnError::Uneven { width, height, tile_size, what_fits })
}

/// Each cell's tile by its number, and each tile's pixels and count.
fn slice(
    picture: Grid<[u8; 4]>,
    slicing: Slicing,
) -> Result<(Grid<u16>, Vec<(Pixels, u32)>), LearnError> {
    let Slicing { tile_size, offset, .. } = slicing;
    let columns = (picture.width() - offset.0) / tile_size;
    let rows = (picture.height() - offset.1) / tile_size;
    let mut numbers = Grid::new(columns, rows, 0)?;
    let (mut tiles, mut by_pixels) =
        (Vec::<(Pixels, u32)>::new(), FxHashMap::<Pixels, u16>::default());
    let mut pixels = Pixels::new();
    for pos in numbers.bounds().cells() {
        let corner = pos * tile_size as i32 + (offset.0 as i32, offset.1 as i32).into();
        pixels.clear();
        pixels.extend(
            Area::new(corner.x, corner.y, tile_size, tile_size).cells().map(|pos| picture[pos]),
        );
        numbers[pos] = by_pixels.get(&pixels).copied().unwrap_or(tiles.len() as u16);
        if usize::from(numbers[pos]) == tiles.len() {
            by_pixels.insert(pixels.clone(), numbers[pos]);
            tiles.push((pixels.clone(), 0));
            check_distinct(tiles.len(), if slicing.tolerance > 0.0 { BEFORE_MERGING } else { 1 })?;
        }
        tiles[usize::from(numbers[pos])].1 += 1;
    }
    Ok((numbers, tiles))
}
