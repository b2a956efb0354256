//! What a level's tiles are.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use super::{spelling::spelling, tile_picture::TilePicture};
use crate::{
    common::{
        check::{InvalidField, check_name},
        limits::MAX_TILE_KINDS,
        names::{find_by_name, same_name},
    },
    grid::{Grid, Selection},
};

/// A tile of some [`Legend`]. The built-in ones are the same in every legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component, Reflect), reflect(Component))]
pub struct Tile(pub(super) u16);

struct BuiltIn {
    name: &'static str,
    glyph: char,
    walkable: bool,
    feature: bool,
}

macro_rules! built_in_tiles {
    ($($index:literal $constant:ident $name:literal $glyph:literal $walkable:literal $feature:literal;)*) => {
        impl Tile {$(
            #[doc = concat!("`", $name, "`, shown as `", $glyph, "`.")]
            pub const $constant: Self = Self($index);
        )*}
        const BUILT_IN: &[BuiltIn] =
            &[$(BuiltIn { name: $name, glyph: $glyph, walkable: $walkable, feature: $feature }),*];
    };
}

built_in_tiles! {
    // Index, constant, name, glyph, whether it is walkable, and whether it is a feature.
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
    BUILT_IN.iter().position(|built_in| same_name(built_in.name, name))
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
///
/// ```
/// use runmap::level::TileDef;
///
/// let imp = TileDef::new("imp", 'i').feature().walkable();
/// let stated = runmap::from_ron(r#"(name: "imp", glyph: 'i', walkable: true, feature: true)"#);
/// assert_eq!(stated, Ok(imp));
/// ```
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
    pub picture: Option<TilePicture>,
}

/// A [`TileDef`] as a file has it, where `walkable` may be left out.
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
    picture: Option<TilePicture>,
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
        let walkable = built_in_index(&name).is_some_and(|index| BUILT_IN[index].walkable);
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
///
/// ```
/// use runmap::level::{Legend, Tile, TileDef};
///
/// let legend = Legend::with(&[TileDef::new("tall grass", '"').walkable()])?;
/// let grass = legend.named("Tall_Grass").unwrap();
/// assert!(legend.is_walkable(grass) && !grass.is_built_in());
/// assert_eq!(legend.shown_as('#'), Some(Tile::WALL));
/// # Ok::<(), runmap::InvalidField>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    defs: Vec<TileDef>,
}

impl Default for Legend {
    fn default() -> Self {
        let def = |&BuiltIn { name, glyph, walkable, feature }| TileDef {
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
        check_own_tiles(own)?;
        let mut legend = Self::default();
        legend.give_up_glyphs(own.iter().map(|def| def.glyph).collect());
        for def in own {
            if let Some(index) = built_in_index(&def.name) {
                // Terrain must stay terrain, since features stand on it.
                let BuiltIn { name, feature, .. } = BUILT_IN[index];
                legend.defs[index] = TileDef { name: name.into(), feature, ..def.clone() };
            } else {
                legend.defs.push(TileDef { name: def.name.trim().into(), ..def.clone() });
            }
        }
        // One order, however a file listed them.
        legend.defs[BUILT_IN.len()..].sort_by_key(|def| def.glyph);
        Ok(legend)
    }

    /// Gives each built-in tile whose glyph is `taken` its spare one, or failing that, one of
    /// those that Unicode leaves for private use.
    fn give_up_glyphs(&mut self, mut taken: BTreeSet<char>) {
        for (spare, def) in SPARE_GLYPHS.chars().zip(&mut self.defs) {
            if taken.contains(&def.glyph) {
                let mut choices = std::iter::once(spare).chain('\u{E000}'..);
                def.glyph = choices.find(|glyph| !taken.contains(glyph)).unwrap_or(spare);
                taken.insert(def.glyph);
            }
        }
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

    /// The tile called `name`, as [`find_by_name`] matches names.
    pub fn named(&self, name: &str) -> Option<Tile> {
        let tiles =
            self.defs.iter().enumerate().map(|(index, def)| (&def.name, Tile(index as u16)));
        find_by_name(tiles, name)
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
        if !self.is_feature(tile) {
            tile
        } else if old == Tile::WALL {
            Tile::FLOOR
        } else {
            old
        }
    }

    /// The cells whose tile `keep` is true for. Most cells are wall or floor, which can be told many
    /// at a time, so only the rest are looked up one by one.
    pub(super) fn select_where(
        &self,
        tiles: &Grid<Tile>,
        keep: impl Fn(&TileDef) -> bool,
    ) -> Selection {
        let kept: Vec<_> = self.defs.iter().map(keep).collect();
        let others = tiles.select_where(|&tile| tile > Tile::FLOOR);
        let mut cells = others.filter(|pos| kept[tiles[pos].index()]);
        for tile in [Tile::WALL, Tile::FLOOR] {
            if kept[tile.index()] {
                cells = cells.union(&tiles.select(tile));
            }
        }
        cells
    }

    /// The tile of each glyph, or an error that says where one is unknown.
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

fn check_own_tiles(own: &[TileDef]) -> Result<(), InvalidField> {
    let added = own.iter().filter(|def| built_in_index(&def.name).is_none());
    InvalidField::check("the number of tiles", added.count(), 0..=MAX_TILE_KINDS as usize)?;
    let mut names = BTreeSet::new();
    let mut glyphs = BTreeSet::new();
    for (index, TileDef { name, glyph, .. }) in own.iter().enumerate() {
        let field = |name: &str| format!("tiles[{index}].{name}");
        check_name(&field("name"), name)?;
        if !names.insert(spelling(name)) {
            let allowed = "unlike every other tile's";
            return Err(InvalidField::new(&field("name"), format_args!("{name:?}"), allowed));
        }
        if glyph.is_control() || !glyphs.insert(glyph) {
            let allowed = "printable, and unlike every other tile's";
            return Err(InvalidField::new(&field("glyph"), format_args!("{glyph:?}"), allowed));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Grid, InvalidField, Legend, Tile, TileDef};

    #[test]
    fn selecting_by_definition_is_like_looking_every_cell_up() -> Result<(), InvalidField> {
        let legend = Legend::with(&[TileDef::new("moss", 'm').walkable()])?;
        let mut tiles = Grid::unchecked(70, 3, Tile::WALL);
        for (index, cell) in tiles.cells_mut().iter_mut().enumerate() {
            *cell = Tile((index % legend.defs.len()) as u16);
        }
        let questions: [fn(&TileDef) -> bool; 3] =
            [|def| def.walkable, |def| !def.walkable, |def| def.feature];
        for keep in questions {
            let plain = tiles.select_where(|tile| keep(&legend.defs[tile.index()]));
            assert_eq!(legend.select_where(&tiles, keep), plain);
        }
        Ok(())
    }

    #[test]
    fn a_built_in_tile_whose_glyph_is_taken_gets_a_free_one() -> Result<(), InvalidField> {
        let own = [TileDef::new("a", '#'), TileDef::new("b", '.'), TileDef::new("c", '·')];
        let legend = Legend::with(&own)?;
        assert_eq!(legend.shown_as('█'), Some(Tile::WALL));
        assert_eq!(legend.shown_as('\u{E000}'), Some(Tile::FLOOR));
        Ok(())
    }
}
