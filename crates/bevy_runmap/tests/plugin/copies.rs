//! Scenes and clones.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    world_serialization::{DynamicWorldBuilder, WorldFilter, serde::WorldDeserializer},
};
use bevy_runmap::{
    ConfigAsset, InView, KindStyle, LevelRoom, MapEdge, Picture, RecipeAsset, TileSheet, Typeface,
    prelude::*,
};
use serde::de::DeserializeSeed;

use crate::{
    game::{Game, step, still},
    project::Project,
};

#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
struct Opened;

fn family(game: &Game, root: Entity) -> Vec<Entity> {
    let mut family = vec![root];
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        family.extend(game.world().get::<Children>(member).into_iter().flatten());
        next += 1;
    }
    family
}

fn scene_of(game: &Game, root: Entity, filter: WorldFilter) -> DynamicWorld {
    let types = game.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(game.world(), &types);
    builder.with_component_filter(filter).extract_entities(family(game, root).into_iter()).build()
}

fn spawn_scene(game: &mut Game, scene: &DynamicWorld, root: Entity) -> Entity {
    let mut copies = EntityHashMap::default();
    scene.write_to_world(game.world_mut(), &mut copies).unwrap();
    copies[&root]
}

/// Each way to copy an entity with its children.
const COPIERS: [fn(&mut Game, Entity) -> Entity; 2] = [
    |game, root| {
        game.world_mut().entity_mut(root).clone_and_spawn_with_opt_out(|cloner| {
            cloner.linked_cloning(true);
        })
    },
    |game, root| spawn_scene(game, &scene_of(game, root, WorldFilter::allow_all()), root),
];

fn game() -> Game {
    let mut game = Game::new();
    game.register_type::<(Opened, ChildOf, Children, Name, Transform, Visibility, Node)>();
    game
}

fn styled() -> Theme {
    let style = KindStyle { label: Some("Rats".into()), color: Some(Color::WHITE), ..default() };
    let image = Picture::Path("tiles.png".into());
    Theme {
        font: Some(Typeface::Path("chart.ttf".into())),
        backdrop: Some(image.clone()),
        tileset: Some(TileSheet { image, grid: (2, 2), tiles: [("wall".into(), 1)].into() }),
        kinds: [("fight".into(), style.clone())].into(),
        tags: [("burning".into(), style.clone())].into(),
        rooms: [(RoomId::new(0, (1, 1)), style)].into(),
        ..still()
    }
}

#[test]
fn a_copied_view_has_its_theme_its_own_node_and_each_part_once() {
    for copy in COPIERS {
        let mut game = game();
        let node = game.spawn(Node { width: px(500), height: px(600), ..default() });
        let view = RunMapView { area: ViewArea::Node(node), ..default() };
        game.spawn((Run::from_seed(42), view, styled(), ChildOf(node)));
        let before =
            game.all::<Or<(With<RoomId>, With<MapEdge>, With<Mesh2d>, With<Node>)>>().len();

        let new_node = copy(&mut game, node);
        game.frames(4);
        let after = game.all::<Or<(With<RoomId>, With<MapEdge>, With<Mesh2d>, With<Node>)>>().len();
        assert_eq!((after, game.all::<With<Camera>>().len()), (2 * before, 3));
        let members = family(&game, new_node);
        let view = *members.iter().find(|&&own| game.world().get::<Run>(own).is_some()).unwrap();
        assert_eq!(game.get::<RunMapView>(view).area, ViewArea::Node(new_node));
        assert_eq!(game.get::<Theme>(view), &styled());
        let mut parts = members.iter().filter_map(|&part| game.world().get::<InView>(part));
        assert!(parts.all(|part| part.0 == view));
    }
}

#[test]
fn a_copied_level_keeps_its_edits_and_what_the_game_added_to_its_entities() {
    for copy in COPIERS {
        let mut game = game();
        let level = game.spawn(LevelPlan::new(LevelPreset::Bsp, 1));
        game.edit(level, |level: &mut Level| level.set((0, 0), Tile::CHEST));
        let chest = game.get::<ShownLevel>(level).feature((0, 0)).unwrap();
        game.insert(chest, Opened);
        let before = game.all::<Or<(With<Spot>, With<LevelRoom>, With<Mesh2d>)>>().len();

        let new_level = copy(&mut game, level);
        game.frames(4);
        let after = game.all::<Or<(With<Spot>, With<LevelRoom>, With<Mesh2d>)>>().len();
        assert_eq!(after, 2 * before);
        assert_eq!(game.get::<Level>(new_level), game.get::<Level>(level));
        assert_eq!(game.get::<LevelPlan>(new_level), game.get::<LevelPlan>(level));
        let new_chest = game.get::<ShownLevel>(new_level).feature((0, 0)).unwrap();
        assert!(new_chest != chest && game.world().get::<Opened>(new_chest).is_some());
        assert_eq!(game.get::<Feature>(new_chest).level, new_level);
    }
}

#[test]
fn a_copied_plan_goes_on_where_its_run_was() {
    for copy in COPIERS {
        let mut game = game();
        let config = ConfigAsset(default());
        let config = game.world_mut().resource_mut::<Assets<ConfigAsset>>().add(config);
        let run = game.spawn(RunPlan::new(1, config));
        game.edit(run, step);
        let new_run = copy(&mut game, run);
        game.frames(4);
        assert!(game.world().get::<RunPlan>(new_run).is_some());
        assert_eq!(game.get::<Run>(new_run), game.get::<Run>(run));
    }
}

#[test]
fn plans_and_themes_pass_through_a_scene_file() {
    let files = [("a.runmap.ron", "(width: 3)"), ("a.level.ron", "(width: 9)")];
    let mut project = Project::new(&files);
    let run_plan = RunPlan::new(1, project.load("a.runmap.ron"));
    let level_plan = LevelPlan::new(project.load::<RecipeAsset>("a.level.ron"), 1);
    let from_files = project.game.world_mut().spawn((run_plan, level_plan, styled())).id();
    let from_code = project.game.world_mut().spawn(LevelPlan::new(LevelPreset::Maze, 2)).id();

    let mut other = Project::new(&files);
    let copies = [from_files, from_code].map(|root| {
        let ours = WorldFilter::deny_all().allow::<RunPlan>().allow::<LevelPlan>().allow::<Theme>();
        let types = project.game.world().resource::<AppTypeRegistry>().read();
        let text = scene_of(&project.game, root, ours).serialize(&types).unwrap();
        let load_from_path = &mut other.game.world().resource::<AssetServer>().clone();
        let reader = WorldDeserializer { type_registry: &types, load_from_path };
        let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
        spawn_scene(&mut other.game, &scene, root)
    });
    other.wait_for_widths(copies[0], &[3]);
    other.game.wait_for(|game| game.world().get::<Level>(copies[0]).is_some());
    assert_eq!(other.game.get::<Level>(copies[0]).width(), 9);
    assert_eq!(other.game.get::<Theme>(copies[0]), &styled());
    assert_eq!(
        Ok(other.game.get::<Level>(copies[1])),
        LevelPreset::Maze.recipe().generate(2).as_ref()
    );
}
