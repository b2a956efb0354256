//! Stamping drawn rooms, and joining them.

#[cfg(feature = "bevy")]
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{one, yes};
use crate::{
    common::{
        check::{Check, Checked, check_name},
        seed::Seed,
    },
    generators::{Amount, GeneratorError, Prefab, place_prefabs_watched},
    level::{
        legend::{Legend, Tile},
        recipe::{
            build::{Build, Done},
            work::Work,
        },
    },
};

/// A room drawn in the legend's glyphs. A door of any sort in its outline is a door site, and a
/// space is no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
pub struct RecipePrefab {
    /// The kind of the rooms that it becomes.
    pub name: String,
    /// Its rows, top first.
    pub rows: Vec<String>,
    /// How many are placed.
    #[serde(default = "one")]
    pub count: Amount,
    /// Whether it may be rotated and mirrored.
    #[serde(default = "yes")]
    pub turns: bool,
}

impl RecipePrefab {
    fn read(&self, legend: &Legend) -> Result<Prefab<Tile>, GeneratorError> {
        let tile_of = |glyph| legend.shown_as(glyph);
        let drawn = Prefab::from_text(&self.name, &self.rows.join("\n"), tile_of, Tile::is_door)?;
        Ok(Prefab { count: self.count, turns: self.turns, ..drawn })
    }
}

pub(super) struct PrefabsStep<'a> {
    pub prefabs: &'a [RecipePrefab],
    pub tile: &'a str,
}

impl Work for PrefabsStep<'_> {
    fn check(&self) -> Checked {
        for prefab in self.prefabs {
            check_name("name", &prefab.name)?;
            prefab.count.check()?;
        }
        Ok(())
    }

    fn room_kinds(&self) -> Option<Vec<&str>> {
        Some(self.prefabs.iter().map(|prefab| prefab.name.as_str()).collect())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let corridor = build.tile(self.tile)?;
        let legend = build.level.legend.clone();
        let prefabs = self
            .prefabs
            .iter()
            .map(|prefab| prefab.read(&legend))
            .collect::<Result<Vec<_>, _>>()?;
        let is_walkable = |&tile: &Tile| legend.is_walkable(tile);
        build.on_each_floor(seed, |build, floor, rng| {
            let stamped = build.edit_watched(floor, |grid, recorder| {
                place_prefabs_watched(grid, &prefabs, corridor, is_walkable, rng, recorder)
            })?;
            for placed in stamped {
                let inside_walls = placed.area.shrunk(1);
                build.level.add_room(prefabs[placed.prefab].name.as_str(), floor, inside_walls);
            }
            Ok(())
        })
    }
}
