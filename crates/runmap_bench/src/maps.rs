//! Run maps. Their peers are not published crates, so these rows have times and no ratios.

use runmap::{MapConfig, MapGenerator, MapPreset};

use crate::report::{Report, time};

pub fn run(report: &mut Report) {
    for preset in MapPreset::ALL {
        report.note(&format!("map: {preset}"), || generation(&preset.config()));
    }
    report.note("map: refusing an impossible config", || {
        // Routes may meet one event each, too few for their share, which only the search can tell.
        let mut config = MapPreset::Spire.config();
        config.kinds[1].on_every_route.most = Some(1);
        time(|seed| config.generate(seed).expect_err("the config is impossible"))
    });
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

fn generation(config: &MapConfig) -> f64 {
    let generator = MapGenerator::new(config).expect("the config is valid");
    time(|seed| generator.generate(seed).expect("the config works for every seed"))
}
