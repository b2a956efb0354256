//! The examples in a real window, driven by real mouse and key input.
//!
//! They need Xvfb, xdotool and `ImageMagick`, so they run only when asked for:
//! `cargo build --examples && cargo test --test window -- --ignored --test-threads 1`.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod example;

use std::fs;

use bevy_runmap::{
    Level, Spot,
    runmap::{files::read_ron, grid::Pos},
};
use example::{Example, Point};

const WIDTH_SLIDER: Point = (148, 116);
const SEED_FIELD: Point = (200, 52);
const NEXT_SEED_BUTTON: Point = (106, 74);
const PANEL_WIDTH: i32 = 316;

#[test]
#[ignore = "needs a display"]
fn minimal_is_clicked_from_source_to_sink() {
    let mut game = Example::start("minimal");
    let first = game.open_rooms()[0];
    game.wait_until("ink on paper", |game| {
        game.lightness(first) < 0.3 && game.lightness((first.0, first.1 + 90)) > 0.6
    });
    for _ in 0..15 {
        game.take_room(0, "entered");
    }
    game.take_room(0, "entered boss");
    assert_eq!(game.count("entered"), 16);
}

#[test]
#[ignore = "needs a display"]
fn minimal_is_played_with_keys() {
    let mut game = Example::start("minimal");
    game.keys("Return Right");
    assert_eq!(game.count("entered"), 0);
    game.keys("Return");
    game.wait_for("entered fight");
}

#[test]
#[ignore = "needs a display"]
fn the_sector_is_crossed_ahead_of_the_fleet() {
    let mut game = Example::start("sector");
    while game.count("entered") < 30 && game.count("through the gate") == 0 {
        let rooms = game.open_rooms();
        let furthest = (0..rooms.len()).max_by_key(|&room| rooms[room].0).unwrap();
        game.take_room(furthest, "entered");
    }
    assert_eq!((game.count("through the gate"), game.count("cannot be reached")), (1, 0));
    assert!(game.count(" 2 rows closed") > 0);
}

#[test]
#[ignore = "needs a display"]
fn the_fleet_cuts_off_a_player_who_keeps_going_back() {
    let mut game = Example::start("sector");
    while game.count("entered") < 30 && game.count("cannot be reached") == 0 {
        let rooms = game.open_rooms();
        let hindmost = (0..rooms.len()).min_by_key(|&room| rooms[room].0).unwrap();
        game.take_room(hindmost, "entered");
    }
    assert!(game.count("You are back") > 0 && game.count("cannot be reached") == 1);
}

#[test]
#[ignore = "needs a display"]
fn the_playground_changes_while_a_slider_is_dragged_and_keeps_its_clicks() {
    let mut game = Example::start("playground");
    let first = game.open_rooms()[0];
    game.wait_until("a room", |game| game.lightness(first) < 0.3);
    let ink = game.lightness(first);
    game.press(WIDTH_SLIDER);
    game.point((300, WIDTH_SLIDER.1));
    game.wait_for("in 64 x 15");
    game.point((WIDTH_SLIDER.0 + 120, 200));
    game.wait_until("another map in the old one's place", |game| game.lightness(first) > ink + 0.2);
    game.release();

    // Drag the map until an open room lies under the panel's empty background.
    let (room, covered) =
        (*game.open_rooms().iter().find(|room| room.0 > PANEL_WIDTH + 40).unwrap(), (200, 620));
    let grip = (1000, 320);
    game.press(grip);
    game.point((grip.0 + covered.0 - room.0, grip.1 + covered.1 - room.1));
    game.release();
    let is_covered = |room: &Point| (room.0 - covered.0).abs() + (room.1 - covered.1).abs() < 4;
    game.wait_until("a room under the panel", |game| {
        game.open_rooms_so_far().iter().any(is_covered)
    });
    game.click(covered);
    assert_eq!(game.count("entered"), 0);

    game.keys("F1");
    let uncovered =
        game.open_rooms().iter().position(|room| (0..PANEL_WIDTH).contains(&room.0)).unwrap();
    game.take_room(uncovered, "entered fight");
}

#[test]
#[ignore = "needs a display"]
fn picking_scrolling_and_the_panel_work_with_any_camera() {
    for name in ["over_2d", "over_3d", "in_ui", "own_visuals"] {
        let mut game = Example::start(name);
        let before = game.open_rooms()[1];
        game.point(before);
        // One of the two ways is the end of the map.
        game.button(5);
        if game.open_rooms()[1] == before {
            game.button(4);
        }
        game.wait_until("a scrolled map", |game| game.open_rooms()[1] != before);
        game.take_room(1, "entered fight");

        game.keys("F1");
        game.wait_until("the panel's seed field", |game| game.lightness(SEED_FIELD) < 0.045);
        let before = game.open_rooms();
        game.click(NEXT_SEED_BUTTON);
        game.wait_until("another seed's map", |game| game.open_rooms() != before);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_saved_config_shows_at_once() {
    let mut game = Example::start("hot_reload");
    assert!(game.open_rooms().len() > 1);
    fs::write(game.folder().join("assets/configs/forest.runmap.ron"), "(walks: 1)").unwrap();
    game.wait_until("one open room", |game| game.open_rooms().len() == 1);
}

#[test]
#[ignore = "needs a display"]
fn a_game_quit_in_a_room_continues_there() {
    let mut game = Example::launch("game_loop");
    game.keys("n");
    let room = game.open_rooms()[0];
    game.click(room);
    game.wait_for("entered fight");
    game.restart();
    game.keys("c");
    game.wait_for("resumed fight");
    game.keys("space");
    assert_eq!(game.count("entered"), 0);
    let room = game.open_rooms()[0];
    game.click(room);
    game.wait_for("entered");
}

#[test]
#[ignore = "needs a display"]
fn the_roguelike_is_played_through_a_level_and_back_with_a_break() {
    #[derive(serde::Deserialize)]
    struct Save {
        hero: Hero,
        level: Option<Level>,
    }
    #[derive(serde::Deserialize)]
    struct Hero {
        spot: Spot,
    }
    let way_to_exit = |game: &Example| {
        let Save { hero, level } = read_ron(game.folder().join("runmap-roguelike.ron")).ok()?;
        let level = level?;
        let way = level.walkable(0).shortest_path(hero.spot.pos(), level.exit()?.pos())?;
        let key = |step: &[Pos]| {
            ["Up", "Right", "Down", "Left"]
                [Pos::SIDES.iter().position(|&side| step[0] + side == step[1]).unwrap()]
        };
        Some(way.windows(2).map(key).collect::<Vec<_>>())
    };

    let mut game = Example::launch("roguelike");
    game.keys("n");
    let room = game.open_rooms()[0];
    game.click(room);
    game.wait_until("a level", |game| way_to_exit(game).is_some());
    let way = way_to_exit(&game).unwrap();
    let (before, after) = way.split_at(way.len() / 2);
    game.type_quickly(before);
    game.wait_until("the hero half way", |game| {
        way_to_exit(game).is_some_and(|way| way.len() == after.len())
    });

    game.restart();
    game.keys("c");
    game.wait_until("the hero in the middle of the screen", |game| {
        game.lightness((640, 352)) > 0.3
    });
    game.type_quickly(after);
    game.wait_for("left the level");
    let room = game.open_rooms()[0];
    game.click(room);
    game.wait_for("entered");
}

#[test]
#[ignore = "needs a display"]
fn the_playground_previews_the_level_behind_a_room() {
    let mut game = Example::start("playground");
    let room = game.open_rooms()[1];
    game.point(room);
    game.button(3);
    game.wait_until("a level in the map's place", |game| game.lightness((800, 10)) < 0.1);
    game.click((800, 360));
    game.wait_for("clicked");
    assert_eq!(game.count("entered"), 0);
}

#[test]
#[ignore = "needs a display"]
fn levels_are_learned_from_a_picture_and_drawn_in_its_art() {
    let mut game = Example::launch("learn");
    game.wait_for("seed 1 is finished");
    game.wait_until("the picture's sky", |game| game.lightness((800, 252)) > 0.5);
    game.keys("space");
    game.wait_for("seed 2 is finished");
}

#[test]
#[ignore = "needs a display"]
fn an_overlay_leaves_the_scene_in_sight_with_any_hdr_bloom_or_msaa() {
    for settings in ["plain", "msaa", "bloom", "bloom msaa"] {
        let mut game = Example::start(&format!("trials overlay {settings}"));
        let room = game.open_rooms()[0];
        game.wait_until("a room", |game| game.lightness(room) < 0.3);
        game.wait_until("the white scene, and the same under a grey veil", |game| {
            game.lightness((300, 300)) > 0.95 && (0.82..0.92).contains(&game.lightness((645, 5)))
        });
    }
}

#[test]
#[ignore = "needs a display"]
fn the_panel_works_on_a_camera_that_blends_in_srgb() {
    let mut game = Example::start("trials srgb");
    game.keys("F1");
    game.wait_until("the panel's own grey", |game| {
        (0.09..0.13).contains(&game.lightness((200, 680))) && game.lightness(SEED_FIELD) < 0.045
    });
    let before = game.open_rooms();
    game.click(NEXT_SEED_BUTTON);
    game.wait_until("another seed's map", |game| game.open_rooms() != before);
}

#[test]
#[ignore = "needs a display"]
fn a_translucent_view_looks_the_same_in_a_node() {
    let mut game = Example::start("trials translucent");
    game.wait_until("both views", |game| {
        game.lightness((5, 5)).max(game.lightness((645, 5))) < 0.95
    });
    assert!((game.lightness((5, 5)) - game.lightness((645, 5))).abs() < 0.01);
}

#[test]
#[ignore = "needs a display"]
fn a_node_far_taller_than_any_texture_is_drawn_and_clicked() {
    let mut game = Example::start("trials tall");
    let room = game.open_rooms()[0];
    game.wait_until("ink on paper", |game| {
        game.lightness(room) < 0.3 && game.lightness((room.0, room.1 + 110)) > 0.6
    });
    game.take_room(0, "entered fight");
}
