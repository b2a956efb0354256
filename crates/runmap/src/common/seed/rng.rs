//! All sampling, written over raw `ChaCha8` words: `rand`'s own may change between releases.

use std::{
    convert::Infallible,
    ops::{Bound, RangeBounds},
};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng, TryRng},
};
use serde::{Deserialize, Serialize};

use super::Seed;

/// A random generator whose own methods give the same results on every platform and build.
///
/// It also works with `rand`, whose methods make no such promise, and it serializes with its
/// position in the stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub struct SeedRng {
    seed: Seed,
    words: ChaCha8Rng,
}

impl SeedRng {
    #[inline]
    pub(super) fn new(seed: Seed) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        Self { seed, words: ChaCha8Rng::from_seed(key) }
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.words.next_u32()
    }

    /// Sixty-four random bits, for generators that make many small choices from one draw.
    #[cfg(feature = "levels")]
    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.words.next_u64()
    }

    /// A number from 0 to `bound - 1`, each equally likely; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: scale a word, and reject the few that would favour some results.
        loop {
            let scaled = u64::from(self.word()) * u64::from(bound);
            let rest = scaled as u32;
            if rest >= bound || rest >= bound.wrapping_neg() % bound {
                return (scaled >> 32) as u32;
            }
        }
    }

    /// A number in `range`, each equally likely. An empty range gives its start.
    pub fn range(&mut self, range: impl RangeBounds<i32>) -> i32 {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => i32::MIN,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => i64::from(end) + 1,
            Bound::Excluded(&end) => i64::from(end),
            Bound::Unbounded => i64::from(i32::MAX) + 1,
        };
        let offset = match u32::try_from((end - i64::from(start)).max(0)) {
            Ok(count) => self.below(count),
            Err(_) => self.word(),
        };
        start.wrapping_add_unsigned(offset)
    }

    /// True `times` out of `out_of`.
    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// One of `items`, each equally likely; `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// One of `items`, each as likely as its weight; `None` if the weights add up to 0.
    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> Option<&'a T> {
        items.get(self.weighted_index(items.iter().map(&weight))?)
    }

    #[inline(always)]
    pub(crate) fn weighted_index(
        &mut self,
        weights: impl Iterator<Item = u32> + Clone,
    ) -> Option<usize> {
        let total: u64 = weights.clone().map(u64::from).sum();
        let roll = match u32::try_from(total) {
            Ok(total) => self.below(total).into(),
            Err(_) => ((u128::from(self.words.next_u64()) * u128::from(total)) >> 64) as u64,
        };
        // Counting, where a search would stop early, leaves the processor nothing to mispredict.
        let (mut passed, mut index) = (0, 0);
        for weight in weights {
            passed += u64::from(weight);
            index += usize::from(passed <= roll);
        }
        (total > 0).then_some(index)
    }

    /// The index of one of the set bits of `bits`, which must have one.
    #[inline]
    pub(crate) fn pick_bit(&mut self, mut bits: u64) -> usize {
        for _ in 0..self.below(bits.count_ones()) {
            bits &= bits - 1;
        }
        bits.trailing_zeros() as usize
    }

    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(u32::try_from(len).unwrap_or(u32::MAX)) as usize
    }
}

impl TryRng for SeedRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.words.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.words.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.words.try_fill_bytes(bytes)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SeedRng")]
struct Position {
    seed: Seed,
    words_drawn: u64,
}

impl From<SeedRng> for Position {
    fn from(rng: SeedRng) -> Self {
        Self { seed: rng.seed, words_drawn: rng.words.get_word_pos() as u64 }
    }
}

impl From<Position> for SeedRng {
    fn from(position: Position) -> Self {
        let mut rng = Self::new(position.seed);
        rng.words.set_word_pos(position.words_drawn.into());
        rng
    }
}
