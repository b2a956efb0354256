//! Configs and themes from files that change.

use std::fs;

use bevy::{
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};
use bevy_runmap::{Picture, Travel, prelude::*, runmap};
use tempfile::TempDir;

use crate::game::{Game, engine, step};

struct Project {
    game: Game,
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self { game: Game::from_app(engine(Some(folder.path())), RunMapPlugins), folder }
    }

    fn load<A: Asset>(&self, name: &'static str) -> Handle<A> {
        self.game.world().resource::<AssetServer>().load(name)
    }

    /// Saves as Windows Notepad does when asked for Unicode.
    fn save(&self, name: &str, text: &str) {
        let bytes: Vec<_> =
            format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    fn wait_for_widths(&mut self, run: Entity, widths: &[u32]) {
        let has_widths = |run: &Run| run.maps().map(|map| map.width()).eq(widths.iter().copied());
        self.game.wait_for(|game| game.world().get::<Run>(run).is_some_and(has_widths));
    }

    fn wait_for_failure(&mut self, parts: &[&str]) {
        self.game.wait_for(|game| {
            game.log().iter().any(|line| parts.iter().all(|part| line.contains(part)))
        });
    }
}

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
    let level = project
        .game
        .spawn(LevelPlan::new(project.load::<bevy_runmap::RecipeAsset>("a.level.ron"), 1));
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
