//! The panel's controls for a level.

use bevy::prelude::*;
use bevy_runmap::{LevelPanel, Recipe, prelude::*};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    controls::{click, wait_for},
    game::Game,
};

type Panel = Harness<'static, (LevelPanel, Game, Entity)>;

fn panel(recipe: impl Into<Recipe>) -> Panel {
    let mut game = Game::new();
    let level = game.spawn(LevelPlan::new(recipe.into(), 1));
    let show = |ui: &mut bevy_egui::egui::Ui,
                (panel, game, level): &mut (LevelPanel, Game, Entity)| {
        panel.show(ui, game.world_mut(), *level);
        game.update();
    };
    Harness::builder()
        .with_size([420.0, 2600.0])
        .build_ui_state(show, (LevelPanel::default(), game, level))
}

fn choose(panel: &mut Panel, current: &str, wanted: &str) {
    panel.get_all_by_value(current).last().unwrap().click();
    panel.run_steps(2);
    click(panel, wanted);
}

fn recipe(panel: &Panel) -> &Recipe {
    let (_, game, level) = panel.state();
    game.get::<LevelPlan>(*level).recipe.get(None).unwrap()
}

fn level(panel: &Panel) -> Level {
    panel.state().1.get::<Level>(panel.state().2).clone()
}

fn step_names(panel: &Panel) -> Vec<&str> {
    recipe(panel).steps.iter().map(|step| step.name()).collect()
}

#[test]
fn steps_are_added_changed_reordered_and_removed_live() {
    let mut panel = panel(Recipe::default());
    click(&mut panel, "Add");
    assert!(level(&panel).is_walkable((0, 0)), "a new step fills with floor");
    click(&mut panel, "Add");
    click(&mut panel, "⏶");
    choose(&mut panel, "Fill", "Bsp");
    assert_eq!((step_names(&panel), level(&panel).rooms().len()), (vec!["Fill", "Bsp"], 29));
    click(&mut panel, "⏶");
    assert_eq!(step_names(&panel), ["Bsp", "Fill"]);
    click(&mut panel, "🗙");
    assert!(
        step_names(&panel) == ["Bsp"]
            && level(&panel).floor(0).unwrap().select(Tile::DOOR).len() == 28
    );

    choose(&mut panel, "custom", "caves");
    assert_eq!(Ok(level(&panel)), LevelPreset::Caves.recipe().generate(1));
}

#[test]
fn a_replay_plays_to_its_end_and_leaves_the_games_level_alone() {
    let mut panel = panel(LevelPreset::Maze);
    let before = level(&panel);
    click(&mut panel, "Replay");
    wait_for(&mut panel, |panel| panel.query_by_label("Finished").is_some());
    click(&mut panel, "Play");
    assert!(panel.query_by_label("Finished").is_none() && panel.query_by_label("Pause").is_some());
    assert_eq!(level(&panel), before);
    wait_for(&mut panel, |panel| {
        panel.query_by_label("Finished").is_some() && panel.query_by_label("Play").is_some()
    });
}

#[test]
fn each_overlay_shows_and_goes() {
    let mut panel = panel(LevelPreset::Rooms);
    let sprites = |panel: &mut Panel| panel.state_mut().1.all::<With<Sprite>>();
    for pair in ["No overlay", "Rooms", "Regions", "Distance", "No overlay"].windows(2) {
        let before = sprites(&mut panel);
        panel.get_all_by_value(pair[0]).next().unwrap().click();
        panel.run_steps(2);
        click(&mut panel, pair[1]);
        wait_for(&mut panel, |panel| sprites(panel) != before);
        assert_eq!(sprites(&mut panel).len(), usize::from(pair[1] != "No overlay"));
    }
}

fn click_bottom_left_of_example(panel: &mut Panel) {
    let on_ground =
        panel.get_by_label("Example").rect().left_bottom() + bevy_egui::egui::vec2(5.0, -5.0);
    panel.hover_at(on_ground);
    panel.drag_at(on_ground);
    panel.drop_at(on_ground);
    panel.run_steps(5);
}

#[test]
fn a_click_on_the_example_makes_a_tile_solid_and_the_level_finishable() {
    let mut examples = bevy_runmap::runmap::level::Examples::default();
    examples
        .add_text("---------\n---------\n---------\n---------\n#########\n###---###\n###---###")
        .unwrap();
    examples.add_text("---------\n---------\n---------\n---------\n#########").unwrap();
    let mut panel = panel(examples.recipe(None).unwrap().sized(30, 14));
    panel.run_steps(3);
    assert!(level(&panel).route().is_empty());

    click_bottom_left_of_example(&mut panel);
    let solid: String =
        recipe(&panel).tiles.iter().filter(|tile| !tile.walkable).map(|tile| tile.glyph).collect();
    assert_eq!((solid.as_str(), level(&panel).route().last().map(|spot| spot.x)), ("#", Some(29)));
}

#[test]
fn a_click_on_a_top_down_example_brings_no_jumps() {
    let mut examples = bevy_runmap::runmap::level::Examples::default();
    examples.add_text("#######\n#.....#\n#.....#\n#.....#\n~######").unwrap();
    let mut panel = panel(examples.top_down_recipe("#").unwrap().sized(30, 14));
    panel.run_steps(3);
    click_bottom_left_of_example(&mut panel);
    let recipe = recipe(&panel);
    assert!(recipe.tiles.iter().any(|tile| tile.glyph == '~' && !tile.walkable));
    assert!(recipe.generate(1).is_ok_and(|level| level.route().is_empty() && level.is_connected()));
}
