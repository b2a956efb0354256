//! The drunkard's walk.

use super::{error::GeneratorError, interior, settings, watcher::Watcher};
use crate::{
    common::{
        check::{Check, Checked, check_percent},
        seed::SeedRng,
        share::percent_of,
    },
    grid::{Area, Grid, Pos},
};

/// The walk goes in legs of this many steps, for which one random word is enough.
const STEPS_PER_LEG: u32 = 32;
/// A leg that finds this many new cells ends at a spot worth coming back to.
const PLENTY: usize = 8;
/// After a leg that finds fewer than this, the walker goes back to such a spot.
const LITTLE: usize = 5;

settings! {
    /// A random walk from the centre that leaves floor behind it.
    ///
    /// ```
    /// # use runmap::{Seed, generators::DrunkWalk, grid::Grid};
    /// let mut grid = Grid::new(40, 20, '#')?;
    /// DrunkWalk { percent: 25.0 }.carve(&mut grid, '.', &mut Seed(1).rng())?;
    /// assert_eq!(grid.select('.').len(), 200);
    /// assert!(grid.select('.').is_connected());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct DrunkWalk {
        /// The share of the whole grid that ends as floor, exactly, rounded half up.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub percent: f32,
    }
}

impl Default for DrunkWalk {
    fn default() -> Self {
        Self { percent: 40.0 }
    }
}

impl Check for DrunkWalk {
    fn check(&self) -> Checked {
        check_percent("percent", self.percent)
    }
}

impl DrunkWalk {
    /// Walks until the share of the grid holds `floor`. Cells that held it before count.
    pub fn carve<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        self.carve_watched(grid, floor, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<(), GeneratorError> {
        self.check()?;
        let (inside, before) = (interior(grid), grid.select(floor));
        let (wanted, present) = (percent_of(grid.size(), self.percent), before.len());
        let fit = present + inside.size() - before.within(inside).len();
        if wanted > fit {
            return Err(GeneratorError::TooMany { what: "floor cells", wanted, fit });
        }

        let total = wanted.saturating_sub(present) as usize;
        let mut missing = total;
        let mut at = grid.centre();
        // A walker who finds little that is new is taken back to where there was plenty. Left
        // alone, he would need ever longer to find the edge of a large or a narrow cave.
        let mut promising = Vec::new();
        // Failing that, he goes to an outpost, or else to the next cell at the rim of the floor.
        let mut outposts = Outposts([at; 4]);
        let mut scan = inside.cells().cycle();
        while missing > 0 {
            let found = walk_leg(grid, inside, &mut at, floor, rng.bits(), missing);
            missing -= found;
            watcher.progress(grid, total - missing, total);
            outposts.extend_to(at);
            if found >= PLENTY {
                promising.push(at);
            } else if found < LITTLE && !promising.is_empty() {
                at = promising.swap_remove(rng.index(promising.len()));
            } else if found == 0 {
                let is_floor = |pos: Pos| inside.contains(pos) && grid[pos] == floor;
                let is_at_rim =
                    |&pos: &Pos| !is_floor(pos) && pos.sides().into_iter().any(is_floor);
                at = outposts.pick(inside, rng).or_else(|| scan.find(is_at_rim)).unwrap_or(at);
            }
        }
        Ok(())
    }
}

/// The furthest that the walker has been to the north, east, south and west.
struct Outposts([Pos; 4]);

impl Outposts {
    #[inline]
    fn extend_to(&mut self, pos: Pos) {
        let [north, east, south, west] = &mut self.0;
        if pos.y < north.y {
            *north = pos;
        }
        if pos.x > east.x {
            *east = pos;
        }
        if pos.y > south.y {
            *south = pos;
        }
        if pos.x < west.x {
            *west = pos;
        }
    }

    /// One that has not yet come to its edge of `inside`.
    fn pick(&self, inside: Area, rng: &mut SeedRng) -> Option<Pos> {
        let mut unfinished = Vec::new();
        for (outpost, side) in self.0.into_iter().zip(Pos::SIDES) {
            if inside.contains(outpost + side) {
                unfinished.push(outpost);
            }
        }
        rng.pick(&unfinished).copied()
    }
}

/// Takes a step for every two of `random_bits`, and gives the number of new floor cells. It stops
/// early once there are `most`.
#[inline]
fn walk_leg<T: Copy + PartialEq>(
    grid: &mut Grid<T>,
    inside: Area,
    at: &mut Pos,
    floor: T,
    mut random_bits: u64,
    most: usize,
) -> usize {
    let (first, last) = (inside.corner(), Pos::new(inside.right() - 1, inside.bottom() - 1));
    let width = grid.width() as usize;
    let cells = grid.cells_mut();
    let mut found = 0;
    for _ in 0..STEPS_PER_LEG {
        let cell = &mut cells[at.y as usize * width + at.x as usize];
        found += usize::from(*cell != floor);
        *cell = floor;
        if found == most {
            break;
        }
        let next = *at + Pos::SIDES[(random_bits % 4) as usize];
        random_bits /= 4;
        *at = Pos::new(next.x.max(first.x).min(last.x), next.y.max(first.y).min(last.y));
    }
    found
}
