//! Random cells of a selection.

use super::{Area, Pos, Selection};
use crate::common::{bits::Bits, seed::SeedRng, share::percent_of};

impl Selection {
    /// Exactly `count` of the cells, at random, or all of them if there are no more.
    pub fn take(self, count: u32, rng: &mut SeedRng) -> Self {
        let (mut wanted, mut left) = (count, self.len());
        self.filter(|_| {
            let is_taken = rng.chance(wanted, left);
            (wanted, left) = (wanted - u32::from(is_taken), left - 1);
            is_taken
        })
    }

    /// Exactly `percent` of the cells, rounded half up, at random.
    pub fn percent(self, percent: f32, rng: &mut SeedRng) -> Self {
        let count = percent_of(self.len(), percent.max(0.0));
        self.take(count, rng)
    }

    /// One of the cells, at random.
    pub fn pick(&self, rng: &mut SeedRng) -> Option<Pos> {
        let mut left = rng.below(self.len());
        let index = self.words.iter().position(|word| {
            left.checked_sub(word.count_ones()).map(|rest| left = rest).is_none()
        })?;
        let bit = Bits(self.words[index]).nth(left as usize)?;
        Some(Pos::new((index % self.stride * 64 + bit) as i32, (index / self.stride) as i32))
    }

    /// Poisson disks: cells at least `spacing` apart as the crow flies, with no room for one more.
    pub fn scatter(self, spacing: u32, rng: &mut SeedRng) -> Self {
        self.scatter_where(spacing, rng, |_| true)
    }

    /// As [`scatter`](Self::scatter), taking only the cells that `accept`, in its turn, agrees to.
    pub(crate) fn scatter_where(
        mut self,
        spacing: u32,
        rng: &mut SeedRng,
        mut accept: impl FnMut(Pos) -> bool,
    ) -> Self {
        let (bounds, mut taken, mut too_near) = (self.bounds(), self.cleared(), self.cleared());
        let spacing = u64::from(spacing).clamp(1, u64::from(bounds.width + bounds.height));
        for pos in Shuffled::new(bounds, rng) {
            if self.remove(pos) && !too_near.contains(pos) && accept(pos) {
                taken.insert(pos);
                let rows = Area::spanning(pos, pos).grown(spacing as u32 - 1).intersection(bounds);
                for y in rows.y..rows.bottom() {
                    let reach = (spacing * spacing - 1 - u64::from(y.abs_diff(pos.y)).pow(2))
                        .isqrt() as u32;
                    too_near.insert_area(Area::new(pos.x - reach as i32, y, 2 * reach + 1, 1));
                }
            }
        }
        taken
    }

    /// Each cell, with a chance of `percent` to the nearest 1/256.
    pub(crate) fn each_with_chance(mut self, percent: f32, rng: &mut SeedRng) -> Self {
        let chance = percent_of(256, percent);
        if chance < 256 {
            // Each binary digit of the chance halves it, or halves what it lacks to certainty.
            for word in self.words.iter_mut().filter(|word| **word != 0) {
                let digits = (chance.trailing_zeros()..8).map(|digit| chance >> digit & 1);
                *word &=
                    digits.fold(
                        0,
                        |bits, digit| {
                            if digit == 1 { bits | rng.bits() } else { bits & rng.bits() }
                        },
                    );
            }
        }
        self
    }
}

/// Every cell of a grid once, in a random order that takes no memory.
#[derive(Clone, Copy)]
pub(crate) struct Shuffled {
    width: u32,
    cells: u32,
    next: u32,
    /// The order is of the numbers up to this, one less than a power of two.
    mask: u32,
    keys: [u32; 3],
}

impl Shuffled {
    pub fn new(bounds: Area, rng: &mut SeedRng) -> Self {
        let mask = bounds.size().next_power_of_two() - 1;
        Self {
            width: bounds.width,
            cells: bounds.size(),
            next: 0,
            mask,
            keys: [(); 3].map(|()| rng.word()),
        }
    }
}

impl Iterator for Shuffled {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let half = self.mask.trailing_ones() / 2 + 1;
        while self.next <= self.mask {
            // Every step here can be undone, so no two numbers give one cell.
            let index = self.keys.iter().fold(self.next, |index, key| {
                let index = index.wrapping_add(*key).wrapping_mul(0x9E37_79B1) & self.mask;
                index ^ index >> half
            });
            self.next += 1;
            if index < self.cells {
                return Some(Pos::new((index % self.width) as i32, (index / self.width) as i32));
            }
        }
        None
    }
}
