//! Changing a level, and finding what was changed.

use std::{hint::select_unpredictable, sync::Arc};

use super::{
    Floor, Level,
    journal::Journal,
    legend::{Legend, Tile},
    places::{LevelRoom, Spot},
};
use crate::{
    common::kind::Kind,
    grid::{Area, Grid},
};

impl Level {
    /// Puts a feature on the terrain at `spot`, or replaces both with terrain. A feature put in a
    /// wall stands on `floor`. It says whether the spot is in the level and the tile in its legend.
    ///
    /// ```
    /// use runmap::level::{Level, Tile};
    ///
    /// let mut level: Level = "#~#".parse()?;
    /// assert!(level.set((1, 0), Tile::STATUE));
    /// assert_eq!(level.terrain((1, 0)), Some(Tile::WATER));
    /// assert!(!level.set((9, 0), Tile::STATUE));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    #[inline]
    pub fn set(&mut self, spot: impl Into<Spot>, tile: Tile) -> bool {
        let spot = spot.into();
        let Some(old_terrain) = self.terrain(spot) else { return false };
        if self.legend.get(tile).is_none() {
            return false;
        }
        let floor = Arc::make_mut(&mut self.floors[spot.floor as usize]);
        floor.terrain[spot.pos()] = self.legend.terrain_under(tile, old_terrain);
        floor.tiles[spot.pos()] = tile;
        self.journal.record(spot);
        true
    }

    /// Takes the feature at `spot` away, and gives it.
    pub fn remove_feature(&mut self, spot: impl Into<Spot>) -> Option<Tile> {
        let spot = spot.into();
        let feature = self.feature(spot)?;
        self.set(spot, self.terrain(spot)?);
        Some(feature)
    }

    /// Changes a floor as a grid, for selections and generators. Each cell is as if it were
    /// [`set`](Self::set). A change of size is undone, and a tile that the legend lacks becomes wall.
    ///
    /// ```
    /// use runmap::level::{Level, Tile};
    ///
    /// let mut level: Level = "#~.~#".parse()?;
    /// level.edit_floor(0, |tiles| tiles.select(Tile::WATER).fill(tiles, Tile::FLOOR));
    /// assert_eq!(level.to_string(), "#...#\n");
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn edit_floor<R>(
        &mut self,
        floor: u32,
        edit: impl FnOnce(&mut Grid<Tile>) -> R,
    ) -> Option<R> {
        let Floor { tiles, terrain } = Arc::make_mut(self.floors.get_mut(floor as usize)?);
        self.journal = Journal::default();
        let result = edit(tiles);
        if tiles.bounds() != terrain.bounds() {
            *tiles = tiles.resized(terrain.width(), terrain.height(), Tile::WALL).ok()?;
        }
        update_terrain(tiles, terrain, &self.legend);
        Some(result)
    }

    /// Sets the start. A spot outside the level unsets it.
    pub fn set_start(&mut self, spot: impl Into<Spot>) {
        self.start = self.move_end(self.start, spot.into());
    }

    /// Sets the exit. A spot outside the level unsets it.
    pub fn set_exit(&mut self, spot: impl Into<Spot>) {
        self.exit = self.move_end(self.exit, spot.into());
    }

    fn move_end(&mut self, from: Option<Spot>, to: Spot) -> Option<Spot> {
        let to = self.tile(to).is_some().then_some(to);
        for spot in from.into_iter().chain(to) {
            self.journal.record(spot);
        }
        to
    }

    /// Lists a room, as far as it lies in the level. No tile changes.
    pub fn add_room(&mut self, kind: impl Into<Kind>, floor: u32, area: Area) {
        let Area { x, y, width, height } = area.intersection(self.bounds());
        if width > 0 && floor < self.floor_count() {
            self.rooms.push(LevelRoom { kind: kind.into(), floor, x, y, width, height });
        }
    }

    /// The spots whose terrain or feature differs from `earlier`'s; `None` if the two differ in size
    /// or legend.
    ///
    /// ```
    /// use runmap::level::{Level, Spot, Tile};
    ///
    /// let before: Level = "#..#".parse()?;
    /// let mut level = before.clone();
    /// level.set((2, 0), Tile::TRAP);
    /// assert_eq!(level.changes_since(&before), Some(vec![Spot::new((2, 0), 0)]));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Spot>> {
        if self.bounds() != earlier.bounds()
            || self.floor_count() != earlier.floor_count()
            || self.legend != earlier.legend
        {
            return None;
        }
        let mut changes = Vec::new();
        for (number, (now, then)) in (0..).zip(self.floors.iter().zip(&earlier.floors)) {
            if Arc::ptr_eq(now, then) {
                continue;
            }
            for y in 0..self.height() as usize {
                let (tiles, old_tiles) = (row(&now.tiles, y), row(&then.tiles, y));
                let (terrain, old_terrain) = (row(&now.terrain, y), row(&then.terrain, y));
                // Whole rows are compared much faster than their cells.
                if tiles == old_tiles && terrain == old_terrain {
                    continue;
                }
                for x in 0..tiles.len() {
                    if tiles[x] != old_tiles[x] || terrain[x] != old_terrain[x] {
                        changes.push(Spot::new((x as i32, y as i32), number));
                    }
                }
            }
        }
        Some(changes)
    }
}

fn row(layer: &Grid<Tile>, y: usize) -> &[Tile] {
    let width = layer.width() as usize;
    &layer.cells()[y * width..][..width]
}

/// Brings `terrain` into line with edited `tiles`, and makes wall of the tiles that `legend` lacks.
///
/// Every step of a recipe pays for this. Wall, floor and water have the lowest numbers and are most
/// of any level, so they are copied with no branch, many at a time, and only the rest are looked up.
fn update_terrain(tiles: &mut Grid<Tile>, terrain: &mut Grid<Tile>, legend: &Legend) {
    for (&tile, terrain) in tiles.cells().iter().zip(terrain.cells_mut()) {
        *terrain = select_unpredictable(tile <= Tile::WATER, tile, *terrain);
    }
    for pos in tiles.select_where(|&tile| tile > Tile::WATER).iter() {
        if legend.get(tiles[pos]).is_none() {
            tiles[pos] = Tile::WALL;
        }
        terrain[pos] = legend.terrain_under(tiles[pos], terrain[pos]);
    }
}

#[cfg(test)]
mod tests {
    use crate::level::{
        Level,
        error::LevelError,
        legend::{Legend, Tile, TileDef},
    };

    #[test]
    fn editing_a_floor_is_like_setting_each_cell() -> Result<(), LevelError> {
        let legend = Legend::with(&[TileDef::new("moss", 'm')])?;
        let before = Level::from_glyphs(&"#.~m+$".parse()?, legend.clone())?;
        for (tile, _) in legend.tiles() {
            let mut edited = before.clone();
            edited.edit_floor(0, |tiles| tiles.cells_mut().fill(tile));
            let mut set = before.clone();
            for pos in before.bounds().cells() {
                set.set(pos, tile);
            }
            assert_eq!(edited, set);
        }
        let mut level = before;
        level.edit_floor(0, |tiles| tiles.cells_mut().fill(Tile(999)));
        assert_eq!(level, Level::new(6, 1, 1, legend)?);
        Ok(())
    }
}
