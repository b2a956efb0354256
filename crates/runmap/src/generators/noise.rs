//! Perlin's gradient noise, a row at a time.

use crate::common::seed::Seed;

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
/// The noise is 0 at each point of its lattice, so cells are sampled a little off them.
const OFFSET: f64 = 0.37;

/// One layer of noise: a random gradient at each point of a square lattice, blended between them.
pub(super) struct Noise {
    /// The number of cells from one point of the lattice to the next.
    pub period: f32,
    pub strength: f32,
    pub seed: Seed,
}

/// Along one row, the two points at an upright of the lattice blend into one straight ramp.
#[derive(Clone, Copy)]
struct Ramp {
    slope: f32,
    height: f32,
}

impl Ramp {
    fn at(self, across: f32) -> f32 {
        self.slope * across + self.height
    }
}

impl Noise {
    /// Adds the noise of row `y`. Gradients are drawn once for each square of the lattice that the
    /// row crosses, not for each cell.
    pub fn add_to_row(&self, row: &mut [f32], y: usize) {
        let (top, down) = self.locate(y);
        let ramp_at = |column: u64| {
            let (above, below) = (self.gradient(column, top), self.gradient(column, top + 1));
            Ramp {
                slope: blend(above.0, below.0, down),
                height: blend(above.1 * down, below.1 * (down - 1.0), down),
            }
        };
        let mut square = 0;
        let (mut left, mut right) = (ramp_at(0), ramp_at(1));
        for (x, height) in row.iter_mut().enumerate() {
            let (column, across) = self.locate(x);
            if column != square {
                square = column;
                left = ramp_at(column);
                right = ramp_at(column + 1);
            }
            *height += self.strength * blend(left.at(across), right.at(across - 1.0), across);
        }
    }

    /// The line of the lattice before a cell, and how far the cell is towards the next, from 0 to
    /// 1.
    fn locate(&self, cell: usize) -> (u64, f32) {
        let place = (cell as f64 + OFFSET) / f64::from(self.period);
        let line = place as u64;
        (line, (place - line as f64) as f32)
    }

    fn gradient(&self, column: u64, line: u64) -> (f32, f32) {
        let hash = self.seed.numbered((line << 32) | column).0;
        let top_three_bits = hash >> 61;
        GRADIENTS[top_three_bits as usize]
    }
}

/// Goes from `from` to `to` as `share` goes from 0 to 1, slowly at both ends.
fn blend(from: f32, to: f32, share: f32) -> f32 {
    let eased = share * share * (3.0 - 2.0 * share);
    from + (to - from) * eased
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_the_noise_of_each_cell_from_its_four_corners() {
        let noise = Noise { period: 6.5, strength: 0.5, seed: Seed(1) };
        for y in 0..20 {
            let mut row = [0.0; 40];
            noise.add_to_row(&mut row, y);
            for (x, height) in row.into_iter().enumerate() {
                let ((column, across), (line, down)) = (noise.locate(x), noise.locate(y));
                let corner = |right: u64, below: u64| {
                    let gradient = noise.gradient(column + right, line + below);
                    gradient.0 * (across - right as f32) + gradient.1 * (down - below as f32)
                };
                let edge = |below| blend(corner(0, below), corner(1, below), across);
                assert!((height - 0.5 * blend(edge(0), edge(1), down)).abs() < 1e-5);
            }
        }
    }
}
