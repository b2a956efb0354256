//! Cellular caves.

use super::{GeneratorError, Watcher, interior, settings};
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
            counts.iter().try_for_each(|&count| InvalidField::check(field, count, 0..=8))?;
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

        let [born, survives] = [&self.birth, &self.survival]
            .map(|counts| std::array::from_fn(|count| counts.contains(&(count as u32))));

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
