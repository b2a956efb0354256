//! Sixty-four cells of a row in one word, the leftmost in the lowest bit.
//!
//! A selection owes its speed to these functions. Each is tested against a loop over the cells.

use std::ops::Range;

use crate::common::bits::Bits;

/// Sixty-four bytes of 0 or 1, as bits.
#[inline]
pub(super) fn pack(flags: &[u8; 64]) -> u64 {
    /// Multiplying by this moves the lowest bit of each byte to a bit of its own in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut word = 0;
    for &eight in flags.as_chunks::<8>().0.iter().rev() {
        let byte = u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
        word = (word << 8) | byte;
    }
    word
}

/// Sixty-four bits, as bytes that are 0 or not. A loop over bytes is one that the compiler can do
/// many cells at a time.
#[inline]
pub(super) fn unpack(word: u64) -> [u8; 64] {
    const COPY_TO_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const NTH_BIT_OF_NTH_BYTE: u64 = 0x8040_2010_0804_0201;
    let mut flags = [0; 64];
    for (eight, byte) in flags.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
        *eight = ((u64::from(byte) * COPY_TO_EACH_BYTE) & NTH_BIT_OF_NTH_BYTE).to_le_bytes();
    }
    flags
}

/// The bits of a row's word number `index` that lie in `columns`.
#[inline]
pub(super) fn column_mask(columns: Range<u32>, index: usize) -> u64 {
    let left_of = |x: u32| !u64::MAX.unbounded_shl(x.saturating_sub(64 * index as u32));
    left_of(columns.end) & !left_of(columns.start)
}

/// A flood fill within one word: the runs of `open` that hold one of `starts`, which are open.
///
/// ```text
/// open    .####..###.##
/// starts  ..#........#.
/// result  .####......##
/// ```
#[inline]
pub(super) fn fill_runs(starts: u64, open: u64) -> u64 {
    // Adding a start to its run carries through to the run's right end, flipping each bit passed.
    let flipped = open.wrapping_add(starts) ^ open;
    let mut filled = (flipped | starts) & open;
    // No carry runs to the left, so that way it goes by leaps of doubling length.
    let mut can_leap = open;
    for leap in [1, 2, 4, 8, 16, 32] {
        filled |= (filled >> leap) & can_leap;
        can_leap &= can_leap >> leap;
    }
    filled
}

/// The columns of each run of set bits in a row, whose last bit is clear.
pub(super) fn runs_of(row: &[u64]) -> impl Iterator<Item = Range<u32>> {
    // A run starts or ends at each cell that differs from the one to its left.
    let mut previous = 0;
    let mut changes = row.iter().enumerate().flat_map(move |(index, &word)| {
        let differing = word ^ west_neighbours(previous, word);
        previous = word;
        Bits(differing).map(move |bit| (64 * index + bit) as u32)
    });
    std::iter::from_fn(move || Some(changes.next()?..changes.next()?))
}

/// For each cell of `word`, the one to its left.
#[inline]
pub(super) fn west_neighbours(previous: u64, word: u64) -> u64 {
    (word << 1) | (previous >> 63)
}

/// For each cell of `word`, the one to its right.
#[inline]
pub(super) fn east_neighbours(word: u64, next: u64) -> u64 {
    (word >> 1) | (next << 63)
}

/// Sets in `target` the bits of `source`, each `shift` places further on. Both are taken as one
/// long string of bits, and what passes either end is dropped.
pub(super) fn add_shifted(target: &mut [u64], source: &[u64], shift: i64) {
    let (words, bits) = (shift.div_euclid(64), shift.rem_euclid(64) as u32);
    for (word, &moved) in paired(target, source, words) {
        *word |= moved << bits;
    }
    if bits > 0 {
        // The rest of each word spills into the next.
        for (word, &moved) in paired(target, source, words + 1) {
            *word |= moved >> (64 - bits);
        }
    }
}

/// Each word of `target`, with the word of `source` that lies `offset` before it.
fn paired<'a>(
    target: &'a mut [u64],
    source: &'a [u64],
    offset: i64,
) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
    let target_start = (offset.max(0) as usize).min(target.len());
    let source_start = ((-offset).max(0) as usize).min(source.len());
    target[target_start..].iter_mut().zip(&source[source_start..])
}

/// A number from 0 to 8 for each cell, in binary, with a word for each digit.
pub(super) struct Counts {
    ones: u64,
    twos: u64,
    fours: u64,
    eights: u64,
}

impl Counts {
    /// For each cell, how many of `words` have it.
    #[inline]
    pub fn of([a, b, c, d, e, f, g, h]: [u64; 8]) -> Self {
        let (ones_a, twos_a) = sum_and_carry(a, b, c);
        let (ones_b, twos_b) = sum_and_carry(d, e, f);
        let (ones_c, twos_c) = sum_and_carry(ones_a, ones_b, g);
        let (ones, twos_d) = sum_and_carry(ones_c, h, 0);
        let (twos_e, fours_a) = sum_and_carry(twos_a, twos_b, twos_c);
        let (twos, fours_b) = sum_and_carry(twos_e, twos_d, 0);
        let (fours, eights) = sum_and_carry(fours_a, fours_b, 0);
        Self { ones, twos, fours, eights }
    }

    /// For each cell, its bit of `table(count)`. Each digit chooses between halves of the table.
    #[inline]
    pub fn look_up(&self, table: impl Fn(usize) -> u64) -> u64 {
        let of_two = |first: usize| choose(self.ones, table(first + 1), table(first));
        let of_four = |first: usize| choose(self.twos, of_two(first + 2), of_two(first));
        choose(self.eights, table(8), choose(self.fours, of_four(4), of_four(0)))
    }
}

/// Adds three bits, for each cell.
#[inline]
fn sum_and_carry(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// For each cell, its bit of `if_set` where `condition` has it, and of `if_clear` where not.
#[inline]
pub(super) fn choose(condition: u64, if_set: u64, if_clear: u64) -> u64 {
    if_clear ^ (condition & (if_set ^ if_clear))
}

/// Every cell if `condition` holds, and none if not.
#[inline]
pub(super) fn all_if(condition: bool) -> u64 {
    if condition { u64::MAX } else { 0 }
}

/// Each cell with a chance of `chance` in 256, which is below 256, from at most eight random words.
#[inline]
pub(super) fn random_cells(chance: u32, mut random_word: impl FnMut() -> u64) -> u64 {
    // `|` with a random word takes a chance p to (1 + p) / 2, and `&` takes it to p / 2. That puts
    // a 1 or a 0 in front of its binary digits, so they are written from the last to the first.
    let mut cells = 0;
    for digit in chance.trailing_zeros()..8 {
        if chance & (1 << digit) != 0 {
            cells |= random_word();
        } else {
            cells &= random_word();
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::{bits::has, seed::Seed};

    fn word_where(is_set: impl Fn(usize) -> bool) -> u64 {
        (0..64).filter(|&x| is_set(x)).map(|x| 1 << x).sum()
    }

    /// Words from empty to full, so with both short and long runs.
    fn samples() -> Vec<u64> {
        let mut rng = Seed(1).rng();
        let mut words: Vec<_> =
            (0..256).map(|chance| random_cells(chance, || rng.bits())).collect();
        words.push(u64::MAX);
        words
    }

    #[test]
    fn bytes_and_bits_agree() {
        for word in samples() {
            let flags = std::array::from_fn(|x| u8::from(has(word, x)));
            assert_eq!(pack(&flags), word);
            assert_eq!(unpack(word).map(|flag| u8::from(flag != 0)), flags);
        }
    }

    #[test]
    fn a_mask_has_just_its_columns() {
        for columns in [0..0, 0..64, 3..9, 63..65, 64..128, 10..190] {
            for index in 0..4 {
                let plain = word_where(|x| columns.contains(&((64 * index + x) as u32)));
                assert_eq!(column_mask(columns.clone(), index), plain);
            }
        }
    }

    #[test]
    fn filling_runs_is_spreading_cell_by_cell() {
        let mut rng = Seed(2).rng();
        for open in samples() {
            let starts = open & random_cells(8, || rng.bits());
            let mut plain = starts;
            for _ in 0..64 {
                plain |= ((plain << 1) | (plain >> 1)) & open;
            }
            assert_eq!(fill_runs(starts, open), plain);
        }
        assert_eq!(fill_runs(1 << 63, u64::MAX), u64::MAX);
    }

    #[test]
    fn runs_are_whole_and_cover_the_row() {
        for word in samples() {
            let row = [word, word.reverse_bits(), 0];
            let runs: Vec<_> = runs_of(&row).collect();
            assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
            let plain = (0..128).filter(|&x| has(row[x as usize / 64], x as usize % 64));
            assert!(runs.into_iter().flatten().eq(plain));
        }
    }

    #[test]
    fn shifting_moves_every_bit() {
        let source = &samples()[120..123];
        let is_set =
            |x: i64| (0..192).contains(&x) && has(source[x as usize / 64], x as usize % 64);
        for shift in -300..300 {
            let mut target = [1; 3];
            add_shifted(&mut target, source, shift);
            let plain =
                [0, 64, 128].map(|first| 1 | word_where(|x| is_set(first + x as i64 - shift)));
            assert_eq!(target, plain);
        }
    }

    #[test]
    fn counts_are_right_for_every_pattern_of_eight() {
        for first in [0, 64, 128, 192] {
            let counts =
                Counts::of(std::array::from_fn(|n| word_where(|x| has(first + x as u64, n))));
            for wanted in 0..=8 {
                let plain = word_where(|x| (first + x as u64).count_ones() as usize == wanted);
                assert_eq!(counts.look_up(|count| all_if(count == wanted)), plain);
            }
        }
    }

    #[test]
    fn a_cell_is_set_by_as_many_of_the_256_draws_as_its_chance() {
        for chance in 0..256 {
            let is_set = |&draws: &u64| {
                let mut words = (0..8).map(|n| all_if(has(draws, n)));
                random_cells(chance, || words.next().expect("eight are enough")) != 0
            };
            assert_eq!((0..256).filter(is_set).count() as u32, chance);
        }
    }
}
