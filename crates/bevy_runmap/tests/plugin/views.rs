//! Rooms and edges as entities, and what a view owns.

use bevy::prelude::*;
use bevy_runmap::{
    EdgeCurve, EdgeState, MapEdge, RoomSeed, ShownMap, Sink, Source, Travel, ViewScroll, prelude::*,
};

use crate::game::{Game, step, still};

const WINDOW: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1280.0, 720.0) };

fn assert_entities_match_the_run(game: &mut Game, view: Entity) {
    let run = game.get::<Run>(view).clone();
    let (map, progress) = (run.map(), run.progress());
    let (rooms, edges) =
        (game.all::<(With<RoomId>, With<Name>)>(), game.all::<(With<MapEdge>, With<Name>)>());
    assert_eq!((rooms.len(), edges.len()), (map.rooms().count(), map.edges().count()));
    for room in rooms {
        let id = *game.get::<RoomId>(room);
        assert_eq!((id.act, game.get::<Kind>(room)), (run.act(), map.kind(id).unwrap()));
        assert_eq!(
            (**game.get::<RoomSeed>(room), *game.get::<RoomState>(room)),
            (map.room_seed(id), progress.state(id))
        );
    }
    for edge in edges {
        let (MapEdge { from, to }, curve) = (*game.get(edge), game.get::<EdgeCurve>(edge));
        let place = |id| {
            game.get::<Transform>(game.get::<ShownMap>(view).entity(id).unwrap()).translation.xy()
        };
        assert!(map.has_edge(from, to) && (curve.from, curve.to) == (place(from), place(to)));
        let is_taken = progress.trail().windows(2).any(|step| step == [from.cell(), to.cell()]);
        assert_eq!(*game.get::<EdgeState>(edge) == EdgeState::Taken, is_taken);
    }
    for (ends, cell) in
        [(game.all::<With<Source>>(), map.source()), (game.all::<With<Sink>>(), map.sink())]
    {
        assert_eq!(ends, [game.get::<ShownMap>(view).entity(cell).unwrap()]);
    }
}

#[test]
fn entities_follow_every_change_within_one_frame() {
    let (mut game, view) = Game::with_view();
    let changes: [fn(&mut Run); 6] = [
        step,
        step,
        |run| run.set_kind(run.open_rooms()[0], "treasure").unwrap(),
        |run| run.set_seed(7).unwrap(),
        |run| run.set_config(MapConfig { width: 20, height: 30, ..default() }).unwrap(),
        |run| *run = Run::new(1, MapPreset::Walks).unwrap(),
    ];
    for change in changes {
        game.edit(view, change);
        assert_entities_match_the_run(&mut game, view);
    }
}

#[test]
fn a_new_theme_moves_rooms_and_edges_together_and_leaves_progress_alone() {
    let (mut game, view) = Game::with_view();
    game.edit(view, step);
    let run = game.get::<Run>(view).clone();
    for (travel, heading) in [
        (Travel::Down, Vec2::Y),
        (Travel::Left, -Vec2::X),
        (Travel::Right, Vec2::X),
        (Travel::Up, -Vec2::Y),
    ] {
        game.insert(view, Theme { travel, column_spacing: 70.0, ..Theme::dark() });
        assert_entities_match_the_run(&mut game, view);
        let way = game.on_screen(view, run.map().sink()) - game.on_screen(view, run.map().source());
        assert!(
            way.normalize().abs_diff_eq(heading, 1e-3)
                && WINDOW.contains(game.on_screen(view, run.position()))
        );
    }
    assert_eq!(game.get::<Run>(view), &run);
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn a_theme_that_cannot_work_is_reported_and_the_last_good_one_stays() {
    let (mut game, view) = Game::with_view();
    let before = game.first_open(view);
    game.insert(view, Theme { row_spacing: f32::NAN, ..still() });
    assert_eq!(
        game.log(),
        ["failed: in the theme, `row_spacing` is NaN, but must be from 1 to 500"]
    );
    assert_eq!(game.first_open(view), before);
}

#[test]
fn components_are_reflected() {
    let (mut game, _) = Game::with_view();
    let room = game.all::<With<Sink>>()[0];
    let types = game.world().resource::<AppTypeRegistry>().read();
    for name in ["RoomId", "Kind", "RoomSeed", "RoomState", "RoomSight", "Sink"] {
        let reflected =
            types.get_with_short_type_path(name).unwrap().data::<ReflectComponent>().unwrap();
        assert!(reflected.reflect(game.world().entity(room)).is_some(), "{name}");
    }
}

#[test]
fn a_view_opens_on_the_player_and_follows_them() {
    let mut game = Game::new();
    let mut run = Run::new(3, MapConfig { width: 40, height: 60, walks: 30, ..default() }).unwrap();
    (0..40).for_each(|_| step(&mut run));
    let position = run.position();
    let view = game.world_mut().spawn((run, RunMapView::default())).id();
    game.update();
    assert!(WINDOW.inflate(-100.0).contains(game.on_screen(view, position)));

    game.edit(view, |run| (0..15).for_each(|_| step(run)));
    let position = game.get::<Run>(view).position();
    assert!(!WINDOW.contains(game.on_screen(view, position)), "it glides there");
    game.frames(40);
    assert!(WINDOW.inflate(-100.0).contains(game.on_screen(view, position)));
}

#[test]
fn a_small_map_fits_and_a_large_one_stays_readable() {
    let (mut game, view) = Game::with_view();
    let room_width = |game: &Game| {
        2.0 * game.get::<ShownMap>(view).radius((0, 0)) * game.get::<ViewScroll>(view).scale()
    };
    game.edit(view, |run: &mut Run| run.set_config(MapConfig { height: 6, ..default() }));
    assert!(
        game.get::<Run>(view).map().rooms().all(|room| WINDOW.contains(game.on_screen(view, room)))
    );
    game.edit(view, |run: &mut Run| {
        run.set_config(MapConfig { width: 64, height: 200, ..default() })
    });
    assert!(room_width(&game) > 24.0);
}

#[test]
fn a_run_outlasts_its_views_and_a_view_leaves_nothing_behind() {
    let mut game = Game::new();
    let run = game.spawn(Run::from_seed(42));
    let census =
        |game: &mut Game| (game.all::<()>().len(), game.world().resource::<Assets<Mesh>>().len());
    let before = census(&mut game);

    let view = game.spawn(RunMapView::of(run));
    game.click(game.first_open(view));
    game.despawn(view);
    assert_eq!((census(&mut game), game.get::<Run>(run).path().len()), (before, 1));

    game.insert(run, RunMapView::default());
    game.world_mut().entity_mut(run).remove::<RunMapView>();
    game.frames(4);
    assert_eq!(census(&mut game), before);

    let orphan = game.spawn(RunMapView::of(run));
    game.despawn(run);
    assert!(census(&mut game) == before && game.world().get::<ShownMap>(orphan).is_none());
}

#[test]
fn entities_and_assets_are_flat_over_a_thousand_regenerations() {
    let mut game = Game::new();
    let view = game
        .spawn((Run::new(0, MapConfig { height: 4, ..default() }).unwrap(), RunMapView::default()));
    let mut census_after = |seeds: std::ops::Range<u64>| {
        seeds.chain([0]).for_each(|seed| game.edit(view, |run: &mut Run| run.set_seed(seed)));
        game.frames(4);
        let world = game.world();
        let assets = (
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<Image>>().len(),
            world.resource::<Assets<ColorMaterial>>().len(),
        );
        (assets, game.all::<()>().len())
    };
    assert_eq!(census_after(1..30), census_after(30..1030));
}

#[test]
fn what_a_game_attaches_goes_with_the_map() {
    #[derive(Component)]
    struct Sparkle;
    let (mut game, view) = Game::with_view();
    for part in [game.all::<With<MapEdge>>()[3], game.all::<With<RoomId>>()[3]] {
        game.insert(part, (Sparkle, children![Sparkle]));
    }
    game.edit(view, |run: &mut Run| run.set_seed(7));
    assert_eq!(game.all::<With<Sparkle>>(), []);
    assert_entities_match_the_run(&mut game, view);
}
