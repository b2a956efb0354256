//! Islands from gradient noise.

use super::{error::GeneratorError, interior, noise::Noise, settings};
use crate::{
    common::{
        check::{Check, Checked, InvalidField, check_percent},
        seed::{Seed, SeedRng},
        share::percent_of,
    },
    grid::Grid,
};

/// Heights are whole numbers below this, so that counting them finds the coast without a sort.
const HEIGHTS: u16 = 4096;

settings! {
    /// Land where layers of gradient noise are highest. It falls away towards the grid's edge.
    ///
    /// ```
    /// # use runmap::{Seed, generators::Islands, grid::Grid};
    /// let mut grid = Grid::new(42, 22, '~')?;
    /// let islands = Islands { percent: 30.0, ..Islands::default() };
    /// islands.carve(&mut grid, '.', &mut Seed(1).rng())?;
    /// assert_eq!(grid.select('.').len(), 40 * 20 * 30 / 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Islands {
        /// The share of the grid's inside that is land, exactly.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub percent: f32,
        /// About how many cells an island is across.
        #[cfg_attr(feature = "bevy", reflect(@2..=64_u32))]
        pub size: u32,
        /// How many layers of ever finer noise roughen the coast, up to 8.
        #[cfg_attr(feature = "bevy", reflect(@1..=6_u32))]
        pub octaves: u32,
    }
}

impl Default for Islands {
    fn default() -> Self {
        Self { percent: 42.0, size: 13, octaves: 3 }
    }
}

impl Check for Islands {
    fn check(&self) -> Checked {
        check_percent("percent", self.percent)?;
        InvalidField::check("size", self.size, 2..=4096)?;
        InvalidField::check("octaves", self.octaves, 1..=8)
    }
}

impl Islands {
    /// Sets the cells of the islands to `land`.
    pub fn carve<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        land: T,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        self.check()?;

        let inside = interior(grid);
        let heights = self.heights(inside.width as usize, inside.height as usize, Seed(rng.bits()));

        let mut coast = Coast::find(&heights, percent_of(inside.size(), self.percent));
        for (pos, height) in inside.cells().zip(heights) {
            if height > coast.height {
                grid[pos] = land;
            } else if height == coast.height && coast.land_cells > 0 {
                grid[pos] = land;
                coast.land_cells -= 1;
            }
        }
        Ok(())
    }

    /// The height of each cell, row by row.
    fn heights(&self, columns: usize, rows: usize, seed: Seed) -> Vec<u16> {
        let layers: Vec<_> = (0..self.octaves).map(|octave| self.layer(octave, seed)).collect();
        let shore_width = (self.size as f32 / 3.0).min(columns.min(rows) as f32 / 4.0);
        let mut heights = Vec::with_capacity(columns * rows);
        let mut row = vec![0.0; columns];
        for y in 0..rows {
            row.fill(0.0);
            for layer in &layers {
                layer.add_to_row(&mut row, y);
            }
            heights.extend(row.iter().enumerate().map(|(x, noise)| {
                let to_edge = x.min(columns - 1 - x).min(y).min(rows - 1 - y) as f32;
                let fall = (1.0 - to_edge / shore_width).max(0.0);
                whole_height(noise - fall)
            }));
        }
        heights
    }

    /// Each octave is twice as fine as the one before, and half as strong.
    fn layer(&self, octave: u32, seed: Seed) -> Noise {
        let fineness = (1 << octave) as f32;
        Noise {
            period: self.size as f32 / fineness,
            strength: 1.0 / fineness,
            seed: seed.numbered(octave.into()),
        }
    }
}

/// Noise less the fall lies between -2.5 and 1.5. This spreads that over the whole heights.
fn whole_height(height: f32) -> u16 {
    let share = (height + 2.5) / 4.0;
    ((share * f32::from(HEIGHTS)) as u16).min(HEIGHTS - 1)
}

/// The height above which all is land.
struct Coast {
    height: u16,
    /// How many cells of just that height are land too, to make the share exact.
    land_cells: u32,
}

impl Coast {
    fn find(heights: &[u16], land_cells: u32) -> Self {
        let mut counts = vec![0; HEIGHTS.into()];
        for &height in heights {
            counts[usize::from(height)] += 1;
        }
        let mut coast = Self { height: HEIGHTS - 1, land_cells };
        while counts[usize::from(coast.height)] < coast.land_cells {
            coast.land_cells -= counts[usize::from(coast.height)];
            coast.height -= 1;
        }
        coast
    }
}
