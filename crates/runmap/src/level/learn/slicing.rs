//! Cutting a picture into tiles.

use rustc_hash::FxHashMap;

use super::{Remainder, decoding::Rgba, error::LearnError};
use crate::{
    common::{
        check::{Checked, InvalidField, require},
        limits::{MAX_TILE_KINDS, MAX_TILE_SIDE},
    },
    grid::{Area, Grid, Pos},
};

/// A tolerance may bring this many distinct tiles down to the limit.
const MOST_BEFORE_MERGING: usize = 4 * MAX_TILE_KINDS as usize;

/// How a picture is cut into tiles.
///
/// ```
/// use runmap::level::{Examples, Slicing};
///
/// # let (mut png, pixels) = (Vec::new(), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9]);
/// # png::Encoder::new(&mut png, 6, 2).write_header()?.write_image_data(&pixels)?;
/// // `png` has three tiles of 2 x 2, which are alike but for one pixel of the last.
/// let mut examples = Examples::default();
/// examples.add_png(&png, Slicing { tile_size: 2, tolerance: 25.0, ..Slicing::default() })?;
/// assert_eq!(examples.levels()[0].cells(), ['-', '-', '-']);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slicing {
    /// The side of a tile, in pixels.
    pub tile_size: u32,
    /// The pixel where the first whole tile starts. With any but `(0, 0)`, what is left over at the
    /// right and the bottom is dropped too;
    /// [`add_cropped_png`](super::Examples::add_cropped_png) does so with any.
    pub offset: (u32, u32),
    /// A tile is merged into a commoner one if at most this percentage of their pixels differ.
    pub tolerance: f32,
}

impl Default for Slicing {
    fn default() -> Self {
        Self { tile_size: 16, offset: (0, 0), tolerance: 0.0 }
    }
}

/// A picture as tiles.
pub(super) struct SlicedPicture {
    /// Each cell's index in `tiles`.
    pub cells: Grid<u16>,
    pub tiles: Vec<DistinctTile>,
}

pub(super) struct DistinctTile {
    /// Row by row.
    pub pixels: Vec<Rgba>,
    /// How many cells have it.
    pub count: u32,
}

impl Slicing {
    /// What lies past the last whole tiles, if anything. A picture with no whole tile is refused.
    pub(super) fn remainder(
        self,
        picture: &Grid<Rgba>,
        may_crop: bool,
    ) -> Result<Option<Remainder>, LearnError> {
        let Self { tile_size, offset: (left, top), .. } = self;
        let (width, height) = (picture.width(), picture.height());
        InvalidField::check("offset.0", left, 0..=width.saturating_sub(tile_size))?;
        InvalidField::check("offset.1", top, 0..=height.saturating_sub(tile_size))?;
        let right = (width - left) % tile_size;
        let bottom = (height - top) % tile_size;
        if right == 0 && bottom == 0 {
            return Ok(None);
        }
        let holds_a_tile = width.min(height) >= tile_size;
        if may_crop && holds_a_tile {
            return Ok(Some(Remainder { right, bottom }));
        }
        let mut what_fits = describe_what_fits(width, height, tile_size);
        if holds_a_tile {
            what_fits += ", or give an offset";
        }
        Err(LearnError::Uneven { width, height, tile_size, what_fits })
    }

    /// Cuts up a picture that has passed [`remainder`](Self::remainder).
    pub(super) fn slice(self, picture: Grid<Rgba>) -> Result<SlicedPicture, LearnError> {
        let Self { tile_size, offset: (left, top), tolerance } = self;
        let most_tiles =
            if tolerance > 0.0 { MOST_BEFORE_MERGING } else { MAX_TILE_KINDS as usize };
        let columns = (picture.width() - left) / tile_size;
        let rows = (picture.height() - top) / tile_size;
        let mut cells = Grid::new(columns, rows, 0)?;
        let mut tiles = Vec::new();
        let mut index_by_pixels = FxHashMap::<Vec<Rgba>, u16>::default();
        let mut pixels = Vec::new();
        for cell in cells.bounds().cells() {
            let corner = Pos::new(left as i32, top as i32) + cell * tile_size as i32;
            let square = Area::new(corner.x, corner.y, tile_size, tile_size);
            pixels.clear();
            pixels.extend(square.cells().map(|pos| picture[pos]));
            if let Some(&index) = index_by_pixels.get(&pixels) {
                cells[cell] = index;
            } else {
                cells[cell] = tiles.len() as u16;
                index_by_pixels.insert(pixels.clone(), cells[cell]);
                tiles.push(DistinctTile { pixels: pixels.clone(), count: 0 });
                check_distinct_tiles(tiles.len(), most_tiles)?;
            }
            tiles[usize::from(cells[cell])].count += 1;
        }
        Ok(SlicedPicture { cells, tiles })
    }
}

/// A near size of picture that divides into such tiles, and the tile sizes that divide this one.
fn describe_what_fits(width: u32, height: u32, tile_size: u32) -> String {
    let in_whole_tiles = |length: u32| (length / tile_size).max(1) * tile_size;
    let tile_sizes: Vec<_> = (1..=MAX_TILE_SIDE)
        .filter(|&size| width.is_multiple_of(size) && height.is_multiple_of(size))
        .map(|size| size.to_string())
        .collect();
    format!(
        "{} x {} would, or a tile size of {}",
        in_whole_tiles(width),
        in_whole_tiles(height),
        tile_sizes.join(", ")
    )
}

/// Refuses a `count` above `most`. The error names the limit that holds after merging.
pub(super) fn check_distinct_tiles(count: usize, most: usize) -> Checked {
    let allowed = format_args!(
        "at most {MAX_TILE_KINDS}; check the tile size and the offset, or raise the tolerance"
    );
    require(count <= most, "the number of distinct tiles", format_args!("{count} or more"), allowed)
}
