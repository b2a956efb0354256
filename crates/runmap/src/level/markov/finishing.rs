//! Resampling the sections where the player gets stuck, until the level can be finished.

use super::{
    counts::{ATTEMPTS, CountsMust, GlyphCount},
    explorer::Explorer,
    filling::Filling,
    route::RouteSoFar,
};
use crate::{
    generators::GeneratorError,
    grid::{Area, Pos},
    level::legend::Legend,
};

/// What stops the player is taken to lie this many columns ahead of their last footing.
const OBSTACLE_DISTANCE: i32 = 3;

impl Filling<'_> {
    /// Gives each tile of a way through the level, which changes until there is one.
    pub fn make_finishable(
        &mut self,
        mut explorer: Explorer,
        legend: &Legend,
        counts: &mut [GlyphCount],
    ) -> Result<Vec<Pos>, GeneratorError> {
        let mut route = RouteSoFar::default();
        self.mark_solids(&mut explorer, self.tiles.level_bounds, legend);
        let mut is_finished = explorer.extend(&mut route);
        // The furthest column where the player was stuck, and the attempts since they reached it.
        let (mut furthest, mut attempts) = (0, 0);
        while !is_finished {
            let stuck = route.end().unwrap_or(explorer.start);
            if stuck.x > furthest {
                furthest = stuck.x;
                attempts = 0;
            } else {
                attempts += 1;
            }
            let column = explorer.mirrored(stuck).x;
            if attempts > ATTEMPTS {
                let reason = format!(
                    "the player gets no further than column {column}; check the solid tiles and the `movement`"
                );
                return Err(GeneratorError::Unplaceable { name: "route".into(), reason });
            }

            let obstacle = explorer.mirrored(stuck + Pos::new(OBSTACLE_DISTANCE, 0));
            let section = self.random_section(obstacle.x, attempts);
            if self.resample(section, counts, CountsMust::GetNoWorse) {
                let (first, last) = (section.x, section.right() - 1);
                self.end_frame(|| {
                    format!(
                        "The player is stuck at column {column}, so columns {first} to {last} are resampled"
                    )
                });
                explorer.retreat(&mut route, section);
                self.mark_solids(&mut explorer, section, legend);
                is_finished = explorer.extend(&mut route);
            }
        }
        Ok(route.tiles().iter().map(|&pos| explorer.mirrored(pos)).collect())
    }

    /// Tells `explorer` which tiles in `area` of the level are solid.
    fn mark_solids(&self, explorer: &mut Explorer, area: Area, legend: &Legend) {
        for pos in area.cells() {
            explorer.set_solid(pos, !legend.is_walkable(self.tiles.level_tile(pos)));
        }
    }
}
