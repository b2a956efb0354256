//! Features, which are drawn in a text file, and the fallback for a recipe's own tiles.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use super::paint::{CLEAR, Pixel, paint, shade, speckle};
use crate::{common::seed::Seed, grid::Grid, level::legend::TileDef};

/// Each sprite is its name on a line, then sixteen rows of the palette's letters.
const SPRITES: &str = include_str!("../../../tiles/features.txt");

fn palette(letter: u8) -> Pixel {
    let opaque = |color: u32| (color << 8 | 0xFF).to_be_bytes();
    match letter {
        b'k' => opaque(0x18_14_1E),
        b'd' => opaque(0x34_32_46),
        b's' => opaque(0x5C_56_70),
        b'l' => opaque(0x8E_8A_A4),
        b'w' => opaque(0xDC_DA_E4),
        b'b' => opaque(0x4E_2E_1C),
        b'o' => opaque(0x84_50_2A),
        b't' => opaque(0xB4_7A_40),
        b'y' => opaque(0xF4_C8_4A),
        b'r' => opaque(0xB0_32_34),
        b'p' => opaque(0xDA_5E_52),
        b'g' => opaque(0x3E_A8_5C),
        b'c' => opaque(0x5A_C8_F0),
        b'u' => opaque(0x2A_5C_C0),
        b',' => [0, 0, 0, 70],
        _ => CLEAR,
    }
}

/// The sprite of this name in the text file.
pub fn drawn(name: &str) -> Grid<Pixel> {
    let rows: Vec<_> = SPRITES.lines().skip_while(|line| *line != name).skip(1).take(16).collect();
    paint(|x, y| {
        rows.get(y as usize)
            .and_then(|row| row.as_bytes().get(x as usize))
            .map_or(CLEAR, |&letter| palette(letter))
    })
}

/// A token with the tile's glyph for a feature, and coloured ground for terrain.
pub fn fallback(def: &TileDef) -> Grid<Pixel> {
    let color = def.color.map_or_else(|| color_of_name(&def.name), <[u8; 3]>::from);
    let letter = std::iter::once(def.glyph).chain(def.name.chars()).find_map(in_font);
    let letter = letter.unwrap_or(BASIC_LEGACY[usize::from(b'?')]);
    let is_light = color.iter().map(|&part| u32::from(part)).sum::<u32>() > 450;
    let contrast = if is_light { -1 } else { 1 };

    if def.feature {
        return paint(|x, y| {
            if is_in_letter(letter, x, y) {
                return shade(color, 170 * contrast);
            }
            // In half pixels, since the centre lies between pixels.
            let squared_radius = (2 * x - 15).pow(2) + (2 * y - 15).pow(2);
            match squared_radius {
                ..150 => shade(color, 14 - 2 * y),
                150..205 => palette(b'k'),
                _ => CLEAR,
            }
        });
    }
    paint(|x, y| {
        let bevel = if def.walkable { 0 } else { bevel(x, y) };
        // Terrain with a colour of its own is told apart by that.
        let mark =
            if def.color.is_none() && is_in_letter(letter, x, y) { 45 * contrast } else { 0 };
        let grain = speckle(x, y, def.glyph.into()) / 2 - 4;
        shade(color, bevel + mark + grain)
    })
}

/// A colour that is neither very dark nor very light.
fn color_of_name(name: &str) -> [u8; 3] {
    let [red, green, blue, ..] = Seed(0).named(name).0.to_le_bytes();
    [red, green, blue].map(|part| 50 + part / 2)
}

/// Eight rows of eight bits, with the leftmost pixel as the lowest bit.
fn in_font(letter: char) -> Option<[u8; 8]> {
    const FIRST_LATIN: usize = 0xA0;
    let code = letter as usize;
    if code < FIRST_LATIN {
        BASIC_LEGACY.get(code).copied()
    } else {
        LATIN_LEGACY.get(code - FIRST_LATIN).copied()
    }
}

/// Whether a pixel is part of `letter`, set in the middle of the sprite.
fn is_in_letter(letter: [u8; 8], x: i32, y: i32) -> bool {
    let (column, row) = (x - 4, y - 4);
    (0..8).contains(&column) && (0..8).contains(&row) && letter[row as usize] & (1 << column) != 0
}

/// The light on a block that is lit from the top left.
fn bevel(x: i32, y: i32) -> i32 {
    let light = if x == 0 || y == 0 { 22 } else { 0 };
    let shadow = if x == 15 || y == 15 { 22 } else { 0 };
    light - shadow
}
