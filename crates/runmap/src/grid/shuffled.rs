//! A grid's cells in a random order.

use super::geometry::{Area, Pos};
use crate::common::seed::SeedRng;

/// Every cell of a grid once, in a random order. It keeps no list, so a search can save its place
/// by copying it, and a few cells of a large grid cost little.
///
/// It counts up to a power of two, scrambles each number, and skips those that are no cell's.
#[derive(Clone, Copy)]
pub(crate) struct Shuffled {
    width: u32,
    cells: u32,
    next: u32,
    /// The last number to count to, one less than a power of two.
    mask: u32,
    keys: [u32; 3],
}

impl Shuffled {
    pub fn new(bounds: Area, rng: &mut SeedRng) -> Self {
        Self {
            width: bounds.width,
            cells: bounds.size(),
            next: 0,
            mask: bounds.size().next_power_of_two() - 1,
            keys: [rng.word(), rng.word(), rng.word()],
        }
    }

    /// Another number up to `mask`. Every step can be undone, so no two numbers give the same.
    #[inline]
    fn scramble(&self, mut number: u32) -> u32 {
        const ODD_MULTIPLIER: u32 = 0x9E37_79B1;
        let half_the_bits = self.mask.trailing_ones() / 2 + 1;
        for key in self.keys {
            // Multiplying stirs the low bits into the high ones, and the shift stirs them back.
            number = number.wrapping_add(key).wrapping_mul(ODD_MULTIPLIER) & self.mask;
            number ^= number >> half_the_bits;
        }
        number
    }
}

impl Iterator for Shuffled {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        while self.next <= self.mask {
            let index = self.scramble(self.next);
            self.next += 1;
            if index < self.cells {
                return Some(Pos::new((index % self.width) as i32, (index / self.width) as i32));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::seed::Seed;

    #[test]
    fn every_cell_comes_once() {
        let mut rng = Seed(1).rng();
        for (width, height) in [(1, 1), (2, 1), (8, 8), (5, 13), (100, 41)] {
            let bounds = Area::new(0, 0, width, height);
            let mut cells: Vec<_> = Shuffled::new(bounds, &mut rng).collect();
            cells.sort_by_key(|pos| (pos.y, pos.x));
            assert!(cells.into_iter().eq(bounds.cells()));
        }
    }
}
