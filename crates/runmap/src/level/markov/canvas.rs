//! A level turned so that it is always filled left to right and top to bottom, inside a border.

use super::{Corner, MAX_REACH, Markov};
use crate::{
    grid::{Area, Grid, Pos},
    level::Tile,
};

/// What lies round every level and every example.
pub(super) const BORDER: Tile = Tile(u16::MAX);
/// Cells of the border have neighbours of their own.
const MARGIN: u32 = 2 * MAX_REACH as u32;

pub(super) struct Canvas {
    pub cells: Vec<Tile>,
    stride: i32,
    /// The level, as it lies and as it is turned.
    pub level: Area,
    pub turned: Area,
    flips: (bool, bool),
    by_columns: bool,
    /// From a cell to each of its neighbours.
    neighbours: Vec<isize>,
}

impl Canvas {
    /// A canvas of solid wall.
    pub fn new(chain: &Markov, level: Area) -> Self {
        let turned =
            if chain.by_columns { Area::new(0, 0, level.height, level.width) } else { level };
        let mut cells =
            Grid::unchecked(turned.width + 2 * MARGIN, turned.height + 2 * MARGIN, BORDER);
        cells.fill_area(cells.bounds().shrunk(MARGIN), Tile::WALL);
        let stride = cells.width() as i32;
        Self {
            cells: cells.into_cells(),
            stride,
            level,
            turned,
            flips: (
                matches!(chain.corner, Corner::BottomRight | Corner::TopRight),
                matches!(chain.corner, Corner::BottomLeft | Corner::BottomRight),
            ),
            by_columns: chain.by_columns,
            neighbours: chain
                .neighbours
                .iter()
                .map(|&(along, across)| across as isize * stride as isize + along as isize)
                .collect(),
        }
    }

    #[inline]
    fn flipped(&self, pos: Pos) -> Pos {
        let flip =
            |at: i32, length: u32, flips: bool| if flips { length as i32 - 1 - at } else { at };
        Pos::new(
            flip(pos.x, self.level.width, self.flips.0),
            flip(pos.y, self.level.height, self.flips.1),
        )
    }

    #[inline]
    fn swapped(&self, pos: Pos) -> Pos {
        if self.by_columns { Pos::new(pos.y, pos.x) } else { pos }
    }

    /// Where a tile of the level lies when it is turned.
    #[inline]
    pub fn turn(&self, pos: Pos) -> Pos {
        self.swapped(self.flipped(pos))
    }

    #[inline]
    pub fn unturn(&self, pos: Pos) -> Pos {
        self.flipped(self.swapped(pos))
    }

    pub fn turn_area(&self, area: Area) -> Area {
        Area::spanning(
            self.turn(area.corner()),
            self.turn(Pos::new(area.right() - 1, area.bottom() - 1)),
        )
    }

    /// The place in `cells` of a turned position.
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        (pos.y + MARGIN as i32) as usize * self.stride as usize + (pos.x + MARGIN as i32) as usize
    }

    /// The tile at a position of the level.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.cells[self.index(self.turn(pos))]
    }

    /// How many rows above the bottom one a turned position is.
    #[inline]
    pub fn altitude(&self, pos: Pos) -> u32 {
        (self.level.height as i32 - 1 - self.unturn(pos).y).clamp(0, self.level.height as i32 - 1)
            as u32
    }

    /// A cell's neighbours, sixteen bits to each, the first lowest.
    #[inline]
    pub fn arrangement(&self, index: usize) -> u128 {
        self.neighbours.iter().rev().fold(0, |key, &offset| {
            key << 16 | u128::from(self.cells[index.wrapping_add_signed(offset)].0)
        })
    }

    pub fn copy_from(&mut self, tiles: &Grid<Tile>) {
        for (pos, &tile) in tiles.iter() {
            let index = self.index(self.turn(pos));
            self.cells[index] = tile;
        }
    }

    pub fn copy_to(&self, tiles: &mut Grid<Tile>) {
        self.level.cells().zip(tiles.cells_mut()).for_each(|(pos, tile)| *tile = self.tile(pos));
    }
}

impl Markov {
    /// `area` and the cells round it that have a neighbour in it.
    pub(super) fn influence(&self, area: Area) -> Area {
        let most =
            |reach: fn(&(i32, i32)) -> i32| self.neighbours.iter().map(reach).fold(0, i32::max);
        let (before, after, above) =
            (most(|step| step.0), most(|step| -step.0), most(|step| -step.1));
        Area::new(
            area.x - before,
            area.y,
            area.width + (before + after) as u32,
            area.height + above as u32,
        )
    }
}
