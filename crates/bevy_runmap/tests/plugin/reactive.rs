//! An app that runs a frame only on input or on request.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_runmap::{RecipeAsset, ViewScreen, prelude::*};

use crate::{
    game::{Game, step},
    project::Project,
};

/// Runs one frame, as input would, and then those that are asked for. It gives their number.
fn run_until_asleep(game: &mut Game) -> usize {
    for frames in 1..20_000 {
        game.world_mut().resource_mut::<Messages<RequestRedraw>>().clear();
        game.update();
        if game.world().resource::<Messages<RequestRedraw>>().is_empty() {
            return frames;
        }
    }
    panic!("it never sleeps");
}

#[test]
fn a_glide_runs_to_its_end_and_then_the_app_sleeps() {
    let mut game = Game::new();
    game.insert_resource(DebugPanel::OFF);
    let view = game.spawn((Run::from_seed(1), RunMapView::default()));
    (0..8).for_each(|_| step(&mut game.world_mut().get_mut::<Run>(view).unwrap()));
    assert!(run_until_asleep(&mut game) > 10);
    let at_rest = game.first_open(view);
    game.frames(50);
    assert_eq!((game.first_open(view), run_until_asleep(&mut game)), (at_rest, 1));
}

#[test]
fn files_large_levels_and_nodes_arrive_with_no_input() {
    let large = "(width: 900, height: 900, steps: [Maze()])";
    let mut project = Project::new(&[("a.level.ron", large), ("a.runmap.ron", "()")]);
    project.game.insert_resource(DebugPanel::OFF);
    project.game.spawn(Camera2d);
    let plan = LevelPlan::new(project.load::<RecipeAsset>("a.level.ron"), 1);
    let level = project.game.world_mut().spawn(plan).id();
    run_until_asleep(&mut project.game);
    assert!(project.game.world().get::<ShownLevel>(level).is_some());

    let node = Node { width: px(500), height: px(500), ..default() };
    let area = ViewArea::Node(project.game.world_mut().spawn(node).id());
    let plan = RunPlan::new(1, project.load("a.runmap.ron"));
    let view = project.game.world_mut().spawn((plan, RunMapView { area, ..default() })).id();
    run_until_asleep(&mut project.game);
    let camera = project.game.all::<(With<Camera>, With<ChildOf>)>()[0];
    let camera = project.game.get::<Camera>(camera);
    assert!(project.game.get::<ViewScreen>(view).is_shown() && camera.is_active);
    assert_eq!(camera.physical_target_size(), Some(UVec2::splat(500)));
}
