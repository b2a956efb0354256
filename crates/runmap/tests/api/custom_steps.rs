//! A game's own steps: their errors, their frames and their names.

use runmap::{
    from_ron,
    generators::GeneratorError,
    level::{Legend, Level, LevelError, Recipe, Spot, Step, Tile},
};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0} rooms are too few")]
struct TooFewRooms(usize);

fn recipe_of(steps: &[&str]) -> Recipe {
    let steps = steps.iter().map(|&name| Step::Custom(name.into())).collect();
    Recipe { steps, floors: 2, ..Recipe::default().sized(8, 4) }
}

#[test]
fn a_game_gets_its_own_error_back() {
    let mut recipe = recipe_of(&["idle", "count"]);
    recipe.custom.define("idle", |_, _| Ok(()));
    recipe.custom.define_with("count", |level, _, _| Err(TooFewRooms(level.rooms().len()).into()));
    let error = recipe.generate(1).unwrap_err();
    assert_eq!(error.to_string(), "step 2 (count): 0 rooms are too few");
    assert!(matches!(&error, LevelError::Custom { number: 2, name, .. } if name == "count"));
    assert_eq!(error.custom_cause(), Some(&TooFewRooms(0)));
    assert_eq!(error.custom_cause::<std::fmt::Error>(), None);
    assert_eq!(recipe.record(1).unwrap_err(), error);
}

#[test]
fn a_generators_error_is_reported_as_from_any_step() {
    let expected =
        Err(LevelError::Step { number: 1, name: "dig".into(), cause: GeneratorError::Sealed(2) });
    let mut recipe = recipe_of(&["dig"]);
    recipe.custom.define("dig", |_, _| Err(GeneratorError::Sealed(2)));
    assert_eq!(recipe.generate(1), expected);
    recipe.custom.define_with("dig", |_, _, _| Err(GeneratorError::Sealed(2).into()));
    assert_eq!(recipe.generate(1), expected);
}

#[test]
fn a_step_adds_its_own_frames() {
    let spots = [Spot::new((1, 1), 0), Spot::new((2, 1), 1), Spot::new((3, 1), 0)];
    let mut recipe = recipe_of(&["dig"]);
    recipe.custom.define_with("dig", move |level, _, frames| {
        for spot in &spots[..2] {
            level.set(*spot, Tile::FLOOR);
            frames.add(level, format_args!("Column {}", spot.x));
        }
        frames.add(level, "Nothing new");
        level.set(spots[2], Tile::FLOOR);
        Ok(())
    });
    let mut replay = recipe.record(1).unwrap();
    let captions: Vec<_> = (0..replay.frame_count()).map(|frame| replay.caption(frame)).collect();
    assert_eq!(captions, ["Solid wall", "Column 1", "Column 2", "dig", "Finished"]);
    for (frame, spot) in (1..).zip(spots) {
        assert_eq!(replay.floor(frame), spot.floor);
        assert_eq!(replay.changes(frame), [(spot, Tile::FLOOR)]);
    }
    assert_eq!(spots.map(|spot| replay.seek(2).is_walkable(spot)), [true, true, false]);
    assert_eq!(replay.level(), &recipe.generate(1).unwrap());
}

#[test]
fn a_step_that_swaps_the_level_for_a_larger_one_can_be_recorded() {
    let mut recipe = recipe_of(&["swap"]);
    recipe.steps.push(from_ron("Drunk()").unwrap());
    recipe.custom.define_with("swap", |level, _, frames| {
        *level = Level::new(20, 20, 3, Legend::default())?;
        frames.add(level, "Swapped");
        Ok(())
    });
    let mut replay = recipe.record(1).unwrap();
    assert_eq!(replay.level(), &recipe.generate(1).unwrap());
    assert!(replay.to_html().contains("Finished"));
}

#[test]
fn a_step_is_found_by_any_spelling_but_its_own_comes_first() {
    let tile_from = |name| {
        let mut recipe = recipe_of(&[name]);
        for (name, tile) in [
            ("BOSS ROOM", Tile::BED),
            ("Boss Room", Tile::PIT),
            ("boss_room", Tile::TRAP),
            ("last rites", Tile::ALTAR),
        ] {
            recipe.custom.define(name, move |level, _| {
                level.set((0, 0), tile);
                Ok(())
            });
        }
        recipe.generate(1).ok()?.tile((0, 0))
    };
    assert_eq!(tile_from("BOSS ROOM"), Some(Tile::PIT));
    assert_eq!(tile_from("boss_room"), Some(Tile::TRAP));
    assert_eq!(tile_from(" Boss_Room "), Some(Tile::TRAP));
    assert_eq!(tile_from("LastRites"), Some(Tile::ALTAR));
    assert_eq!(tile_from("boss"), None);
}
