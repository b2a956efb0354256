//! Changing a level, and finding what was changed.

use std::{hint::select_unpredictable, sync::Arc};

use super::{Floor, Level, LevelRoom, Spot, Tile, journal::Journal};
use crate::{
    common::kind::Kind,
    grid::{Area, Grid},
};

impl Level {
    /// Puts a feature on the terrain at `spot`, or replaces both with terrain. A feature put in a
    /// wall stands on `floor`. It says whether the spot is in the level and the tile in its legend.
    #[inline]
    pub fn set(&mut self, spot: impl Into<Spot>, tile: Tile) -> bool {
        let spot = spot.into();
        let Some(old_terrain) = self.terrain(spot).filter(|_| self.legend.get(tile).is_some())
        else {
            return false;
        };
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
        // Wall, floor and water come first, and are most of any level.
        for (&tile, terrain) in tiles.cells().iter().zip(terrain.cells_mut()) {
            *terrain = select_unpredictable(tile <= Tile::WATER, tile, *terrain);
        }
        for pos in tiles.select_where(|&tile| tile > Tile::WATER).iter() {
            if self.legend.get(tiles[pos]).is_none() {
                tiles[pos] = Tile::WALL;
            }
            terrain[pos] = self.legend.terrain_under(tiles[pos], terrain[pos]);
        }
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
        let to = self.tile(to).map(|_| to);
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
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Spot>> {
        let is_alike = (self.bounds(), self.floor_count(), &self.legend)
            == (earlier.bounds(), earlier.floor_count(), &earlier.legend);
        let mut changes = is_alike.then(Vec::new)?;
        for (number, (now, then)) in (0..)
            .zip(self.floors.iter().zip(&earlier.floors))
            .filter(|(_, (a, b))| !Arc::ptr_eq(a, b))
        {
            let rows = now
                .tiles
                .rows()
                .zip(now.terrain.rows())
                .zip(then.tiles.rows().zip(then.terrain.rows()));
            for (y, (now, then)) in (0..).zip(rows).filter(|(_, (now, then))| now != then) {
                let changed =
                    (0..now.0.len()).filter(|&x| (now.0[x], now.1[x]) != (then.0[x], then.1[x]));
                changes.extend(changed.map(|x| Spot::new((x as i32, y), number)));
            }
        }
        Some(changes)
    }
}
