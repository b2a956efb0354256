//! Sets of cells, kept as bits and worked a word at a time.

use std::borrow::Cow;

use super::{Area, Grid, Pos};
use crate::common::bits::Bits;

/// Some of a grid's cells. It does not borrow the grid, so a chain can end by writing to it.
///
/// Where two selections, or a selection and a grid, differ in size, their top left corners meet.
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
    #[inline]
    pub fn select_where(&self, mut keep: impl FnMut(&T) -> bool) -> Selection {
        let mut selection = self.select_none();
        for (row, words) in self.rows().zip(selection.words.chunks_exact_mut(selection.stride)) {
            for (cells, word) in row.chunks(64).zip(words) {
                // Bytes first, which the compiler fills many at a time.
                let mut flags = [0; 64];
                flags.iter_mut().zip(cells).for_each(|(flag, cell)| *flag = u8::from(keep(cell)));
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
    pub fn select_region(&self, pos: impl Into<Pos>) -> Selection {
        let pos = pos.into();
        self.get(pos).map_or_else(
            || self.select_none(),
            |own| self.select_where(|cell| cell == own).region_at(pos),
        )
    }
}

/// Sixty-four bytes of 0 or 1, as bits.
#[inline]
fn pack(flags: &[u8; 64]) -> u64 {
    let eights = flags.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |word, &eight| {
        word << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// Sixty-four bits, as bytes that are 0 or not.
#[inline]
pub(super) fn unpack(word: u64) -> [u8; 64] {
    let mut flags = [0; 64];
    for (eight, byte) in flags.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = ((u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
    }
    flags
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
        parts.fold(Self::empty(0, 0), |mut whole, part| {
            whole.words.extend(part.words.iter().chain(std::iter::repeat_n(&0, part.stride)));
            Self { height: whole.height + part.height + 1, words: whole.words, ..part }
        })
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
        self.locate(pos.into()).is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    /// Adds the cell at `pos`, and says whether that changed anything.
    #[inline]
    pub fn insert(&mut self, pos: impl Into<Pos>) -> bool {
        let missing = self.locate(pos.into()).filter(|&(word, bit)| self.words[word] & bit == 0);
        missing.map(|(word, bit)| self.words[word] |= bit).is_some()
    }

    /// Removes the cell at `pos`, and says whether that changed anything.
    #[inline]
    pub fn remove(&mut self, pos: impl Into<Pos>) -> bool {
        let present = self.locate(pos.into()).filter(|&(word, bit)| self.words[word] & bit != 0);
        present.map(|(word, bit)| self.words[word] &= !bit).is_some()
    }

    /// The cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.words.chunks_exact(self.stride).zip(0..).flat_map(|(row, y)| {
            row.iter()
                .zip((0..).step_by(64))
                .flat_map(move |(&word, x)| Bits(word).map(move |bit| Pos::new(x + bit as i32, y)))
        })
    }

    /// Sets the selected cells of `grid` to `value`.
    pub fn fill<T: Copy>(&self, grid: &mut Grid<T>, value: T) {
        for (row, words) in
            grid.cells.chunks_exact_mut(grid.width).zip(self.words.chunks_exact(self.stride))
        {
            for (cells, &word) in row.chunks_mut(64).zip(words).filter(|&(_, &word)| word != 0) {
                // Writing every cell, changed or not, lets the compiler do many at a time.
                for (cell, &flag) in cells.iter_mut().zip(&unpack(word)) {
                    *cell = std::hint::select_unpredictable(flag != 0, value, *cell);
                }
            }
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
        self.words.iter_mut().for_each(|word| *word = !*word);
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
            let mask = columns_in_word(area, index);
            if mask != u64::MAX {
                self.words[above..below]
                    .iter_mut()
                    .skip(index)
                    .step_by(self.stride)
                    .for_each(|word| *word &= mask);
            }
        }
        self
    }

    /// Only the cells for which `keep` is true.
    pub fn filter(mut self, mut keep: impl FnMut(Pos) -> bool) -> Self {
        for (row, y) in self.words.chunks_exact_mut(self.stride).zip(0..) {
            for (word, x) in row.iter_mut().zip((0..).step_by(64)) {
                *word = Bits(*word).fold(0, |kept, bit| {
                    kept | u64::from(keep(Pos::new(x + bit as i32, y))) << bit
                });
            }
        }
        self
    }

    /// Adds the cells of `area`.
    #[inline]
    pub fn insert_area(&mut self, area: Area) {
        for (column, mask) in self.word_columns(area) {
            self.words[column].iter_mut().step_by(self.stride).for_each(|word| *word |= mask);
        }
    }

    /// Whether it has any cell of `area`.
    #[inline]
    pub fn touches(&self, area: Area) -> bool {
        let any_in = |column: std::ops::Range<usize>| {
            self.words[column].iter().step_by(self.stride).fold(0, |any, word| any | word)
        };
        self.word_columns(area).any(|(column, mask)| any_in(column) & mask != 0)
    }

    /// The number of its cells in `area`.
    #[inline]
    pub fn count_in(&self, area: Area) -> u32 {
        let count = |(column, mask): (std::ops::Range<usize>, u64)| {
            self.words[column]
                .iter()
                .step_by(self.stride)
                .map(|word| (word & mask).count_ones())
                .sum::<u32>()
        };
        self.word_columns(area).map(count).sum()
    }

    /// Each column of words that `area` lies in, and which of their bits it covers.
    #[inline]
    fn word_columns(
        &self,
        area: Area,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, u64)> + use<> {
        let (area, stride) = (area.intersection(self.bounds()), self.stride);
        (area.x as usize / 64..(area.right() as usize).div_ceil(64)).map(move |index| {
            (
                area.y as usize * stride + index..area.bottom() as usize * stride,
                columns_in_word(area, index),
            )
        })
    }

    #[inline]
    pub(super) fn locate(&self, pos: Pos) -> Option<(usize, u64)> {
        let (x, y) = (pos.x as u32 as usize, pos.y as u32 as usize);
        (x < self.width && y < self.height).then(|| (y * self.stride + x / 64, 1 << (x % 64)))
    }

    /// Clears the bits past the end of each row.
    pub(super) fn trimmed(mut self) -> Self {
        let mask = (1 << (self.width % 64)) - 1;
        self.words
            .iter_mut()
            .skip(self.stride - 1)
            .step_by(self.stride)
            .for_each(|word| *word &= mask);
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
        self.words
            .iter_mut()
            .zip(&other.words)
            .for_each(|(own, &other)| *own = combine(*own, other));
        self
    }
}

/// The bits of word `index` of a row that lie in `area`, which is within the grid.
#[inline]
fn columns_in_word(area: Area, index: usize) -> u64 {
    let before = |x: i32| !u64::MAX.unbounded_shl((x as u32).saturating_sub(64 * index as u32));
    before(area.right()) & !before(area.x)
}
