//! Reading a config of version 1 from a format that lists its fields and does not name them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ForkRule, KindConfig, MapConfig, Row, RowSpan};
use crate::common::{bounds::Bounds, format::Version, migration::Migrated};

impl Serialize for MapConfig {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, output)
    }
}

impl<'de> Deserialize<'de> for MapConfig {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Migrated::<FirstVersion, Newest>::deserialize(input)?.into_newest().0)
    }
}

/// A config as its derived reader takes it.
struct Newest(MapConfig);

impl<'de> Deserialize<'de> for Newest {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        MapConfig::deserialize(input).map(Self)
    }
}

#[derive(Deserialize)]
struct FirstVersion {
    _version: Version<1>,
    width: u32,
    height: u32,
    walks: u32,
    crossings: bool,
    first_rooms: Option<Bounds>,
    most_forced_moves: Option<u32>,
    steer: bool,
    side_trails: u32,
    forks: ForkRule,
    source: String,
    sink: String,
    kinds: Vec<FirstKind>,
}

#[derive(Deserialize)]
struct FirstKind {
    name: String,
    glyph: Option<char>,
    weight: u32,
    rows: Vec<RowSpan>,
    fixed_rows: Vec<Row>,
    share: Option<f32>,
    count: Bounds,
    most_in_a_row: Option<u32>,
    on_every_route: Bounds,
}

impl From<FirstVersion> for Newest {
    fn from(old: FirstVersion) -> Self {
        let kind = |old: FirstKind| KindConfig {
            glyph: old.glyph,
            weight: old.weight,
            rows: old.rows,
            fixed_rows: old.fixed_rows,
            share: old.share,
            count: old.count,
            most_in_a_row: old.most_in_a_row,
            on_every_route: old.on_every_route,
            ..KindConfig::new(old.name)
        };
        Self(MapConfig {
            width: old.width,
            height: old.height,
            walks: old.walks,
            crossings: old.crossings,
            first_rooms: old.first_rooms,
            most_forced_moves: old.most_forced_moves,
            steer: old.steer,
            side_trails: old.side_trails,
            forks: old.forks,
            source: old.source,
            sink: old.sink,
            kinds: old.kinds.into_iter().map(kind).collect(),
            ..MapConfig::default()
        })
    }
}
