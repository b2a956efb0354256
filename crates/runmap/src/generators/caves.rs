//! Cellular caves.

use super::{error::GeneratorError, interior, settings, watcher::Watcher};
use crate::{
    common::{
        check::{Check, Checked, InvalidField, check_percent},
        seed::SeedRng,
    },
    grid::{Grid, Neighbours},
};

const MAX_PASSES: u32 = 100;

settings! {
    /// Random floor, smoothed by a cellular automaton. The caves are not joined.
    ///
    /// ```
    /// # use runmap::{Seed, generators::Caves, grid::Grid};
    /// let mut grid = Grid::new(60, 30, '#')?;
    /// Caves::default().carve(&mut grid, '.', &mut Seed(1).rng())?;
    /// // Keep only the largest cave.
    /// let largest = grid.select('.').largest_region();
    /// largest.invert().fill(&mut grid, '#');
    /// assert_eq!(grid.select('.').regions().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Caves {
        /// The chance that a cell starts as floor.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub percent: f32,
        /// How often the rule is applied, up to 100.
        #[cfg_attr(feature = "bevy", reflect(@0..=12_u32))]
        pub passes: u32,
        /// The numbers of floor neighbours, of eight, at which rock becomes floor.
        pub birth: Vec<u32>,
        /// The numbers at which floor stays floor.
        pub survival: Vec<u32>,
    }
}

impl Default for Caves {
    fn default() -> Self {
        Self { percent: 52.0, passes: 4, birth: vec![5, 6, 7, 8], survival: vec![4, 5, 6, 7, 8] }
    }
}

impl Check for Caves {
    fn check(&self) -> Checked {
        for (field, counts) in [("birth", &self.birth), ("survival", &self.survival)] {
            for &count in counts {
                InvalidField::check(field, count, 0..=8)?;
            }
        }
        check_percent("percent", self.percent)?;
        InvalidField::check("passes", self.passes, 0..=MAX_PASSES)
    }
}

impl Caves {
    /// Sets the cells of the caves to `floor`.
    pub fn carve<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        self.carve_watched(grid, floor, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<(), GeneratorError> {
        self.check()?;

        let (born, survives) = (by_count(&self.birth), by_count(&self.survival));
        let inside = grid.select_all().within(interior(grid));
        let mut caves = inside.clone().each_with_chance(self.percent, rng);
        for pass in 0..self.passes {
            if watcher.is_watching() {
                let mut preview = grid.clone();
                caves.fill(&mut preview, floor);
                watcher.progress(&preview, pass as usize + 1, self.passes as usize + 1);
            }
            caves = caves.next_generation(Neighbours::Eight, born, survives).intersect(&inside);
        }
        caves.fill(grid, floor);
        Ok(())
    }
}

/// For each number of neighbours, whether it is one of `counts`.
fn by_count(counts: &[u32]) -> [bool; 9] {
    std::array::from_fn(|count| counts.contains(&(count as u32)))
}
