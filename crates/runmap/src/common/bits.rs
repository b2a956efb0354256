//! Small sets kept in one word.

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
#[cfg(feature = "levels")]
#[inline]
pub(crate) fn bit(index: usize) -> u64 {
    1 << index
}

#[cfg(feature = "levels")]
#[inline]
pub(crate) fn has(set: u64, index: usize) -> bool {
    set >> index & 1 != 0
}
