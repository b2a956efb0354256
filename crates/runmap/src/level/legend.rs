//! What a level's tiles are.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use crate::{
    common::{
        check::{InvalidField, check_name},
        limits::MAX_TILE_KINDS,
        names::same_name,
    },
    grid::{Grid, Selection},
};

/// A tile of some [`Legend`]. The built-in ones are the same in every legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component, Reflect), reflect(Component))]
pub struct Tile(pub(super) u16);

macro_rules! built_in_tiles {
    ($($index:literal $constant:ident $name:literal $glyph:literal $walkable:literal $feature:literal;)*) => {
        impl Tile {$(
            #[doc = concat!("`", $name, "`, shown as `", $glyph, "`.")]
            pub const $constant: Self = Self($index);
        )*}
        /// Each tile's name and glyph, whether it is walkable, and whether it is a feature.
        const BUILT_IN: &[(&str, char, bool, bool)] = &[$(($name, $glyph, $walkable, $feature)),*];
    };
}

built_in_tiles! {
    0 WALL "wall" '#' false false;
    1 FLOOR "floor" '.' true false;
    2 WATER "water" '~' false false;
    3 DOOR "door" '+' true true;
    4 SECRET_DOOR "secret_door" 'S' true true;
    5 ARCHWAY "archway" '\'' true true;
    6 PORTCULLIS "portcullis" '=' true true;
    7 STAIRS_UP "stairs_up" '<' true true;
    8 STAIRS_DOWN "stairs_down" '>' true true;
    9 STATUE "statue" '&' false true;
    10 ALTAR "altar" '_' false true;
    11 CHEST "chest" '$' false true;
    12 TABLE "table" 'T' false true;
    13 BED "bed" 'b' false true;
    14 PIT "pit" 'O' false true;
    15 TRAP "trap" '^' true true;
}

/// What each built-in tile is shown as when a recipe takes its glyph.
const SPARE_GLYPHS: &str = "█·≈┼§∩≡«»¥¬¢Þß°×";

fn built_in_index(name: &str) -> Option<usize> {
    BUILT_IN.iter().position(|built_in| same_name(built_in.0, name))
}

impl Tile {
    /// Its place in its legend.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it is one of those that every legend has.
    pub fn is_built_in(self) -> bool {
        self.index() < BUILT_IN.len()
    }

    /// Whether it is a door, a secret door, an archway or a portcullis.
    pub fn is_door(self) -> bool {
        (Self::DOOR..=Self::PORTCULLIS).contains(&self)
    }
}

/// What one tile is. What a file leaves out of a built-in tile stays as it is built in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default))]
#[serde(from = "StatedTile")]
#[non_exhaustive]
pub struct TileDef {
    /// What recipes call it. The name of a built-in tile changes that tile.
    pub name: String,
    /// Its mark in text.
    pub glyph: char,
    /// Whether it can be walked on.
    pub walkable: bool,
    /// Whether it stands on terrain, where terrain takes the place of what was there.
    pub feature: bool,
    /// Its red, green and blue in the built-in tileset.
    pub color: Option<(u8, u8, u8)>,
    /// Its own picture.
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub picture: Option<super::TilePicture>,
}

#[derive(Deserialize)]
#[serde(rename = "TileDef", deny_unknown_fields)]
struct StatedTile {
    name: String,
    glyph: char,
    #[serde(default, deserialize_with = "stated")]
    walkable: Option<bool>,
    #[serde(default)]
    feature: bool,
    #[serde(default)]
    color: Option<(u8, u8, u8)>,
    #[serde(default)]
    picture: Option<super::TilePicture>,
}

fn stated<'de, D: Deserializer<'de>>(input: D) -> Result<Option<bool>, D::Error> {
    bool::deserialize(input).map(Some)
}

impl From<StatedTile> for TileDef {
    fn from(StatedTile { name, glyph, walkable, feature, color, picture }: StatedTile) -> Self {
        let plain = Self::new(name, glyph);
        Self { walkable: walkable.unwrap_or(plain.walkable), feature, color, picture, ..plain }
    }
}

impl TileDef {
    /// Terrain that cannot be walked on, unless `name` is that of a built-in tile that can.
    pub fn new(name: impl Into<String>, glyph: char) -> Self {
        let name = name.into();
        let walkable = built_in_index(&name).is_some_and(|index| BUILT_IN[index].2);
        Self { name, glyph, walkable, feature: false, color: None, picture: None }
    }

    /// Lets it be walked on.
    #[must_use]
    pub fn walkable(self) -> Self {
        Self { walkable: true, ..self }
    }

    /// Makes it stand on terrain.
    #[must_use]
    pub fn feature(self) -> Self {
        Self { feature: true, ..self }
    }
}

impl Default for TileDef {
    fn default() -> Self {
        Self::new("new tile", '?').feature().walkable()
    }
}

/// The built-in tiles, and then any of a recipe's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    defs: Vec<TileDef>,
}

impl Default for Legend {
    fn default() -> Self {
        let def = |&(name, glyph, walkable, feature): &(&str, _, _, _)| TileDef {
            name: name.into(),
            glyph,
            walkable,
            feature,
            color: None,
            picture: None,
        };
        Self { defs: BUILT_IN.iter().map(def).collect() }
    }
}

impl Legend {
    /// The built-in tiles and `own`, which may take their glyphs.
    pub fn with(own: &[TileDef]) -> Result<Self, InvalidField> {
        let added = own.iter().filter(|def| built_in_index(&def.name).is_none());
        InvalidField::check("the number of tiles", added.count(), 0..=MAX_TILE_KINDS as usize)?;
        let (mut names, mut glyphs) = (BTreeSet::new(), BTreeSet::new());
        for (index, def) in own.iter().enumerate() {
            let field = |name: &str| format!("tiles[{index}].{name}");
            check_name(&field("name"), &def.name)?;
            if !names.insert(def.name.trim().to_lowercase()) {
                return Err(InvalidField::new(
                    &field("name"),
                    format_args!("{:?}", def.name),
                    "unlike every other tile's",
                ));
            }
            if def.glyph.is_control() || !glyphs.insert(def.glyph) {
                return Err(InvalidField::new(
                    &field("glyph"),
                    format_args!("{:?}", def.glyph),
                    "printable, and unlike every other tile's",
                ));
            }
        }

        let mut legend = Self::default();
        for (spare, def) in SPARE_GLYPHS.chars().zip(&mut legend.defs) {
            if glyphs.contains(&def.glyph) {
                let mut choices = std::iter::once(spare).chain('\u{E000}'..);
                def.glyph = choices.find(|&glyph| glyphs.insert(glyph)).unwrap_or(spare);
            }
        }
        for def in own {
            match built_in_index(&def.name) {
                // Terrain must stay terrain, since features stand on it.
                Some(index) => {
                    legend.defs[index] = TileDef {
                        name: BUILT_IN[index].0.into(),
                        feature: BUILT_IN[index].3,
                        ..def.clone()
                    }
                }
                None => legend.defs.push(TileDef { name: def.name.trim().into(), ..def.clone() }),
            }
        }
        // One order, however a file listed them.
        legend.defs[BUILT_IN.len()..].sort_by_key(|def| def.glyph);
        Ok(legend)
    }

    /// Every tile and what it is.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (Tile, &TileDef)> {
        self.defs.iter().enumerate().map(|(index, def)| (Tile(index as u16), def))
    }

    /// What `tile` is, if it is one of this legend's.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&TileDef> {
        self.defs.get(tile.index())
    }

    /// The name of `tile`; empty if it is not one of this legend's.
    pub fn name(&self, tile: Tile) -> &str {
        self.get(tile).map_or("", |def| &def.name)
    }

    /// The tile called `name`, in any letter case.
    pub fn named(&self, name: &str) -> Option<Tile> {
        let exact = self.tiles().find(|(_, def)| def.name == name);
        exact
            .or_else(|| self.tiles().find(|(_, def)| same_name(&def.name, name)))
            .map(|(tile, _)| tile)
    }

    /// The tile shown as `glyph`.
    pub fn shown_as(&self, glyph: char) -> Option<Tile> {
        self.tiles().find(|(_, def)| def.glyph == glyph).map(|(tile, _)| tile)
    }

    /// Whether `tile` can be walked on.
    #[inline]
    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.get(tile).is_some_and(|def| def.walkable)
    }

    /// Whether `tile` stands on terrain.
    #[inline]
    pub fn is_feature(&self, tile: Tile) -> bool {
        self.get(tile).is_some_and(|def| def.feature)
    }

    /// The tile called `name`, or an error that lists the names.
    pub(crate) fn find(&self, name: &str) -> Result<Tile, InvalidField> {
        self.named(name).ok_or_else(|| {
            let names: Vec<_> = self.defs.iter().take(64).map(|def| def.name.as_str()).collect();
            InvalidField::new(
                "tile",
                format_args!("`{name}`"),
                format_args!("in the recipe's `tiles`, or one of {}", names.join(", ")),
            )
        })
    }

    /// The terrain of a cell that had `old` and is set to `tile`.
    #[inline]
    pub(super) fn terrain_under(&self, tile: Tile, old: Tile) -> Tile {
        match old {
            _ if !self.is_feature(tile) => tile,
            Tile::WALL => Tile::FLOOR,
            _ => old,
        }
    }

    pub(super) fn select_where(
        &self,
        tiles: &Grid<Tile>,
        keep: impl Fn(&TileDef) -> bool,
    ) -> Selection {
        let kept: Vec<_> = self.defs.iter().map(keep).collect();
        // Most cells are wall or floor, which can be told many at a time. Only the rest are looked up.
        let others =
            tiles.select_where(|&tile| tile > Tile::FLOOR).filter(|pos| kept[tiles[pos].index()]);
        let plain = [Tile::WALL, Tile::FLOOR].into_iter().filter(|tile| kept[tile.index()]);
        plain.fold(others, |cells, tile| cells.union(&tiles.select(tile)))
    }

    pub(crate) fn tiles_of(&self, glyphs: &Grid<char>) -> Result<Grid<Tile>, InvalidField> {
        let by_glyph: BTreeMap<_, _> = self.tiles().map(|(tile, def)| (def.glyph, tile)).collect();
        match glyphs.iter().find(|(_, glyph)| !by_glyph.contains_key(glyph)) {
            Some((pos, glyph)) => Err(InvalidField::new(
                &format!("the tile at {pos}"),
                format_args!("{glyph:?}"),
                "a glyph of the legend",
            )),
            None => Ok(glyphs.map(|glyph| by_glyph[glyph])),
        }
    }
}
