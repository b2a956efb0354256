//! A least and a most.

use std::{
    fmt,
    ops::{RangeFrom, RangeInclusive, RangeToInclusive},
};

#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::common::check::{Checked, require};

/// A least and a most, both included. In code, write `1..=3`, `2..` or `..=3`.
///
/// ```
/// use runmap::Bounds;
///
/// assert_eq!(Bounds::from(2..), Bounds { least: 2, most: None });
/// assert_eq!(Bounds::from(..=3).to_string(), "at most 3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
#[serde(default, deny_unknown_fields)]
pub struct Bounds {
    /// The least.
    pub least: u32,
    /// The most, if there is a limit.
    pub most: Option<u32>,
}

impl Bounds {
    /// Whether `count` is within the bounds.
    ///
    /// ```
    /// let shops = runmap::Bounds::from(1..=3);
    /// assert!(shops.contains(3) && !shops.contains(4));
    /// ```
    pub fn contains(self, count: u32) -> bool {
        (self.least..=self.most_or_max()).contains(&count)
    }

    /// Whether every count is within the bounds.
    ///
    /// ```
    /// use runmap::Bounds;
    ///
    /// assert!(Bounds::from(0..).is_open());
    /// assert!(!Bounds::from(1..).is_open());
    /// ```
    pub fn is_open(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn check(self, field: &str) -> Checked {
        let value = format_args!("{} to {}", self.least, self.most_or_max());
        require(self.contains(self.least), field, value, "a least that is not above its most")
    }

    pub(crate) fn most_or_max(self) -> u32 {
        self.most.unwrap_or(u32::MAX)
    }
}

impl From<RangeInclusive<u32>> for Bounds {
    fn from(range: RangeInclusive<u32>) -> Self {
        Self { least: *range.start(), most: Some(*range.end()) }
    }
}

impl From<RangeFrom<u32>> for Bounds {
    fn from(range: RangeFrom<u32>) -> Self {
        Self { least: range.start, most: None }
    }
}

impl From<RangeToInclusive<u32>> for Bounds {
    fn from(range: RangeToInclusive<u32>) -> Self {
        Self { least: 0, most: Some(range.end) }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, None) => write!(f, "at least {least}"),
            (least, Some(most)) if least == most => write!(f, "exactly {least}"),
            (0, Some(most)) => write!(f, "at most {most}"),
            (least, Some(most)) => write!(f, "{least} to {most}"),
        }
    }
}
