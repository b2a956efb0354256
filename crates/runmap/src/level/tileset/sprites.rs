//! Which pictures each cell shows.

use std::hint::select_unpredictable as choose;

use super::{EXIT, FLOORS, ROCK, SIDE_DOORS, START, TILES, WALLS, WATERS};
use crate::{
    grid::{Area, Grid, Pos},
    level::{Level, Tile},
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
    pub fn sprites(&self, floor: u32, area: Area) -> Vec<Sprites> {
        let area = area.intersection(self.bounds());
        let Some(layers) = self.floors.get(floor as usize).filter(|_| area.size() > 0) else {
            return Vec::new();
        };
        // What lies outside the level counts as wall.
        let mut near = Grid::unchecked(area.width + 2, area.height + 2, Tile::WALL);
        near.copy_from(&layers.terrain, Pos::new(1, 1) - area.corner());

        let (rows, width): (Vec<_>, _) = (near.rows().collect(), area.width as usize);
        let (mut sprites, mut grounds) = (Vec::with_capacity(area.size() as usize), vec![0; width]);
        for (y, &rows @ [above, level, below]) in (area.y..).zip(rows.array_windows()) {
            choose_grounds(rows, Pos::new(area.x, y), &mut grounds);
            let first = sprites.len();
            sprites.extend(grounds.iter().map(|&ground| Sprites { ground, over: None }));

            let tiles =
                &layers.tiles.cells()[(y as u32 * self.width()) as usize + area.x as usize..];
            let (tiles, terrain) = (&tiles[..width], &level[1..=width]);
            for x in
                (0..if tiles == terrain { 0 } else { width }).filter(|&x| tiles[x] != terrain[x])
            {
                sprites[first + x].over = Some(feature(tiles[x], [above[x + 1], below[x + 1]]));
            }
        }
        // The marks are of a dungeon, and would be out of place on a side-scroller's route.
        let marks = [(self.start, START), (self.exit, EXIT)];
        for (end, mark) in marks.into_iter().filter(|_| self.route.is_empty()) {
            if let Some(end) = end.filter(|end| end.floor == floor && area.contains(end.pos())) {
                let Pos { x, y } = end.pos() - area.corner();
                sprites[y as usize * width + x as usize].over.get_or_insert(mark);
            }
        }
        sprites
    }
}

/// For the cells from `first` on, given their row of terrain and those above and below, each with
/// one more cell at both ends. With no branches or tables, the compiler does many cells at once.
#[inline(never)]
fn choose_grounds(rows: [&[Tile]; 3], first: Pos, grounds: &mut [u16]) {
    let len = grounds.len();
    let shifted = |row: usize| [&rows[row][..len], &rows[row][1..][..len], &rows[row][2..][..len]];
    let ([nw, n, ne], [w, centre, e], [sw, s, se]) = (shifted(0), shifted(1), shifted(2));
    let salt = ((first.y as u32).wrapping_mul(0x2C1B_3C6D) >> 16) as u16;
    for x in 0..len {
        let own = centre[x];
        let differs = |other: &[Tile]| u16::from(other[x] != own);
        let sides = differs(n) | differs(e) << 1 | differs(s) << 2 | differs(w) << 3;
        let corners = differs(nw) | differs(ne) | differs(sw) | differs(se);
        let mixed = ((first.x as u16).wrapping_add(x as u16) ^ salt).wrapping_mul(0x9E37);
        let variant = (mixed ^ mixed >> 7).wrapping_mul(0x79B1) >> 14;

        let wall = choose(sides | corners == 0, ROCK, WALLS + sides);
        let paving = FLOORS + variant + 4 * u16::from(n[x] == Tile::WALL);
        let other = choose(own == Tile::WATER, WATERS + sides, TILES + own.0);
        grounds[x] = choose(own == Tile::WALL, wall, choose(own == Tile::FLOOR, paving, other));
    }
}

fn feature(tile: Tile, north_and_south: [Tile; 2]) -> u16 {
    let is_sideways = tile.is_door() && north_and_south == [Tile::WALL; 2];
    if is_sideways { SIDE_DOORS + tile.0 - Tile::DOOR.0 } else { TILES + tile.0 }
}
