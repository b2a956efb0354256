//! What each field of a config may hold.

use serde::{Deserialize, Deserializer, de::Error};

use super::{KindConfig, MapConfig, Row, TagConfig};
use crate::{
    common::{
        bounds::Bounds,
        check::{
            Check, Checked, InvalidField, check_each, check_name, check_percent, read_each, require,
        },
        limits::{MAX_KINDS, MAX_WALKS, MAX_WEIGHT, MAX_WIDTH},
        names::same_name,
    },
    map::model::{check_glyph, check_height, check_width},
};

impl MapConfig {
    /// Checks each field, and the names and rows that it refers to. Whether the rules agree is the
    /// generator's to say.
    pub(crate) fn check_fields(&self) -> Checked {
        check_width(&self.width)?;
        check_height(&self.height)?;
        check_walks(&self.walks)?;
        check_chance("side_trails", self.side_trails)?;
        check_chance("side_ways", self.side_ways)?;
        check_chance("skips", self.skips)?;
        check_first_rooms(&self.first_rooms)?;
        check_name("source", &self.source)?;
        check_name("sink", &self.sink)?;
        InvalidField::check("sinks", self.sinks, 1..=self.width)?;
        check_sink_pool(&self.sink_pool)?;
        for (field, kinds, least, rows) in [
            ("kinds", &self.kinds, 1, self.height),
            ("edge_kinds", &self.edge_kinds, 0, self.height + 1),
        ] {
            check_each(field, kinds)?;
            check_kinds(field, kinds, least)?;
            for (index, kind) in kinds.iter().enumerate() {
                let fixed =
                    kind.fixed_rows.iter().try_for_each(|row| check_row("fixed_rows", *row, rows));
                fixed.map_err(|error| error.within(format_args!("{field}[{index}]")))?;
            }
        }
        check_each("row_widths", &self.row_widths)?;
        for (index, width) in self.row_widths.iter().enumerate().filter(|(_, own)| own.to.is_none())
        {
            let row = check_row("row", width.row, self.height);
            row.map_err(|error| error.within(format_args!("row_widths[{index}]")))?;
        }
        check_each("tags", &self.tags)?;
        check_tags(&self.tags)?;
        self.tags.iter().enumerate().try_for_each(|(index, tag)| {
            self.check_tagged_kinds(tag)
                .map_err(|error| error.within(format_args!("tags[{index}]")))
        })
    }

    /// The kinds that a sink may have.
    pub(crate) fn sink_names(&self) -> &[String] {
        if self.sink_pool.is_empty() { std::slice::from_ref(&self.sink) } else { &self.sink_pool }
    }

    /// Whether `tag` is for edges. A name that is also a kind of room means that.
    pub(crate) fn is_on_edges(&self, tag: &TagConfig) -> bool {
        let is_of_rooms = |name: &String| self.room_names().any(|own| same_name(own, name));
        !tag.on.iter().all(is_of_rooms)
    }

    fn room_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.kinds.iter().map(|kind| &kind.name).chain(self.sink_names())
    }

    fn check_tagged_kinds(&self, tag: &TagConfig) -> Checked {
        let edge_names = self.edge_kinds.iter().map(|kind| &kind.name);
        for name in &tag.on {
            check_is_among("on", name, self.room_names().chain(edge_names.clone()))?;
        }
        let is_of_edges = |name: &String| edge_names.clone().any(|own| same_name(own, name));
        let is_unmixed = !self.is_on_edges(tag) || tag.on.iter().all(is_of_edges);
        require(
            is_unmixed,
            "on",
            format_args!("{:?}", tag.on),
            "all kinds of room, or all kinds of edge",
        )
    }
}

fn check_is_among<'a>(
    field: &str,
    name: &str,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Checked {
    if known.clone().any(|own| same_name(own, name)) {
        return Ok(());
    }
    let known = known.map(String::as_str).collect::<Vec<_>>().join(", ");
    Err(InvalidField::new(
        field,
        format_args!("{name:?}"),
        format_args!("one of the kinds: {known}"),
    ))
}

fn check_walks(walks: &u32) -> Checked {
    InvalidField::check("walks", *walks, 1..=MAX_WALKS)
}

fn check_chance(field: &str, percent: u32) -> Checked {
    InvalidField::check(field, percent, 0..=100)
}

fn check_first_rooms(bounds: &Option<Bounds>) -> Checked {
    let Some(bounds) = bounds else { return Ok(()) };
    bounds.check("first_rooms")?;
    require(bounds.most != Some(0), "first_rooms.most", 0, "1 or more")
}

pub(super) fn check_weight(weight: &u32) -> Checked {
    InvalidField::check("weight", *weight, 0..=MAX_WEIGHT)
}

pub(super) fn check_fraction(fraction: &f32) -> Checked {
    InvalidField::check("Fraction", *fraction, 0.0..=1.0)
}

fn check_share(share: &Option<f32>) -> Checked {
    share.map_or(Ok(()), |percent| check_percent("share", percent))
}

fn check_most_in_a_row(most: &Option<u32>) -> Checked {
    require(*most != Some(0), "most_in_a_row", 0, "1 or more")
}

fn check_kinds(field: &str, kinds: &[KindConfig], least: usize) -> Checked {
    let names = kinds.iter().map(|kind| &kind.name);
    check_names(field, "kind", names.clone(), least)?;
    kinds.iter().enumerate().try_for_each(|(index, kind)| {
        let mut earlier = kind.never_after.iter();
        let known = earlier.try_for_each(|name| check_is_among("never_after", name, names.clone()));
        known.map_err(|error| error.within(format_args!("{field}[{index}]")))
    })
}

fn check_tags(tags: &[TagConfig]) -> Checked {
    check_names("tags", "tag", tags.iter().map(|tag| &tag.name), 0)
}

fn check_sink_pool(pool: &[String]) -> Checked {
    check_length("sink_pool", pool.len(), 0)?;
    pool.iter().try_for_each(|name| check_name("sink_pool", name))
}

fn check_length(field: &str, length: usize, least: usize) -> Checked {
    let (value, allowed) =
        (format_args!("a list of {length}"), format_args!("a list of {least} to {MAX_KINDS}"));
    require((least..=MAX_KINDS as usize).contains(&length), field, value, allowed)
}

/// Checks that a list is not too long, and that no two of its items have one name.
fn check_names<'a>(
    field: &str,
    noun: &str,
    names: impl ExactSizeIterator<Item = &'a String> + Clone,
    least: usize,
) -> Checked {
    check_length(field, names.len(), least)?;
    names.clone().enumerate().try_for_each(|(index, name)| {
        let is_unique = !names.clone().take(index).any(|other| same_name(other, name));
        require(
            is_unique,
            "name",
            format_args!("{name:?}"),
            format_args!("unlike every other {noun}'s"),
        )
        .map_err(|error| error.within(format_args!("{field}[{index}]")))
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
        let has_range = !self.even_count || self.count.most.is_some();
        require(
            has_range,
            "count",
            self.count,
            "a range with a `most` where there is `even_count`",
        )?;
        self.fixed_rows.iter().try_for_each(Row::check)?;
        for point in &self.weight_by_row {
            point.row.check_is_single("weight_by_row")?;
            check_weight(&point.weight)?;
        }
        self.rows.iter().try_for_each(|span| span.check())
    }
}

fn check_row(field: &str, row: Row, rows: u32) -> Checked {
    let allowed = format_args!("within the {rows} rows of the map");
    require(row.within(rows).next().is_some(), field, format_args!("{row:?}"), allowed)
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
    read_side_trails: u32 = |percent: &u32| check_chance("side_trails", *percent);
    read_side_ways: u32 = |percent: &u32| check_chance("side_ways", *percent);
    read_skips: u32 = |percent: &u32| check_chance("skips", *percent);
    read_sinks: u32 = |sinks: &u32| InvalidField::check("sinks", *sinks, 1..=MAX_WIDTH);
    read_sink_pool: Vec<String> = |pool: &[String]| check_sink_pool(pool);
    read_first_rooms: Option<Bounds> = check_first_rooms;
    read_weight: u32 = check_weight;
    read_fraction: f32 = check_fraction;
    read_share: Option<f32> = check_share;
    read_most_in_a_row: Option<u32> = check_most_in_a_row;
    read_source: String = |name: &String| check_name("source", name);
    read_sink: String = |name: &String| check_name("sink", name);
}

pub(super) fn read_kinds<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<KindConfig>, D::Error> {
    read_list(input, |kinds| check_kinds("kinds", kinds, 1))
}

pub(super) fn read_edge_kinds<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<KindConfig>, D::Error> {
    read_list(input, |kinds| check_kinds("edge_kinds", kinds, 0))
}

pub(super) fn read_tags<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<TagConfig>, D::Error> {
    read_list(input, check_tags)
}

fn read_list<'de, T: Deserialize<'de> + Check, D: Deserializer<'de>>(
    input: D,
    check: impl Fn(&[T]) -> Checked,
) -> Result<Vec<T>, D::Error> {
    let items = read_each(input)?;
    check(&items).map(|()| items).map_err(D::Error::custom)
}
