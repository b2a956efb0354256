//! Levels and tilesets as PNG.

use std::{collections::BTreeMap, io::Write};

use crate::{
    common::limits::MAX_PIXELS,
    grid::{Area, Grid},
    level::{
        Level,
        tileset::{Sprites, Tileset},
    },
};

impl Tileset {
    /// The sheet as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let pixels = self.pixels();
        encode(pixels.width(), pixels.height(), [pixels.cells().as_flattened()])
    }

    /// A cell's sprites laid over each other, and shrunk to `side` pixels.
    fn compose(&self, sprites: Sprites, side: u32) -> Grid<[u8; 4]> {
        let ground = self.area_of(sprites.ground).corner();
        let over = sprites.over.map(|over| self.area_of(over).corner());
        let pixel_at = |pos| {
            let above = over.map_or([0; 4], |over| self.pixels()[over + pos]);
            blend(self.pixels()[ground + pos], above)
        };
        let in_sprite = |at: i32| at * self.side() as i32 / side as i32;
        let mut cell = Grid::unchecked(side, side, [0; 4]);
        for pos in cell.bounds().cells() {
            let (left, right) = (in_sprite(pos.x), in_sprite(pos.x + 1));
            let (top, bottom) = (in_sprite(pos.y), in_sprite(pos.y + 1));
            let covered = Area::new(left, top, (right - left) as u32, (bottom - top) as u32);
            cell[pos] = average(covered.cells().map(pixel_at));
        }
        cell
    }
}

/// `above` laid over `below`.
fn blend(below: [u8; 4], above: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, opacity] = above;
    let mix = |below: u8, above: u8| {
        let sum =
            u32::from(above) * u32::from(opacity) + u32::from(below) * u32::from(255 - opacity);
        (sum / 255) as u8
    };
    [mix(below[0], red), mix(below[1], green), mix(below[2], blue), mix(below[3], 255)]
}

/// The mean of one or more pixels.
fn average(pixels: impl Iterator<Item = [u8; 4]>) -> [u8; 4] {
    let mut sums = [0_u32; 4];
    let mut count = 0;
    for pixel in pixels {
        for (sum, part) in sums.iter_mut().zip(pixel) {
            *sum += u32::from(part);
        }
        count += 1;
    }
    sums.map(|sum| (sum / count) as u8)
}

impl Level {
    /// The level as a PNG file, with its floors one below the other. Where the picture would pass
    /// [`MAX_PIXELS`], tiles are drawn smaller.
    ///
    /// ```
    /// let level: runmap::level::Level = "#.$#".parse()?;
    /// assert!(level.to_png().starts_with(b"\x89PNG"));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn to_png(&self) -> Vec<u8> {
        let tileset = self.tileset();
        let rows = self.height() * self.floor_count();
        let most_side = (MAX_PIXELS / u64::from(self.width() * rows)).isqrt() as u32;
        let side = tileset.side().min(most_side);
        let mut composed = BTreeMap::new();
        // One row of tiles at a time, so that the whole picture is never in memory.
        let strips = (0..rows).map(|row| {
            let floor = row / self.height();
            let area = Area::new(0, (row % self.height()) as i32, self.width(), 1);
            let mut strip = Grid::unchecked(self.width() * side, side, [0; 4]);
            for (x, sprites) in (0..).zip(self.sprites(floor, area)) {
                let cell = composed
                    .entry((sprites.ground, sprites.over))
                    .or_insert_with(|| tileset.compose(sprites, side));
                strip.copy_from(cell, (x * side as i32, 0));
            }
            strip.cells().as_flattened().to_vec()
        });
        encode(self.width() * side, rows * side, strips)
    }
}

/// A PNG file from strips of whole rows of red, green, blue and opacity.
pub(super) fn encode(
    width: u32,
    height: u32,
    strips: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Tiles repeat exactly, which filters would only hide from the compressor.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer()?;
        for strip in strips {
            stream.write_all(strip.as_ref())?;
        }
        stream.finish()?;
        writer.finish()
    });
    written.expect("the size is valid, and memory takes every write");
    file
}

#[cfg(test)]
mod tests {
    use super::{average, blend};

    #[test]
    fn a_pixel_hides_as_much_as_it_is_opaque() {
        let below = [0, 100, 255, 255];
        assert_eq!(blend(below, [9, 9, 9, 0]), below);
        assert_eq!(blend(below, [9, 9, 9, 255]), [9, 9, 9, 255]);
        assert_eq!(blend(below, [255, 100, 0, 51]), [51, 100, 204, 255]);
    }

    #[test]
    fn shrinking_takes_the_mean_of_each_part() {
        assert_eq!(average([[0, 10, 255, 255], [100, 20, 255, 1]].into_iter()), [50, 15, 255, 128]);
    }
}
