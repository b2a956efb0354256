//! An entity lives as long as the thing that it stands for.

use bevy::prelude::*;
use bevy_runmap::{
    LevelExit, LevelRoom, MapEdge, RoomSight, ShownMap, Source, TileEntity, prelude::*,
    runmap::grid::Area,
};

use crate::game::{Game, Log, NOTHING, still};

fn level_entities(game: &mut Game) -> Vec<Entity> {
    let mut entities = game.all::<Or<(With<Spot>, With<LevelRoom>)>>();
    entities.sort();
    entities
}

#[test]
fn a_levels_entities_outlast_every_change_that_leaves_their_things() {
    let mut game = Game::new();
    let recipe = Recipe { floors: 2, ..LevelPreset::Bsp.recipe().sized(100, 30) };
    let level = game.spawn(LevelPlan::new(recipe, 1));
    let before = level_entities(&mut game);

    game.edit(level, |view: &mut LevelView| (view.tile_size, view.floor) = (40.0, 1));
    game.edit(level, |level: &mut Level| level.set_exit(Spot::new((99, 0), 0)));
    game.edit(level, |level: &mut Level| *level = level.clone());
    game.edit(level, |level: &mut Level| level.edit_floor(0, |_| ()));
    game.edit(level, |view: &mut LevelView| view.tile_entities = vec!["door".into()]);
    assert_eq!(level_entities(&mut game), before);
    let marked = game.all::<With<TileEntity>>();
    assert!(!marked.is_empty() && marked.iter().all(|&door| *game.get::<Tile>(door) == Tile::DOOR));

    for &entity in &before {
        let shown = game.get::<ShownLevel>(level);
        let expected = match game.world().get::<Spot>(entity) {
            Some(&spot) => shown.position(spot),
            None => shown.rect(game.get::<LevelRoom>(entity).area()).center(),
        };
        assert_eq!(game.get::<GlobalTransform>(entity).translation().xy(), expected);
    }
    let exit = game.all::<With<LevelExit>>()[0];
    assert_eq!(*game.get::<Spot>(exit), Spot::new((99, 0), 0));
    assert!(!game.get::<InheritedVisibility>(game.get::<ChildOf>(exit).parent()).get());

    game.edit(level, |view: &mut LevelView| view.tile_entities.clear());
    game.edit(level, |level: &mut Level| level.add_room("lair", 0, Area::new(1, 1, 2, 2)));
    let after = level_entities(&mut game);
    assert!(after.len() == before.len() + 1 && before.iter().all(|old| after.contains(old)));
    assert_eq!(game.all::<With<TileEntity>>(), []);
}

#[test]
fn a_level_that_is_put_back_as_it_was_loses_only_what_differs() {
    let mut game = Game::new();
    let saved: Level = "$.$".parse().unwrap();
    let level = game.spawn(saved.clone());
    let kept = game.get::<ShownLevel>(level).feature((0, 0));
    game.edit(level, |level: &mut Level| {
        (level.remove_feature((2, 0)), level.set((1, 0), Tile::TRAP))
    });
    game.edit(level, |level: &mut Level| *level = saved);
    let shown = game.get::<ShownLevel>(level);
    assert_eq!((shown.feature((0, 0)), shown.feature((1, 0))), (kept, None));
    assert!(shown.feature((2, 0)).is_some());
    assert_eq!(game.all::<With<Feature>>().len(), 2);
}

#[test]
fn an_edit_copies_no_floor() {
    let mut game = Game::new();
    let level = game.spawn(LevelPlan::new(LevelPreset::Caves, 1));
    let tiles = |game: &Game| game.get::<Level>(level).floor(0).unwrap().cells().as_ptr();
    let before = tiles(&game);
    game.edit(level, |level: &mut Level| level.set((0, 0), Tile::FLOOR));
    assert_eq!(tiles(&game), before);
}

#[test]
fn every_room_and_edge_of_a_new_map_is_added_with_its_view_in_place() {
    let mut game = Game::new();
    game.add_observer(
        |added: On<Add, (RoomId, MapEdge)>,
         view: Single<(&ShownMap, &Run)>,
         ends: Query<&Source>,
         mut log: ResMut<Log>| {
            assert_eq!(view.0.map(), view.1.map());
            log.0.push(ends.contains(added.entity).to_string());
        },
    );
    let view = game.spawn((Run::from_seed(1), RunMapView::default()));
    for seed in 2..5 {
        let (log, map) = (game.log(), game.get::<Run>(view).map().clone());
        assert_eq!(log.len(), map.rooms().count() + map.edges().count());
        assert_eq!(log.iter().filter(|is_source| *is_source == "true").count(), 1);
        game.edit(view, |run: &mut Run| run.set_seed(seed));
    }
}

#[test]
fn a_view_has_no_room_of_another_act() {
    let (game, view) = Game::with_view();
    let (shown, cell) = (game.get::<ShownMap>(view), game.open_rooms(view)[0]);
    let facts = |id| (shown.entity(id).is_some(), shown.state(id), shown.sight(id));
    assert_eq!(facts(RoomId::new(0, cell)), (true, RoomState::Open, RoomSight::Clear));
    assert_eq!(facts(RoomId::new(1, cell)), (false, RoomState::OutOfReach, RoomSight::Hidden));
}

#[test]
fn a_default_view_keeps_its_run_and_says_when_it_cannot_choose() {
    let mut game = Game::new();
    let first = game.spawn(Run::from_seed(1));
    let view = game.spawn((RunMapView::default(), still()));
    game.spawn(Run::from_seed(2));
    assert_eq!(game.get::<ShownMap>(view).map().seed(), Seed(1));
    assert_eq!(game.log(), NOTHING);

    let late = game.spawn(RunMapView::default());
    assert_eq!(
        game.log(),
        ["failed: a view cannot tell which of 2 runs to show; name one with `RunMapView::of`"]
    );
    game.despawn(first);
    assert_eq!([view, late].map(|view| game.get::<ShownMap>(view).map().seed()), [Seed(2); 2]);
}
