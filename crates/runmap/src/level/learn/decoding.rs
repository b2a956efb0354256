//! Reading the pixels of a PNG.

use std::io::Cursor;

use png::{Decoder, Limits, Transformations};

use super::error::LearnError;
use crate::{
    common::{check::InvalidField, limits::MAX_PIXELS},
    grid::Grid,
};

/// Four samples of 16 bits.
const MOST_BYTES_PER_PIXEL: usize = 8;

pub(super) type Rgba = [u8; 4];

pub(super) fn decode_png(bytes: &[u8]) -> Result<Grid<Rgba>, LearnError> {
    let unreadable = |error: png::DecodingError| LearnError::Picture(error.to_string());
    let mut decoder = Decoder::new_with_limits(
        Cursor::new(bytes),
        Limits { bytes: MOST_BYTES_PER_PIXEL * MAX_PIXELS as usize },
    );
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
    let pixel_count = u64::from(width) * u64::from(height);
    InvalidField::check("the number of pixels", pixel_count, 1..=MAX_PIXELS)?;
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let color = reader.next_frame(&mut samples).map_err(unreadable)?.color_type;

    let mut picture = Grid::unchecked(width, height, [0; 4]);
    let pixels = samples.chunks_exact(color.samples()).map(to_rgba);
    for (cell, pixel) in picture.cells_mut().iter_mut().zip(pixels) {
        *cell = pixel;
    }
    Ok(picture)
}

fn to_rgba(samples: &[u8]) -> Rgba {
    match *samples {
        // What colour lies under a clear pixel makes no difference to a tile.
        [] | [_, 0] | [_, _, _, 0] => [0; 4],
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, alpha, ..] => [red, green, blue, alpha],
    }
}
