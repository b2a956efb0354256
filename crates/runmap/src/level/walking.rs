//! Walking through a level, stairs included.

use super::{Level, legend::Tile, places::Spot};
use crate::grid::{Distances, Pos, Selection};

/// How far each spot of a level is on foot from one. Taking the stairs is one step.
///
/// ```
/// use runmap::level::{Level, Spot};
///
/// let level: Level = "..+.#.".parse()?;
/// let distances = level.distances_from((0, 0));
/// assert_eq!(distances.farthest(), Some((Spot::new((3, 0), 0), 3)));
/// assert_eq!(distances.get((5, 0)), None);
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelDistances {
    /// The floors are searched as one grid, one below the other with a closed row between. This is
    /// how many rows apart they start.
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
        let end = Spot { floor, ..spot };
        (self.tile(end) == Some(other_end)).then_some(end)
    }

    /// The distances from `spot`, by steps north, east, south and west, and by stairs.
    pub fn distances_from(&self, spot: impl Into<Spot>) -> LevelDistances {
        let pitch = self.height() as i32 + 1;
        let open = Selection::stacked((0..self.floor_count()).map(|floor| self.walkable(floor)));
        let spot = spot.into();
        let source = self.is_walkable(spot).then(|| stack(spot, pitch));
        let mut stairs = Vec::new();
        for (floor, tiles) in (0..self.floor_count() - 1).zip(self.floors()) {
            for pos in tiles.select(Tile::STAIRS_DOWN).iter() {
                let top = Spot::new(pos, floor);
                if let Some(foot) = self.stairs_from(top) {
                    stairs.push([stack(top, pitch), stack(foot, pitch)]);
                }
            }
        }
        let stacked = open.distances_with_links(source, &stairs);
        LevelDistances { pitch, stacked }
    }

    /// Whether one can walk from every walkable spot to every other.
    pub fn is_connected(&self) -> bool {
        let mut from_first = None;
        for floor in 0..self.floor_count() {
            for pos in self.walkable(floor).iter() {
                let spot = Spot::new(pos, floor);
                let distances = from_first.get_or_insert_with(|| self.distances_from(spot));
                if distances.get(spot).is_none() {
                    return false;
                }
            }
        }
        true
    }
}

impl LevelDistances {
    /// The distance of `spot`, if it can be reached.
    #[inline]
    pub fn get(&self, spot: impl Into<Spot>) -> Option<u32> {
        let spot = spot.into();
        // A row outside the level would be taken for one of another floor.
        if !(0..self.pitch).contains(&spot.y) {
            return None;
        }
        self.stacked.get(stack(spot, self.pitch))
    }

    /// One of the farthest spots that can be reached, and its distance.
    pub fn farthest(&self) -> Option<(Spot, u32)> {
        self.stacked.farthest().map(|(pos, distance)| (unstack(pos, self.pitch), distance))
    }
}

/// Where `spot` is in the grid of all floors.
#[inline]
fn stack(spot: Spot, pitch: i32) -> Pos {
    Pos::new(spot.x, spot.y.saturating_add_unsigned(spot.floor.saturating_mul(pitch as u32)))
}

#[inline]
fn unstack(pos: Pos, pitch: i32) -> Spot {
    Spot::new((pos.x, pos.y % pitch), (pos.y / pitch) as u32)
}
