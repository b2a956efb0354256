//! Levels as Tiled maps.

use std::fmt::{self, Write};

use crate::{
    common::markup::escape,
    grid::Area,
    level::{Level, Sprites, Tileset},
};

/// Terrain, features and places.
const LAYERS_PER_FLOOR: u32 = 3;

impl Level {
    /// The level as a Tiled map. Each floor has a terrain layer, a feature layer and an object layer
    /// with its rooms, start and exit; only the top floor is visible at first.
    ///
    /// `image` is the path, from the map, where the caller puts the [`tileset`](Self::tileset) as a PNG.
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
        let mut objects = 0;
        for (floor, sprites) in (0..).zip(&floors) {
            self.write_layer(
                out,
                LAYERS_PER_FLOOR * floor + 1,
                floor,
                "terrain",
                sprites.iter().map(|sprites| Some(sprites.ground)),
            )?;
            self.write_layer(
                out,
                LAYERS_PER_FLOOR * floor + 2,
                floor,
                "features",
                sprites.iter().map(|sprites| sprites.over),
            )?;
            self.write_objects(out, floor, &mut objects)?;
        }
        writeln!(out, "</map>")
    }
}

impl Tmx<'_> {
    fn write_tileset(&self, out: &mut impl Write, floors: &[Vec<Sprites>]) -> fmt::Result {
        let (side, width, height) =
            (self.tileset.side(), self.tileset.pixels().width(), self.tileset.pixels().height());
        let (columns, count) = (width / side, width / side * (height / side));
        writeln!(
            out,
            r#" <tileset firstgid="1" name="runmap" tilewidth="{side}" tileheight="{side}" tilecount="{count}" columns="{columns}">"#
        )?;
        let image = escape(&unlike_a_url(self.image));
        writeln!(out, r#"  <image source="{image}" width="{width}" height="{height}"/>"#)?;

        // Each sprite in use says which tile it shows.
        let mut shown = vec![None; count as usize];
        for (layers, sprites) in self.level.floors.iter().zip(floors) {
            for ((&tile, &terrain), sprites) in
                layers.tiles.cells().iter().zip(layers.terrain.cells()).zip(sprites)
            {
                shown[usize::from(sprites.ground)] = Some(terrain);
                sprites
                    .over
                    .filter(|_| tile != terrain)
                    .into_iter()
                    .for_each(|over| shown[usize::from(over)] = Some(tile));
            }
        }
        for (id, def) in shown
            .into_iter()
            .enumerate()
            .filter_map(|(id, tile)| Some((id, self.level.legend.get(tile?)?)))
        {
            let (name, walkable) = (escape(&def.name), def.walkable);
            writeln!(
                out,
                r#"  <tile id="{id}" type="{name}"><properties><property name="walkable" type="bool" value="{walkable}"/></properties></tile>"#
            )?;
        }
        writeln!(out, " </tileset>")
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
            write!(out, "{separator}{}", sprite.map_or(0, |sprite| sprite + 1))?;
        }
        writeln!(out, "\n</data></layer>")
    }

    fn write_objects(&self, out: &mut impl Write, floor: u32, ids: &mut u32) -> fmt::Result {
        writeln!(
            out,
            r#" <objectgroup id="{}" name="floor {floor} places" visible="0">"#,
            LAYERS_PER_FLOOR * floor + 3
        )?;
        for (name, area) in self.places(floor) {
            *ids += 1;
            let [x, y, width, height] = [area.x as u32, area.y as u32, area.width, area.height]
                .map(|tiles| u64::from(tiles) * u64::from(self.tileset.side()));
            writeln!(
                out,
                r#"  <object id="{ids}" name="{}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#,
                escape(name)
            )?;
        }
        writeln!(out, " </objectgroup>")
    }

    /// The name and the area of each object on a floor.
    fn places(&self, floor: u32) -> impl Iterator<Item = (&str, Area)> {
        let rooms = self
            .level
            .rooms
            .iter()
            .filter(move |room| room.floor == floor)
            .map(|room| (room.kind.as_str(), room.area()));
        let ends = [("start", self.level.start), ("exit", self.level.exit)].into_iter().filter_map(
            move |(name, end)| {
                end.filter(|end| end.floor == floor)
                    .map(|end| (name, Area::spanning(end.pos(), end.pos())))
            },
        );
        rooms.chain(ends)
    }
}

/// Tiled takes `act:1.png` for a URL, and `./act:1.png` for a file. `C:/tiles.png` stays as it is.
fn unlike_a_url(path: &str) -> String {
    let first_part = path.split(['/', '\\']).next().unwrap_or_default();
    let is_root = first_part.ends_with(':');
    if first_part.contains(':') && !is_root { format!("./{path}") } else { path.into() }
}
