//! What we write is RON that any reader takes.

use std::{fmt::Debug, fs};

use runmap::{
    MapPreset, Run, Seed, files, from_ron,
    level::{Examples, Level, LevelPreset, Recipe, Slicing},
    to_ron, to_ron_nested,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("value.ron");
    files::write_ron(&file, value).unwrap();
    let written = fs::read_to_string(file).unwrap();
    for text in [to_ron(value).unwrap(), to_ron_nested(value, 0).unwrap(), written] {
        assert_eq!(ron::from_str(&text).as_ref(), Ok(value));
        assert_eq!(from_ron(&text).as_ref(), Ok(value));
    }
}

#[test]
fn configs_maps_and_runs_are_plain_ron() {
    for config in MapPreset::ALL.map(MapPreset::config) {
        assert_reads_back(&config);
        assert_reads_back(&config.generate(1).unwrap());
        assert_reads_back(&Run::new(1, config).unwrap());
    }
    assert_reads_back(&from_ron::<Run>(include_str!("../fixtures/run-v1.ron")).unwrap());
}

#[test]
fn recipes_and_levels_are_plain_ron() {
    let mut examples = Examples::default();
    let picture = LevelPreset::Platformer.recipe().generate(1).unwrap().to_png();
    examples.add_png(&picture, Slicing::default()).unwrap();
    let learned: Recipe = examples.recipe(Some("#")).unwrap();
    for recipe in LevelPreset::ALL.map(LevelPreset::recipe).into_iter().chain([learned]) {
        assert_reads_back(&recipe);
        assert_reads_back(&recipe.generate(1).unwrap());
    }
    assert_reads_back(&from_ron::<Level>(include_str!("../fixtures/level-v1.ron")).unwrap());
}

#[test]
fn a_games_own_save_keeps_every_option() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Armour {
        None,
        Mail(Option<u8>),
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Save {
        run: Option<Run>,
        daily_seed: Option<Seed>,
        scores: Vec<Option<Option<u32>>>,
        armour: Vec<Option<Armour>>,
    }
    assert_reads_back(&Save {
        run: Some(Run::from_seed(1)),
        daily_seed: Some(Seed(u64::MAX)),
        scores: vec![None, Some(None), Some(Some(3))],
        armour: vec![None, Some(Armour::None), Some(Armour::Mail(Some(2)))],
    });
}
