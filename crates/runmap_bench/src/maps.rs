//! Run maps. Their peers are not published crates, so a cave generator serves as a yardstick.

use runmap::{MapConfig, MapGenerator, MapPreset};
use terrain_forge::algorithms::CellularAutomata;

use crate::report::{Report, time};

/// One frame at 60 Hz, in seconds.
pub const FRAME: f64 = 1.0 / 60.0;

pub fn run(report: &mut Report) {
    for (preset, target) in [(MapPreset::Spire, 52.0), (MapPreset::Fair, 5.0)] {
        let times = || (yardstick(), generation(&preset.config()));
        report.compare(&format!("map: {preset}"), "yardstick", target, times);
    }
    report.compare("map: refusing an impossible config", "a 60 Hz frame", 1.0, || {
        // Too few other kinds to keep the fights apart, which only the search can tell.
        let mut config = MapPreset::Spire.config();
        config.kinds.iter_mut().for_each(|kind| kind.share = kind.share.map(|_| 1.0));
        config.kinds[0].most_in_a_row = Some(2);
        (FRAME, time(|seed| config.generate(seed).expect_err("the config is impossible")))
    });

    report.note("map: default", || generation(&MapConfig::default()));
    let spire = MapPreset::Spire.config();
    report.note("map: spire, reading the rules each time", || time(|seed| spire.generate(seed)));
    for (preset, width, height, walks) in [
        (MapPreset::Spire, 64, 1024, 48),
        (MapPreset::Fair, 7, 1024, 6),
        (MapPreset::Default, 64, 200, 200),
        (MapPreset::Default, 64, 1024, 1024),
    ] {
        let config = MapConfig { width, height, walks, ..preset.config() };
        report.note(&format!("map: {preset}, {width} x {height}, {walks} walks"), || {
            generation(&config)
        });
    }
}

/// terrain-forge's four-pass caves at 80 x 50.
fn yardstick() -> f64 {
    crate::grids::theirs(80, 50, CellularAutomata::default())
}

fn generation(config: &MapConfig) -> f64 {
    let generator = MapGenerator::new(config).expect("the config is valid");
    time(|seed| generator.generate(seed).expect("the config works for every seed"))
}
