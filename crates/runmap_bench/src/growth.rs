//! What has no peer, through the library: at its ordinary size, and at ten and a hundred times that.

use runmap::{
    MapConfig, MapGenerator, MapPreset, Run, Seed, from_ron,
    level::{Examples, Level, LevelPreset, Recipe, Slicing},
    to_ron,
};

use crate::report::{Report, time};

pub fn run(report: &mut Report) {
    maps(report);
    levels(report);
    learning(report);
}

/// With `times` as many cells. Walks keep pace with the width.
pub fn larger_config(preset: MapPreset, times: u32) -> MapConfig {
    let (own, wider) = (preset.config(), if times > 10 { 5 } else { 1 });
    let (width, walks) = (own.width * wider, own.walks * wider);
    MapConfig { width, walks, height: own.height * times / wider, ..own }
}

/// With `times` as many tiles. A side-scroller only gets longer.
pub fn larger_recipe(preset: LevelPreset, times: u32) -> Recipe {
    let own = preset.recipe();
    let taller = if preset == LevelPreset::Platformer { 1.0 } else { f64::from(times).sqrt() };
    let (width, height) = (f64::from(own.width * times) / taller, f64::from(own.height) * taller);
    own.sized(width as u32, height as u32)
}

fn maps(report: &mut Report) {
    let generator =
        |preset, times| MapGenerator::new(&larger_config(preset, times)).expect("it is valid");
    for preset in MapPreset::ALL {
        report.growth(&format!("growth: map, {preset}"), |times| {
            let generator = generator(preset, times);
            time(|seed| generator.generate(seed).expect("presets work"))
        });
    }
    report.growth("growth: map, survey of 100 seeds", |times| {
        let generator = generator(MapPreset::Default, times);
        time(|first| generator.survey((0..100).map(|step| Seed(100 * first + step))))
    });
    let run = |times| Run::new(1, larger_config(MapPreset::Default, times)).expect("it works");
    let exports: [(_, fn(&Run) -> _); 3] = [
        ("text", |run| run.map().to_string()),
        ("SVG", |run| run.map().to_svg()),
        ("saving a run", |run| to_ron(run).expect("runs can be saved")),
    ];
    for (name, export) in exports {
        report.growth(&format!("growth: map, {name}"), |times| {
            let run = run(times);
            time(|_| export(&run))
        });
    }
    report.growth("growth: map, loading a run", |times| loading(&run(times)));
}

fn levels(report: &mut Report) {
    for preset in LevelPreset::ALL {
        report.growth(&format!("growth: level, {preset}"), |times| {
            let recipe = larger_recipe(preset, times);
            time(|seed| recipe.generate(seed).expect("presets work"))
        });
    }
    let level = |times| larger_recipe(LevelPreset::Rooms, times).generate(1).expect("presets work");
    let exports: [(_, fn(&Level) -> _); 4] = [
        ("text", |level| level.to_string().len()),
        ("PNG", |level| level.to_png().len()),
        ("Tiled", |level| level.to_tmx("tiles.png").len()),
        ("saving", |level| to_ron(level).expect("levels can be saved").len()),
    ];
    for (name, export) in exports {
        report.growth(&format!("growth: level, {name}"), |times| {
            let level = level(times);
            time(|_| export(&level))
        });
    }
    report.growth("growth: level, loading", |times| loading(&level(times)));
    for preset in [LevelPreset::Caves, LevelPreset::Megadungeon, LevelPreset::Platformer] {
        report.growth(&format!("growth: level, recording {preset}"), |times| {
            let recipe = larger_recipe(preset, times);
            time(|seed| recipe.record(seed).expect("presets work"))
        });
    }
}

fn learning(report: &mut Report) {
    let example =
        |times| larger_recipe(LevelPreset::Platformer, times).generate(1).expect("presets work");
    let first_level =
        |examples: Examples| examples.recipe(None).expect("it has one").sized(100, 14).generate(1);
    report.growth("growth: learning from a text", |times| {
        let text = example(times).to_string();
        time(|_| {
            let mut examples = Examples::default();
            examples.add_text(&text).expect("it is a level");
            first_level(examples)
        })
    });
    report.growth("growth: learning from a picture", |times| {
        let picture = example(times).to_png();
        time(|_| {
            let mut examples = Examples::default();
            examples.add_png(&picture, Slicing::default()).expect("it is a level");
            first_level(examples)
        })
    });
}

fn loading<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> f64 {
    let text = to_ron(value).expect("it can be saved");
    time(|_| from_ron::<T>(&text).expect("it loads"))
}
