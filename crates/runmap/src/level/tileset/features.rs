//! Features, which are drawn in a text file, and the fallback for a recipe's own tiles.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use super::{Pixel, paint, shade, speckle};
use crate::{common::seed::Seed, grid::Grid, level::TileDef};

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
        _ => [0; 4],
    }
}

pub fn drawn(name: &str) -> Grid<Pixel> {
    let rows: Vec<_> = SPRITES.lines().skip_while(|line| *line != name).skip(1).take(16).collect();
    paint(|x, y| {
        rows.get(y as usize)
            .and_then(|row| row.as_bytes().get(x as usize))
            .map_or([0; 4], |&letter| palette(letter))
    })
}

/// A token with the tile's glyph for a feature, and coloured ground for terrain.
pub fn fallback(def: &TileDef) -> Grid<Pixel> {
    let from_name = || {
        let [red, green, blue, ..] = Seed(0).named(&def.name).0.to_le_bytes();
        [red, green, blue].map(|part| 50 + part / 2)
    };
    let color = def.color.map_or_else(from_name, <[u8; 3]>::from);
    let code = def.glyph as usize;
    let in_font = |letter: char| {
        let code = letter as usize;
        BASIC_LEGACY.get(code).or_else(|| LATIN_LEGACY.get(code.wrapping_sub(0xA0)))
    };
    let letter = std::iter::once(def.glyph).chain(def.name.chars()).find_map(in_font);
    let letter = letter.unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
    let in_letter = |x: i32, y: i32| {
        (4..12).contains(&x) && (4..12).contains(&y) && letter[y as usize - 4] >> (x - 4) & 1 != 0
    };
    let contrast =
        if color.iter().map(|&part| u32::from(part)).sum::<u32>() > 450 { -1 } else { 1 };

    paint(|x, y| {
        if def.feature {
            return match (2 * x - 15).pow(2) + (2 * y - 15).pow(2) {
                _ if in_letter(x, y) => shade(color, 170 * contrast),
                ..150 => shade(color, 14 - 2 * y),
                150..205 => palette(b'k'),
                _ => [0; 4],
            };
        }
        // Terrain with a colour of its own is told apart by that.
        let bevel = if def.walkable {
            0
        } else {
            22 * (i32::from(x == 0 || y == 0) - i32::from(x == 15 || y == 15))
        };
        let mark = if def.color.is_none() && in_letter(x, y) { 45 * contrast } else { 0 };
        shade(color, bevel + mark + speckle(x, y, code as u32) / 2 - 4)
    })
}
