//! The RON in the manual and in `assets/` works.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use bevy_runmap::{
    prelude::*,
    runmap::{MapGenerator, from_ron},
};

fn ron_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn configs_give_a_map_for_every_seed() {
    let in_assets = [include_str!("../assets/configs/forest.runmap.ron")];
    for text in ron_blocks(include_str!("../docs/rules.md")).chain(in_assets) {
        let generator = MapGenerator::new(&from_ron(text).unwrap()).unwrap();
        assert_eq!(generator.survey((0..1000).map(Seed)).failed, []);
    }
}

#[test]
fn themes_load() {
    let in_assets = [include_str!("../assets/themes/voyage.theme.ron")];
    for text in ron_blocks(include_str!("../docs/themes.md")).chain(in_assets) {
        assert_ne!(from_ron::<Theme>(text).unwrap(), Theme::default());
    }
}

#[test]
fn recipes_give_connected_levels() {
    for text in [include_str!("../docs/levels.md"), include_str!("../docs/megadungeon.md")]
        .into_iter()
        .flat_map(ron_blocks)
    {
        let recipe: runmap::level::Recipe = from_ron(text).unwrap();
        assert!((0..50).all(|seed| recipe.generate(seed).unwrap().is_connected()));
    }
}
