//! The panel's controls, in an egui window of a game's own.

use bevy_egui::egui::{self, accesskit::Role};
use bevy_runmap::{MapConfig, MapPreset, Run, RunPanel, Seed, runmap};
use egui_kittest::{Harness, kittest::Queryable};

use crate::controls::{click, wait_for};

type Panel = Harness<'static, (RunPanel, Run)>;

fn panel(preset: MapPreset) -> Panel {
    let state = (RunPanel::default(), Run::new(42, preset).unwrap());
    Harness::builder()
        .with_size([420.0, 2600.0])
        .build_ui_state(|ui, (panel, run)| panel.show(ui, &mut &mut *run), state)
}

fn type_into(panel: &mut Panel, field: fn(&Panel) -> egui_kittest::Node, text: &str) {
    field(panel).focus();
    panel.step();
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    field(panel).type_text(text);
    panel.key_press(egui::Key::Enter);
    panel.run_steps(2);
}

fn run(panel: &Panel) -> &Run {
    &panel.state().1
}

fn config(panel: &Panel) -> &MapConfig {
    run(panel).config().unwrap()
}

#[test]
fn a_seed_is_typed_stepped_rerolled_and_gone_back_to() {
    let mut panel = panel(MapPreset::Default);
    type_into(&mut panel, |panel| panel.get_by_role_and_label(Role::TextInput, "Seed"), "Ember");
    let ember = Seed::from_text("ember");
    for (button, seed) in [
        (" + ", ember.plus(1)),
        (" - ", ember),
        ("Back", ember.plus(1)),
        ("Back", ember),
        ("Back", Seed(42)),
    ] {
        click(&mut panel, button);
        assert_eq!(run(&panel), &Run::from_seed(seed), "after {button}");
    }
    click(&mut panel, "Reroll");
    assert_ne!(run(&panel).seed(), Seed(42));
}

#[test]
fn a_config_that_cannot_work_shows_its_error_and_keeps_the_map() {
    let mut panel = panel(MapPreset::Fair);
    let before = run(&panel).clone();
    let height: fn(&Panel) -> egui_kittest::Node =
        |panel| panel.get_all_by_role(Role::SpinButton).nth(2).unwrap();
    type_into(&mut panel, height, "3");
    assert!(
        panel.query_by_label("every route needs 2 `rest`, but only row 2 allows one").is_some()
    );
    assert_eq!(run(&panel), &before);
    type_into(&mut panel, height, "300");
    wait_for(&mut panel, |panel| run(panel).map().height() == 300);
    panel.step();
    assert!(panel.query_by_label_contains("every route").is_none());
}

#[test]
fn a_refusal_that_takes_a_search_comes_from_another_thread() {
    let mut config = MapPreset::Spire.config();
    (config.height, config.kinds[1].on_every_route.most) = (5, Some(1));
    let mut panel = panel(MapPreset::Default);
    panel.state_mut().1.set_config(config).unwrap();
    panel.run_steps(2);
    panel.get_all_by_role(Role::SpinButton).nth(2).unwrap().focus();
    panel.step();
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    panel.get_all_by_role(Role::SpinButton).nth(2).unwrap().type_text("30");
    panel.run_steps(2);
    let has_error = |panel: &Panel| panel.query_by_label_contains("at most 1 `event`").is_some();
    assert!(!has_error(&panel));
    wait_for(&mut panel, |panel| has_error(panel));
    assert_eq!(run(&panel).map().height(), 5);
}

#[test]
fn the_panel_counts_and_adds_kinds_of_edge_and_tags() {
    let mut panel = panel(MapPreset::Caravan);
    for count in ["\u{a0}road", "1\u{a0}burning"] {
        assert!(panel.query_by_label_contains(count).is_some(), "{count}");
    }
    click(&mut panel, "Rules");
    click(&mut panel, "tags");
    click(&mut panel, "Add");
    wait_for(&mut panel, |panel| config(panel).tags.len() == 5);
}

#[test]
fn a_large_map_arrives_later_and_loses_nothing_that_the_game_did_meanwhile() {
    let mut panel = panel(MapPreset::Default);
    panel.get_all_by_role(Role::SpinButton).nth(2).unwrap().focus();
    panel.step();
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    panel.get_all_by_role(Role::SpinButton).nth(2).unwrap().type_text("1000");
    panel.step();
    assert_eq!(run(&panel).map().height(), 15);
    panel.state_mut().1.set_jumps(3);
    wait_for(&mut panel, |panel| run(panel).map().height() == 1000);
    assert_eq!(run(&panel).jumps(), 3);
    assert_eq!(panel.state_mut().1.take_events().len(), 1, "an event would be announced twice");
}

#[test]
fn the_editor_changes_rules_and_adds_and_removes_kinds() {
    let mut panel = panel(MapPreset::Default);
    click(&mut panel, "Rules");
    for checkbox in 0..2 {
        panel.get_all_by_role(Role::CheckBox).nth(checkbox).unwrap().click();
        panel.run_steps(2);
    }
    assert!(config(&panel).crossings && config(&panel).first_rooms.is_some());

    click(&mut panel, "kinds");
    click(&mut panel, "Add");
    click(&mut panel, "⏶");
    let names = |panel: &Panel| {
        config(panel).kinds[5..].iter().map(|kind| kind.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&panel), ["new kind", "treasure"]);
    click(&mut panel, "🗙");
    assert_eq!(names(&panel), ["new kind"]);
}

#[test]
fn the_survey_fills_in_and_a_bar_loads_its_seed() {
    let mut panel = panel(MapPreset::Spire);
    click(&mut panel, "Survey");
    wait_for(&mut panel, |panel| panel.query_by_label("5000 of 5000 seeds, 0 failed").is_some());
    let bars = runmap::MapGenerator::new(config(&panel))
        .unwrap()
        .survey((0..5000).map(Seed))
        .rooms
        .histogram(24);
    let last_bar =
        panel.get_by_label("rooms histogram").rect().right_center() - egui::vec2(2.0, 0.0);
    panel.hover_at(last_bar);
    panel.drag_at(last_bar);
    panel.drop_at(last_bar);
    panel.run_steps(2);
    assert_eq!(Some(run(&panel).seed()), bars.last().unwrap().seed);
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.runmap.ron");
    std::fs::write(&file, "old").unwrap();
    let mut panel = panel(MapPreset::Fair);
    click(&mut panel, "Save");
    type_into(
        &mut panel,
        |panel| panel.get_all_by_role(Role::TextInput).last().unwrap(),
        file.to_str().unwrap(),
    );
    for answer in ["Keep it", "Replace it"] {
        click(&mut panel, "Save as RON");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
        click(&mut panel, answer);
    }
    assert_eq!(&runmap::files::read_ron::<MapConfig>(&file).unwrap(), config(&panel));
}
