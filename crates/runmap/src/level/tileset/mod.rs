//! The pictures of tiles.

mod features;
mod paint;
mod sheet;
mod sprites;
mod terrain;

use super::{
    Level,
    legend::{Legend, Tile, TileDef},
};
use crate::grid::{Area, Grid};

use paint::{CLEAR, Pixel, SIDE, blank, scaled, tinted};
use sheet::{PAVINGS, SETS_OF_SIDES, SOUTH};
pub use sprites::Sprites;

/// A sheet has at least this many sprites to a row.
const LEAST_COLUMNS: u32 = 16;

/// A sheet of square sprites, numbered along its rows.
///
/// ```
/// let level: runmap::level::Level = "#.#".parse()?;
/// let tileset = level.tileset();
/// let paving = tileset.area_of(level.sprites(0, level.bounds())[1].ground);
/// assert_eq!((paving.width, paving.height), (16, 16));
/// let [.., opacity] = tileset.pixels()[paving.corner()];
/// assert_eq!(opacity, 255);
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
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
        let pictures = legend.tiles().filter_map(|(_, def)| def.picture.as_ref());
        let side = pictures.map(|picture| picture.pixels().width()).max().unwrap_or(SIDE);
        let sprites = sprites_of(legend);
        let count = sprites.len() as u32;
        let columns = LEAST_COLUMNS.max(count.isqrt());
        let mut pixels = Grid::unchecked(columns * side, count.div_ceil(columns) * side, CLEAR);
        for (index, sprite) in (0..).zip(sprites) {
            pixels.copy_from(&scaled(sprite, side), area_in_sheet(index, columns, side).corner());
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
        area_in_sheet(sprite.into(), self.pixels.width() / self.side, self.side)
    }
}

impl Level {
    /// The sheet that its [`sprites`](Self::sprites) are in.
    pub fn tileset(&self) -> Tileset {
        Tileset::built_in(&self.legend)
    }
}

fn area_in_sheet(index: u32, columns: u32, side: u32) -> Area {
    Area::new((index % columns * side) as i32, (index / columns * side) as i32, side, side)
}

/// The sprites for `legend`, in the order that [`sheet`] gives.
fn sprites_of(legend: &Legend) -> Vec<Grid<Pixel>> {
    let styled = |tile, sprite| restyled(sprite, legend.get(tile));
    let mut sprites = Vec::new();
    for sides in 0..SETS_OF_SIDES {
        sprites.push(styled(Tile::WALL, terrain::wall(sides)));
    }
    for sides in 0..SETS_OF_SIDES {
        sprites.push(styled(Tile::WATER, terrain::water(sides)));
    }
    for is_shaded in [false, true] {
        for variant in 0..PAVINGS {
            sprites.push(styled(Tile::FLOOR, terrain::paving(variant.into(), is_shaded)));
        }
    }
    sprites.push(styled(Tile::WALL, terrain::rock()));
    sprites.extend([features::drawn("start"), features::drawn("exit"), blank()]);
    for (tile, def) in legend.tiles().filter(|(tile, _)| tile.is_door()) {
        sprites.push(styled(tile, features::drawn(&format!("{} side", def.name))));
    }
    for (tile, def) in legend.tiles() {
        sprites.push(match tile {
            Tile::WALL => styled(tile, terrain::wall(SOUTH)),
            Tile::FLOOR => styled(tile, terrain::paving(0, false)),
            Tile::WATER => styled(tile, terrain::water(0)),
            _ if tile.is_built_in() => styled(tile, features::drawn(&def.name)),
            _ => match &def.picture {
                Some(own) => own.pixels().clone(),
                None => features::fallback(def),
            },
        });
    }
    sprites
}

/// A built-in sprite as `def` changes it, by a picture or a colour of its own.
fn restyled(sprite: Grid<Pixel>, def: Option<&TileDef>) -> Grid<Pixel> {
    match def {
        Some(TileDef { picture: Some(own), .. }) => own.pixels().clone(),
        Some(&TileDef { color: Some(color), .. }) => tinted(&sprite, color),
        _ => sprite,
    }
}

#[cfg(test)]
mod tests {
    use super::{Legend, Tile, features, sheet, sprites_of, terrain};

    #[test]
    fn each_sprite_lies_where_the_sheet_says() {
        let sprites = sprites_of(&Legend::default());
        for (number, expected) in [
            (sheet::WALLS + sheet::WEST, terrain::wall(sheet::WEST)),
            (sheet::WATERS + sheet::NORTH, terrain::water(sheet::NORTH)),
            (sheet::FLOORS + sheet::PAVINGS + 1, terrain::paving(1, true)),
            (sheet::ROCK, terrain::rock()),
            (sheet::START, features::drawn("start")),
            (sheet::EXIT, features::drawn("exit")),
            (sheet::SIDE_DOORS, features::drawn("door side")),
            (sheet::TILES + Tile::TRAP.0, features::drawn("trap")),
        ] {
            assert!(sprites[usize::from(number)] == expected, "sprite {number}");
        }
    }
}
