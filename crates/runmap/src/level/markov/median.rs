//! The typical size of some examples.

/// The middle one of `values`, or the larger of the middle two; 0 if there are none.
pub(crate) fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_one_of_the_values() {
        assert_eq!(median([9, 1, 4].into_iter()), 4);
        assert_eq!(median([9, 1, 4, 6].into_iter()), 6);
        assert_eq!(median([].into_iter()), 0);
    }
}
