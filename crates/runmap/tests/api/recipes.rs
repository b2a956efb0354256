//! Recipes as files, and their replays.

use runmap::{
    from_ron,
    level::{Level, LevelPreset, Recipe, Step, Tile},
};

use crate::level_checker::{Plan, assert_sound};

fn generate(text: &str) -> Result<Level, String> {
    from_ron::<Recipe>(text)
        .map_err(|error| error.to_string())?
        .generate(1)
        .map_err(|error| error.to_string())
}

#[test]
fn selections_and_a_legend_of_its_own() {
    let level = generate(
        r#"(width: 7, height: 4, tiles: [(name: "lava", glyph: '~'), (name: "Raft", glyph: 'r', walkable: true, feature: true)], steps: [
            Fill(tile: "floor", at: [Margin(1)]),
            Fill(tile: "lava", at: [Within((x: 3, y: 0, width: 2, height: 9)), Walkable]),
            Fill(tile: "raft", at: [Tile("lava"), Beside(tile: "floor", count: (least: 1)), Remove([Within((x: 0, y: 2, width: 9, height: 1))])]),
            Fill(tile: "CHEST", at: [Tile("floor"), RegionAt(5, 1), Intersect([Tile("lava"), Expand(1, Four)])]),
        ])"#,
    )
    .unwrap();
    assert_eq!(level.to_string(), "#######\n#..rr.#\n#..~~$#\n#######\n");
    assert_eq!(
        (level.terrain((3, 1)), level.terrain((5, 2))),
        (level.legend().named("lava"), Some(Tile::FLOOR))
    );
    assert_eq!(from_ron(runmap::to_ron(&level).unwrap()), Ok(level));
}

#[test]
fn the_start_is_placed_far_from_every_enemy() {
    let level = generate(
        r#"(tiles: [(name: "enemy", glyph: 'e', walkable: true, feature: true)], steps: [
            Caves(), KeepLargest(),
            Place(
                things: [(name: "enemy", count: Exactly(12)), (name: "start"), (name: "exit")],
                apart: [(between: ("start", "enemy"), steps: (least: 25)), (between: ("start", "exit"), steps: (least: 50))],
            ),
        ])"#,
    );
    let plan = assert_sound(&level.unwrap());
    let distance = plan.distances(plan.start.unwrap());
    let enemies: Vec<_> =
        plan.places().filter(|&place| plan.name(place) == "enemy").filter_map(&distance).collect();
    assert!(
        enemies.len() == 12
            && enemies.iter().all(|&steps| steps >= 25)
            && distance(plan.exit.unwrap()) >= Some(50)
    );
}

#[test]
fn mistakes_name_the_step_and_what_is_allowed() {
    for (text, expected) in [
        (
            r#"(steps: [Drunk(), Fill(tile: "flor")])"#,
            "step 2 (Fill): `tile` is `flor`, but must be in the recipe's `tiles`, or one of wall, floor",
        ),
        (
            "(steps: [\nCaves(caves: (birth: [9])),\nEnds])",
            "line 2, column 27, in `steps[0]`: `birth` is 9, but must be from 0 to 8",
        ),
        (
            "(steps: [Rooms(rooms: (most_size: 2))])",
            "is 2, but must be at least the `least_size`, 4",
        ),
        (
            "(steps: [Bsp(rooms: (splits: OnePer(0)))])",
            "is OnePer(0), but must be one for every 1 or more",
        ),
        (
            r#"(steps: [Fill(tile: "pit", at: [Add([RoomsOf("rooom")])])])"#,
            "`rooom`, but must be a kind of room that a step makes: room",
        ),
        (
            r#"(steps: [Fill(tile: "pit", at: [Beside(tile: "wall", count: (least: 5, most: 2))])])"#,
            "`count` is 5 to 2",
        ),
        (
            r#"(steps: [Place(things: [(name: "start", count: Exactly(2))])])"#,
            "a level has one `start`",
        ),
        ("(floors: 2, steps: [Drunk(), Ends])", "put `Join()` and `Stairs` before this step"),
        (
            r#"(floors: 2, steps: [Drunk(), Place(things: [(name: "start"), (name: "exit")])])"#,
            "`exit` cannot be placed",
        ),
        ("(steps: [Ends(), Ends])", "this takes no brackets"),
        ("(steps: [Join, Ends])", "`()` after the name before"),
        (r#"(steps: [Fill(tile: "pit", at: [Within(x: 1, y: 1)])])"#, "brackets of their own"),
        ("(steps: [\nMaze(maze: (braids: 1))])", "line 2"),
        (
            "(steps: [Rooms(rooms: (count: Exactly(999)))])",
            "999 rooms are asked for, but only 135 fit",
        ),
        ("(steps: [Ends])", "`start` cannot be placed"),
        ("(steps: [Custom(\"mine\")])", "a step that the game's code defines"),
        ("(width: 4096, height: 4096, floors: 2)", "must be from 1 to 16777216"),
        ("(floors: 65)", "must be from 1 to 64"),
        (
            "(tiles: [(name: \"a\", glyph: 'x'), (name: \"b\", glyph: 'x')])",
            "`tiles[1].glyph` is 'x'",
        ),
    ] {
        let error = generate(text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn adding_a_step_does_not_reshuffle_the_others() {
    let mut recipe = LevelPreset::Rooms.recipe();
    let before = recipe.generate(3).unwrap();
    recipe.steps.insert(0, Step::Custom("draws numbers".into()));
    recipe.custom.define("draws numbers", |_, rng| {
        rng.below(9);
        Ok(())
    });
    assert_eq!(recipe.generate(3), Ok(before));
}

#[test]
fn a_replay_leads_to_the_same_level() {
    for preset in LevelPreset::ALL {
        let recipe = preset.recipe();
        assert_eq!(from_ron(runmap::to_ron(&recipe).unwrap()).as_ref(), Ok(&recipe));
        let (mut replay, level) = (recipe.record(1).unwrap(), recipe.generate(1).unwrap());
        let last = replay.frame_count() - 1;
        assert!(last > 4 && replay.level() == &level, "{preset}");
        let middle = replay.seek(last / 2).clone();
        assert_eq!(replay.seek(last - 1).to_string(), level.to_string(), "{preset}");
        assert_eq!(replay.seek(last / 2), &middle);
        assert!(
            replay.seek(0).floors().all(|floor| floor.select(Tile::WALL).len() == floor.size())
        );
    }
}

fn levels(text: &str) -> impl Iterator<Item = Level> {
    let recipe: Recipe = from_ron(text).unwrap();
    (0..40).map(move |seed| recipe.generate(seed).unwrap())
}

#[test]
fn a_placed_exit_can_be_walked_to() {
    let place = r#"Place(things: [(name: "start"), (name: "exit")], apart: [(between: ("start", "exit"), steps: (least: 30))])"#;
    for floors in 1..=3 {
        for level in levels(&format!("(floors: {floors}, steps: [Caves(), Stairs, {place}])")) {
            let plan = Plan::of(&level);
            assert!(plan.distances(plan.start.unwrap())(plan.exit.unwrap()) >= Some(30), "{level}");
        }
    }
}

#[test]
fn a_flood_spares_the_ends_and_leaves_no_door_onto_nothing() {
    let flood =
        r#"Fill(tile: "water", at: [Tile("floor"), Percent(3), Expand(1, Four), Tile("floor")])"#;
    for steps in [format!("Ends, {flood}, Join()"), format!("{flood}, KeepLargest(), Ends")] {
        for level in levels(&format!("(steps: [Bsp(), {steps}])")) {
            assert_sound(&level);
        }
    }
    let buried = generate(r#"(steps: [Drunk(), Ends, Drunk(walk: (percent: 93), tile: "water")])"#);
    let buried = buried.unwrap();
    assert!(
        [buried.start(), buried.exit()].into_iter().flatten().all(|end| buried.is_walkable(end))
    );
}

#[test]
fn a_built_in_tile_keeps_what_a_recipe_leaves_out() {
    let level = generate(
        r#"(tiles: [(name: "door", glyph: '#', color: (200, 0, 0)), (name: "bed", glyph: '💤')], steps: [Bsp(), Ends])"#,
    );
    let level = level.unwrap();
    assert_sound(&level);
    assert!(level.to_string().starts_with("███"));
    assert_ne!(level.tileset(), generate("()").unwrap().tileset());
    assert_eq!(from_ron(runmap::to_ron(&level).unwrap()), Ok(level));
    let locked = generate(r#"(tiles: [(name: "door", glyph: '+', walkable: false)])"#).unwrap();
    assert!(!locked.legend().is_walkable(Tile::DOOR));
}

#[test]
fn tiles_whose_names_differ_only_in_spacing_stay_distinct() {
    let tiles = r#"[(name: "deep water", glyph: 'a'), (name: "deep_water", glyph: 'b')]"#;
    for (name, row) in [("deep water", "aa\n"), ("deep_water", "bb\n"), ("DeepWater", "aa\n")] {
        let recipe =
            format!("(width: 2, height: 1, tiles: {tiles}, steps: [Fill(tile: {name:?})])");
        let level = generate(&recipe).unwrap();
        assert_eq!(level.to_string(), row);
        assert_eq!(from_ron(runmap::to_ron(&level).unwrap()), Ok(level));
    }
    let twice = generate(r#"(tiles: [(name: "lava", glyph: 'a'), (name: " Lava", glyph: 'b')])"#);
    assert!(twice.unwrap_err().contains("unlike every other tile's"));
}

#[test]
fn a_route_is_kept_clear_of_things_and_dropped_once_it_is_changed() {
    let with = |step: &str| {
        let mut recipe = LevelPreset::Platformer.recipe();
        recipe.steps.push(from_ron(step).unwrap());
        recipe.generate(1).unwrap()
    };
    let furnished = with(r#"Scatter(tile: "chest", spacing: 2)"#);
    assert!(furnished.features().count() > 50 && furnished.route().len() >= 98);
    assert!(furnished.route().iter().all(|&spot| furnished.is_walkable(spot)));
    assert_eq!(with(r#"Fill(tile: "sky")"#).route(), []);
}
