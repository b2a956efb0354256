//! What each field of a config may hold. A file is checked as it is read, so that the error has a
//! line; a config built in code is checked by the same functions when it is used.

use std::{fmt::Display, ops::RangeInclusive};

use serde::{Deserialize, Deserializer, de::Error};

use super::{Bounds, KindConfig, MapConfig, Row};
use crate::{
    limits::{MAX_HEIGHT, MAX_KINDS, MAX_WALKS, MAX_WEIGHT, MAX_WIDTH},
    map::same_name,
};

/// A field whose value is not allowed.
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

type Checked = Result<(), InvalidField>;

impl InvalidField {
    /// Says that `field` holds `value` and must be what `allowed` describes.
    pub fn new(field: &str, value: impl Display, allowed: impl Display) -> Self {
        Self { field: field.into(), value: value.to_string(), allowed: allowed.to_string() }
    }

    /// Checks that `field` holds a value within `range`, which NaN never is.
    pub fn check<T: PartialOrd + Display>(
        field: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Checked {
        let allowed = format_args!("from {} to {}", range.start(), range.end());
        require(range.contains(&value), field, &value, allowed)
    }
}

fn require(holds: bool, field: &str, value: impl Display, allowed: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(InvalidField::new(field, value, allowed)) }
}

impl MapConfig {
    /// Checks each field alone. Whether the rules agree is the generator's to say.
    pub(crate) fn check_fields(&self) -> Checked {
        check_size(self.width, self.height)?;
        check_walks(&self.walks)?;
        check_side_trails(&self.side_trails)?;
        if let Some(bounds) = self.first_rooms {
            check_bounds("first_rooms", bounds)?;
            require(bounds.most != Some(0), "first_rooms.most", 0, "1 or more")?;
        }
        check_name("source", &self.source)?;
        check_name("sink", &self.sink)?;
        check_kinds(&self.kinds)?;
        self.kinds.iter().enumerate().try_for_each(|(index, kind)| {
            check_fixed_rows(kind, self.height).map_err(|error| in_kind(index, error))
        })
    }
}

pub(crate) fn check_size(width: u32, height: u32) -> Checked {
    check_width(&width).and_then(|()| check_height(&height))
}

fn check_width(width: &u32) -> Checked {
    InvalidField::check("width", *width, 1..=MAX_WIDTH)
}

fn check_height(height: &u32) -> Checked {
    InvalidField::check("height", *height, 1..=MAX_HEIGHT)
}

fn check_walks(walks: &u32) -> Checked {
    InvalidField::check("walks", *walks, 1..=MAX_WALKS)
}

fn check_side_trails(percent: &u32) -> Checked {
    InvalidField::check("side_trails", *percent, 0..=100)
}

fn check_weight(weight: &u32) -> Checked {
    InvalidField::check("weight", *weight, 0..=MAX_WEIGHT)
}

fn check_fraction(fraction: &f32) -> Checked {
    InvalidField::check("Fraction", *fraction, 0.0..=1.0)
}

fn check_share(share: &Option<f32>) -> Checked {
    share.map_or(Ok(()), |percent| InvalidField::check("share", percent, 0.0..=100.0))
}

fn check_most_in_a_row(most: &Option<u32>) -> Checked {
    require(*most != Some(0), "most_in_a_row", 0, "1 or more")
}

fn check_bounds(field: &str, bounds: Bounds) -> Checked {
    let value = format_args!("{} to {}", bounds.least, bounds.most_or_max());
    require(bounds.contains(bounds.least), field, value, "a least that is not above its most")
}

pub(crate) fn check_name(field: &str, name: &str) -> Checked {
    let readable = !name.trim().is_empty() && !name.contains(char::is_control);
    require(readable, field, format_args!("{name:?}"), "text on one line, and not empty")
}

pub(crate) fn check_glyph(glyph: char) -> Checked {
    let visible = !glyph.is_control() && !glyph.is_whitespace() && glyph != '-';
    require(visible, "glyph", format_args!("{glyph:?}"), "visible, and not the empty cell's '-'")
}

fn check_kinds(kinds: &[KindConfig]) -> Checked {
    let allowed = format_args!("a list of 1 to {MAX_KINDS}");
    let count = format_args!("a list of {}", kinds.len());
    require((1..=MAX_KINDS as usize).contains(&kinds.len()), "kinds", count, allowed)?;
    kinds.iter().enumerate().try_for_each(|(index, kind)| {
        check_kind(kind, &kinds[..index]).map_err(|error| in_kind(index, error))
    })
}

fn in_kind(index: usize, error: InvalidField) -> InvalidField {
    InvalidField { field: format!("kinds[{index}].{}", error.field), ..error }
}

fn check_kind(kind: &KindConfig, earlier: &[KindConfig]) -> Checked {
    check_name("name", &kind.name)?;
    let unique = !earlier.iter().any(|other| same_name(&other.name, &kind.name));
    require(unique, "name", format_args!("{:?}", kind.name), "unlike every other kind's")?;
    kind.glyph.map_or(Ok(()), check_glyph)?;
    check_weight(&kind.weight)?;
    check_share(&kind.share)?;
    check_most_in_a_row(&kind.most_in_a_row)?;
    check_bounds("count", kind.count)?;
    check_bounds("on_every_route", kind.on_every_route)?;
    let one_quota = kind.share.is_none() || kind.count.is_open();
    require(one_quota, "count", kind.count, "left out where there is a `share`")?;
    let ends = kind.rows.iter().flat_map(|span| [&span.from, &span.to]);
    ends.chain(&kind.fixed_rows).try_for_each(|row| match row {
        Row::Fraction(fraction) => check_fraction(fraction),
        _ => Ok(()),
    })
}

fn check_fixed_rows(kind: &KindConfig, height: u32) -> Checked {
    kind.fixed_rows.iter().try_for_each(|row| {
        let allowed = format_args!("within the {height} rows of the map");
        require(row.within(height).is_some(), "fixed_rows", format_args!("{row:?}"), allowed)
    })
}

macro_rules! readers {
    ($($reader:ident: $type:ty = $check:expr;)*) => {$(
        pub(super) fn $reader<'de, D: Deserializer<'de>>(input: D) -> Result<$type, D::Error> {
            let value = <$type>::deserialize(input)?;
            $check(&value).map_err(D::Error::custom)?;
            Ok(value)
        }
    )*};
}

readers! {
    read_width: u32 = check_width;
    read_height: u32 = check_height;
    read_walks: u32 = check_walks;
    read_side_trails: u32 = check_side_trails;
    read_weight: u32 = check_weight;
    read_fraction: f32 = check_fraction;
    read_share: Option<f32> = check_share;
    read_most_in_a_row: Option<u32> = check_most_in_a_row;
    read_name: String = |name: &String| check_name("name", name);
    read_kinds: Vec<KindConfig> = check_kinds;
}
