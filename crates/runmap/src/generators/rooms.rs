//! Random rooms, and hallways between them.

use serde::{Deserialize, Serialize};

use super::{
    amount::Amount,
    error::GeneratorError,
    interior,
    room_layout::{RoomLayout, check_sizes},
    settings,
    watcher::Watcher,
};
use crate::{
    common::{
        check::{Check, Checked},
        seed::SeedRng,
    },
    grid::{Area, Grid, Line, Pos},
};

/// A room is joined to the nearest of this many before it, in an order that keeps near rooms near.
const JOIN_WINDOW: usize = 12;

settings! {
    /// Rectangular rooms in random places, with a wall between any two.
    ///
    /// ```
    /// # use runmap::{Seed, generators::Rooms, grid::Grid};
    /// let mut grid = Grid::new(60, 30, '#')?;
    /// let settings = Rooms { count: 8.into(), ..Rooms::default() };
    /// let rooms = settings.carve(&mut grid, '.', ',', &mut Seed(1).rng())?;
    /// assert_eq!(rooms.len(), 8);
    /// assert!(grid.select('#').invert().is_connected());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct Rooms {
        /// The number of rooms, exactly.
        pub count: Amount,
        /// The least width and height of a room.
        #[cfg_attr(feature = "bevy", reflect(@1..=20_u32))]
        pub least_size: u32,
        /// The greatest width and height.
        #[cfg_attr(feature = "bevy", reflect(@1..=30_u32))]
        pub most_size: u32,
        /// How they are joined.
        pub hallways: Hallways,
    }
}

/// How rooms are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Hallways {
    /// They are not.
    Unjoined,
    /// By hallways with at most one bend.
    Straight,
    /// As the crow flies, in steps that can be walked.
    Diagonal,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            count: Amount::OnePer(220),
            least_size: 4,
            most_size: 10,
            hallways: Hallways::Straight,
        }
    }
}

impl Check for Rooms {
    fn check(&self) -> Checked {
        self.count.check()?;
        check_sizes(self.least_size, self.most_size)
    }
}

impl Rooms {
    /// Sets the rooms to `floor` and the hallways to `hallway`, and gives the rooms.
    pub fn carve<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        hallway: T,
        rng: &mut SeedRng,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.carve_watched(grid, floor, hallway, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        hallway: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.check()?;
        let layout = RoomLayout {
            inside: interior(grid),
            count: self.count.of(grid.size()),
            least_size: self.least_size,
            most_size: self.most_size,
            gap: 1,
        };
        let mut rooms = layout.place(rng)?;
        rooms.sort_unstable_by_key(|room| z_order(room.corner()));

        // Hallways come first, so that the rooms cover them where they cross.
        if self.hallways != Hallways::Unjoined {
            for (index, room) in rooms.iter().enumerate() {
                let Some(nearest) = nearest_centre(&rooms[..index], room.centre()) else {
                    continue;
                };
                self.dig_hallway(grid, room.centre(), nearest, hallway, rng);
                watcher.progress(grid, index, 2 * rooms.len());
            }
        }
        for (index, &room) in rooms.iter().enumerate() {
            grid.fill_area(room, floor);
            watcher.progress(grid, rooms.len() + index, 2 * rooms.len());
        }
        Ok(rooms)
    }

    fn dig_hallway<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        from: Pos,
        to: Pos,
        hallway: T,
        rng: &mut SeedRng,
    ) {
        if self.hallways == Hallways::Diagonal {
            grid.draw_line(Line::new(from, to).staggered(), hallway);
        } else {
            let bend =
                if rng.chance(1, 2) { Pos::new(from.x, to.y) } else { Pos::new(to.x, from.y) };
            grid.fill_area(Area::spanning(from, bend), hallway);
            grid.fill_area(Area::spanning(to, bend), hallway);
        }
    }
}

/// The centre nearest to `from` among the last few of `rooms`.
#[inline]
fn nearest_centre(rooms: &[Area], from: Pos) -> Option<Pos> {
    let recent = &rooms[rooms.len().saturating_sub(JOIN_WINDOW)..];
    recent.iter().map(|room| room.centre()).min_by_key(|&centre| from.steps_to(centre))
}

/// A cell's place on a curve that finishes each quarter of a square before the next, so that cells
/// near on the curve are mostly near on the grid. It is the bits of `x` and `y` in turn.
fn z_order(pos: Pos) -> u64 {
    spread_bits(pos.x as u32) | (spread_bits(pos.y as u32) << 1)
}

/// Moves bit n to bit 2n. Sorting does this at every comparison, so it moves whole groups of bits
/// apart, halving them each time.
fn spread_bits(number: u32) -> u64 {
    let mut bits = u64::from(number);
    bits = (bits | (bits << 16)) & 0x0000_FFFF_0000_FFFF;
    bits = (bits | (bits << 8)) & 0x00FF_00FF_00FF_00FF;
    bits = (bits | (bits << 4)) & 0x0F0F_0F0F_0F0F_0F0F;
    bits = (bits | (bits << 2)) & 0x3333_3333_3333_3333;
    (bits | (bits << 1)) & 0x5555_5555_5555_5555
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_doubles_the_place_of_each_bit() {
        for number in (0..32).map(|bit| 1 << bit).chain([0, 0xDEAD_BEEF, u32::MAX]) {
            let plain = (0..32).map(|bit| u64::from((number >> bit) & 1) << (2 * bit)).sum();
            assert_eq!(spread_bits(number), plain);
        }
    }
}
