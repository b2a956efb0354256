//! The RON in the manual and in `assets/` works.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use bevy_runmap::{
    prelude::*,
    runmap::{
        MapGenerator, from_ron,
        level::{Select, Step},
    },
};

const RECIPES: &str = include_str!("../docs/recipes.md");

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
    for text in [RECIPES, include_str!("../docs/megadungeon.md")]
        .into_iter()
        .filter_map(|page| ron_blocks(page).next())
    {
        let recipe: runmap::level::Recipe = from_ron(text).unwrap();
        assert!((0..50).all(|seed| recipe.generate(seed).unwrap().is_connected()));
    }
}

#[test]
fn the_defaults_that_are_listed_are_the_real_ones() {
    let steps: Vec<Step> = from_ron(ron_blocks(RECIPES).nth(1).unwrap()).unwrap();
    for step in &steps {
        assert_eq!(from_ron(format!("{}()", step.name())).as_ref(), Ok(step));
    }
    assert_eq!(steps.len(), 7);
}

#[test]
fn every_step_and_link_in_a_table_can_be_read() {
    let tables = RECIPES.split("## Tiles").next().unwrap();
    let first_cells = tables.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next());
    let snippets: Vec<_> =
        first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    for text in &snippets {
        assert!(from_ron::<Step>(text).is_ok() || from_ron::<Select>(text).is_ok(), "{text}");
    }
    assert!(snippets.len() >= 30);
}
