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
///
/// ```
/// use runmap::{Seed, SeedRng, from_ron, to_ron};
///
/// let mut rng = Seed(7).named("dice").rng();
/// rng.range(1..=6);
///
/// let mut loaded: SeedRng = from_ron(to_ron(&rng)?)?;
/// assert_eq!(loaded.below(1000), rng.below(1000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    ///
    /// ```
    /// let mut rng = runmap::Seed(7).rng();
    /// assert!(rng.below(6) < 6);
    /// assert_eq!(rng.below(0), 0);
    /// ```
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            if let Some(number) = scale_fairly(self.word(), bound) {
                return number;
            }
        }
    }

    /// A number in `range`, each equally likely. An empty range gives its start.
    ///
    /// ```
    /// let mut rng = runmap::Seed(7).rng();
    /// assert!((-2..=2).contains(&rng.range(-2..=2)));
    /// assert_eq!(rng.range(5..5), 5);
    /// ```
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
            // Only the range of all `i32`s is this long, and a word is just as long.
            Err(_) => self.word(),
        };
        start.wrapping_add_unsigned(offset)
    }

    /// True `times` out of `out_of`.
    ///
    /// ```
    /// let mut rng = runmap::Seed(7).rng();
    /// let hits = (0..1000).filter(|_| rng.chance(1, 4)).count();
    /// assert!((200..300).contains(&hits));
    /// ```
    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// Puts `items` in a random order.
    ///
    /// ```
    /// let mut deck = [1, 2, 3, 4, 5, 6, 7, 8];
    /// runmap::Seed(7).rng().shuffle(&mut deck);
    /// assert!(!deck.is_sorted());
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// One of `items`, each equally likely; `None` if there are none.
    ///
    /// ```
    /// let mut rng = runmap::Seed(7).rng();
    /// assert!(matches!(rng.pick(&["bat", "rat"]), Some(&"bat" | &"rat")));
    /// assert_eq!(rng.pick::<&str>(&[]), None);
    /// ```
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// One of `items`, each as likely as its weight; `None` if the weights add up to 0.
    ///
    /// ```
    /// let mut rng = runmap::Seed(7).rng();
    /// let loot = [("crown", 0), ("coin", 9)];
    /// assert_eq!(rng.pick_weighted(&loot, |&(_, weight)| weight), Some(&("coin", 9)));
    /// ```
    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> Option<&'a T> {
        items.get(self.weighted_index(items.iter().map(&weight))?)
    }

    /// The index of one of `weights`, each as likely as it is large; `None` if they add up to 0.
    #[inline(always)]
    pub(crate) fn weighted_index(
        &mut self,
        weights: impl Iterator<Item = u32> + Clone,
    ) -> Option<usize> {
        let total: u64 = weights.clone().map(u64::from).sum();
        // A total of 0 draws too, and every later result of the stream depends on that.
        let roll = match u32::try_from(total) {
            Ok(total) => self.below(total).into(),
            Err(_) => scale_wide(self.words.next_u64(), total),
        };
        let index = index_of_roll(weights, roll);
        (total > 0).then_some(index)
    }

    /// The index of one of the set bits of `bits`, which must have one.
    #[inline]
    pub(crate) fn pick_bit(&mut self, bits: u64) -> usize {
        nth_set_bit(bits, self.below(bits.count_ones()))
    }

    /// An index into a list of `len` items; 0 if it is empty.
    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(u32::try_from(len).unwrap_or(u32::MAX)) as usize
    }
}

/// Scales `word` to a number below `bound`, or gives `None` if another must be drawn.
///
/// This is Lemire's method. The words do not divide evenly among the numbers, so the spare ones,
/// 2^32 mod `bound` of them, are refused.
#[inline]
fn scale_fairly(word: u32, bound: u32) -> Option<u32> {
    let product = u64::from(word) * u64::from(bound);
    let (number, fraction) = ((product >> 32) as u32, product as u32);
    // There are fewer spare words than `bound`, so the first test nearly always saves the division.
    let fair = fraction >= bound || fraction >= spare_words(bound);
    fair.then_some(number)
}

/// 2^32 mod `bound`, for a bound above 0. 2^32 - `bound` has the same remainder, and fits a `u32`.
#[inline]
fn spare_words(bound: u32) -> u32 {
    bound.wrapping_neg() % bound
}

/// Scales 64 random bits to a number below `bound`. None is refused, so each number's chance may be
/// off by one in 2^64.
#[inline]
fn scale_wide(bits: u64, bound: u64) -> u64 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u64
}

/// The index of the weight that `roll` falls in, when the weights are laid end to end from 0.
///
/// It counts those that end by `roll`. A search would stop at a random place, which the processor
/// mispredicts, and a map makes this choice for each room.
#[inline(always)]
fn index_of_roll(weights: impl Iterator<Item = u32>, roll: u64) -> usize {
    let (mut end, mut passed) = (0, 0);
    for weight in weights {
        end += u64::from(weight);
        passed += usize::from(end <= roll);
    }
    passed
}

/// The index of the set bit that has `n` set bits below it.
#[inline]
fn nth_set_bit(mut bits: u64, n: u32) -> usize {
    for _ in 0..n {
        // Clears the lowest set bit.
        bits &= bits - 1;
    }
    bits.trailing_zeros() as usize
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

/// A generator as it is stored.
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

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: u64 = 1 << 32;

    #[test]
    fn spare_words_are_the_remainder() {
        for bound in [1, 2, 3, 7, 1000, 1 << 31, (1 << 31) + 1, u32::MAX] {
            assert_eq!(u64::from(spare_words(bound)), WORDS % u64::from(bound));
        }
    }

    #[test]
    fn every_number_has_as_many_words() {
        for bound in [1_000_003, 3 << 29, (1 << 31) + 1, u32::MAX] {
            let first_word = |number: u32| (u64::from(number) * WORDS).div_ceil(bound.into());
            for number in (0..50).chain(bound - 50..bound) {
                let words = first_word(number)..first_word(number + 1);
                let kept = words.filter(|&word| scale_fairly(word as u32, bound) == Some(number));
                assert_eq!(kept.count() as u64, WORDS / u64::from(bound), "{number} of {bound}");
            }
        }
    }

    #[test]
    fn a_bound_of_zero_gives_zero() {
        assert_eq!([0, 1, u32::MAX].map(|word| scale_fairly(word, 0)), [Some(0); 3]);
    }

    #[test]
    fn wide_scaling_spans_the_bound() {
        let bound = 6 * WORDS;
        let scaled = [0, 1 << 63, u64::MAX].map(|bits| scale_wide(bits, bound));
        assert_eq!(scaled, [0, bound / 2, bound - 1]);
    }

    #[test]
    fn each_weight_takes_that_many_rolls() {
        let weights = [0, 3, 0, 0, 1, 2, 0];
        let indices = (0..6).map(|roll| index_of_roll(weights.into_iter(), roll));
        assert_eq!(indices.collect::<Vec<_>>(), [1, 1, 1, 4, 5, 5]);
    }

    #[test]
    fn no_weight_gives_no_index_but_draws_a_word() {
        let (mut rng, mut plain) = (Seed(1).rng(), Seed(1).rng());
        assert_eq!(rng.weighted_index([0, 0].into_iter()), None);
        plain.word();
        assert_eq!(rng, plain);
    }

    #[test]
    fn the_nth_set_bit_is_the_one_that_a_scan_finds() {
        for bits in [1, 1 << 63, 0b1011_0100, 0xF0F0_0000_0000_0F01, u64::MAX] {
            let set = (0..64).filter(|index| (bits >> index) & 1 == 1);
            for (n, index) in (0..).zip(set) {
                assert_eq!(nth_set_bit(bits, n), index);
            }
        }
    }
}
