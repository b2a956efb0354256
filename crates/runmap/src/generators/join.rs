//! Joining regions by short tunnels.

use std::collections::VecDeque;

use super::error::GeneratorError;
use crate::grid::{Grid, Neighbours, Pos, Selection, disjoint_sets::DisjointSets};

/// The cells of short tunnels that make `open` one region, by steps north, east, south and west.
/// They lie within `diggable`, and never in the grid's outermost cells.
///
/// ```
/// # use runmap::{generators::join_regions, grid::Grid};
/// let mut grid: Grid<char> = "######\n#.##.#\n######".parse()?;
/// join_regions(&grid.select('.'), &grid.select_all())?.fill(&mut grid, ',');
/// assert_eq!(grid.to_string(), "######\n#.,,.#\n######\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn join_regions(open: &Selection, diggable: &Selection) -> Result<Selection, GeneratorError> {
    let mut tunnels = open.cleared();
    if open.is_connected() {
        return Ok(tunnels);
    }
    let (mut claims, mut apart) = home_claims(open);
    let mut joined = DisjointSets::new(apart + 1);
    let mut unclaimed = open.clone().invert().intersect(diggable).within(open.bounds().shrunk(1));

    // All regions spread into the rock at one pace, and dig wherever two first meet.
    let shore = open.clone().with_neighbours(&unclaimed, Neighbours::Four, 1..);
    let mut shore = shore.iter();
    let mut claimed = VecDeque::new();
    while let Some(pos) = shore.next().or_else(|| claimed.pop_front()) {
        let region = Claim(claims[pos]).region();
        for (side, next) in pos.sides().into_iter().enumerate() {
            if unclaimed.remove(next) {
                claims[next] = Claim::new(region, Some(side)).0;
                claimed.push_back(next);
                continue;
            }
            let other = claims.get(next).map_or(NO_REGION, |&claim| Claim(claim).region());
            if other != NO_REGION
                && other != region
                && joined.unite(region as usize, other as usize)
            {
                dig_home(&claims, pos, &mut tunnels);
                dig_home(&claims, next, &mut tunnels);
                apart -= 1;
                if apart == 1 {
                    return Ok(tunnels);
                }
            }
        }
    }
    Err(GeneratorError::Sealed(apart))
}

/// Each region's claim to its own cells, and the number of regions.
fn home_claims(open: &Selection) -> (Grid<u32>, usize) {
    let regions = open.regions();
    let mut claims = regions.to_grid();
    for cell in claims.cells_mut() {
        *cell = Claim::new(*cell, None).0;
    }
    (claims, regions.len())
}

/// Digs from `pos` back to the region that claimed it, or to a tunnel that leads there.
fn dig_home(claims: &Grid<u32>, mut pos: Pos, tunnels: &mut Selection) {
    while let Some(side) = Claim(claims[pos]).last_step()
        && tunnels.insert(pos)
    {
        pos = pos - Pos::SIDES[side];
    }
}

/// Regions are counted from 1.
const NO_REGION: u32 = 0;

/// The region that reached a cell first, and its last step there. Both are in one number, so that
/// the grid of regions can hold them and a large level needs no second one.
#[derive(Clone, Copy)]
struct Claim(u32);

impl Claim {
    const PER_REGION: u32 = 8;

    /// `last_step` is an index into [`Pos::SIDES`], or `None` for a cell of the region itself.
    fn new(region: u32, last_step: Option<usize>) -> Self {
        Self(region * Self::PER_REGION + last_step.map_or(0, |side| side as u32 + 1))
    }

    fn region(self) -> u32 {
        self.0 / Self::PER_REGION
    }

    fn last_step(self) -> Option<usize> {
        ((self.0 % Self::PER_REGION) as usize).checked_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::limits::MAX_TILES;

    #[test]
    fn a_claim_gives_back_its_parts() {
        for region in [NO_REGION, 1, MAX_TILES] {
            for last_step in [None, Some(0), Some(1), Some(2), Some(3)] {
                let claim = Claim::new(region, last_step);
                assert_eq!((claim.region(), claim.last_step()), (region, last_step));
            }
        }
    }
}
