//! A level as it is stored: rows of glyphs that outside programs can read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Level,
    error::LevelError,
    legend::{Legend, Tile, TileDef},
    places::{LevelRoom, Spot},
    tile_picture::TilePicture,
};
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
    picture: Option<TilePicture>,
}

impl LegendEntry {
    fn of(def: &TileDef) -> Self {
        let TileDef { name, glyph: _, walkable, feature, color, picture } = def.clone();
        Self { name, walkable, feature, color, picture }
    }

    fn into_def(self, glyph: char) -> TileDef {
        let Self { name, walkable, feature, color, picture } = self;
        TileDef { name, glyph, walkable, feature, color, picture }
    }
}

impl From<Level> for LevelDocument {
    fn from(level: Level) -> Self {
        let mut is_used = vec![false; level.legend.tiles().len()];
        let mut under = Vec::new();
        for (number, floor) in (0..).zip(&level.floors) {
            for tile in floor.tiles.cells() {
                is_used[tile.index()] = true;
            }
            for (pos, _) in floor.features() {
                let terrain = floor.terrain[pos];
                if terrain != Tile::FLOOR
                    && let Some(def) = level.legend.get(terrain)
                {
                    is_used[terrain.index()] = true;
                    under.push((Spot::new(pos, number), def.glyph));
                }
            }
        }
        let built_in = Legend::default();
        let mut legend = BTreeMap::new();
        for (tile, def) in level.legend.tiles() {
            if is_used[tile.index()] || built_in.get(tile) != Some(def) {
                legend.insert(def.glyph, LegendEntry::of(def));
            }
        }
        Self {
            version: Version,
            seed: level.seed,
            width: level.width(),
            height: level.height(),
            legend,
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
        let defs: Vec<_> =
            document.legend.into_iter().map(|(glyph, entry)| entry.into_def(glyph)).collect();
        let floor_count = document.floors.len().try_into().unwrap_or(u32::MAX);
        let mut level =
            Self::new(document.width, document.height, floor_count, Legend::with(&defs)?)?;
        // The terrain comes first, so that the features come to stand on it.
        for (spot, glyph) in document.under {
            read_terrain(&mut level, spot, glyph)?;
        }
        for (number, rows) in (0..).zip(document.floors) {
            read_floor(&mut level, number, &rows)?;
        }
        level.seed = document.seed;
        level.start = document.start;
        level.exit = document.exit;
        level.rooms = document.rooms;
        level.route = document.route;
        check_places(&level)?;
        Ok(level)
    }
}

fn read_terrain(level: &mut Level, spot: Spot, glyph: char) -> Result<(), InvalidField> {
    match level.legend.shown_as(glyph) {
        Some(tile) if !level.legend.is_feature(tile) && level.tile(spot).is_some() => {
            level.set(spot, tile);
            Ok(())
        }
        _ => {
            let allowed = "terrain of the legend, within the level";
            Err(InvalidField::new("under", format_args!("{glyph:?} at {spot}"), allowed))
        }
    }
}

fn read_floor(level: &mut Level, number: u32, rows: &[String]) -> Result<(), LevelError> {
    let glyphs = Grid::from_rows(rows.iter().map(|row| row.chars()))?;
    let tiles = level.legend.tiles_of(&glyphs)?;
    if tiles.bounds() != level.bounds() {
        let found = format!("{} x {}", tiles.width(), tiles.height());
        let stated = format!("{} x {}", level.width(), level.height());
        return Err(InvalidField::new(&format!("floors[{number}]"), found, stated).into());
    }
    level.edit_floor(number, |own| *own = tiles);
    Ok(())
}

/// Checks that the start, the exit, the route and the rooms lie within the level.
fn check_places(level: &Level) -> Result<(), InvalidField> {
    let named_spots = [
        ("start", level.start.as_slice()),
        ("exit", level.exit.as_slice()),
        ("route", &level.route),
    ];
    for (field, spots) in named_spots {
        if let Some(outside) = spots.iter().find(|&&spot| level.tile(spot).is_none()) {
            return Err(InvalidField::new(field, outside, "within the level"));
        }
    }
    for room in &level.rooms {
        let area = room.area();
        if room.floor >= level.floor_count() || area.intersection(level.bounds()) != area {
            return Err(InvalidField::new("rooms", format_args!("{room:?}"), "within the level"));
        }
    }
    Ok(())
}
