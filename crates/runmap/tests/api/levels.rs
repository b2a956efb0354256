//! The level presets keep their promises at every size.

use proptest::{prelude::*, sample::select};
use runmap::level::{LevelPreset, Recipe};

use crate::level_checker::{DOORS, assert_sound};

const PRESETS: &[LevelPreset] = {
    use LevelPreset::*;
    &[Bsp, Drunk, Rooms, Caves, Maze, Prim, RoomsAndMazes, Islands, Vaults]
};

fn assert_keeps_promises(recipe: &Recipe, seed: u64) {
    let level = recipe.generate(seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let plan = assert_sound(&level);
    assert_eq!(
        (plan.width as u32, plan.height as u32, plan.depth() as u32),
        (recipe.width, recipe.height, recipe.floors)
    );
    let distance = plan.distances(plan.start.unwrap());
    let farthest = plan.places().filter_map(&distance).max().unwrap();
    assert!(
        2 * distance(plan.exit.unwrap()).unwrap() >= farthest,
        "seed {seed}: the exit is too near\n{level}"
    );
    let is_furniture =
        |name: &str| !["wall", "floor", "water"].contains(&name) && !DOORS.contains(&name);
    assert!(
        plan.places().any(|place| is_furniture(plan.name(place))),
        "seed {seed} is bare\n{level}"
    );
}

fn check_seeds(seeds: u64) {
    for preset in PRESETS {
        for recipe in [preset.recipe(), preset.recipe().sized(16, 16)] {
            (0..seeds).for_each(|seed| assert_keeps_promises(&recipe, seed));
        }
    }
}

#[test]
fn presets_work_at_their_own_size_and_the_least() {
    check_seeds(30);
}

#[test]
#[ignore = "takes a minute; run it with --release"]
fn presets_work_for_ten_thousand_seeds() {
    check_seeds(10_000);
}

#[test]
fn the_exit_is_far_off_on_several_floors_too() {
    let recipe = Recipe { floors: 3, ..LevelPreset::RoomsAndMazes.recipe().sized(33, 32) };
    (0..100).for_each(|seed| assert_keeps_promises(&recipe, seed));
}

#[test]
fn a_drunk_walk_stays_ragged_along_a_very_long_strip() {
    assert_keeps_promises(&LevelPreset::Drunk.recipe().sized(16, 12_000), 1);
}

#[test]
fn presets_work_in_strips() {
    for (preset, (width, height)) in
        PRESETS.iter().flat_map(|preset| [(preset, (16, 1500)), (preset, (1500, 17))])
    {
        assert_keeps_promises(&preset.recipe().sized(width, height), 1);
    }
}

proptest! {
    #![proptest_config(crate::cases(300))]

    #[test]
    fn presets_work_at_any_size(preset in select(PRESETS), seed: u64, width in 16..70_u32, height in 16..70_u32, floors in 1..4_u32) {
        assert_keeps_promises(&Recipe { floors, ..preset.recipe().sized(width, height) }, seed);
    }

    #[test]
    fn below_that_they_work_or_say_why_not(preset in select(PRESETS), seed: u64, width in 1..16_u32, height in 1..20_u32, floors in 1..3_u32) {
        match (Recipe { floors, ..preset.recipe().sized(width, height) }).generate(seed) {
            Ok(level) => drop(assert_sound(&level)),
            Err(error) => prop_assert!(error.to_string().starts_with("step "), "{}", error),
        }
    }
}

#[test]
fn features_lists_every_feature_once() {
    let level =
        Recipe { floors: 2, ..LevelPreset::Rooms.recipe().sized(45, 31) }.generate(1).unwrap();
    let spots = (0..2).flat_map(|floor| {
        level.bounds().cells().map(move |pos| runmap::level::Spot::new(pos, floor))
    });
    let expected: Vec<_> = spots.filter_map(|spot| Some((spot, level.feature(spot)?))).collect();
    assert!(expected.len() > 10 && level.features().eq(expected));
}
