//! Setting the start, and an exit far from it.

use crate::{
    common::{check::Checked, seed::Seed},
    level::{
        places::Spot,
        recipe::{
            build::{Build, Done},
            cells::{exit_is_cut_off, far_cell, no_bare_cell},
            work::Work,
        },
    },
};

/// How many starts are tried for one whose exit is at least half as far as the farthest tile.
const STARTS: u32 = 6;

pub(super) struct EndsStep;

impl Work for EndsStep {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let level = &mut build.level;
        let mut rng = seed.rng();
        let deepest = level.floor_count() - 1;
        let starts = level.bare_mainland(0);
        let exits = level.bare(deepest);

        let is_start_given = level.start.is_some();
        let mut next_start = level.start.or_else(|| starts.pick(&mut rng).map(Spot::from));
        for _ in 0..STARTS {
            let start = next_start.ok_or_else(|| no_bare_cell("start", 0))?;
            let from_start = level.distances_from(start);
            let exit = far_cell(&exits, |pos| from_start.get(Spot::new(pos, deepest)), &mut rng);
            let exit = Spot::new(exit.ok_or_else(|| exit_is_cut_off(deepest))?, deepest);
            level.start = Some(start);
            level.exit = Some(exit);
            let half_way = from_start.farthest().map(|(_, steps)| steps.div_ceil(2));
            if is_start_given || from_start.get(exit) >= half_way {
                break;
            }
            // The start was near the stairs, so that most of the level lay behind it.
            let from_exit = level.distances_from(exit);
            next_start = far_cell(&starts, |pos| from_exit.get(pos), &mut rng).map(Spot::from);
        }
        Ok(())
    }
}
