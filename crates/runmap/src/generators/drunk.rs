//! The drunkard's walk.

use std::hint::select_unpredictable;

use super::{GeneratorError, Watcher, interior, settings};
use crate::{
    common::{
        check::{Check, Checked, check_percent},
        seed::SeedRng,
        share::percent_of,
    },
    grid::{Area, Grid, Pos},
};

/// New cells in one stagger of thirty-two steps.
const PLENTY: usize = 8;
const LITTLE: usize = 5;

settings! {
    /// A random walk from the centre that leaves floor behind it.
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
        let (mut missing, mut at) = (total, grid.centre());
        // A walker who finds little that is new is taken back to where there was plenty. Left
        // alone, he would need ever longer to find the edge of a large or a narrow cave.
        let mut promising = Vec::new();
        // Failing that, he goes to the furthest that he has been towards some side.
        let mut outposts = [at; 4];
        let mut search = inside.cells().cycle();
        while missing > 0 {
            let (end, found) = stagger(grid, inside, at, floor, rng.bits(), missing);
            missing -= found;
            watcher.progress(grid, total - missing, total);
            if found >= PLENTY {
                promising.push(end);
            }
            for (outpost, side) in outposts.iter_mut().zip(Pos::SIDES) {
                let gain = end - *outpost;
                *outpost =
                    select_unpredictable(gain.x * side.x + gain.y * side.y > 0, end, *outpost);
            }
            at = if found < LITTLE && !promising.is_empty() {
                promising.swap_remove(rng.index(promising.len()))
            } else if found == 0 {
                let sides = outposts.into_iter().zip(Pos::SIDES);
                let unfinished: Vec<_> =
                    sides.filter(|&(pos, side)| inside.contains(pos + side)).collect();
                let is_floor = |pos: &Pos| inside.contains(*pos) && grid[*pos] == floor;
                let is_rim = |pos: &Pos| !is_floor(pos) && pos.sides().iter().any(is_floor);
                rng.pick(&unfinished)
                    .map(|outpost| outpost.0)
                    .or_else(|| search.find(is_rim))
                    .unwrap_or(end)
            } else {
                end
            };
        }
        Ok(())
    }
}

/// Takes a step for every two of `bits`, and gives the end and the number of new floor cells.
#[inline]
fn stagger<T: Copy + PartialEq>(
    grid: &mut Grid<T>,
    inside: Area,
    mut at: Pos,
    floor: T,
    mut bits: u64,
    most: usize,
) -> (Pos, usize) {
    let (width, last) = (grid.width() as usize, Pos::new(inside.right() - 1, inside.bottom() - 1));
    let (cells, mut found) = (grid.cells_mut(), 0);
    for _ in 0..32 {
        let cell = &mut cells[at.y as usize * width + at.x as usize];
        found += usize::from(*cell != floor);
        *cell = floor;
        if found == most {
            break;
        }
        let next = at + Pos::SIDES[(bits & 3) as usize];
        at = Pos::new(next.x.max(1).min(last.x), next.y.max(1).min(last.y));
        bits >>= 2;
    }
    (at, found)
}
