//! Walls, paving and water.

use super::{
    paint::{Pixel, paint, shade, speckle},
    sheet::{EAST, NORTH, SOUTH, WEST},
};
use crate::grid::Grid;

const ROCK: [u8; 3] = [22, 20, 30];
const WALL_TOP: [u8; 3] = [52, 50, 70];
const BRICK: [u8; 3] = [92, 86, 112];
const PAVING: [u8; 3] = [158, 142, 118];
const WATER: [u8; 3] = [44, 96, 146];

/// A wall with open ground south of it shows its face from this row down.
const FACE: i32 = 6;

/// How far a pixel is from the nearest of `sides`, of a sprite that ends at row `last`.
fn to_edge(sides: u16, x: i32, y: i32, last: i32) -> i32 {
    let mut nearest = 16;
    for (side, distance) in [(NORTH, y), (EAST, 15 - x), (SOUTH, last - y), (WEST, x)] {
        if sides & side != 0 {
            nearest = nearest.min(distance);
        }
    }
    nearest
}

pub fn rock() -> Grid<Pixel> {
    paint(|x, y| shade(ROCK, if speckle(x, y, 1) == 0 { 4 } else { 0 }))
}

pub fn wall(sides: u16) -> Grid<Pixel> {
    let has_face = sides & SOUTH != 0;
    paint(|x, y| {
        if has_face && y >= FACE {
            return brickwork(sides, x, y);
        }
        match to_edge(sides, x, y, if has_face { FACE } else { 15 }) {
            0 => shade(WALL_TOP, -24),
            1 => shade(WALL_TOP, 62),
            2 => shade(WALL_TOP, 18),
            _ => shade(WALL_TOP, if speckle(x, y, 3) < 2 { 6 } else { 0 }),
        }
    })
}

/// A pixel of a wall's face. Bricks are eight pixels by three, and every other course is shifted.
fn brickwork(sides: u16, x: i32, y: i32) -> Pixel {
    let is_outline = y == 15 || to_edge(sides & (EAST | WEST), x, y, 15) == 0;
    if is_outline {
        return shade(BRICK, -52);
    }
    let course = (y - FACE) / 3;
    let row_in_brick = (y - FACE) % 3;
    let along = x + course % 2 * 4;
    let is_mortar = row_in_brick == 2 || along % 8 == 7;
    let light = if is_mortar {
        -34
    } else {
        let highlight = if row_in_brick == 0 { 8 } else { 0 };
        speckle(along / 8 % 2, course, 2) - 8 + highlight
    };
    shade(BRICK, light - 5 * course)
}

pub fn paving(variant: u32, is_shaded: bool) -> Grid<Pixel> {
    paint(|x, y| {
        let is_joint = x == 15
            || y == 15
            || (variant == 1 && y == 7)
            || (variant == 2 && (y == 7 || (x == 7 && y > 7)));
        let is_crack = variant == 3
            && [(4, 9), (5, 10), (6, 10), (7, 11), (7, 12), (11, 3), (12, 4)].contains(&(x, y));
        let light = if is_joint {
            -17
        } else if is_crack {
            -13
        } else if x == 0 || y == 0 {
            5
        } else {
            match speckle(x, y, 4 + variant) {
                0 => -6,
                1 => 5,
                _ => 0,
            }
        };
        let shadow =
            if is_shaded { [-50, -36, -22, -9].get(y as usize).copied().unwrap_or(0) } else { 0 };
        shade(PAVING, light + shadow + [0, -3, 2, -1][variant as usize])
    })
}

pub fn water(sides: u16) -> Grid<Pixel> {
    // The bank on the north side shows its face.
    let bank = if sides & NORTH != 0 { 3 } else { 0 };
    paint(|x, y| {
        if y < bank {
            return shade(PAVING, -58 - 12 * y);
        }
        let is_ripple = [(2, 6), (9, 11), (11, 4)]
            .iter()
            .any(|&(from, row)| y == row && (from..from + 3).contains(&x));
        let raggedness = i32::from(speckle(x, y, 9) < 4);
        match to_edge(sides, x, y - bank, 15 - bank) + raggedness {
            0 => shade(WATER, 70),
            1 => shade(WATER, 24),
            _ => shade(WATER, if is_ripple { 16 } else { 0 }),
        }
    })
}
