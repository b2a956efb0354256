//! Levels as Tiled maps.

use std::fmt::{self, Write};

use crate::{
    common::markup::escape,
    grid::Area,
    level::{
        Level,
        legend::Tile,
        tileset::{Sprites, Tileset},
    },
};

/// Terrain, features and places.
const LAYERS_PER_FLOOR: u32 = 3;

impl Level {
    /// The level as a Tiled map. Each floor has a terrain layer, a feature layer and an object layer
    /// with its rooms, start and exit; only the top floor is visible at first.
    ///
    /// `image` is the path, from the map, where the caller puts the [`tileset`](Self::tileset) as a PNG.
    ///
    /// ```
    /// let level: runmap::level::Level = "#.$#".parse()?;
    /// let map = level.to_tmx("tiles.png");
    /// assert!(map.contains(r#"<image source="tiles.png""#) && map.contains(r#"type="chest""#));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn to_tmx(&self, image: &str) -> String {
        Tmx { level: self, tileset: self.tileset(), image }.to_string()
    }
}

struct Tmx<'a> {
    level: &'a Level,
    tileset: Tileset,
    image: &'a str,
}

impl fmt::Display for Tmx<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height, side) = (self.level.width(), self.level.height(), self.tileset.side());
        // Without these, Tiled numbers what a designer adds from 1, as we do.
        let next_layer = LAYERS_PER_FLOOR * self.level.floor_count() + 1;
        let next_object =
            (0..self.level.floor_count()).flat_map(|floor| self.places(floor)).count() + 1;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}" infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">"#
        )?;
        writeln!(
            out,
            r#" <properties><property name="seed" value="{}"/></properties>"#,
            self.level.seed()
        )?;
        let floors: Vec<_> = (0..self.level.floor_count())
            .map(|floor| self.level.sprites(floor, self.level.bounds()))
            .collect();
        self.write_tileset(out, &floors)?;
        let mut last_object = 0;
        for (floor, cells) in (0..).zip(&floors) {
            let first_id = LAYERS_PER_FLOOR * floor + 1;
            let terrain = cells.iter().map(|cell| Some(cell.ground));
            let features = cells.iter().map(|cell| cell.over);
            self.write_layer(out, first_id, floor, "terrain", terrain)?;
            self.write_layer(out, first_id + 1, floor, "features", features)?;
            self.write_places(out, first_id + 2, floor, &mut last_object)?;
        }
        writeln!(out, "</map>")
    }
}

impl Tmx<'_> {
    fn write_tileset(&self, out: &mut impl Write, floors: &[Vec<Sprites>]) -> fmt::Result {
        let side = self.tileset.side();
        let Area { width, height, .. } = self.tileset.pixels().bounds();
        let columns = width / side;
        let count = columns * (height / side);
        writeln!(
            out,
            r#" <tileset firstgid="1" name="runmap" tilewidth="{side}" tileheight="{side}" tilecount="{count}" columns="{columns}">"#
        )?;
        let image = escape(&unlike_a_url(self.image));
        writeln!(out, r#"  <image source="{image}" width="{width}" height="{height}"/>"#)?;

        for (id, tile) in self.tiles_shown(count, floors).into_iter().enumerate() {
            let Some(def) = tile.and_then(|tile| self.level.legend.get(tile)) else { continue };
            let (name, walkable) = (escape(&def.name), def.walkable);
            writeln!(
                out,
                r#"  <tile id="{id}" type="{name}"><properties><property name="walkable" type="bool" value="{walkable}"/></properties></tile>"#
            )?;
        }
        writeln!(out, " </tileset>")
    }

    /// The tile that each of the sheet's `count` sprites stands for, if the level uses it for one.
    fn tiles_shown(&self, count: u32, floors: &[Vec<Sprites>]) -> Vec<Option<Tile>> {
        let mut shown = vec![None; count as usize];
        for (floor, cells) in self.level.floors.iter().zip(floors) {
            for (index, cell) in cells.iter().enumerate() {
                let tile = floor.tiles.cells()[index];
                let terrain = floor.terrain.cells()[index];
                shown[usize::from(cell.ground)] = Some(terrain);
                // Over bare terrain there is only the mark of the start or the exit.
                if tile != terrain
                    && let Some(over) = cell.over
                {
                    shown[usize::from(over)] = Some(tile);
                }
            }
        }
        shown
    }

    fn write_layer(
        &self,
        out: &mut impl Write,
        id: u32,
        floor: u32,
        name: &str,
        sprites: impl Iterator<Item = Option<u16>>,
    ) -> fmt::Result {
        let (width, height, visible) =
            (self.level.width(), self.level.height(), u8::from(floor == 0));
        write!(
            out,
            r#" <layer id="{id}" name="floor {floor} {name}" width="{width}" height="{height}" visible="{visible}"><data encoding="csv">"#
        )?;
        for (index, sprite) in (0..).zip(sprites) {
            let separator = if index == 0 {
                "\n"
            } else if index % width == 0 {
                ",\n"
            } else {
                ","
            };
            // Tiled counts sprites from 1, and has 0 for none.
            write!(out, "{separator}{}", sprite.map_or(0, |sprite| sprite + 1))?;
        }
        writeln!(out, "\n</data></layer>")
    }

    fn write_places(
        &self,
        out: &mut impl Write,
        id: u32,
        floor: u32,
        last_object: &mut u32,
    ) -> fmt::Result {
        writeln!(out, r#" <objectgroup id="{id}" name="floor {floor} places" visible="0">"#)?;
        for (name, area) in self.places(floor) {
            *last_object += 1;
            let [x, y, width, height] = [area.x as u32, area.y as u32, area.width, area.height]
                .map(|tiles| u64::from(tiles) * u64::from(self.tileset.side()));
            writeln!(
                out,
                r#"  <object id="{last_object}" name="{}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#,
                escape(name)
            )?;
        }
        writeln!(out, " </objectgroup>")
    }

    /// The name and the area of each object on a floor.
    fn places(&self, floor: u32) -> Vec<(&str, Area)> {
        let rooms = self.level.rooms_on(floor);
        let mut places: Vec<_> = rooms.map(|room| (room.kind.as_str(), room.area())).collect();
        for (name, end) in [("start", self.level.start), ("exit", self.level.exit)] {
            if let Some(end) = end
                && end.floor == floor
            {
                places.push((name, Area::new(end.x, end.y, 1, 1)));
            }
        }
        places
    }
}

/// Tiled takes `act:1.png` for a URL, and `./act:1.png` for a file. `C:/tiles.png` stays as it is.
fn unlike_a_url(path: &str) -> String {
    let first_part = path.split(['/', '\\']).next().unwrap_or_default();
    let is_root = first_part.ends_with(':');
    if first_part.contains(':') && !is_root { format!("./{path}") } else { path.into() }
}
