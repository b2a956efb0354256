//! Sets of cells, kept as bits and worked a word at a time.

use std::{borrow::Cow, hint::select_unpredictable, ops::Range};

use super::{
    Grid,
    geometry::{Area, Pos},
    words::{column_mask, pack, unpack},
};
use crate::common::bits::Bits;

/// Some of a grid's cells. It does not borrow the grid, so a chain can end by writing to it.
///
/// Where two selections, or a selection and a grid, differ in size, their top left corners meet.
///
/// ```
/// # use runmap::grid::{Area, Grid};
/// let mut grid: Grid<char> = "..~~..".parse()?;
/// let water = grid.select('~');
/// grid.select_all().without(&water).within(Area::new(0, 0, 5, 1)).fill(&mut grid, '^');
/// assert_eq!(grid.to_string(), "^^~~^.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Words to a row. Each row ends in at least one bit that is never set, so a shift of all the
    /// words carries nothing from one row into the next.
    pub(super) stride: usize,
    pub(super) words: Vec<u64>,
}

impl<T> Grid<T> {
    /// No cells.
    pub fn select_none(&self) -> Selection {
        Selection::empty(self.width(), self.height())
    }

    /// All cells.
    pub fn select_all(&self) -> Selection {
        self.select_none().invert()
    }

    /// The cells for which `keep` is true.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let heights = Grid::from_rows([[1, 5], [7, 2]])?;
    /// assert_eq!(heights.select_where(|&height| height > 4).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn select_where(&self, mut keep: impl FnMut(&T) -> bool) -> Selection {
        let mut selection = self.select_none();
        for (row, words) in self.rows().zip(selection.words.chunks_exact_mut(selection.stride)) {
            for (cells, word) in row.chunks(64).zip(words) {
                // Bytes first, which the compiler fills many at a time.
                let mut flags = [0; 64];
                for (flag, cell) in flags.iter_mut().zip(cells) {
                    *flag = u8::from(keep(cell));
                }
                *word = pack(&flags);
            }
        }
        selection
    }
}

impl<T: PartialEq> Grid<T> {
    /// The cells that hold `value`.
    pub fn select(&self, value: T) -> Selection {
        self.select_where(|cell| *cell == value)
    }

    /// The cell at `pos`, and all of its value that steps north, east, south and west join to it.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let mut grid: Grid<char> = "..#..".parse()?;
    /// grid.select_region((0, 0)).fill(&mut grid, '~');
    /// assert_eq!(grid.to_string(), "~~#..\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select_region(&self, pos: impl Into<Pos>) -> Selection {
        let pos = pos.into();
        match self.get(pos) {
            Some(value) => self.select_where(|cell| cell == value).region_at(pos),
            None => self.select_none(),
        }
    }
}

impl Selection {
    pub(crate) fn empty(width: u32, height: u32) -> Self {
        let (width, height) = (width as usize, height as usize);
        let stride = width / 64 + 1;
        Self { width, height, stride, words: vec![0; stride * height] }
    }

    /// No cells, of the same grid.
    pub(crate) fn cleared(&self) -> Self {
        Self { words: vec![0; self.words.len()], ..*self }
    }

    /// Selections of one size, one below the other, with an empty row after each.
    pub(crate) fn stacked(parts: impl Iterator<Item = Self>) -> Self {
        let mut whole = Self::empty(0, 0);
        for part in parts {
            whole.width = part.width;
            whole.stride = part.stride;
            whole.height += part.height + 1;
            whole.words.extend(part.words);
            whole.words.resize(whole.height * whole.stride, 0);
        }
        whole
    }

    /// All of its grid.
    pub fn bounds(&self) -> Area {
        Area::new(0, 0, self.width as u32, self.height as u32)
    }

    /// The number of cells.
    pub fn len(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether it has the cell at `pos`.
    #[inline]
    pub fn contains(&self, pos: impl Into<Pos>) -> bool {
        self.locate(pos.into()).is_some_and(|(index, bit)| self.words[index] & bit != 0)
    }

    /// Adds the cell at `pos`, and says whether that changed anything.
    #[inline]
    pub fn insert(&mut self, pos: impl Into<Pos>) -> bool {
        let Some((index, bit)) = self.locate(pos.into()) else { return false };
        let is_new = self.words[index] & bit == 0;
        self.words[index] |= bit;
        is_new
    }

    /// Removes the cell at `pos`, and says whether that changed anything.
    #[inline]
    pub fn remove(&mut self, pos: impl Into<Pos>) -> bool {
        let Some((index, bit)) = self.locate(pos.into()) else { return false };
        let was_selected = self.words[index] & bit != 0;
        self.words[index] &= !bit;
        was_selected
    }

    /// The cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter()
                .zip((0..).step_by(64))
                .flat_map(move |(&word, x)| Bits(word).map(move |bit| Pos::new(x + bit as i32, y)))
        })
    }

    /// Sets the selected cells of `grid` to `value`.
    pub fn fill<T: Copy>(&self, grid: &mut Grid<T>, value: T) {
        for (row, words) in grid.cells.chunks_exact_mut(grid.width).zip(self.rows()) {
            fill_row(row, words, value);
        }
    }

    /// With the cells of `other` too.
    pub fn union(self, other: &Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    /// Only the cells that `other` has too.
    pub fn intersect(self, other: &Self) -> Self {
        self.combine(other, |own, other| own & other)
    }

    /// Without the cells of `other`.
    pub fn without(self, other: &Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    /// The cells that it does not have.
    pub fn invert(mut self) -> Self {
        for word in &mut self.words {
            *word = !*word;
        }
        self.trimmed()
    }

    /// Only the cells that hold `value` in `grid`.
    pub fn with_value<T: PartialEq>(self, grid: &Grid<T>, value: T) -> Self {
        self.intersect(&grid.select(value))
    }

    /// Only the cells in `area`.
    pub fn within(mut self, area: Area) -> Self {
        let area = area.intersection(self.bounds());
        let (above, below) = (area.y as usize * self.stride, area.bottom() as usize * self.stride);
        self.words[..above].fill(0);
        self.words[below..].fill(0);
        for index in 0..self.stride {
            let mask = column_mask(area.x as u32..area.right() as u32, index);
            if mask != u64::MAX {
                for word in self.words[above..below].iter_mut().skip(index).step_by(self.stride) {
                    *word &= mask;
                }
            }
        }
        self
    }

    /// Only the cells for which `keep` is true.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let mut grid = Grid::new(5, 1, '.')?;
    /// grid.select_all().filter(|pos| pos.x % 2 == 0).fill(&mut grid, '#');
    /// assert_eq!(grid.to_string(), "#.#.#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn filter(mut self, mut keep: impl FnMut(Pos) -> bool) -> Self {
        for (row, y) in self.words.chunks_exact_mut(self.stride).zip(0..) {
            for (word, x) in row.iter_mut().zip((0..).step_by(64)) {
                let mut kept = 0;
                for bit in Bits(*word) {
                    kept |= u64::from(keep(Pos::new(x + bit as i32, y))) << bit;
                }
                *word = kept;
            }
        }
        self
    }

    /// Adds the cells of `area`.
    #[inline]
    pub fn insert_area(&mut self, area: Area) {
        for Strip { words, mask } in self.strips(area) {
            for word in self.words[words].iter_mut().step_by(self.stride) {
                *word |= mask;
            }
        }
    }

    /// Whether it has any cell of `area`.
    #[inline]
    pub fn touches(&self, area: Area) -> bool {
        for Strip { words, mask } in self.strips(area) {
            let mut in_any_row = 0;
            for word in self.words[words].iter().step_by(self.stride) {
                in_any_row |= word;
            }
            if in_any_row & mask != 0 {
                return true;
            }
        }
        false
    }

    /// The number of its cells in `area`.
    #[inline]
    pub fn count_in(&self, area: Area) -> u32 {
        let mut count = 0;
        for Strip { words, mask } in self.strips(area) {
            for word in self.words[words].iter().step_by(self.stride) {
                count += (word & mask).count_ones();
            }
        }
        count
    }

    /// The strips that make up `area`, as far as it is on the grid.
    #[inline]
    fn strips(&self, area: Area) -> impl Iterator<Item = Strip> + use<> {
        let (area, stride) = (area.intersection(self.bounds()), self.stride);
        let (top, bottom) = (area.y as usize * stride, area.bottom() as usize * stride);
        let indices = area.x as usize / 64..(area.right() as usize).div_ceil(64);
        indices.map(move |index| Strip {
            words: top + index..bottom,
            mask: column_mask(area.x as u32..area.right() as u32, index),
        })
    }

    /// The words of each row, top first.
    #[inline]
    pub(super) fn rows(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.stride)
    }

    /// The index of the word that holds `pos`, and its bit there, if it is on the grid.
    #[inline]
    pub(super) fn locate(&self, pos: Pos) -> Option<(usize, u64)> {
        let (x, y) = pos.unsigned();
        (x < self.width && y < self.height).then(|| (y * self.stride + x / 64, 1 << (x % 64)))
    }

    /// Clears the bits past the end of each row.
    pub(super) fn trimmed(mut self) -> Self {
        let last = self.stride - 1;
        let mask = column_mask(0..self.width as u32, last);
        for row in self.words.chunks_exact_mut(self.stride) {
            row[last] &= mask;
        }
        self
    }

    /// `other`, cut or extended to this selection's grid.
    pub(super) fn fitted<'a>(&self, other: &'a Self) -> Cow<'a, Self> {
        if self.bounds() == other.bounds() {
            Cow::Borrowed(other)
        } else {
            Cow::Owned(self.cleared().invert().filter(|pos| other.contains(pos)))
        }
    }

    #[inline]
    fn combine(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let other = self.fitted(other);
        for (own, &other) in self.words.iter_mut().zip(&other.words) {
            *own = combine(*own, other);
        }
        self
    }
}

/// The part of an area that lies in one column of words.
struct Strip {
    /// Its words are the first of these, and every `stride`th after it.
    words: Range<usize>,
    /// Its bits in each.
    mask: u64,
}

/// Sets the cells of `row` that `words` select to `value`.
#[inline]
pub(super) fn fill_row<T: Copy>(row: &mut [T], words: &[u64], value: T) {
    for (cells, &word) in row.chunks_mut(64).zip(words) {
        if word == 0 {
            continue;
        }
        // Writing every cell, changed or not, lets the compiler do many at a time.
        for (cell, &flag) in cells.iter_mut().zip(&unpack(word)) {
            *cell = select_unpredictable(flag != 0, value, *cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stacked_parts_have_an_empty_row_after_each() {
        let part = Selection::empty(70, 2).invert();
        let whole = Selection::stacked([part.clone(), part].into_iter());
        assert_eq!(whole, Selection::empty(70, 6).invert().filter(|pos| pos.y % 3 != 2));
    }

    #[test]
    fn strips_count_the_cells_of_their_area() {
        let selection = Selection::empty(130, 5).invert().filter(|pos| (pos.x + pos.y) % 3 == 0);
        for area in [Area::new(-2, -2, 200, 9), Area::new(60, 1, 8, 3), Area::new(64, 4, 64, 1)] {
            let plain = area.cells().filter(|&pos| selection.contains(pos)).count();
            assert_eq!(selection.count_in(area) as usize, plain);
        }
    }
}
