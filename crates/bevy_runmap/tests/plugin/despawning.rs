//! The game may despawn anything at any time.

use bevy::prelude::*;
use bevy_runmap::{
    InView, LevelExit, LevelRoom, LevelStart, MapEdge, ShownMap, Sink, Source, TileEntity,
    prelude::*,
};

use crate::game::{Game, Log, still};

fn spawn_view_and_level(game: &mut Game) -> [Entity; 2] {
    let doors = LevelView { tile_entities: vec!["door".into()], ..default() };
    let level = (LevelPlan::new(LevelPreset::Bsp.recipe().sized(30, 20), 1), doors);
    let view = (Run::from_seed(42), RunMapView::default(), still());
    [game.world_mut().spawn(view).id(), game.world_mut().spawn(level).id()]
}

#[derive(Resource, Default)]
struct Owners(Vec<Entity>);

/// Despawns the view and the level as soon as anything gets a `C`.
fn despawn_owners_on<C: Component>(game: &mut Game) {
    game.add_observer(|_: On<Add, C>, mut owners: ResMut<Owners>, mut commands: Commands| {
        owners.0.drain(..).for_each(|owner| commands.entity(owner).despawn());
    });
}

#[test]
fn an_observer_may_despawn_the_view_or_the_level_and_nothing_is_left() {
    let cases: [fn(&mut Game); 13] = [
        despawn_owners_on::<InView>,
        despawn_owners_on::<ShownMap>,
        despawn_owners_on::<RoomId>,
        despawn_owners_on::<Sink>,
        despawn_owners_on::<MapEdge>,
        despawn_owners_on::<Mesh2d>,
        despawn_owners_on::<Text2d>,
        despawn_owners_on::<Level>,
        despawn_owners_on::<ShownLevel>,
        despawn_owners_on::<LevelRoom>,
        despawn_owners_on::<LevelStart>,
        despawn_owners_on::<Feature>,
        despawn_owners_on::<TileEntity>,
    ];
    let mut game = Game::new();
    for (number, observe) in cases.into_iter().enumerate() {
        let observers = game.all::<With<Observer>>();
        let before = game.all::<()>().len();
        observe(&mut game);
        let owners = spawn_view_and_level(&mut game);
        game.insert_resource(Owners(owners.into()));
        game.frames(4);
        for added in game.all::<With<Observer>>().into_iter().filter(|own| !observers.contains(own))
        {
            game.despawn(added);
        }
        assert_eq!(game.all::<()>().len(), before, "case {number}");
    }
}

#[test]
fn a_level_despawned_as_it_is_spawned_is_never_ready() {
    let mut game = Game::new();
    despawn_owners_on::<Feature>(&mut game);
    game.add_observer(|_: On<LevelReady>, mut log: ResMut<Log>| log.0.push("ready".into()));
    let owners = spawn_view_and_level(&mut game);
    game.insert_resource(Owners(owners.into()));
    game.frames(4);
    assert!(game.log().is_empty() && game.world().get_entity(owners[1]).is_err());
}

#[test]
fn an_observer_may_despawn_a_part_and_the_rest_still_works() {
    let mut game = Game::new();
    game.add_observer(
        |added: On<Add, (RoomId, MapEdge, LevelExit, Feature)>, mut commands: Commands| {
            commands.entity(added.entity).despawn();
        },
    );
    let [view, level] = spawn_view_and_level(&mut game);
    game.insert(view, Transform::from_xyz(0.0, 0.0, 5.0));
    game.edit(level, |level: &mut Level| level.set_exit((1, 1)));
    game.edit(level, |view: &mut LevelView| view.tile_size = 8.0);
    assert_eq!(game.all::<Or<(With<Source>, With<Feature>, With<LevelExit>)>>(), []);
    game.click(game.first_open(view));
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn what_is_despawned_from_under_a_view_or_a_level_comes_back() {
    let mut game = Game::new();
    let owners = spawn_view_and_level(&mut game);
    game.insert(owners[0], Transform::from_xyz(0.0, 0.0, 5.0));
    game.frames(4);
    let census = |game: &mut Game| (game.all::<()>().len(), game.all::<With<Mesh2d>>().len());
    let before = census(&mut game);

    for owner in owners {
        game.world_mut().entity_mut(owner).despawn_related::<Children>();
    }
    game.frames(2);
    assert_eq!(census(&mut game), before);

    for drawn in game.all::<Or<(With<Mesh2d>, With<Text2d>)>>() {
        game.world_mut().despawn(drawn);
    }
    game.frames(2);
    assert_eq!(census(&mut game), before);
    game.click(game.first_open(owners[0]));
    assert_eq!(game.log(), ["entered 0"]);
}
