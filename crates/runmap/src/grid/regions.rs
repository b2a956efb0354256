//! The parts of a selection that steps north, east, south and west hold together.

use super::{Area, Grid, Pos, Selection};
use crate::{common::bits::Bits, grid::disjoint_sets::DisjointSets};

impl Selection {
    /// Only the cells that are joined to the one at `pos`.
    pub fn region_at(mut self, pos: impl Into<Pos>) -> Self {
        let mut region = self.cleared();
        let mut pending: Vec<_> = self.locate(pos.into()).into_iter().collect();
        while let Some((index, seeds)) = pending.pop() {
            let filled = spread(seeds & self.words[index], self.words[index]);
            self.words[index] &= !filled;
            region.words[index] |= filled;
            let onward = [
                (index.wrapping_sub(1), filled << 63),
                (index + 1, filled >> 63),
                (index.wrapping_sub(self.stride), filled),
                (index + self.stride, filled),
            ];
            for (next, seeds) in onward {
                if self.words.get(next).is_some_and(|open| open & seeds != 0) {
                    pending.push((next, seeds));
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
        let mut runs = Vec::new();
        let mut sets = DisjointSets::new(0);
        let mut above = 0..0;
        for (y, row) in self.words.chunks_exact(self.stride).enumerate() {
            let (first, row_start) = (runs.len(), (y * self.width) as u32);
            runs.extend(runs_of(row).map(|(from, to)| (row_start + from, row_start + to)));
            sets.grow(runs.len());
            let mut level = first..runs.len();
            while !above.is_empty() && !level.is_empty() {
                let ((from, to), (own_from, own_to)) = (runs[above.start], runs[level.start]);
                let (from, to) = (from + self.width as u32, to + self.width as u32);
                if from < own_to && own_from < to {
                    sets.unite(above.start, level.start);
                }
                if to < own_to { above.start += 1 } else { level.start += 1 }
            }
            above = first..runs.len();
        }

        let (labels, count) = sets.into_labels();
        let mut sizes = vec![0; count];
        runs.iter()
            .zip(&labels)
            .for_each(|((from, to), &label)| sizes[label as usize] += to - from);
        Regions { bounds: self.bounds(), runs, labels, sizes }
    }

    /// Only its largest region.
    pub fn largest_region(self) -> Self {
        if self.is_connected() {
            return self;
        }
        let regions = self.regions();
        (0..regions.len())
            .rev()
            .max_by_key(|&index| regions.sizes[index])
            .map_or(self, |index| regions.get(index))
    }
}

/// The runs of set bits in `open` that hold one of `seeds`.
#[inline]
fn spread(seeds: u64, open: u64) -> u64 {
    // Adding carries each seed up through its run, and doubling shifts take the rest down.
    let (mut filled, mut open) = ((open.wrapping_add(seeds) ^ open | seeds) & open, open);
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & open;
        open &= open >> shift;
    }
    filled
}

/// The first column of each run of set bits, and the first past it.
fn runs_of(row: &[u64]) -> impl Iterator<Item = (u32, u32)> {
    let mut carry = 0;
    let mut changes = row.iter().enumerate().flat_map(move |(index, &word)| {
        let before = word << 1 | std::mem::replace(&mut carry, word >> 63);
        Bits(word ^ before).map(move |bit| (64 * index + bit) as u32)
    });
    std::iter::from_fn(move || changes.next().zip(changes.next()))
}

/// The connected regions of a selection, numbered in the order of their first cells.
#[derive(Clone, Debug)]
pub struct Regions {
    bounds: Area,
    /// Stretches of one row, by their cells' places in a grid's list.
    runs: Vec<(u32, u32)>,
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
        for (&(from, to), _) in
            self.runs.iter().zip(&self.labels).filter(|&(_, &label)| label as usize == index)
        {
            region.insert_area(Area::new(
                (from % width) as i32,
                (from / width) as i32,
                to - from,
                1,
            ));
        }
        region
    }

    /// Each cell's region, counted from 1, and 0 for a cell in none.
    pub fn to_grid(&self) -> Grid<u32> {
        let mut cells = vec![0; self.bounds.size() as usize];
        for (&(from, to), label) in self.runs.iter().zip(&self.labels) {
            cells[from as usize..to as usize].fill(label + 1);
        }
        Grid { width: self.bounds.width as usize, cells }
    }
}
