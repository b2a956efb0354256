//! Grids of any cell, selections of their cells, and ways through them.
//!
//! ```
//! use runmap::{Seed, grid::Grid};
//!
//! let mut rng = Seed(1).rng();
//! let mut grid = Grid::new(12, 7, '#')?;
//! grid.fill_area(grid.bounds().shrunk(1), '.');
//! grid.select('.').percent(10.0, &mut rng).fill(&mut grid, '^');
//! assert_eq!(grid.select('^').len(), 5);
//! # Ok::<(), runmap::grid::GridError>(())
//! ```

pub(crate) mod disjoint_sets;
mod distances;
mod expansion;
mod geometry;
mod line;
mod neighbours;
mod regions;
mod ripple;
mod sampling;
mod selection;
mod shuffled;
mod text;
mod words;
pub(crate) mod worklist;

use std::ops::{Index, IndexMut};

use crate::common::limits::MAX_TILES;

pub use distances::Distances;
pub use geometry::{Area, Neighbours, Pos};
pub use line::Line;
pub(crate) use neighbours::can_spare;
pub use regions::Regions;
pub(crate) use ripple::Ripple;
pub use selection::Selection;
pub(crate) use shuffled::Shuffled;

/// Why a grid could not be made.
///
/// ```
/// # use runmap::grid::{Grid, GridError};
/// assert_eq!(Grid::new(0, 5, '#'), Err(GridError::Size(0, 5)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The width or the height is 0, or there are more than [`MAX_TILES`] cells.
    #[error("a grid of {0} x {1} is not allowed; it must have from 1 to {MAX_TILES} cells")]
    Size(u64, u64),
    /// A row is not as long as the first.
    #[error("line {line} has {found} cells, but the first has {expected}")]
    Ragged {
        /// Counted from 1.
        line: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
}

/// A rectangle of cells in one flat list, row by row. (0, 0) is the top left.
///
/// Nothing is ever written outside it: such writes are dropped.
///
/// ```
/// # use runmap::grid::Grid;
/// let mut grid = Grid::new(3, 2, '#')?;
/// assert!(grid.set((1, 0), '.'));
/// assert!(!grid.set((3, 0), '.'));
/// assert_eq!(grid.get((1, 0)), Some(&'.'));
/// assert_eq!(grid.to_string(), "#.#\n###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: usize,
    cells: Vec<T>,
}

pub(crate) fn check_size(width: u64, height: u64) -> Result<(), GridError> {
    let fits = (1..=u64::from(MAX_TILES)).contains(&width.saturating_mul(height));
    if fits { Ok(()) } else { Err(GridError::Size(width, height)) }
}

impl<T> Grid<T> {
    /// A grid from its rows, top first.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(grid[(0, 1)], 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rows<R: IntoIterator<Item = T>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, GridError> {
        let (mut cells, mut width) = (Vec::new(), None);
        for (index, row) in rows.into_iter().enumerate() {
            let before = cells.len();
            // One cell past the limit is enough to refuse a row, even an endless one.
            cells.extend(row.into_iter().take(MAX_TILES as usize + 1));
            let found = cells.len() - before;
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(GridError::Ragged { line: index + 1, found, expected });
            }
            check_size(found as u64, index as u64 + 1)?;
        }
        let width = width.ok_or(GridError::Size(0, 0))?;
        Ok(Self { width, cells })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        (self.cells.len() / self.width) as u32
    }

    /// The number of cells.
    pub fn size(&self) -> u32 {
        self.cells.len() as u32
    }

    /// The lesser of the width and the height.
    pub fn shorter_side(&self) -> u32 {
        self.width().min(self.height())
    }

    /// The middle cell.
    pub fn centre(&self) -> Pos {
        self.bounds().centre()
    }

    /// All of the grid.
    pub fn bounds(&self) -> Area {
        Area::new(0, 0, self.width(), self.height())
    }

    /// The cell at `pos`, if that is on the grid.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<&T> {
        self.cells.get(self.offset(pos.into())?)
    }

    /// The cell at `pos`, if that is on the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: impl Into<Pos>) -> Option<&mut T> {
        let offset = self.offset(pos.into())?;
        self.cells.get_mut(offset)
    }

    /// Sets the cell at `pos`, and says whether that is on the grid.
    #[inline]
    pub fn set(&mut self, pos: impl Into<Pos>, value: T) -> bool {
        let Some(cell) = self.get_mut(pos) else { return false };
        *cell = value;
        true
    }

    /// All cells, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// All cells, row by row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// The rows, top first.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.width)
    }

    /// Each cell with its position, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.bounds().cells().zip(&self.cells)
    }

    /// A grid of what `convert` makes of each cell.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let grid: Grid<char> = "#.".parse()?;
    /// assert_eq!(grid.map(|&cell| cell == '#').cells(), [true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, cells: self.cells.iter().map(convert).collect() }
    }

    /// Swaps left and right.
    #[must_use]
    pub fn flipped_horizontally(mut self) -> Self {
        for row in self.cells.chunks_exact_mut(self.width) {
            row.reverse();
        }
        self
    }

    /// Swaps top and bottom.
    #[must_use]
    pub fn flipped_vertically(mut self) -> Self {
        self.cells.reverse();
        self.flipped_horizontally()
    }

    /// The place of `pos` in the list, which is past its end if `pos` is above or below the grid.
    #[inline]
    fn offset(&self, pos: Pos) -> Option<usize> {
        let (x, y) = pos.unsigned();
        (x < self.width).then(|| y.saturating_mul(self.width).saturating_add(x))
    }
}

impl<T: Clone> Grid<T> {
    /// A grid with every cell set to `fill`.
    pub fn new(width: u32, height: u32, fill: T) -> Result<Self, GridError> {
        check_size(width.into(), height.into())?;
        Ok(Self::unchecked(width, height, fill))
    }

    /// For sizes that follow from checked ones, as a picture's or a margin's do.
    pub(crate) fn unchecked(width: u32, height: u32, fill: T) -> Self {
        Self { width: width as usize, cells: vec![fill; width as usize * height as usize] }
    }

    /// The grid cut or extended with `fill`, at the right and the bottom.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let grid: Grid<char> = "abc".parse()?;
    /// assert_eq!(grid.resized(2, 2, '.')?.to_string(), "ab\n..\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resized(&self, width: u32, height: u32, fill: T) -> Result<Self, GridError> {
        let mut resized = Self::new(width, height, fill)?;
        resized.copy_from(self, (0, 0));
        Ok(resized)
    }

    /// The grid turned clockwise by a number of quarter turns.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let grid: Grid<char> = "ab\ncd".parse()?;
    /// assert_eq!(grid.rotated(1).to_string(), "ca\ndb\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn rotated(&self, quarter_turns: u32) -> Self {
        let mut grid = self.clone();
        for _ in 0..quarter_turns % 4 {
            grid = grid.rotated_once();
        }
        grid
    }

    /// Each column, read from the bottom up, becomes a row.
    fn rotated_once(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for x in 0..self.width {
            cells.extend(self.rows().rev().map(|row| row[x].clone()));
        }
        Self { width: self.height() as usize, cells }
    }

    /// Sets the cells of `area`.
    #[inline]
    pub fn fill_area(&mut self, area: Area, value: T) {
        let area = area.intersection(self.bounds());
        for y in area.y..area.bottom() {
            let start = y as usize * self.width + area.x as usize;
            self.cells[start..][..area.width as usize].fill(value.clone());
        }
    }

    /// Copies `other` in, with its top left at `offset`.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let mut grid = Grid::new(4, 1, '.')?;
    /// grid.copy_from(&"abc".parse()?, (2, 0));
    /// assert_eq!(grid.to_string(), "..ab\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn copy_from(&mut self, other: &Self, offset: impl Into<Pos>) {
        let offset = offset.into();
        let area = Area::new(offset.x, offset.y, other.width(), other.height())
            .intersection(self.bounds());
        for y in area.y..area.bottom() {
            let from = (y - offset.y) as usize * other.width + (area.x - offset.x) as usize;
            let (to, len) = (y as usize * self.width + area.x as usize, area.width as usize);
            self.cells[to..to + len].clone_from_slice(&other.cells[from..from + len]);
        }
    }

    /// Sets the cells of `line`.
    pub fn draw_line(&mut self, line: Line, value: T) {
        for stroke in line.brush_strokes(self.bounds()) {
            self.fill_area(stroke, value.clone());
        }
    }
}

/// Like a slice, it panics outside the grid; [`Grid::get`] does not.
impl<T, P: Into<Pos>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: P) -> &T {
        self.get(pos).expect("the position is on the grid")
    }
}

impl<T, P: Into<Pos>> IndexMut<P> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: P) -> &mut T {
        self.get_mut(pos).expect("the position is on the grid")
    }
}
