//! Where steps may put things.

use super::select::Select;
use crate::{
    common::{check::InvalidField, seed::SeedRng},
    generators::GeneratorError,
    grid::{Neighbours, Pos, Selection},
    level::{Level, legend::Tile, places::Spot},
};

/// A cell is far if it is at least this many percent as far as the farthest.
const FAR: u64 = 85;

impl Level {
    pub(super) fn doors(&self, floor: u32) -> Selection {
        self.floors[floor as usize].tiles.select_where(|tile| tile.is_door())
    }

    /// The cells with a feature, the start or the exit.
    pub(super) fn occupied(&self, floor: u32) -> Selection {
        let mut cells = self.select_where(floor, |tile| tile.feature);
        for end in self.ends_on(floor) {
            cells.insert(end);
        }
        cells
    }

    /// The walkable cells with nothing on them.
    pub(super) fn bare(&self, floor: u32) -> Selection {
        self.walkable(floor).without(&self.occupied(floor))
    }

    /// The bare cells of the floor's largest region.
    pub(super) fn bare_mainland(&self, floor: u32) -> Selection {
        self.walkable(floor).largest_region().without(&self.occupied(floor))
    }

    /// The cells `at`, but for the start and the exit if `tile` would bury them.
    pub(super) fn select_sparing_ends(
        &self,
        floor: u32,
        at: &[Select],
        tile: Tile,
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        let mut cells = self.select(floor, at, rng)?;
        if !self.legend.is_walkable(tile) {
            for end in self.ends_on(floor) {
                cells.remove(end);
            }
        }
        Ok(cells)
    }

    /// The cells `at` where a thing may stand. One that `blocks` must leave room round the others,
    /// and round the route.
    pub(super) fn sites_for_thing(
        &self,
        floor: u32,
        at: &[Select],
        blocks: bool,
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        let mut taken = self.occupied(floor);
        if blocks {
            for spot in &self.route {
                taken.insert(spot.pos());
            }
            taken = taken.expand(1, Neighbours::Four);
        }
        Ok(self.select(floor, at, rng)?.intersect(&self.walkable(floor)).without(&taken))
    }

    fn ends_on(&self, floor: u32) -> impl Iterator<Item = Pos> {
        let ends = [self.start, self.exit].into_iter().flatten();
        ends.filter(move |end| end.floor == floor).map(Spot::pos)
    }
}

/// One of the farthest of `cells` that can be walked to, other than where the walk begins.
pub(super) fn far_cell(
    cells: &Selection,
    distance: impl Fn(Pos) -> Option<u32>,
    rng: &mut SeedRng,
) -> Option<Pos> {
    let steps = |pos| u64::from(distance(pos).unwrap_or(0));
    let farthest = cells.iter().map(steps).max()?;
    if farthest == 0 {
        return None;
    }
    cells.clone().filter(|pos| steps(pos) * 100 >= farthest * FAR).pick(rng)
}

pub(super) fn no_bare_cell(name: &str, floor: u32) -> GeneratorError {
    let reason = format!("floor {floor} has no walkable cell with nothing on it");
    GeneratorError::Unplaceable { name: name.into(), reason }
}

pub(super) fn exit_is_cut_off(floor: u32) -> GeneratorError {
    let reason = format!(
        "no free cell of floor {floor} can be walked to from the start; put `Join()` and `Stairs` before this step, or use a larger size"
    );
    GeneratorError::Unplaceable { name: "exit".into(), reason }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::far_cell;
    use crate::{common::seed::Seed, grid::Grid};

    #[test]
    fn a_far_cell_is_any_of_the_farthest_but_never_the_source() {
        let corridor = Grid::unchecked(21, 1, ()).select_all();
        let mut rng = Seed(1).rng();
        let chosen: BTreeSet<_> = (0..200)
            .filter_map(|_| far_cell(&corridor, |pos| Some(pos.x as u32), &mut rng))
            .map(|pos| pos.x)
            .collect();
        assert_eq!(chosen, BTreeSet::from([17, 18, 19, 20]));
        assert_eq!(far_cell(&corridor, |_| Some(0), &mut rng), None);
        assert_eq!(far_cell(&corridor, |_| None, &mut rng), None);
    }
}
