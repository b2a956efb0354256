//! A level turned so that it is always filled left to right and top to bottom, inside a border.

use std::ops::{Index, IndexMut};

use super::{Corner, MAX_REACH, Markov, arrangement::Arrangement};
use crate::{
    grid::{Area, Grid, Pos},
    level::legend::Tile,
};

/// What lies round every level and every example.
pub(super) const BORDER: Tile = Tile(u16::MAX);
/// The width of the border, whose own cells have neighbours too.
const MARGIN: u32 = 2 * MAX_REACH as u32;

/// A position in it is a turned one, unless a method says that it is the level's.
pub(super) struct TurnedLevel {
    /// Row by row, with the border.
    cells: Vec<Tile>,
    stride: usize,
    /// The level as it lies.
    pub level_bounds: Area,
    pub turned_bounds: Area,
    flips_x: bool,
    flips_y: bool,
    by_columns: bool,
    /// From a cell to each of its neighbours.
    neighbours: Vec<Pos>,
    /// The same, as steps in `cells`.
    neighbour_offsets: Vec<isize>,
}

impl TurnedLevel {
    /// A level of solid wall.
    pub fn new(chain: &Markov, level_bounds: Area) -> Self {
        let Area { width, height, .. } = level_bounds;
        let (width, height) = if chain.by_columns { (height, width) } else { (width, height) };
        let mut cells = Grid::unchecked(width + 2 * MARGIN, height + 2 * MARGIN, BORDER);
        cells.fill_area(cells.bounds().shrunk(MARGIN), Tile::WALL);
        let stride = cells.width() as usize;
        let neighbours: Vec<_> = chain.neighbours.iter().copied().map(Pos::from).collect();
        let offset = |step: &Pos| step.y as isize * stride as isize + step.x as isize;
        Self {
            cells: cells.into_cells(),
            stride,
            level_bounds,
            turned_bounds: Area::new(0, 0, width, height),
            flips_x: matches!(chain.corner, Corner::BottomRight | Corner::TopRight),
            flips_y: matches!(chain.corner, Corner::BottomLeft | Corner::BottomRight),
            by_columns: chain.by_columns,
            neighbour_offsets: neighbours.iter().map(offset).collect(),
            neighbours,
        }
    }

    /// Where a position of the level lies when it is turned.
    #[inline]
    pub fn turn(&self, pos: Pos) -> Pos {
        self.swapped(self.flipped(pos))
    }

    /// The position in the level of a turned one.
    #[inline]
    pub fn unturn(&self, pos: Pos) -> Pos {
        self.flipped(self.swapped(pos))
    }

    pub fn turn_area(&self, area: Area) -> Area {
        let last = Pos::new(area.right() - 1, area.bottom() - 1);
        Area::spanning(self.turn(area.corner()), self.turn(last))
    }

    /// The tile at a position of the level.
    #[inline]
    pub fn level_tile(&self, pos: Pos) -> Tile {
        self[self.turn(pos)]
    }

    /// How many rows above the level's bottom one `pos` is. The border counts as the nearest row.
    #[inline]
    pub fn altitude(&self, pos: Pos) -> u32 {
        let bottom_row = self.level_bounds.height as i32 - 1;
        (bottom_row - self.unturn(pos).y).clamp(0, bottom_row) as u32
    }

    /// The tiles of the neighbours of `pos`.
    #[inline]
    pub fn arrangement(&self, pos: Pos) -> Arrangement {
        let index = self.index_of(pos);
        let tile_at = |&offset| self.cells[index.wrapping_add_signed(offset)];
        Arrangement::of(self.neighbour_offsets.iter().map(tile_at))
    }

    /// `area` and the cells round it that have a neighbour in it. No neighbour is in a later line,
    /// so none of those cells is above it.
    pub fn influence(&self, area: Area) -> Area {
        let (mut left, mut right, mut below) = (0, 0, 0);
        for step in &self.neighbours {
            left = left.max(step.x);
            right = right.max(-step.x);
            below = below.max(-step.y);
        }
        let width = area.width + (left + right) as u32;
        Area::new(area.x - left, area.y, width, area.height + below as u32)
    }

    pub fn copy_from(&mut self, level: &Grid<Tile>) {
        for (pos, &tile) in level.iter() {
            let turned = self.turn(pos);
            self[turned] = tile;
        }
    }

    pub fn copy_to(&self, level: &mut Grid<Tile>) {
        for (pos, tile) in self.level_bounds.cells().zip(level.cells_mut()) {
            *tile = self.level_tile(pos);
        }
    }

    #[inline]
    fn flipped(&self, pos: Pos) -> Pos {
        let Area { width, height, .. } = self.level_bounds;
        let x = if self.flips_x { width as i32 - 1 - pos.x } else { pos.x };
        let y = if self.flips_y { height as i32 - 1 - pos.y } else { pos.y };
        Pos::new(x, y)
    }

    #[inline]
    fn swapped(&self, pos: Pos) -> Pos {
        if self.by_columns { Pos::new(pos.y, pos.x) } else { pos }
    }

    #[inline]
    fn index_of(&self, pos: Pos) -> usize {
        let margin = MARGIN as i32;
        (pos.y + margin) as usize * self.stride + (pos.x + margin) as usize
    }
}

impl Index<Pos> for TurnedLevel {
    type Output = Tile;

    #[inline]
    fn index(&self, pos: Pos) -> &Tile {
        &self.cells[self.index_of(pos)]
    }
}

impl IndexMut<Pos> for TurnedLevel {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut Tile {
        let index = self.index_of(pos);
        &mut self.cells[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: Area = Area::new(0, 0, 5, 3);

    #[test]
    fn each_corner_is_turned_to_the_top_left_and_back() {
        let corners = [
            (Corner::TopLeft, (0, 0)),
            (Corner::TopRight, (4, 0)),
            (Corner::BottomLeft, (0, 2)),
            (Corner::BottomRight, (4, 2)),
        ];
        for (corner, first) in corners {
            for by_columns in [false, true] {
                let chain = Markov { corner, by_columns, ..Markov::default() };
                let turned = TurnedLevel::new(&chain, LEVEL);
                assert_eq!(turned.turn(first.into()), Pos::new(0, 0));
                assert_eq!(turned.turn_area(LEVEL), turned.turned_bounds);
                assert!(LEVEL.cells().all(|pos| turned.unturn(turned.turn(pos)) == pos));
            }
        }
    }

    #[test]
    fn an_arrangement_holds_the_tiles_at_the_neighbours() {
        let chain = Markov { neighbours: vec![(-3, 0), (2, -1), (0, -3)], ..Markov::default() };
        let mut turned = TurnedLevel::new(&chain, LEVEL);
        for (number, pos) in (0..).zip(LEVEL.cells()) {
            turned[pos] = Tile(number);
        }
        assert_eq!(turned.influence(LEVEL), Area::new(-2, 0, 10, 6));
        for pos in turned.influence(LEVEL).cells() {
            let neighbours = chain.neighbours.iter().map(|&step| pos + step.into());
            let tiles = neighbours.map(|at| if LEVEL.contains(at) { turned[at] } else { BORDER });
            assert_eq!(turned.arrangement(pos), Arrangement::of(tiles));
        }
    }
}
