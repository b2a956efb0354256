//! The pictures of tiles.

mod features;
mod picture;
mod sprites;
mod terrain;

use super::{Legend, Level, Tile, TileDef};
use crate::grid::{Area, Grid};

pub use picture::TilePicture;
pub use sprites::Sprites;

/// The side of a built-in sprite, in pixels.
const SIDE: u32 = 16;
const COLUMNS: u32 = 16;

/// Where each family starts in the built-in sheet. Walls and water have one sprite for each set of
/// sides that face something else, with north as the lowest bit.
const WALLS: u16 = 0;
const WATERS: u16 = 16;
/// Four of paving, and the same in a wall's shadow.
const FLOORS: u16 = 32;
const ROCK: u16 = 40;
const START: u16 = 41;
const EXIT: u16 = 42;
/// Doors in a wall that runs north to south.
const SIDE_DOORS: u16 = 44;
/// Then one for each tile of the legend, in order.
const TILES: u16 = 48;

/// Red, green, blue and opacity.
type Pixel = [u8; 4];

/// A sheet of square sprites, numbered along its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tileset {
    side: u32,
    pixels: Grid<Pixel>,
}

impl Tileset {
    /// Each tile of `legend` in its own picture if it has one, or else as it is built in, in its
    /// own colour if it has one. Any other gets a fallback that shows its glyph. All are brought to
    /// the size of the largest own picture.
    fn built_in(legend: &Legend) -> Self {
        let def_of = |tile| legend.get(tile);
        let doors = legend.tiles().filter(|(tile, _)| tile.is_door());
        let sprites = (0..16)
            .map(|sides| (def_of(Tile::WALL), terrain::wall(sides)))
            .chain((0..16).map(|sides| (def_of(Tile::WATER), terrain::water(sides))))
            .chain((0..8).map(|look| (def_of(Tile::FLOOR), terrain::paving(look % 4, look >= 4))))
            .chain([(def_of(Tile::WALL), terrain::rock())])
            .chain(
                [features::drawn("start"), features::drawn("exit"), blank()]
                    .map(|mark| (None, mark)),
            )
            .chain(
                doors.map(|(_, def)| (Some(def), features::drawn(&format!("{} side", def.name)))),
            )
            .chain(legend.tiles().map(|(tile, def)| match tile {
                Tile::WALL => (Some(def), terrain::wall(4)),
                Tile::FLOOR => (Some(def), terrain::paving(0, false)),
                Tile::WATER => (Some(def), terrain::water(0)),
                _ if def.picture.is_some() => (Some(def), blank()),
                _ if tile.is_built_in() => (Some(def), features::drawn(&def.name)),
                _ => (None, features::fallback(def)),
            }))
            .map(|(def, sprite)| restyled(sprite, def));
        let side = legend
            .tiles()
            .filter_map(|(_, def)| Some(def.picture.as_ref()?.pixels().width()))
            .max()
            .unwrap_or(SIDE);
        Self::from_sprites(side, &sprites.map(|sprite| scaled(sprite, side)).collect::<Vec<_>>())
    }

    fn from_sprites(side: u32, sprites: &[Grid<Pixel>]) -> Self {
        let count = sprites.len().max(1) as u32;
        let columns = COLUMNS.max(count.isqrt());
        let mut pixels = Grid::unchecked(columns * side, count.div_ceil(columns) * side, [0; 4]);
        for (index, sprite) in (0..).zip(sprites) {
            pixels.copy_from(
                sprite,
                ((index % columns * side) as i32, (index / columns * side) as i32),
            );
        }
        Self { side, pixels }
    }

    /// The side of a sprite, in pixels.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// The sheet, as red, green, blue and opacity in sRGB.
    pub fn pixels(&self) -> &Grid<[u8; 4]> {
        &self.pixels
    }

    /// The pixels of one sprite in the sheet.
    pub fn area_of(&self, sprite: u16) -> Area {
        let (columns, sprite) = (self.pixels.width() / self.side, u32::from(sprite));
        Area::new(
            (sprite % columns * self.side) as i32,
            (sprite / columns * self.side) as i32,
            self.side,
            self.side,
        )
    }
}

impl Level {
    /// The sheet that its [`sprites`](Self::sprites) are in.
    pub fn tileset(&self) -> Tileset {
        Tileset::built_in(&self.legend)
    }
}

fn restyled(sprite: Grid<Pixel>, def: Option<&TileDef>) -> Grid<Pixel> {
    /// A built-in pixel this light gets the stated colour exactly.
    const MIDDLE: u32 = 120;
    match def {
        Some(TileDef { picture: Some(own), .. }) => own.pixels().clone(),
        Some(&TileDef { color: Some(color), .. }) => sprite.map(|&[red, green, blue, opacity]| {
            let lightness = u32::from(red.max(green).max(blue));
            let part = |part: u8| (u32::from(part) * lightness / MIDDLE).min(255) as u8;
            [part(color.0), part(color.1), part(color.2), opacity]
        }),
        _ => sprite,
    }
}

fn scaled(sprite: Grid<Pixel>, side: u32) -> Grid<Pixel> {
    if sprite.width() == side {
        return sprite;
    }
    let mut scaled = Grid::unchecked(side, side, [0; 4]);
    let from = |at: i32| at * sprite.width() as i32 / side as i32;
    scaled.bounds().cells().for_each(|pos| scaled[pos] = sprite[(from(pos.x), from(pos.y))]);
    scaled
}

fn blank() -> Grid<Pixel> {
    Grid::unchecked(SIDE, SIDE, [0; 4])
}

/// A sprite from the colour of each x and y.
fn paint(color: impl Fn(i32, i32) -> Pixel) -> Grid<Pixel> {
    let mut sprite = blank();
    sprite.bounds().cells().for_each(|pos| sprite[pos] = color(pos.x, pos.y));
    sprite
}

/// `color` made lighter, or with a negative `change`, darker.
fn shade([red, green, blue]: [u8; 3], change: i32) -> Pixel {
    let part = |part: u8| (i32::from(part) + change).clamp(0, 255) as u8;
    [part(red), part(green), part(blue), 255]
}

/// A number from 0 to 15 that looks random.
fn speckle(x: i32, y: i32, salt: u32) -> i32 {
    (crate::common::seed::Seed(salt.into()).numbered((x * 64 + y) as u64).0 >> 60) as i32
}
