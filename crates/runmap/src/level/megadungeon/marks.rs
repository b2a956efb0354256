//! What growth knows of each tile, kept so that it is quick to ask of a whole site.

use std::ops::{BitOr, Index, IndexMut};

use crate::grid::{Area, Pos};

/// How far past the edge of a floor its marks may be read. All is rock there.
pub(super) const MARGIN: u32 = 4;
/// Open tiles are counted in strips of this many columns.
const STRIP_WIDTH: usize = 16;

/// A set of facts about one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileMarks(u8);

impl TileMarks {
    /// The empty set, which a wall has.
    pub const ROCK: Self = Self(0);
    /// It is anything but wall.
    pub const OPEN: Self = Self(1);
    pub const WALKABLE: Self = Self(2);
    /// It is plain floor.
    pub const BARE: Self = Self(4);
    pub const IN_ROOM: Self = Self(8);
    /// A stair waits there for the room at its far end.
    pub const RESERVED: Self = Self(16);

    #[inline]
    pub fn has(self, mark: Self) -> bool {
        self.only(mark) != Self::ROCK
    }

    /// Those of its marks that are among `kept`.
    #[inline]
    pub fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }
}

impl BitOr for TileMarks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The marks of a floor and of the [`MARGIN`] round it, which spares each look a test for the edge.
pub(super) struct MarkGrid {
    /// Row by row. The right margin of one row is also the left margin of the next.
    cells: Vec<TileMarks>,
    stride: usize,
}

impl MarkGrid {
    /// Solid rock.
    pub fn new(width: u32, height: u32) -> Self {
        let stride = (width + MARGIN) as usize;
        let rows = (height + 2 * MARGIN) as usize;
        // The last row has a right margin of its own, and a strip may start at the end of that.
        let length = stride * rows + MARGIN as usize + STRIP_WIDTH;
        Self { cells: vec![TileMarks::ROCK; length], stride }
    }

    pub fn fill_area(&mut self, area: Area, marks: TileMarks) {
        let first = self.index_of(area.corner());
        for row in 0..area.height as usize {
            let start = first + row * self.stride;
            self.cells[start..start + area.width as usize].fill(marks);
        }
    }

    /// Whether `pos` and the tiles to either side of it, seen along `heading`, are all rock.
    #[inline]
    pub fn is_rock_across(&self, pos: Pos, heading: Pos) -> bool {
        let middle = self.index_of(pos);
        let aside = if heading.x == 0 { 1 } else { self.stride };
        self.cells[middle - aside] | self.cells[middle] | self.cells[middle + aside]
            == TileMarks::ROCK
    }

    /// The number of open tiles in `area`, which is at most 255 rows high.
    #[inline(always)]
    pub fn count_open(&self, area: Area) -> u32 {
        let mut first = self.index_of(area.corner());
        let mut width = area.width as usize;
        let mut count = 0;
        while width > STRIP_WIDTH {
            count += self.count_open_in_strip(first, STRIP_WIDTH, area.height);
            first += STRIP_WIDTH;
            width -= STRIP_WIDTH;
        }
        count + self.count_open_in_strip(first, width, area.height)
    }

    /// Every site that is tried is counted several times over. So each row is read at the full
    /// width of a strip, which takes one vector instruction, and the columns past `width` are
    /// dropped at the end.
    #[inline(always)]
    fn count_open_in_strip(&self, first: usize, width: usize, height: u32) -> u32 {
        let mut columns = [0_u8; STRIP_WIDTH];
        for row in 0..height as usize {
            let start = first + row * self.stride;
            for (count, marks) in columns.iter_mut().zip(&self.cells[start..start + STRIP_WIDTH]) {
                *count += u8::from(marks.has(TileMarks::OPEN));
            }
        }
        sum_of_first(columns, width)
    }

    #[inline]
    fn index_of(&self, pos: Pos) -> usize {
        let margin = MARGIN as i32;
        (pos.y + margin) as usize * self.stride + (pos.x + margin) as usize
    }
}

/// The sum of the first `count` of `columns`. The rest are masked out, since a loop over a number of
/// columns that changes with each site is mispredicted.
#[inline(always)]
fn sum_of_first(columns: [u8; STRIP_WIDTH], count: usize) -> u32 {
    const MASKS: [[u8; STRIP_WIDTH]; 2] = [[u8::MAX; STRIP_WIDTH], [0; STRIP_WIDTH]];
    let masks = &MASKS.as_flattened()[STRIP_WIDTH - count..][..STRIP_WIDTH];
    columns.iter().zip(masks).map(|(column, mask)| u32::from(column & mask)).sum()
}

impl Index<Pos> for MarkGrid {
    type Output = TileMarks;

    #[inline]
    fn index(&self, pos: Pos) -> &TileMarks {
        &self.cells[self.index_of(pos)]
    }
}

impl IndexMut<Pos> for MarkGrid {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut TileMarks {
        let index = self.index_of(pos);
        &mut self.cells[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::seed::Seed;

    #[test]
    fn counting_by_strips_is_counting_tile_by_tile() {
        let floor = Area::new(0, 0, 70, 70);
        let mut rng = Seed(1).rng();
        for percent_open in [30, 100] {
            let mut grid = MarkGrid::new(floor.width, floor.height);
            for pos in floor.cells() {
                if rng.chance(percent_open, 100) {
                    grid[pos] = TileMarks::OPEN | TileMarks::BARE;
                }
            }
            let all = floor.grown(MARGIN);
            let mut random_tile =
                || Pos::new(rng.range(all.x..all.right()), rng.range(all.y..all.bottom()));
            let mut areas = vec![all, Area::new(all.right() - 1, all.bottom() - 1, 1, 1)];
            areas.extend((0..500).map(|_| Area::spanning(random_tile(), random_tile())));
            for area in areas {
                let is_open = |&pos: &Pos| floor.contains(pos) && grid[pos].has(TileMarks::OPEN);
                let plain = area.cells().filter(is_open).count();
                assert_eq!(grid.count_open(area) as usize, plain, "{area:?}");
            }
        }
    }

    #[test]
    fn a_masked_sum_is_the_sum_of_a_slice() {
        let columns = std::array::from_fn(|column| u8::MAX - column as u8);
        for count in 0..=STRIP_WIDTH {
            let plain: u32 = columns[..count].iter().copied().map(u32::from).sum();
            assert_eq!(sum_of_first(columns, count), plain);
        }
    }
}
