//! Which pictures each cell shows.

use std::hint::select_unpredictable as choose;

use super::sheet::{
    EAST, EXIT, FLOORS, NORTH, PAVINGS, ROCK, SIDE_DOORS, SOUTH, START, TILES, WALLS, WATERS, WEST,
};
use crate::{
    grid::{Area, Grid, Pos},
    level::{Level, legend::Tile},
};

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprites {
    /// Its terrain.
    pub ground: u16,
    /// Its feature, or the mark of the start or the exit.
    pub over: Option<u16>,
}

impl Level {
    /// What each cell of `area` shows, row by row. A cell's look depends on its eight neighbours.
    ///
    /// ```
    /// let level: runmap::level::Level = "#.$#".parse()?;
    /// let sprites = level.sprites(0, level.bounds());
    /// assert_eq!(sprites.len(), 4);
    /// assert!(sprites[1].over.is_none() && sprites[2].over.is_some());
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn sprites(&self, floor: u32, area: Area) -> Vec<Sprites> {
        let area = area.intersection(self.bounds());
        let Some(layers) = self.floors.get(floor as usize) else { return Vec::new() };
        if area.size() == 0 {
            return Vec::new();
        }
        // The terrain, with one more cell on every side. Outside the level, that is wall.
        let mut near = Grid::unchecked(area.width + 2, area.height + 2, Tile::WALL);
        near.copy_from(&layers.terrain, Pos::new(1, 1) - area.corner());

        let width = area.width as usize;
        let rows: Vec<_> = near.rows().collect();
        let mut sprites = Vec::with_capacity(area.size() as usize);
        let mut grounds = vec![0; width];
        for (y, &[above, own, below]) in (area.y..).zip(rows.array_windows()) {
            choose_grounds([above, own, below], Pos::new(area.x, y), &mut grounds);
            let row_start = sprites.len();
            sprites.extend(grounds.iter().map(|&ground| Sprites { ground, over: None }));

            let first_cell = y as usize * self.width() as usize + area.x as usize;
            let tiles = &layers.tiles.cells()[first_cell..][..width];
            let terrain = &own[1..=width];
            // Many rows have no feature, and whole rows are compared much faster than their cells.
            if tiles == terrain {
                continue;
            }
            for x in (0..width).filter(|&x| tiles[x] != terrain[x]) {
                let over = feature_sprite(tiles[x], [above[x + 1], below[x + 1]]);
                sprites[row_start + x].over = Some(over);
            }
        }
        // The marks are of a dungeon, and would be out of place on a side-scroller's route.
        if self.route.is_empty() {
            for (end, mark) in [(self.start, START), (self.exit, EXIT)] {
                if let Some(end) = end
                    && end.floor == floor
                    && area.contains(end.pos())
                {
                    let Pos { x, y } = end.pos() - area.corner();
                    sprites[y as usize * width + x as usize].over.get_or_insert(mark);
                }
            }
        }
        sprites
    }
}

/// The terrain's sprites for the cells from `first` on, given their row of terrain and those above
/// and below, each with one more cell at both ends.
///
/// This runs for every cell that is drawn. It works out every sort of ground and then chooses one,
/// since with no branches or tables the compiler does many cells at once. The test below has the
/// same rule in plain code.
#[inline(never)]
fn choose_grounds([above, middle, below]: [&[Tile]; 3], first: Pos, grounds: &mut [u16]) {
    // Nine slices of one length, so that index `x` of each is a neighbour of cell `x`.
    let len = grounds.len();
    let [nw, n, ne] = [&above[..len], &above[1..][..len], &above[2..][..len]];
    let [w, centre, e] = [&middle[..len], &middle[1..][..len], &middle[2..][..len]];
    let [sw, s, se] = [&below[..len], &below[1..][..len], &below[2..][..len]];
    for x in 0..len {
        let own = centre[x];
        let differs = |other: &[Tile]| u16::from(other[x] != own);
        let sides = differs(n) * NORTH + differs(e) * EAST + differs(s) * SOUTH + differs(w) * WEST;
        let corners = differs(nw) | differs(ne) | differs(sw) | differs(se);
        let variant = paving_variant((first.x as u16).wrapping_add(x as u16), first.y);

        let wall = choose(sides | corners == 0, ROCK, WALLS + sides);
        let paving = FLOORS + variant + PAVINGS * u16::from(n[x] == Tile::WALL);
        let other = choose(own == Tile::WATER, WATERS + sides, TILES + own.0);
        grounds[x] = choose(own == Tile::WALL, wall, choose(own == Tile::FLOOR, paving, other));
    }
}

/// Which of the four sorts of paving a cell has: the top two bits of a hash of its place. The hash
/// is as narrow as a tile, so that [`choose_grounds`] does as many of the one as of the other.
#[inline]
fn paving_variant(x: u16, y: i32) -> u16 {
    let row_hash = ((y as u32).wrapping_mul(0x2C1B_3C6D) >> 16) as u16;
    let mixed = (x ^ row_hash).wrapping_mul(0x9E37);
    (mixed ^ (mixed >> 7)).wrapping_mul(0x79B1) >> 14
}

fn feature_sprite(tile: Tile, north_and_south: [Tile; 2]) -> u16 {
    let is_sideways = tile.is_door() && north_and_south == [Tile::WALL; 2];
    if is_sideways { SIDE_DOORS + tile.0 - Tile::DOOR.0 } else { TILES + tile.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        common::seed::Seed,
        level::{
            error::LevelError,
            legend::{Legend, TileDef},
        },
    };

    fn plain_ground(level: &Level, pos: Pos) -> u16 {
        let at = |x, y| level.terrain(pos + Pos::new(x, y)).unwrap_or(Tile::WALL);
        let own = at(0, 0);
        let mut sides = 0;
        for (side, x, y) in [(NORTH, 0, -1), (EAST, 1, 0), (SOUTH, 0, 1), (WEST, -1, 0)] {
            if at(x, y) != own {
                sides += side;
            }
        }
        let is_enclosed = (-1..=1).all(|y| (-1..=1).all(|x| at(x, y) == own));
        let paving = FLOORS + paving_variant(pos.x as u16, pos.y);
        match own {
            Tile::WALL if is_enclosed => ROCK,
            Tile::WALL => WALLS + sides,
            Tile::WATER => WATERS + sides,
            Tile::FLOOR if at(0, -1) == Tile::WALL => paving + PAVINGS,
            Tile::FLOOR => paving,
            _ => TILES + own.0,
        }
    }

    #[test]
    fn grounds_are_those_of_the_plain_rule() -> Result<(), LevelError> {
        let mut rng = Seed(1).rng();
        let glyphs = Grid::unchecked(75, 40, ()).map(|()| char::from(b"######..~m"[rng.index(10)]));
        let level = Level::from_glyphs(&glyphs, Legend::with(&[TileDef::new("moss", 'm')])?)?;
        for area in [level.bounds(), Area::new(7, 3, 41, 9)] {
            let found: Vec<_> = level.sprites(0, area).iter().map(|cell| cell.ground).collect();
            let plain: Vec<_> = area.cells().map(|pos| plain_ground(&level, pos)).collect();
            assert_eq!(found, plain);
        }
        Ok(())
    }

    #[test]
    fn each_sort_of_paving_is_about_as_common_as_the_others() {
        let mut counts = [0; PAVINGS as usize];
        for pos in Area::new(0, 0, 100, 40).cells() {
            counts[usize::from(paving_variant(pos.x as u16, pos.y))] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
