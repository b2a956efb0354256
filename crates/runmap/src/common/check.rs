//! Checks of single fields. A file is checked as it is read, so that the error has a line; a value
//! built in code is checked by the same functions when it is used.

use std::{fmt::Display, ops::RangeInclusive};

use serde::{Deserialize, Deserializer, de::Error};

/// A field whose value is not allowed.
///
/// ```
/// let error = runmap::InvalidField::new("doors", 3, "even");
/// assert_eq!(error.to_string(), "`doors` is 3, but must be even");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` is {value}, but must be {allowed}")]
#[non_exhaustive]
pub struct InvalidField {
    /// The way to the field, such as `kinds[2].weight`.
    pub field: String,
    /// Its value.
    pub value: String,
    /// What it may be.
    pub allowed: String,
}

pub(crate) type Checked = Result<(), InvalidField>;

/// A value that can tell by itself whether it is allowed.
pub(crate) trait Check {
    fn check(&self) -> Checked;
}

impl InvalidField {
    /// Says that `field` holds `value` and must be what `allowed` describes.
    pub fn new(field: &str, value: impl Display, allowed: impl Display) -> Self {
        Self { field: field.into(), value: value.to_string(), allowed: allowed.to_string() }
    }

    /// Checks that `field` holds a value within `range`, which NaN never is.
    ///
    /// ```
    /// use runmap::InvalidField;
    ///
    /// assert_eq!(InvalidField::check("depth", 4, 1..=9), Ok(()));
    /// assert_eq!(InvalidField::check("depth", 0, 1..=9).unwrap_err().allowed, "from 1 to 9");
    /// ```
    pub fn check<T: PartialOrd + Display>(
        field: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Checked {
        let allowed = format_args!("from {} to {}", range.start(), range.end());
        require(range.contains(&value), field, &value, allowed)
    }

    /// The same fault, seen from the value that has this one as its field `outer`.
    pub(crate) fn within(self, outer: impl Display) -> Self {
        Self { field: format!("{outer}.{}", self.field), ..self }
    }
}

pub(crate) fn require(
    holds: bool,
    field: &str,
    value: impl Display,
    allowed: impl Display,
) -> Checked {
    if holds { Ok(()) } else { Err(InvalidField::new(field, value, allowed)) }
}

pub(crate) fn check_percent(field: &str, percent: f32) -> Checked {
    InvalidField::check(field, percent, 0.0..=100.0)
}

pub(crate) fn check_name(field: &str, name: &str) -> Checked {
    let readable = !name.trim().is_empty() && !name.contains(char::is_control);
    require(readable, field, format_args!("{name:?}"), "text on one line, and not empty")
}

pub(crate) fn check_each<T: Check>(field: &str, items: &[T]) -> Checked {
    for (index, item) in items.iter().enumerate() {
        item.check().map_err(|error| error.within(format_args!("{field}[{index}]")))?;
    }
    Ok(())
}

/// Reads a list and checks each item at once, while the reader is still on its line.
pub(crate) fn read_each<'de, T: Deserialize<'de> + Check, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    struct Item<T>(T);

    impl<'de, T: Deserialize<'de> + Check> Deserialize<'de> for Item<T> {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            let item = T::deserialize(input)?;
            item.check().map(|()| Self(item)).map_err(D::Error::custom)
        }
    }

    Ok(Vec::deserialize(input)?.into_iter().map(|Item(item)| item).collect())
}
