//! A level as it is stored: rows of glyphs that outside programs can read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Legend, Level, LevelError, LevelRoom, Spot, Tile, TileDef};
use crate::{
    common::{check::InvalidField, format::Version, seed::Seed},
    grid::Grid,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct LevelDocument {
    #[serde(default)]
    version: Version<1>,
    seed: Seed,
    width: u32,
    height: u32,
    /// The tiles in use, and those that are not as they are built in.
    legend: BTreeMap<char, LegendEntry>,
    floors: Vec<Vec<String>>,
    /// The terrain under each feature that does not stand on `floor`.
    #[serde(default)]
    under: Vec<(Spot, char)>,
    #[serde(default)]
    start: Option<Spot>,
    #[serde(default)]
    exit: Option<Spot>,
    #[serde(default)]
    rooms: Vec<LevelRoom>,
    #[serde(default)]
    route: Vec<Spot>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LegendEntry {
    name: String,
    walkable: bool,
    #[serde(default)]
    feature: bool,
    #[serde(default)]
    color: Option<(u8, u8, u8)>,
    #[serde(default)]
    picture: Option<super::TilePicture>,
}

impl From<Level> for LevelDocument {
    fn from(level: Level) -> Self {
        let (legend, built_in) = (level.legend(), Legend::default());
        let mut is_listed: Vec<_> =
            legend.tiles().map(|(tile, def)| built_in.get(tile) != Some(def)).collect();
        let mut under = Vec::new();
        for (number, floor) in (0..).zip(&level.floors) {
            for ((pos, &tile), &terrain) in floor.tiles.iter().zip(floor.terrain.cells()) {
                is_listed[tile.index()] = true;
                if tile != terrain && terrain != Tile::FLOOR {
                    is_listed[terrain.index()] = true;
                    under
                        .extend(legend.get(terrain).map(|def| (Spot::new(pos, number), def.glyph)));
                }
            }
        }
        let entry = |(_, def): (Tile, &TileDef)| {
            let TileDef { name, glyph, walkable, feature, color, picture } = def.clone();
            (glyph, LegendEntry { name, walkable, feature, color, picture })
        };
        Self {
            version: Version,
            seed: level.seed,
            width: level.width(),
            height: level.height(),
            legend: legend.tiles().filter(|(tile, _)| is_listed[tile.index()]).map(entry).collect(),
            floors: level.floors().map(|floor| level.rows_as_text(floor)).collect(),
            under,
            start: level.start,
            exit: level.exit,
            rooms: level.rooms,
            route: level.route,
        }
    }
}

impl TryFrom<LevelDocument> for Level {
    type Error = LevelError;

    fn try_from(document: LevelDocument) -> Result<Self, LevelError> {
        let LevelDocument {
            seed,
            width,
            height,
            legend,
            floors,
            under,
            start,
            exit,
            rooms,
            route,
            ..
        } = document;
        let def = |(glyph, LegendEntry { name, walkable, feature, color, picture })| TileDef {
            name,
            glyph,
            walkable,
            feature,
            color,
            picture,
        };
        let legend = Legend::with(&legend.into_iter().map(def).collect::<Vec<_>>())?;
        let mut level =
            Self::new(width, height, floors.len().try_into().unwrap_or(u32::MAX), legend)?;

        for (spot, glyph) in under {
            let terrain =
                level.legend.shown_as(glyph).filter(|&tile| !level.legend.is_feature(tile));
            if !terrain.is_some_and(|terrain| level.set(spot, terrain)) {
                Err(InvalidField::new(
                    "under",
                    format_args!("{glyph:?} at {spot}"),
                    "terrain of the legend, within the level",
                ))?;
            }
        }
        for (number, rows) in (0..).zip(floors) {
            let tiles =
                level.legend.tiles_of(&Grid::from_rows(rows.iter().map(|row| row.chars()))?)?;
            if tiles.bounds() != level.bounds() {
                let size = format!("{} x {}", tiles.width(), tiles.height());
                Err(InvalidField::new(
                    &format!("floors[{number}]"),
                    size,
                    format_args!("{width} x {height}"),
                ))?;
            }
            level.edit_floor(number, |own| *own = tiles);
        }
        for (field, spot) in [("start", start), ("exit", exit)]
            .into_iter()
            .chain(route.iter().map(|&step| ("route", Some(step))))
        {
            if let Some(spot) = spot.filter(|&spot| level.tile(spot).is_none()) {
                Err(InvalidField::new(field, spot, "within the level"))?;
            }
        }
        let is_outside = |room: &&LevelRoom| {
            room.floor >= level.floor_count()
                || room.area().intersection(level.bounds()) != room.area()
        };
        if let Some(room) = rooms.iter().find(is_outside) {
            Err(InvalidField::new("rooms", format_args!("{room:?}"), "within the level"))?;
        }
        Ok(Self { seed, start, exit, rooms, route, ..level })
    }
}
