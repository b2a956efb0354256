//! Islands from gradient noise.

use super::{GeneratorError, interior, settings};
use crate::{
    common::{
        check::{Check, Checked, InvalidField, check_percent},
        seed::{Seed, SeedRng},
        share::percent_of,
    },
    grid::Grid,
};

/// Heights are sorted into this many steps to find the sea level.
const STEPS: usize = 4096;

settings! {
    /// Land where layers of gradient noise are highest. It falls away towards the grid's edge.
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

        let mut counts = vec![0; STEPS];
        heights.iter().for_each(|&height| counts[usize::from(height)] += 1);
        let (mut coast, mut left) = (STEPS - 1, percent_of(inside.size(), self.percent));
        while counts[coast] < left {
            (left, coast) = (left - counts[coast], coast - 1);
        }
        for (pos, height) in
            inside.cells().zip(heights).filter(|&(_, height)| usize::from(height) >= coast)
        {
            let is_on_coast = usize::from(height) == coast;
            if !is_on_coast || left > 0 {
                left -= u32::from(is_on_coast);
                grid[pos] = land;
            }
        }
        Ok(())
    }

    fn heights(&self, width: usize, height: usize, seed: Seed) -> Vec<u16> {
        let shore = (self.size as f32 / 3.0).min(width.min(height) as f32 / 4.0);
        let mut heights = Vec::with_capacity(width * height);
        let mut row = vec![0.0; width];
        for y in 0..height {
            row.fill(0.0);
            for octave in 0..self.octaves {
                add_noise(
                    &mut row,
                    y,
                    self.size as f32 / (1 << octave) as f32,
                    1.0 / (1 << octave) as f32,
                    seed.numbered(octave.into()),
                );
            }
            heights.extend(row.iter().enumerate().map(|(x, noise)| {
                let to_edge = x.min(width - 1 - x).min(y).min(height - 1 - y) as f32;
                let fall = (1.0 - to_edge / shore).max(0.0);
                (((noise - fall + 2.5) / 4.0 * STEPS as f32) as u16).min(STEPS as u16 - 1)
            }));
        }
        heights
    }
}

/// Adds one row of Perlin's noise, with a lattice of `period` cells.
fn add_noise(row: &mut [f32], y: usize, period: f32, strength: f32, seed: Seed) {
    const GRADIENTS: [(f32, f32); 8] = [
        (1.0, 0.0),
        (0.7, 0.7),
        (0.0, 1.0),
        (-0.7, 0.7),
        (-1.0, 0.0),
        (-0.7, -0.7),
        (0.0, -1.0),
        (0.7, -0.7),
    ];
    let split = |cell: usize| {
        let place = (cell as f64 + 0.37) / f64::from(period);
        (place as u64, (place - place as u64 as f64) as f32)
    };
    let fade = |t: f32| t * t * (3.0 - 2.0 * t);
    let (top, down) = split(y);
    // Along one row, each upright of the lattice comes to a slope and an offset.
    let upright = |column: u64| {
        let [above, below] = [top, top + 1]
            .map(|line| GRADIENTS[(seed.numbered(line << 32 | column).0 >> 61) as usize]);
        let blend = |above: f32, below: f32| above + (below - above) * fade(down);
        (blend(above.0, below.0), blend(above.1 * down, below.1 * (down - 1.0)))
    };
    let (mut column, mut left, mut right) = (0, upright(0), upright(1));
    for (x, height) in row.iter_mut().enumerate() {
        let (own, across) = split(x);
        if own != column {
            (column, left, right) = (own, upright(own), upright(own + 1));
        }
        let (from, to) = (left.0 * across + left.1, right.0 * (across - 1.0) + right.1);
        *height += strength * (from + (to - from) * fade(across));
    }
}
