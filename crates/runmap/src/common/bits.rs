//! Small sets kept in one word: the columns of a row, or the kinds of a config.

use std::hint::select_unpredictable;

/// The indices of the set bits, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

/// The set of `index` alone.
#[inline]
pub(crate) fn bit(index: usize) -> u64 {
    1 << index
}

#[inline]
pub(crate) fn has(set: u64, index: usize) -> bool {
    set >> index & 1 != 0
}

/// The set of 0 to `count - 1`, for a count from 1 to 64.
#[inline]
pub(crate) fn first(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// `value` if `condition` holds and zero if not, with no branch to mispredict.
#[inline]
pub(crate) fn when<T: Default>(condition: bool, value: T) -> T {
    select_unpredictable(condition, value, T::default())
}

/// The members of `set` that are in `preferred`, or all of `set` if none is.
#[inline]
pub(crate) fn prefer(set: u64, preferred: u64) -> u64 {
    select_unpredictable(set & preferred != 0, set & preferred, set)
}

/// For each of three sets, all bits if it has `index` and none if not.
///
/// A selection between zero and a value in memory is compiled to a branch, which random maps
/// defeat. Masks that come from a table are not.
#[inline]
pub(crate) fn masks_at(sets: &[u64; 3], index: usize) -> &'static [u64; 3] {
    const ALL: u64 = u64::MAX;
    static MASKS: [[u64; 3]; 8] = [
        [0, 0, 0],
        [ALL, 0, 0],
        [0, ALL, 0],
        [ALL, ALL, 0],
        [0, 0, ALL],
        [ALL, 0, ALL],
        [0, ALL, ALL],
        [ALL, ALL, ALL],
    ];
    let [first, second, third] = sets.map(|set| usize::from(has(set, index)));
    &MASKS[first + 2 * second + 4 * third]
}
