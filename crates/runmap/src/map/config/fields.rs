//! What each field of a config may hold.

use serde::{Deserialize, Deserializer, de::Error};

use super::{KindConfig, MapConfig, Row, RowSpan};
use crate::{
    common::{
        bounds::Bounds,
        check::{
            Check, Checked, InvalidField, check_each, check_name, check_percent, read_each, require,
        },
        limits::{MAX_KINDS, MAX_WALKS, MAX_WEIGHT},
        names::same_name,
    },
    map::model::{check_glyph, check_height, check_width},
};

impl MapConfig {
    /// Checks each field alone. Whether the rules agree is the generator's to say.
    pub(crate) fn check_fields(&self) -> Checked {
        check_width(&self.width)?;
        check_height(&self.height)?;
        check_walks(&self.walks)?;
        check_side_trails(&self.side_trails)?;
        check_first_rooms(&self.first_rooms)?;
        check_name("source", &self.source)?;
        check_name("sink", &self.sink)?;
        check_each("kinds", &self.kinds)?;
        check_kinds(&self.kinds)?;
        self.kinds.iter().enumerate().try_for_each(|(index, kind)| {
            check_fixed_rows(kind, self.height)
                .map_err(|error| error.within(format_args!("kinds[{index}]")))
        })
    }
}

fn check_walks(walks: &u32) -> Checked {
    InvalidField::check("walks", *walks, 1..=MAX_WALKS)
}

fn check_side_trails(percent: &u32) -> Checked {
    InvalidField::check("side_trails", *percent, 0..=100)
}

fn check_first_rooms(bounds: &Option<Bounds>) -> Checked {
    let Some(bounds) = bounds else { return Ok(()) };
    bounds.check("first_rooms")?;
    require(bounds.most != Some(0), "first_rooms.most", 0, "1 or more")
}

fn check_weight(weight: &u32) -> Checked {
    InvalidField::check("weight", *weight, 0..=MAX_WEIGHT)
}

fn check_fraction(fraction: &f32) -> Checked {
    InvalidField::check("Fraction", *fraction, 0.0..=1.0)
}

fn check_share(share: &Option<f32>) -> Checked {
    share.map_or(Ok(()), |percent| check_percent("share", percent))
}

fn check_most_in_a_row(most: &Option<u32>) -> Checked {
    require(*most != Some(0), "most_in_a_row", 0, "1 or more")
}

fn check_kinds(kinds: &[KindConfig]) -> Checked {
    let allowed = format_args!("a list of 1 to {MAX_KINDS}");
    let count = format_args!("a list of {}", kinds.len());
    require((1..=MAX_KINDS as usize).contains(&kinds.len()), "kinds", count, allowed)?;
    kinds.iter().enumerate().try_for_each(|(index, KindConfig { name, .. })| {
        let is_unique = !kinds[..index].iter().any(|other| same_name(&other.name, name));
        require(is_unique, "name", format_args!("{name:?}"), "unlike every other kind's")
            .map_err(|error| error.within(format_args!("kinds[{index}]")))
    })
}

impl Check for KindConfig {
    fn check(&self) -> Checked {
        check_name("name", &self.name)?;
        self.glyph.map_or(Ok(()), check_glyph)?;
        check_weight(&self.weight)?;
        check_share(&self.share)?;
        check_most_in_a_row(&self.most_in_a_row)?;
        self.count.check("count")?;
        self.on_every_route.check("on_every_route")?;
        let one_quota = self.share.is_none() || self.count.is_open();
        require(one_quota, "count", self.count, "left out where there is a `share`")?;
        let ends = self.rows.iter().flat_map(|span| [&span.from, &span.to]);
        ends.chain(&self.fixed_rows).try_for_each(|row| match row {
            Row::Fraction(fraction) => check_fraction(fraction),
            _ => Ok(()),
        })?;
        self.rows.iter().try_for_each(check_span)
    }
}

/// A span may be empty on a low map, but one that is empty on every map is a slip.
fn check_span(RowSpan { from, to }: &RowSpan) -> Checked {
    let is_backwards = match (from, to) {
        (Row::FromStart(from), Row::FromStart(to)) => from > to,
        (Row::FromEnd(from), Row::FromEnd(to)) => from < to,
        (Row::Fraction(from), Row::Fraction(to)) => from > to,
        _ => false,
    };
    let value = format_args!("from {from:?} to {to:?}");
    require(!is_backwards, "rows", value, "a `from` that does not come after its `to`")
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
    read_first_rooms: Option<Bounds> = check_first_rooms;
    read_weight: u32 = check_weight;
    read_fraction: f32 = check_fraction;
    read_share: Option<f32> = check_share;
    read_most_in_a_row: Option<u32> = check_most_in_a_row;
    read_source: String = |name: &String| check_name("source", name);
    read_sink: String = |name: &String| check_name("sink", name);
}

pub(super) fn read_kinds<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<KindConfig>, D::Error> {
    let kinds = read_each(input)?;
    check_kinds(&kinds).map(|()| kinds).map_err(D::Error::custom)
}
