//! Shares of a whole, rounded the same way everywhere.

/// `value` in parts per million, so that all further arithmetic on it is exact.
pub(crate) fn millionths(value: f64) -> u64 {
    (value * 1e6 + 0.5) as u64
}

/// That many `millionths` of `whole`, rounded half up.
pub(crate) fn part_of(whole: u32, millionths: u64) -> u32 {
    (u64::from(whole).saturating_mul(millionths).saturating_add(500_000) / 1_000_000) as u32
}

/// `percent` of `whole`, rounded half up.
pub(crate) fn percent_of(whole: u32, percent: f32) -> u32 {
    part_of(whole, millionths(f64::from(percent.min(100.0)) / 100.0))
}
