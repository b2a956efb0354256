//! Walls, paving and water.

use super::{Pixel, paint, shade, speckle};
use crate::grid::Grid;

const ROCK: [u8; 3] = [22, 20, 30];
const WALL_TOP: [u8; 3] = [52, 50, 70];
const BRICK: [u8; 3] = [92, 86, 112];
const PAVING: [u8; 3] = [158, 142, 118];
const WATER: [u8; 3] = [44, 96, 146];

/// A wall with open ground south of it shows its face from this row down.
const FACE: i32 = 6;

/// How far a pixel is from the nearest of `sides`, of a sprite that ends at row `last`.
fn to_edge(sides: u32, x: i32, y: i32, last: i32) -> i32 {
    let distances = [y, 15 - x, last - y, x].into_iter().zip(0..);
    distances
        .filter(|(_, side)| sides >> side & 1 != 0)
        .map(|(distance, _)| distance)
        .min()
        .unwrap_or(16)
}

pub fn rock() -> Grid<Pixel> {
    paint(|x, y| shade(ROCK, if speckle(x, y, 1) == 0 { 4 } else { 0 }))
}

pub fn wall(sides: u32) -> Grid<Pixel> {
    let has_face = sides & 4 != 0;
    paint(|x, y| {
        if has_face && y >= FACE {
            let (course, along) = ((y - FACE) / 3, x + (y - FACE) / 3 % 2 * 4);
            let is_mortar = (y - FACE) % 3 == 2 || along % 8 == 7;
            let light = if is_mortar {
                -34
            } else {
                speckle(along / 8 % 2, course, 2) - 8 + 8 * i32::from((y - FACE) % 3 == 0)
            };
            let is_dark = y == 15 || to_edge(sides & 10, x, y, 15) == 0;
            return shade(BRICK, if is_dark { -52 } else { light - 5 * course });
        }
        match to_edge(sides, x, y, if has_face { FACE } else { 15 }) {
            0 => shade(WALL_TOP, -24),
            1 => shade(WALL_TOP, 62),
            2 => shade(WALL_TOP, 18),
            _ => shade(WALL_TOP, if speckle(x, y, 3) < 2 { 6 } else { 0 }),
        }
    })
}

pub fn paving(variant: u32, is_shaded: bool) -> Grid<Pixel> {
    paint(|x, y| {
        let is_joint = x == 15
            || y == 15
            || (variant == 1 && y == 7)
            || (variant == 2 && (y == 7 || (x == 7 && y > 7)));
        let is_crack = variant == 3
            && [(4, 9), (5, 10), (6, 10), (7, 11), (7, 12), (11, 3), (12, 4)].contains(&(x, y));
        let light = match speckle(x, y, 4 + variant) {
            _ if is_joint => -17,
            _ if is_crack => -13,
            _ if x == 0 || y == 0 => 5,
            0 => -6,
            1 => 5,
            _ => 0,
        };
        let shadow =
            if is_shaded { [-50, -36, -22, -9].get(y as usize).copied().unwrap_or(0) } else { 0 };
        shade(PAVING, light + shadow + [0, -3, 2, -1][variant as usize])
    })
}

pub fn water(sides: u32) -> Grid<Pixel> {
    // The bank on the north side shows its face.
    let bank = if sides & 1 != 0 { 3 } else { 0 };
    paint(|x, y| {
        let is_ripple = [(2, 6), (9, 11), (11, 4)]
            .iter()
            .any(|&(from, row)| y == row && (from..from + 3).contains(&x));
        match to_edge(sides, x, y - bank, 15 - bank) + i32::from(speckle(x, y, 9) < 4) {
            _ if y < bank => shade(PAVING, -58 - 12 * y),
            0 => shade(WATER, 70),
            1 => shade(WATER, 24),
            _ => shade(WATER, if is_ripple { 16 } else { 0 }),
        }
    })
}
