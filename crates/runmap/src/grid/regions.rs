//! The parts of a selection that steps north, east, south and west hold together.

use std::{cmp::Reverse, ops::Range};

use super::{
    Grid,
    disjoint_sets::DisjointSets,
    geometry::{Area, Pos},
    selection::Selection,
    words::{fill_runs, runs_of},
};

impl Selection {
    /// Only the cells that are joined to the one at `pos`.
    pub fn region_at(mut self, pos: impl Into<Pos>) -> Self {
        // A flood fill by words, which moves cells from `self` to `region`. Each pending entry is a
        // word's index, and the cells at which the flood enters it.
        let mut region = self.cleared();
        let mut pending = Vec::from_iter(self.locate(pos.into()));
        while let Some((index, entries)) = pending.pop() {
            let open = self.words[index];
            let filled = fill_runs(entries & open, open);
            self.words[index] &= !filled;
            region.words[index] |= filled;

            // An index that wraps is past the end, like that of any other word off the grid.
            let west = (index.wrapping_sub(1), filled << 63);
            let east = (index + 1, filled >> 63);
            let north = (index.wrapping_sub(self.stride), filled);
            let south = (index + self.stride, filled);
            for (next, entries) in [west, east, north, south] {
                if self.words.get(next).is_some_and(|open| open & entries != 0) {
                    pending.push((next, entries));
                }
            }
        }
        region
    }

    /// Whether all its cells are joined. An empty selection's are.
    pub fn is_connected(&self) -> bool {
        self.iter().next().is_none_or(|first| self.clone().region_at(first) == *self)
    }

    /// Its connected regions.
    pub fn regions(&self) -> Regions {
        let width = self.width as u32;
        let mut runs = Vec::new();
        let mut sets = DisjointSets::new(0);
        let mut above = 0..0;
        for (row, y) in self.rows().zip(0..) {
            let first = runs.len();
            runs.extend(
                runs_of(row).map(|columns| y * width + columns.start..y * width + columns.end),
            );
            sets.grow(runs.len());
            unite_touching(&runs, above, first..runs.len(), width, &mut sets);
            above = first..runs.len();
        }

        let (labels, count) = sets.into_labels();
        let mut sizes = vec![0; count];
        for (run, &label) in runs.iter().zip(&labels) {
            sizes[label as usize] += run.end - run.start;
        }
        Regions { bounds: self.bounds(), runs, labels, sizes }
    }

    /// Only its largest region, or the first of several that are as large.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let floor = "..#...".parse::<Grid<char>>()?.select('.');
    /// assert!(!floor.is_connected());
    /// assert_eq!(floor.largest_region().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn largest_region(self) -> Self {
        if self.is_connected() {
            return self;
        }
        let regions = self.regions();
        let largest = (0..regions.len()).min_by_key(|&index| Reverse(regions.sizes[index]));
        largest.map_or(self, |index| regions.get(index))
    }
}

/// Unites each of the runs numbered `above` with those of the next row, `below`, that it touches.
fn unite_touching(
    runs: &[Range<u32>],
    mut above: Range<usize>,
    mut below: Range<usize>,
    width: u32,
    sets: &mut DisjointSets,
) {
    while !above.is_empty() && !below.is_empty() {
        let (upper, lower) = (&runs[above.start], &runs[below.start]);
        let under_upper = upper.start + width..upper.end + width;
        if under_upper.start < lower.end && lower.start < under_upper.end {
            sets.unite(above.start, below.start);
        }
        // The one that ends first can touch no more.
        if under_upper.end < lower.end {
            above.start += 1;
        } else {
            below.start += 1;
        }
    }
}

/// The connected regions of a selection, numbered in the order of their first cells.
///
/// ```
/// # use runmap::grid::Grid;
/// let regions = "..#...".parse::<Grid<char>>()?.select('.').regions();
/// assert_eq!(regions.sizes(), [2, 3]);
/// assert!(regions.get(1).contains((4, 0)));
/// assert_eq!(regions.to_grid().cells(), [1, 1, 0, 2, 2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    bounds: Area,
    /// Stretches of one row, by their cells' places in a grid's list.
    runs: Vec<Range<u32>>,
    /// The region of each run.
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// The number of regions.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The number of cells in each.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The cells of one, or none if there is no such region.
    pub fn get(&self, index: usize) -> Selection {
        let width = self.bounds.width;
        let mut region = Selection::empty(width, self.bounds.height);
        for (run, &label) in self.runs.iter().zip(&self.labels) {
            if label as usize == index {
                let (x, y) = (run.start % width, run.start / width);
                region.insert_area(Area::new(x as i32, y as i32, run.end - run.start, 1));
            }
        }
        region
    }

    /// Each cell's region, counted from 1, and 0 for a cell in none.
    pub fn to_grid(&self) -> Grid<u32> {
        let mut cells = vec![0; self.bounds.size() as usize];
        for (run, label) in self.runs.iter().zip(&self.labels) {
            cells[run.start as usize..run.end as usize].fill(label + 1);
        }
        Grid { width: self.bounds.width as usize, cells }
    }
}
