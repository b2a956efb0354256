//! Walking through a level, stairs included.

use super::{Level, Spot, Tile};
use crate::grid::{Distances, Pos, Selection};

/// How far each spot of a level is on foot from one. Taking the stairs is one step.
#[derive(Clone, Debug)]
pub struct LevelDistances {
    /// The floors lie one below the other, this many rows apart.
    pitch: i32,
    stacked: Distances,
}

impl Level {
    /// Where the stairs at `spot` lead, if there are stairs there and at their other end.
    pub fn stairs_from(&self, spot: impl Into<Spot>) -> Option<Spot> {
        let spot = spot.into();
        let (floor, other_end) = match self.tile(spot)? {
            Tile::STAIRS_DOWN => (spot.floor + 1, Tile::STAIRS_UP),
            Tile::STAIRS_UP => (spot.floor.checked_sub(1)?, Tile::STAIRS_DOWN),
            _ => return None,
        };
        Some(Spot { floor, ..spot }).filter(|&end| self.tile(end) == Some(other_end))
    }

    /// The distances from `spot`, by steps north, east, south and west, and by stairs.
    pub fn distances_from(&self, spot: impl Into<Spot>) -> LevelDistances {
        let pitch = self.height() as i32 + 1;
        let open = Selection::stacked((0..self.floor_count()).map(|floor| self.walkable(floor)));
        let source =
            Some(spot.into()).filter(|&spot| self.is_walkable(spot)).map(|spot| stack(spot, pitch));
        let mut stairs = Vec::new();
        for (floor, tiles) in (0..self.floor_count() - 1).zip(self.floors()) {
            for top in tiles.select(Tile::STAIRS_DOWN).iter().map(|pos| Spot::new(pos, floor)) {
                stairs.extend(
                    self.stairs_from(top).map(|foot| [top, foot].map(|end| stack(end, pitch))),
                );
            }
        }
        let stacked = open.distances_with_links(source, &stairs);
        LevelDistances { pitch, stacked }
    }

    /// Whether one can walk from every walkable spot to every other.
    pub fn is_connected(&self) -> bool {
        let mut open = (0..self.floor_count())
            .flat_map(|floor| self.walkable(floor).into_spots(floor))
            .peekable();
        let Some(distances) = open.peek().map(|&first| self.distances_from(first)) else {
            return true;
        };
        open.all(|spot| distances.get(spot).is_some())
    }
}

impl Selection {
    fn into_spots(self, floor: u32) -> impl Iterator<Item = Spot> {
        self.bounds()
            .cells()
            .filter(move |&pos| self.contains(pos))
            .map(move |pos| Spot::new(pos, floor))
    }
}

impl LevelDistances {
    /// The distance of `spot`, if it can be reached.
    #[inline]
    pub fn get(&self, spot: impl Into<Spot>) -> Option<u32> {
        let spot = spot.into();
        self.stacked.get(stack(spot, self.pitch)).filter(|_| (0..self.pitch).contains(&spot.y))
    }

    /// One of the farthest spots that can be reached, and its distance.
    pub fn farthest(&self) -> Option<(Spot, u32)> {
        self.stacked.farthest().map(|(pos, distance)| (unstack(pos, self.pitch), distance))
    }
}

#[inline]
fn stack(spot: Spot, pitch: i32) -> Pos {
    Pos::new(spot.x, spot.y.saturating_add_unsigned(spot.floor.saturating_mul(pitch as u32)))
}

#[inline]
fn unstack(pos: Pos, pitch: i32) -> Spot {
    Spot::new((pos.x, pos.y % pitch), (pos.y / pitch) as u32)
}
