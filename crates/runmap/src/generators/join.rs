//! Joining regions by short tunnels.

use std::collections::VecDeque;

use super::GeneratorError;
use crate::grid::{Grid, Neighbours, Pos, Selection, disjoint_sets::DisjointSets};

/// A cell's owner is a region's number times this, plus the side that leads back to the region.
const PER_REGION: u32 = 8;
/// In place of a side, for a cell of the region itself.
const HOME: u32 = 0;

/// The cells of short tunnels that make `open` one region, by steps north, east, south and west.
/// They lie within `diggable`, and never in the grid's outermost cells.
pub fn join_regions(open: &Selection, diggable: &Selection) -> Result<Selection, GeneratorError> {
    let mut tunnels = open.cleared();
    if open.is_connected() {
        return Ok(tunnels);
    }
    let regions = open.regions();
    let (mut apart, mut owners) = (regions.len(), regions.to_grid());
    drop(regions);
    owners.cells_mut().iter_mut().for_each(|owner| *owner *= PER_REGION);
    let mut joined = DisjointSets::new(apart + 1);
    let mut unclaimed = open.clone().invert().intersect(diggable).within(open.bounds().shrunk(1));

    // All regions spread into the rock at one pace, and dig wherever two first meet.
    let shore = open.clone().with_neighbours(&unclaimed, Neighbours::Four, 1..);
    let (mut shore, mut pending) = (shore.iter(), VecDeque::new());
    let width = owners.width() as i32;
    while let Some(pos) = shore
        .next()
        .or_else(|| pending.pop_front().map(|index: i32| Pos::new(index % width, index / width)))
    {
        let region = owners[pos] / PER_REGION;
        for (side, next) in (1..).zip(pos.sides()) {
            let other = owners.get(next).map_or(0, |owner| owner / PER_REGION);
            if unclaimed.remove(next) {
                owners[next] = region * PER_REGION + side;
                pending.push_back(next.y * width + next.x);
            } else if other != 0 && other != region && joined.unite(region as usize, other as usize)
            {
                [pos, next].into_iter().for_each(|end| dig_home(&owners, end, &mut tunnels));
                apart -= 1;
                if apart == 1 {
                    return Ok(tunnels);
                }
            }
        }
    }
    Err(GeneratorError::Sealed(apart))
}

fn dig_home(owners: &Grid<u32>, mut pos: Pos, tunnels: &mut Selection) {
    while owners[pos] % PER_REGION != HOME && tunnels.insert(pos) {
        pos = pos - Pos::SIDES[(owners[pos] % PER_REGION - 1) as usize];
    }
}
