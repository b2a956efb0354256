//! Making and changing one sprite.

use crate::{common::seed::Seed, grid::Grid};

/// The side of a built-in sprite, in pixels.
pub const SIDE: u32 = 16;

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

pub fn blank() -> Grid<Pixel> {
    Grid::unchecked(SIDE, SIDE, CLEAR)
}

/// A sprite from the colour of each x and y.
pub fn paint(color: impl Fn(i32, i32) -> Pixel) -> Grid<Pixel> {
    let mut sprite = blank();
    for pos in sprite.bounds().cells() {
        sprite[pos] = color(pos.x, pos.y);
    }
    sprite
}

/// `sprite` at another size, from the nearest pixels.
pub fn scaled(sprite: Grid<Pixel>, side: u32) -> Grid<Pixel> {
    if sprite.width() == side {
        return sprite;
    }
    let mut scaled = Grid::unchecked(side, side, CLEAR);
    let source = |at: i32| at * sprite.width() as i32 / side as i32;
    for pos in scaled.bounds().cells() {
        scaled[pos] = sprite[(source(pos.x), source(pos.y))];
    }
    scaled
}

/// `sprite` in one colour, with its own light and shade.
pub fn tinted(sprite: &Grid<Pixel>, color: (u8, u8, u8)) -> Grid<Pixel> {
    /// A pixel this light gets the colour exactly.
    const MIDDLE: u32 = 120;
    sprite.map(|&[red, green, blue, opacity]| {
        let lightness = u32::from(red.max(green).max(blue));
        let part = |part: u8| (u32::from(part) * lightness / MIDDLE).min(255) as u8;
        [part(color.0), part(color.1), part(color.2), opacity]
    })
}

/// `color` made lighter, or with a negative `change`, darker.
pub fn shade([red, green, blue]: [u8; 3], change: i32) -> Pixel {
    let part = |part: u8| (i32::from(part) + change).clamp(0, 255) as u8;
    [part(red), part(green), part(blue), 255]
}

/// A number from 0 to 15 that looks random: the top four bits of a hash.
pub fn speckle(x: i32, y: i32, salt: u32) -> i32 {
    let hash = Seed(salt.into()).numbered((x * 64 + y) as u64).0;
    (hash >> 60) as i32
}
