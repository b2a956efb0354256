//! Random cells of a selection.

use super::{
    geometry::{Area, Pos},
    selection::Selection,
    shuffled::Shuffled,
    words::random_cells,
};
use crate::common::{bits::Bits, seed::SeedRng, share::percent_of};

impl Selection {
    /// Exactly `count` of the cells, at random, or all of them if there are no more.
    ///
    /// ```
    /// # use runmap::{Seed, grid::Grid};
    /// let floor = Grid::new(10, 10, '.')?.select_all();
    /// assert_eq!(floor.take(7, &mut Seed(1).rng()).len(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take(self, count: u32, rng: &mut SeedRng) -> Self {
        let (mut wanted, mut left) = (count, self.len());
        self.filter(|_| {
            let is_taken = rng.chance(wanted, left);
            wanted -= u32::from(is_taken);
            left -= 1;
            is_taken
        })
    }

    /// Exactly `percent` of the cells, rounded half up, at random.
    pub fn percent(self, percent: f32, rng: &mut SeedRng) -> Self {
        let count = percent_of(self.len(), percent.max(0.0));
        self.take(count, rng)
    }

    /// One of the cells, at random.
    ///
    /// ```
    /// # use runmap::{Seed, grid::{Grid, Pos}};
    /// let grid: Grid<char> = "#.#".parse()?;
    /// let mut rng = Seed(1).rng();
    /// assert_eq!(grid.select('.').pick(&mut rng), Some(Pos::new(1, 0)));
    /// assert_eq!(grid.select('~').pick(&mut rng), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pick(&self, rng: &mut SeedRng) -> Option<Pos> {
        // Whole words are skipped by their counts, which is much faster than going cell by cell.
        let mut to_skip = rng.below(self.len());
        for (index, &word) in self.words.iter().enumerate() {
            if to_skip < word.count_ones() {
                let x = index % self.stride * 64 + Bits(word).nth(to_skip as usize)?;
                return Some(Pos::new(x as i32, (index / self.stride) as i32));
            }
            to_skip -= word.count_ones();
        }
        None
    }

    /// Poisson disks: cells at least `spacing` apart as the crow flies, with no room for one more.
    ///
    /// ```
    /// # use runmap::{Seed, grid::{Grid, Neighbours}};
    /// let trees = Grid::new(20, 20, '.')?.select_all().scatter(3, &mut Seed(1).rng());
    /// assert!(trees.len() >= 16);
    /// assert!(trees.clone().with_neighbours(&trees, Neighbours::Eight, 1..).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scatter(self, spacing: u32, rng: &mut SeedRng) -> Self {
        self.scatter_where(spacing, rng, |_| true)
    }

    /// As [`scatter`](Self::scatter), taking only the cells that `accept`, in its turn, agrees to.
    pub(crate) fn scatter_where(
        self,
        spacing: u32,
        rng: &mut SeedRng,
        mut accept: impl FnMut(Pos) -> bool,
    ) -> Self {
        let bounds = self.bounds();
        let spacing = spacing.clamp(1, bounds.width + bounds.height);
        let (mut taken, mut too_near) = (self.cleared(), self.cleared());
        for pos in Shuffled::new(bounds, rng) {
            if self.contains(pos) && !too_near.contains(pos) && accept(pos) {
                taken.insert(pos);
                too_near.insert_disk(pos, spacing);
            }
        }
        taken
    }

    /// Adds the cells that are less than `radius` from `centre`, as the crow flies.
    fn insert_disk(&mut self, centre: Pos, radius: u32) {
        let square = Area::spanning(centre, centre).grown(radius - 1).intersection(self.bounds());
        for y in square.y..square.bottom() {
            let rise = u64::from(y.abs_diff(centre.y));
            let reach = (u64::from(radius).pow(2) - 1 - rise.pow(2)).isqrt() as u32;
            self.insert_area(Area::new(centre.x - reach as i32, y, 2 * reach + 1, 1));
        }
    }

    /// Each cell, with a chance of `percent` to the nearest 1/256.
    pub(crate) fn each_with_chance(mut self, percent: f32, rng: &mut SeedRng) -> Self {
        let chance = percent_of(256, percent);
        if chance == 256 {
            return self;
        }
        for word in &mut self.words {
            if *word != 0 {
                *word &= random_cells(chance, || rng.bits());
            }
        }
        self
    }
}
