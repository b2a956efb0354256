//! Joining each floor to the next.

use crate::{
    common::{
        check::Checked,
        seed::{Seed, SeedRng},
    },
    grid::{Pos, Selection},
    level::{
        Level,
        legend::Tile,
        places::Spot,
        recipe::{
            build::{Build, Done},
            cells::{far_cell, no_bare_cell},
            work::Work,
        },
    },
};

pub(super) struct StairsStep;

impl Work for StairsStep {
    fn check(&self) -> Checked {
        Ok(())
    }

    fn run(&self, build: &mut Build, seed: Seed) -> Done {
        let mut rng = seed.rng();
        let mut arrival = None;
        for upper in 0..build.level.floor_count() - 1 {
            let lower = upper + 1;
            let landings = build.level.bare_mainland(lower);
            let Some(pos) = choose_site(&build.level, upper, &landings, arrival, &mut rng) else {
                return Err(no_bare_cell("stairs_down", upper).into());
            };
            build.level.set(Spot::new(pos, upper), Tile::STAIRS_DOWN);
            if !landings.contains(pos) {
                build.level.set(Spot::new(pos, lower), Tile::FLOOR);
                build.join(lower, Tile::FLOOR)?;
            }
            build.level.set(Spot::new(pos, lower), Tile::STAIRS_UP);
            arrival = Some(pos);
        }
        Ok(())
    }
}

/// Where stairs go down from `floor`: onto one of the `landings` below, or else where one can be
/// dug. They are far from the `arrival` of the stairs from above, so that no floor can be skipped.
fn choose_site(
    level: &Level,
    floor: u32,
    landings: &Selection,
    arrival: Option<Pos>,
    rng: &mut SeedRng,
) -> Option<Pos> {
    let distances = arrival.map(|pos| level.walkable(floor).distances([pos]));
    let mut choose = |cells: Selection| match &distances {
        Some(distances) => far_cell(&cells, |pos| distances.get(pos), rng),
        None => cells.pick(rng),
    };
    let sites = level.bare_mainland(floor);
    if let Some(pos) = choose(sites.clone().intersect(landings)) {
        return Some(pos);
    }
    choose(sites.without(&level.occupied(floor + 1)).within(level.bounds().shrunk(1)))
}
