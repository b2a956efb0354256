//! The megadungeon.

use runmap::level::{Level, LevelPreset, Recipe, Tile};
use terrain_forge::{Algorithm, Grid, algorithms::RoomAccretion};

use crate::{
    grids::theirs,
    report::{Report, time},
};

/// The number of seeds over which rooms and open tiles are counted.
const SAMPLES: u32 = 50;

pub fn run(report: &mut Report) {
    let recipe = LevelPreset::Megadungeon.recipe();
    report
        .note("megadungeon: a room", || time_for_each(&recipe, |level| level.rooms().len() as u32));
    // Both grow rooms and corridors on floors of one size, but open different shares of them, so the
    // times are for the same number of open tiles. Ours also furnishes its floors and finds an exit.
    report.compare("megadungeon: 1,000 open tiles at 64 x 48", "terrain-forge", 2.0, || {
        let open_tiles = mean(|seed| {
            let mut grid = Grid::new(64, 48);
            RoomAccretion::default().generate(&mut grid, seed);
            grid.count(|tile| tile.is_floor()) as u32
        });
        let ours = time_for_each(&recipe, |level| {
            level.floors().map(|floor| floor.select(Tile::WALL).invert().len()).sum()
        });
        (1000.0 * theirs(64, 48, RoomAccretion::default()) / open_tiles, 1000.0 * ours)
    });
    report.note("megadungeon: 512 x 512 x 16", || {
        let large = Recipe { floors: 16, ..recipe.clone().sized(512, 512) };
        time(|seed| large.generate(seed).expect("presets work"))
    });
}

/// Seconds for each of the things that `count` finds in a level.
fn time_for_each(recipe: &Recipe, count: impl Fn(&Level) -> u32) -> f64 {
    let generate = |seed| recipe.generate(seed).expect("presets work");
    time(generate) / mean(|seed| count(&generate(seed)))
}

fn mean(count: impl Fn(u64) -> u32) -> f64 {
    f64::from((0..SAMPLES.into()).map(count).sum::<u32>()) / f64::from(SAMPLES)
}
