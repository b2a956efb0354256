//! Configs and themes from files that change.

use bevy::{
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};
use bevy_runmap::{ConfigAsset, Picture, RecipeAsset, Travel, prelude::*, runmap};

use crate::{
    game::{NOTHING, step},
    project::Project,
};

#[test]
fn an_edit_regenerates_its_own_act_and_a_bad_one_loses_nothing() {
    let mut project =
        Project::new(&[("one.runmap.ron", "(width: 3)"), ("two.runmap.ron", "(width: 4)")]);
    let plan =
        RunPlan::new(5, project.load("one.runmap.ron")).with_act(project.load("two.runmap.ron"));
    let run = project.game.spawn(plan);
    project.wait_for_widths(run, &[3, 4]);
    project.game.edit(run, step);

    project.save("two.runmap.ron", "(Width: 5)");
    project.wait_for_widths(run, &[3, 5]);
    project.save("one.runmap.ron", "(\r\nwidht: 9)");
    project.wait_for_failure(&["one.runmap.ron", "line 2", "`widht`"]);
    assert_eq!(project.game.get::<Run>(run).path().len(), 1);

    project.save("one.runmap.ron", "(width: 9)");
    project.wait_for_widths(run, &[9, 5]);
    assert_eq!(project.game.get::<Run>(run).path().len(), 0);
}

#[test]
fn a_file_that_failed_at_first_recovers() {
    let mut project = Project::new(&[("a.runmap.ron", "(width: 1, first_rooms: (least: 2))")]);
    let run = project.game.spawn(RunPlan::new(5, project.load("a.runmap.ron")));
    project.wait_for_failure(&["a.runmap.ron", "first rooms number at least 2"]);
    project.save("a.runmap.ron", "(width: 2)");
    project.wait_for_widths(run, &[2]);
}

#[test]
fn a_loaded_save_keeps_its_own_maps() {
    let mut project = Project::new(&[("a.runmap.ron", "(width: 3)")]);
    let plan = RunPlan::new(5, project.load("a.runmap.ron"));
    let saved: Run = runmap::from_ron(runmap::to_ron(&Run::from_seed(1)).unwrap()).unwrap();
    let (loaded, fresh) =
        (project.game.spawn((plan.clone(), saved.clone())), project.game.spawn(plan));
    project.wait_for_widths(fresh, &[3]);
    project.save("a.runmap.ron", "(width: 4)");
    project.wait_for_widths(fresh, &[4]);
    assert_eq!(project.game.get::<Run>(loaded), &saved);
}

#[test]
fn a_theme_reloads_and_a_bad_one_loses_nothing() {
    let mut project = Project::new(&[("a.theme.ron", "(travel: Left)")]);
    let view = project.game.spawn((
        Run::from_seed(1),
        RunMapView::default(),
        ThemeHandle(project.load("a.theme.ron")),
    ));
    project.game.edit(view, step);
    project.game.wait_for(|game| game.get::<Theme>(view).travel == Travel::Left);

    project.save("a.theme.ron", "(travel: Down, colors: (ink: \"blue\"))");
    project.wait_for_failure(&["a.theme.ron", "colors.ink", "\"blue\" is not a colour"]);
    assert_eq!(project.game.get::<Theme>(view).travel, Travel::Left);
    project.save("a.theme.ron", "(travel: down)");
    project.game.wait_for(|game| game.get::<Theme>(view).travel == Travel::Down);
    assert_eq!(project.game.get::<Run>(view).path().len(), 1);
}

#[test]
fn a_themes_pictures_load_by_path() {
    let mut project = Project::new(&[]);
    let size = bevy::image::ToExtents::to_extents(UVec2::new(8, 4));
    let sheet = Image::new_fill(
        size,
        TextureDimension::D2,
        &[255; 4],
        TextureFormat::Rgba8UnormSrgb,
        default(),
    );
    sheet.try_into_dynamic().unwrap().save(project.folder.path().join("sheet.png")).unwrap();
    let theme: Theme = runmap::from_ron(
        r#"(kinds: {"fight": (image: Cell(path: "sheet.png", grid: (2, 1), index: 1)), "shop": (image: Path("missing.png"))})"#,
    )
    .unwrap();
    assert!(matches!(theme.kinds["shop"].image, Some(Picture::Path(_))));
    project.game.spawn(Camera2d);
    project.game.spawn((
        Run::from_seed(1),
        RunMapView::default(),
        Theme { animate: false, ..theme },
    ));
    let sheet = project.load::<Image>("sheet.png");
    project.game.wait_for(|game| {
        game.world()
            .resource::<Assets<ColorMaterial>>()
            .iter()
            .any(|(_, material)| material.texture.as_ref() == Some(&sheet))
    });
}

#[test]
fn built_in_themes_read_back() {
    for theme in [Theme::parchment(), Theme::dark()] {
        let text = runmap::to_ron(&theme).unwrap();
        assert_eq!(runmap::to_ron(&runmap::from_ron::<Theme>(&text).unwrap()).unwrap(), text);
    }
}

#[test]
fn a_view_waits_for_its_theme_and_the_next_finds_it_loaded() {
    let mut project =
        Project::new(&[("a.theme.ron", "(travel: Left, font: Path(\"missing.ttf\"))")]);
    project.game.spawn(Camera2d);
    project.game.spawn(Run::from_seed(1));
    for is_first in [true, false] {
        let view = (RunMapView::default(), ThemeHandle(project.load("a.theme.ron")));
        let view = project.game.world_mut().spawn(view).id();
        let mut frames = 0;
        project.game.wait_for(|game| {
            frames += 1;
            game.get::<bevy_runmap::ViewScreen>(view).is_shown()
        });
        assert!(
            project.game.get::<Theme>(view).travel == Travel::Left && (is_first || frames == 1)
        );
        let label = project.game.all::<With<Text2d>>()[0];
        assert_eq!(project.game.get::<TextFont>(label).font, TextFont::default().font);
        project.game.despawn(view);
    }
}

#[test]
fn a_recipe_reloads_with_the_games_own_steps_and_a_bad_one_loses_nothing() {
    let mut project =
        Project::new(&[("a.level.ron", "(width: 20, height: 9, steps: [Custom(\"flood\")])")]);
    let mut steps = project.game.world_mut().resource_mut::<bevy_runmap::GameSteps>();
    steps.define("flood", |level, _| Ok(_ = level.set((0, 0), Tile::WATER)));
    let level = project.game.spawn(LevelPlan::new(project.load::<RecipeAsset>("a.level.ron"), 1));
    project.game.wait_for(|game| {
        game.world()
            .get::<Level>(level)
            .is_some_and(|level| level.tile((0, 0)) == Some(Tile::WATER))
    });

    project.save("a.level.ron", "(steps: [Fill(tile: \"lava\")])");
    project.wait_for_failure(&["step 1 (Fill)", "`lava`"]);
    assert_eq!(project.game.get::<Level>(level).width(), 20);
    project.save("a.level.ron", "(width: 30, steps: [maze()])");
    project.game.wait_for(|game| game.get::<Level>(level).width() == 30);
}

const HALL: &str = "(width: 9, height: 9, steps: [Fill(tile: \"floor\")])";

fn dig(level: &mut Level) {
    level.set((1, 1), Tile::CHEST);
}

/// Saves a file, and waits until it has been loaded again.
fn save_and_wait<A: Asset>(project: &mut Project, name: &str, text: &str) {
    project.game.world_mut().resource_mut::<Messages<AssetEvent<A>>>().clear();
    project.save(name, text);
    project.game.wait_for(|game| {
        let mut events =
            game.world().resource::<Messages<AssetEvent<A>>>().iter_current_update_messages();
        events.any(|event| matches!(event, AssetEvent::Modified { .. }))
    });
    project.game.frames(3);
}

#[test]
fn a_plan_spawned_as_its_recipe_arrives_is_generated_once() {
    let mut project = Project::new(&[]);
    let recipe = RecipeAsset(runmap::from_ron(HALL).unwrap());
    let recipe = project.game.world_mut().resource_mut::<Assets<RecipeAsset>>().add(recipe);
    let level = project.game.world_mut().spawn(LevelPlan::new(recipe, 1)).id();
    project.game.update();
    project.game.edit(level, dig);
    project.game.frames(3);
    assert_eq!(project.game.get::<Level>(level).feature((1, 1)), Some(Tile::CHEST));
}

#[test]
fn a_file_saved_with_only_a_comment_changed_loses_no_edit() {
    let mut project = Project::new(&[("a.level.ron", HALL), ("a.theme.ron", "(travel: Left)")]);
    let plan = LevelPlan::new(project.load::<RecipeAsset>("a.level.ron"), 1);
    let level = project.game.spawn((plan, ThemeHandle(project.load("a.theme.ron"))));
    project.game.wait_for(|game| {
        game.world().get::<Level>(level).is_some()
            && game.get::<Theme>(level).travel == Travel::Left
    });
    project.game.edit(level, dig);
    project.game.edit(level, |theme: &mut Theme| theme.paper = false);

    save_and_wait::<RecipeAsset>(&mut project, "a.level.ron", &format!("// A hall.\n{HALL}"));
    save_and_wait::<Theme>(&mut project, "a.theme.ron", "// Westwards.\n(travel: Left)");
    project.game.edit(level, |plan: &mut LevelPlan| plan.seed = Seed(1));
    assert_eq!(project.game.get::<Level>(level).feature((1, 1)), Some(Tile::CHEST));
    assert!(!project.game.get::<Theme>(level).paper);
}

#[test]
fn a_saved_level_beside_its_plan_is_kept_until_the_plan_changes() {
    let mut project = Project::new(&[("a.level.ron", HALL)]);
    let saved: Level = "#$#".parse().unwrap();
    let from_file = LevelPlan::new(project.load::<RecipeAsset>("a.level.ron"), 1);
    let large = LevelPlan::new(LevelPreset::Caves.recipe().sized(400, 400), 1);
    let mut kept = Vec::new();
    for plan in [from_file.clone(), LevelPlan::new(LevelPreset::Caves, 1), large] {
        kept.push(project.game.world_mut().spawn((plan.clone(), saved.clone())).id());
        let given_later = project.game.world_mut().spawn(plan).id();
        project.game.update();
        project.game.insert(given_later, saved.clone());
        kept.push(given_later);
    }
    let fresh = project.game.spawn(from_file);
    project.game.wait_for(|game| game.world().get::<Level>(fresh).is_some());
    project.save("a.level.ron", &HALL.replace("width: 9", "width: 12"));
    project.game.wait_for(|game| game.get::<Level>(fresh).width() == 12);
    assert!(kept.iter().all(|&level| *project.game.get::<Level>(level) == saved));

    project.game.edit(kept[0], |plan: &mut LevelPlan| plan.seed = Seed(2));
    assert_eq!(project.game.get::<Level>(kept[0]).width(), 12);
}

#[test]
fn a_file_that_failed_before_its_plan_was_spawned_is_reported_once() {
    let mut project = Project::new(&[("a.runmap.ron", "(widht: 3)"), ("a.theme.ron", "(")]);
    let config = project.load::<ConfigAsset>("a.runmap.ron");
    let recipe = project.load::<RecipeAsset>("missing.level.ron");
    let theme = project.load::<Theme>("a.theme.ron");
    let files = [config.id().untyped(), recipe.id().untyped(), theme.id().untyped()];
    project.game.wait_for(|game| {
        files
            .iter()
            .all(|&file| game.world().resource::<AssetServer>().load_state(file).is_failed())
    });
    project.game.frames(5);
    assert_eq!(project.game.log(), NOTHING);

    let run = project.game.spawn(RunPlan::new(1, config.clone()).with_act(config));
    project.game.spawn(LevelPlan::new(recipe, 1));
    project.game.spawn((RunMapView::default(), ThemeHandle(theme)));
    let log = project.game.log();
    let paths: Vec<_> = log.iter().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(paths, ["a.runmap.ron", "missing.level.ron", "a.theme.ron"]);
    assert!(log[0].contains("`widht`"));

    project.save("a.runmap.ron", "(width: 3)");
    project.wait_for_widths(run, &[3, 3]);
}
