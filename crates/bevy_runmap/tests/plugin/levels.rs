//! Levels as entities.

use std::sync::{Arc, Barrier};

use bevy::prelude::*;
use bevy_runmap::{
    LevelExit, LevelRoom, LevelStart, Picture, Recipe, TileEntity, TileSheet,
    prelude::*,
    runmap::{self, grid::Grid, level::Step},
};

use crate::game::{Game, Log, NOTHING, step, still};

fn game() -> Game {
    let mut game = Game::new();
    game.add_observer(
        |ready: On<LevelReady>, levels: Query<(&Level, &ShownLevel)>, mut log: ResMut<Log>| {
            log.0.push(format!("ready {}", levels.get(ready.entity).unwrap().0.seed()));
        },
    );
    game.add_observer(|clicked: On<TileClicked>, mut log: ResMut<Log>| {
        log.0.push(format!("{:?} {}", clicked.button, clicked.spot));
    });
    game
}

fn spots<C: Component>(game: &mut Game) -> Vec<(Spot, Tile)> {
    let mut spots: Vec<_> = game
        .all::<With<C>>()
        .into_iter()
        .map(|entity| (*game.get(entity), *game.get(entity)))
        .collect();
    spots.sort();
    spots
}

fn assert_entities_match(game: &mut Game, entity: Entity) {
    let level = game.get::<Level>(entity).clone();
    let cells = || {
        (0..level.floor_count())
            .flat_map(|floor| level.bounds().cells().map(move |pos| Spot::new(pos, floor)))
    };
    let sorted = |mut spots: Vec<(Spot, Tile)>| (spots.sort(), spots).1;
    assert_eq!(
        spots::<Feature>(game),
        sorted(cells().filter_map(|spot| Some((spot, level.feature(spot)?))).collect())
    );
    let walls = cells()
        .filter(|&spot| level.terrain(spot) == Some(Tile::WALL))
        .map(|spot| (spot, Tile::WALL));
    assert_eq!(spots::<TileEntity>(game), sorted(walls.collect()));
    assert_eq!(game.all::<With<LevelRoom>>().len(), level.rooms().len());
    for (marked, spot) in [
        (game.all::<With<LevelStart>>(), level.start()),
        (game.all::<With<LevelExit>>(), level.exit()),
    ] {
        assert_eq!(
            marked.iter().map(|&end| *game.get::<Spot>(end)).collect::<Vec<_>>(),
            Vec::from_iter(spot)
        );
    }
}

/// The images that one frame changes.
fn redrawn(game: &mut Game, level: Entity, change: impl FnOnce(&mut Level)) -> usize {
    game.frames(3);
    game.world_mut().resource_mut::<Messages<AssetEvent<Image>>>().clear();
    game.edit(level, change);
    game.world_mut().resource_mut::<Messages<AssetEvent<Image>>>().drain().count()
}

#[test]
fn entities_follow_the_level_and_nothing_outlasts_it() {
    let mut game = game();
    let census = |game: &mut Game| {
        (
            game.all::<()>().len(),
            game.world().resource::<Assets<Image>>().len(),
            game.world().resource::<Assets<Mesh>>().len(),
        )
    };
    game.frames(4);
    let before = census(&mut game);
    let recipe = Recipe { floors: 2, ..LevelPreset::Bsp.recipe().sized(30, 20) };
    let level = game.spawn((
        LevelPlan::new(recipe, 1),
        LevelView { tile_entities: vec!["Wall".into()], ..default() },
    ));
    assert_entities_match(&mut game, level);

    let (untouched, removed) = (spots::<Feature>(&mut game)[0].0, spots::<Feature>(&mut game)[1].0);
    let kept = game.get::<ShownLevel>(level).feature(untouched);
    game.edit(level, |level: &mut Level| {
        (level.remove_feature(removed), level.set((0, 3), Tile::DOOR), level.set_exit((0, 3)))
    });
    assert_entities_match(&mut game, level);
    assert_eq!(game.get::<ShownLevel>(level).feature(untouched), kept);
    assert_eq!(game.log(), ["ready 1"]);

    let loaded: Level =
        runmap::from_ron(runmap::to_ron(game.get::<Level>(level)).unwrap()).unwrap();
    game.insert(level, loaded);
    assert_entities_match(&mut game, level);
    game.edit(level, |plan: &mut LevelPlan| plan.seed = Seed(2));
    assert_entities_match(&mut game, level);
    assert_eq!(game.log(), ["ready 1", "ready 2"]);

    game.despawn(level);
    game.frames(4);
    assert_eq!(census(&mut game), before);
}

#[test]
fn a_changed_tile_redraws_only_its_chunk() {
    let mut game = game();
    let level = game.spawn(Level::from(Grid::new(200, 200, Tile::FLOOR).unwrap()));
    assert_eq!(game.all::<With<Mesh2d>>().len(), 16);
    assert_eq!(redrawn(&mut game, level, |level| _ = level.set((70, 70), Tile::WALL)), 1);
    assert_eq!(
        redrawn(&mut game, level, |level| _ = level.set((70, 63), Tile::WALL)),
        2,
        "its neighbour's look changes too"
    );
    assert_eq!(redrawn(&mut game, level, |level| _ = level.set((70, 70), Tile::WALL)), 0);
}

#[test]
fn only_the_floor_on_show_is_visible_and_clicked() {
    let mut game = game();
    let place = Transform::from_xyz(100.0, -40.0, 0.0).with_scale(Vec3::splat(1.5));
    let level = game.spawn((
        LevelPlan::new(Recipe { floors: 3, ..LevelPreset::Rooms.recipe().sized(20, 20) }, 1),
        place,
    ));
    game.edit(level, |view: &mut LevelView| view.floor = 2);
    for feature in game.all::<With<Feature>>() {
        let parent = game.get::<ChildOf>(feature).parent();
        assert_eq!(
            game.get::<InheritedVisibility>(parent).get(),
            game.get::<Spot>(feature).floor == 2
        );
    }

    let (shown, transform) = (game.get::<ShownLevel>(level), game.get::<GlobalTransform>(level));
    let point = shown.to_world(transform, (3, 17));
    assert_eq!(
        (point, shown.spot_at(transform, point + 11.0)),
        (Vec2::new(-56.0, -220.0), Some(Spot::new((3, 17), 2)))
    );
    assert_eq!(shown.spot_at(transform, Vec2::new(-141.0, 0.0)), None);

    game.log();
    let on_screen = Vec2::new(640.0 + point.x, 360.0 - point.y);
    game.drag(MouseButton::Left, &[on_screen, on_screen + 30.0, on_screen]);
    game.drag(MouseButton::Right, &[on_screen]);
    assert_eq!(game.log(), ["Secondary (3, 17) of floor 2"]);
    game.spawn((
        Run::from_seed(1),
        RunMapView { mode: ViewMode::ReadOnly, ..default() },
        still(),
        Transform::from_xyz(0.0, 0.0, 5.0),
    ));
    game.click(on_screen);
    assert_eq!(game.log(), NOTHING, "a map lies over it");
}

#[test]
fn a_large_level_stalls_no_frame_and_the_newest_request_wins() {
    let mut game = game();
    let level = game.spawn(LevelPlan::new(LevelPreset::Maze, 1));
    let gate = Arc::new(Barrier::new(2));
    let (mut slow, in_step) = (
        Recipe { steps: vec![Step::Custom("wait".into())], ..Recipe::default().sized(300, 300) },
        gate.clone(),
    );
    slow.custom.define("wait", move |_, _| Ok((0..2).for_each(|_| _ = in_step.wait())));

    game.insert(level, LevelPlan::new(slow, 2));
    gate.wait();
    game.insert(level, LevelPlan::new(LevelPreset::Caves.recipe().sized(300, 300), 3));
    assert!(game.get::<Level>(level).seed() != Seed(2) && !game.all::<With<Mesh2d>>().is_empty());
    gate.wait();
    game.wait_for(|game| game.get::<Level>(level).seed() == Seed(3));
    game.frames(5);
    assert_eq!(game.log(), ["ready 1", "ready 3"]);

    game.insert(level, LevelPlan::new(LevelPreset::Caves.recipe().sized(5000, 5000), 4));
    game.wait_for(|game| game.log().iter().any(|line| line.contains("from 1 to 16777216")));
    assert_eq!(game.get::<Level>(level).seed(), Seed(3));
}

#[test]
fn a_rooms_level_is_the_same_whichever_route_led_there() {
    let recipes = RoomRecipes::default().with("Boss", LevelPreset::Maze);
    let [left, right] = [Iterator::min, Iterator::max].map(|pick| {
        let mut run = Run::from_seed(42);
        run.move_to(pick(run.open_rooms().into_iter()).unwrap()).unwrap();
        assert_eq!(recipes.plan_for(&run.current_room().unwrap()), None);
        (0..15).for_each(|_| step(&mut run));
        recipes.plan_for(&run.current_room().unwrap()).unwrap()
    });
    assert_eq!(left, right);
}

#[test]
fn a_theme_brings_its_own_tiles() {
    let mut game = game();
    let image = game.world_mut().resource_mut::<Assets<Image>>().add(Image::default());
    let level = game.spawn("#$".parse::<Level>().unwrap());
    let cells = |game: &mut Game| {
        let mut images = game.world().resource::<Assets<Image>>().iter().map(|(_, image)| image);
        let cells = images.find(|image| image.size() == UVec2::new(2, 1)).unwrap();
        cells
            .data
            .as_ref()
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u16::from_le_bytes(bytes))
            .collect::<Vec<_>>()
    };
    let before = cells(&mut game);
    let tileset = TileSheet {
        image: Picture::Handle(image),
        grid: (4, 4),
        tiles: [("Chest".into(), 5), ("wall".into(), 99)].into(),
    };
    game.insert(level, Theme { tileset: Some(tileset), ..default() });
    game.frames(4);
    assert_eq!(cells(&mut game), [before[0], before[1], before[2], 0x8005]);
}

#[test]
fn a_server_gets_levels_and_their_entities() {
    let mut game = Game::from_app(App::new(), (MinimalPlugins, RunMapPlugins));
    let level = game.spawn((
        LevelPlan::new(LevelPreset::Vaults, 1),
        LevelView { tile_entities: vec!["wall".into()], ..default() },
    ));
    assert_entities_match(&mut game, level);
}
