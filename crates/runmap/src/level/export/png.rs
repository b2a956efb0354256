//! Levels and tilesets as PNG.

use std::{collections::BTreeMap, io::Write};

use crate::{
    common::limits::MAX_PIXELS,
    grid::{Area, Grid},
    level::{Level, Sprites, Tileset},
};

impl Tileset {
    /// The sheet as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let pixels = self.pixels();
        encode(pixels.width(), pixels.height(), [pixels.cells().as_flattened()].into_iter())
    }

    /// A cell's sprites laid over each other, and shrunk to `side` pixels.
    fn compose(&self, sprites: Sprites, side: u32) -> Grid<[u8; 4]> {
        let ground = self.area_of(sprites.ground).corner();
        let over = sprites.over.map(|over| self.area_of(over).corner());
        let blended = |pos| {
            let (below, above) = (
                self.pixels()[ground + pos],
                over.map_or([0; 4], |over| self.pixels()[over + pos]),
            );
            let mix = |below: u8, top: u8| {
                (u32::from(top) * u32::from(above[3])
                    + u32::from(below) * u32::from(255 - above[3]))
                    / 255
            };
            [
                mix(below[0], above[0]),
                mix(below[1], above[1]),
                mix(below[2], above[2]),
                mix(below[3], 255),
            ]
        };
        let mut cell = Grid::unchecked(side, side, [0; 4]);
        let from = |at: i32| at as u32 * self.side() / side;
        for pos in cell.bounds().cells() {
            let source = Area::new(
                from(pos.x) as i32,
                from(pos.y) as i32,
                from(pos.x + 1) - from(pos.x),
                from(pos.y + 1) - from(pos.y),
            );
            let sum = source
                .cells()
                .map(blended)
                .fold([0; 4], |sum, pixel| std::array::from_fn(|part| sum[part] + pixel[part]));
            cell[pos] = sum.map(|part: u32| (part / source.size()) as u8);
        }
        cell
    }
}

impl Level {
    /// The level as a PNG file, with its floors one below the other. Where the picture would pass
    /// [`MAX_PIXELS`], tiles are drawn smaller.
    pub fn to_png(&self) -> Vec<u8> {
        let tileset = self.tileset();
        let rows = self.height() * self.floor_count();
        let side = tileset.side().min((MAX_PIXELS / u64::from(self.width() * rows)).isqrt() as u32);
        let mut cells = BTreeMap::new();
        let strips = (0..rows).map(|row| {
            let sprites = self.sprites(
                row / self.height(),
                Area::new(0, (row % self.height()) as i32, self.width(), 1),
            );
            let mut strip = Grid::unchecked(self.width() * side, side, [0; 4]);
            for (x, sprites) in (0..).step_by(side as usize).zip(sprites) {
                strip.copy_from(
                    cells
                        .entry((sprites.ground, sprites.over))
                        .or_insert_with(|| tileset.compose(sprites, side)),
                    (x, 0),
                );
            }
            strip.cells().as_flattened().to_vec()
        });
        encode(self.width() * side, rows * side, strips)
    }
}

pub(super) fn encode(
    width: u32,
    height: u32,
    mut strips: impl Iterator<Item = impl AsRef<[u8]>>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Tiles repeat exactly, which filters would only hide from the compressor.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer()?;
        strips.try_for_each(|strip| stream.write_all(strip.as_ref()))?;
        stream.finish()?;
        writer.finish()
    });
    written.expect("the size is valid, and memory takes every write");
    file
}
