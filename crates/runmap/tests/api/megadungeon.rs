//! The megadungeon's chances and promises.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use runmap::{
    from_ron,
    level::{Level, LevelPreset, Recipe, Step, Tile},
};

use crate::level_checker::{DOORS, Place, Plan, assert_sound, sides};

fn in_rooms(level: &Level) -> BTreeSet<Place> {
    level
        .rooms()
        .iter()
        .flat_map(|room| room.area().cells().map(|pos| (pos.x, pos.y, room.floor as i32)))
        .collect()
}

/// Whether some door of a room can be walled up and still be walked round, the long way.
fn has_loop_through_a_room(plan: &Plan, floor: i32, rooms: &BTreeSet<Place>) -> bool {
    plan.places().filter(|&place| place.2 == floor && DOORS.contains(&plan.name(place))).any(
        |door| {
            let ends: Vec<_> = sides(door).into_iter().filter(|&side| plan.is_open(side)).collect();
            let (mut seen, mut front, mut steps) =
                (BTreeSet::from([door, ends[0]]), vec![ends[0]], 0);
            while !front.is_empty() && !front.contains(&ends[1]) {
                front = front
                    .into_iter()
                    .flat_map(sides)
                    .filter(|&next| plan.is_open(next) && seen.insert(next))
                    .collect();
                steps += 1;
            }
            !front.is_empty() && steps > 10 && ends.iter().any(|end| rooms.contains(end))
        },
    )
}

fn assert_keeps_promises(width: u32, height: u32, floors: u32, seed: u64) {
    let recipe = Recipe { floors, ..LevelPreset::Megadungeon.recipe().sized(width, height) };
    let level = recipe.generate(seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let (plan, rooms) = (assert_sound(&level), in_rooms(&level));
    assert_eq!(plan.depth() as u32, floors);
    for floor in 0..plan.depth() {
        let open =
            plan.places().filter(|&place| place.2 == floor && plan.name(place) != "wall").count();
        let density = 100.0 * open as f64 / f64::from(width * height);
        assert!((density - 35.0).abs() <= 3.0, "seed {seed}: floor {floor} is {density}% open");
        assert!(
            has_loop_through_a_room(&plan, floor, &rooms),
            "seed {seed}: floor {floor} has no loop\n{level}"
        );
    }
    for place in plan.places().filter(|&place| plan.is_open(place)) {
        assert!(
            sides(place).iter().filter(|&&side| plan.is_open(side)).count() >= 2,
            "seed {seed}: dead end at {place:?}\n{level}"
        );
    }
    assert!(
        level
            .rooms()
            .iter()
            .all(|room| ["big_room", "small_room", "settlement"].contains(&room.kind.as_str()))
    );
}

proptest! {
    #![proptest_config(crate::cases(60))]

    #[test]
    fn it_keeps_its_promises_at_any_size(seed: u64, width in 32..70_u32, height in 32..50_u32, floors in 1..6_u32) {
        assert_keeps_promises(width, height, floors, seed);
    }
}

#[test]
fn it_keeps_its_promises_at_the_extremes() {
    (0..60).for_each(|seed| assert_keeps_promises(32, 32, 4, seed));
    assert_keeps_promises(32, 32, 64, 1);
    assert_keeps_promises(600, 32, 2, 1);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn both_keep_their_promises_for_ten_thousand_seeds() {
    for seed in 0..10_000 {
        assert_keeps_promises(64, 48, 4, seed);
        assert_keeps_promises(32, 32, 4, seed);
        assert_sound(&LevelPreset::MegadungeonClassic.recipe().generate(seed).unwrap());
    }
}

#[test]
fn it_has_every_sort_of_furniture() {
    let level = LevelPreset::Megadungeon.recipe().generate(1).unwrap();
    for tile in
        [Tile::STATUE, Tile::ALTAR, Tile::CHEST, Tile::TABLE, Tile::BED, Tile::PIT, Tile::TRAP]
    {
        assert!(level.floors().any(|floor| floor.cells().contains(&tile)), "{tile:?}");
    }
}

#[test]
fn a_census_spreads_growth_more_evenly() {
    let emptiest_parts = |has_census: bool| {
        let mut recipe = Recipe { floors: 1, ..LevelPreset::Megadungeon.recipe().sized(96, 96) };
        let Step::Megadungeon { table } = &mut recipe.steps[0] else { unreachable!() };
        table.crowding = table.crowding.filter(|_| has_census);
        let emptiest = |seed| {
            let open = recipe.generate(seed).unwrap().floor(0).unwrap().select(Tile::WALL).invert();
            (0..16)
                .map(|part| {
                    open.count_in(runmap::grid::Area::new(part % 4 * 24, part / 4 * 24, 24, 24))
                })
                .min()
                .unwrap()
        };
        (0..20).map(emptiest).sum::<u32>()
    };
    assert!(emptiest_parts(true) > 2 * emptiest_parts(false));
}

#[test]
fn the_classic_table_is_sound_and_rolls_as_stated() {
    let recipe = LevelPreset::MegadungeonClassic.recipe();
    let mut rolls = BTreeMap::<String, BTreeMap<String, f64>>::new();
    let mut floors = BTreeSet::new();
    for mut replay in (0..600).map(|seed| recipe.record(seed).unwrap()) {
        floors.insert(assert_sound(replay.level()).depth());
        assert!(
            replay.caption(1).starts_with("big_room")
                && replay.caption(1).ends_with("It rolls 100% for exit: exit.")
        );
        for room in replay.level().rooms() {
            let size = (room.width.min(room.height), room.width.max(room.height));
            assert!(
                if room.kind == "big_room" { [(3, 3), (3, 4)] } else { [(2, 2), (2, 3)] }
                    .contains(&size)
            );
        }
        for caption in (2..replay.frame_count()).map(|frame| replay.caption(frame)) {
            let (element, told) = (
                caption.split(' ').next().unwrap(),
                caption.split_once("It rolls ").map_or("", |told| told.1),
            );
            for (roll, result) in
                told.trim_end_matches('.').split("; ").filter_map(|roll| roll.split_once(": "))
            {
                *rolls
                    .entry(format!("{element} {roll}"))
                    .or_default()
                    .entry(result.into())
                    .or_default() += 1.0;
            }
            assert!(!(told.contains("stair: stair") && told.contains("altar")), "{caption}");
        }
        for tile in replay
            .seek(usize::MAX)
            .floors()
            .flat_map(|floor| floor.cells())
            .filter(|tile| tile.is_door())
        {
            *rolls
                .entry("door".into())
                .or_default()
                .entry(tile.index().to_string())
                .or_default() += 1.0;
        }
    }
    assert!(
        floors.contains(&1) && floors.last().is_some_and(|&most| (4..=11).contains(&most)),
        "{floors:?}"
    );

    let end = "exit 100% for big_room or settlement or small_room";
    let door = |tile: Tile| tile.index().to_string();
    for (roll, result, percent) in [
        ("big_room 70% for exit", "exit", 70.0),
        ("small_room 70% for exit", "exit", 70.0),
        ("small_room 20% for exit", "exit", 20.0),
        ("small_room 20% for stair", "stair", 20.0),
        ("big_room 30% for altar", "altar", 30.0),
        ("big_room 30% for statue", "statue", 30.0),
        ("settlement 50% for chest", "chest", 50.0),
        ("exit 30% for branch", "branch", 30.0),
        (end, "big_room", 20.0),
        (end, "settlement", 30.0),
        (end, "small_room", 50.0),
        ("door", &door(Tile::DOOR), 80.0),
        ("door", &door(Tile::ARCHWAY), 10.0),
        ("door", &door(Tile::SECRET_DOOR), 5.0),
        ("door", &door(Tile::PORTCULLIS), 5.0),
    ] {
        let (count, all, chance): (f64, f64, f64) =
            (rolls[roll][result], rolls[roll].values().sum(), percent / 100.0);
        assert!(
            (count - all * chance).abs() < 4.0 * (all * chance * (1.0 - chance)).sqrt(),
            "{roll} gave {result} {count} of {all} times"
        );
    }
}

#[test]
fn a_designer_adds_elements_and_features_without_code() {
    let text = r#"(tiles: [(name: "well", glyph: 'W', feature: true)], steps: [Megadungeon(table: (
        start: "crypt", start_rolls: [(one_of: [("crypt", 1)])],
        elements: [
            (name: "crypt", shape: Room(sizes: [(5, 5)], door: true), rolls: [(one_of: [("crypt", 1)]), (one_of: [("font", 1)])]),
            (name: "font", shape: Feature(tile: "well", site: Middle)),
        ],
    )), Ends])"#;
    let level = from_ron::<Recipe>(text).unwrap().generate(1).unwrap();
    assert_sound(&level);
    assert!(
        level.rooms().len() > 2
            && level.to_string().matches('W').count() == level.rooms().len() - 1
    );

    let error = |from, to| {
        from_ron::<Recipe>(text.replace(from, to)).unwrap().generate(1).unwrap_err().to_string()
    };
    assert!(
        error("(\"font\", 1)", "(\"fnot\", 1)")
            .ends_with("one_of` is `fnot`, but must be one of crypt, font")
    );
    assert!(
        error("start: ", "density: 90, start: ")
            .contains("3600 open tiles (the `density`) are asked for")
    );
}
