//! A small but whole game: choose a room, walk its level to the exit, and go on through two acts.
//! It saves after every step, so quit whenever you like.

use std::path::PathBuf;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_runmap::{prelude::*, runmap::files};
use serde::{Deserialize, Serialize};

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    Map,
    Level,
}

#[derive(Resource, Serialize, Deserialize, Clone, Default)]
struct Hero {
    spot: Spot,
    gold: i32,
    health: i32,
}

#[derive(Serialize, Deserialize)]
struct Save {
    run: Run,
    hero: Hero,
    level: Option<Level>,
}

#[derive(Component)]
struct Figure;

fn main() {
    let small = |preset: LevelPreset| preset.recipe().sized(33, 21);
    let recipes = RoomRecipes::default()
        .with("fight", small(LevelPreset::Rooms))
        .with("event", small(LevelPreset::Islands))
        .with("elite", small(LevelPreset::Maze))
        .with("rest", small(LevelPreset::Caves))
        .with("shop", small(LevelPreset::Bsp))
        .with("treasure", small(LevelPreset::Vaults))
        .with("boss", Recipe { floors: 3, ..LevelPreset::Megadungeon.recipe().sized(40, 32) });
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), RunMapPlugins))
        .insert_resource(ClearColor(Color::srgb_u8(22, 20, 30)))
        .insert_resource(recipes)
        .init_resource::<Hero>()
        .init_state::<Screen>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn((
                Text::default(),
                TextShadow { offset: Vec2::splat(2.0), ..default() },
                Node { margin: px(16).all(), ..default() },
            ));
        })
        .add_systems(OnEnter(Screen::Menu), show_menu)
        .add_systems(OnEnter(Screen::Map), |mut commands: Commands| {
            commands.spawn((RunMapView::default(), DespawnOnExit(Screen::Map)));
        })
        .add_systems(
            Update,
            (start.run_if(in_state(Screen::Menu)), walk, follow_hero, show_status, save).chain(),
        )
        .add_observer(enter_room)
        .add_observer(place_hero)
        .run();
}

fn show_menu(
    runs: Query<Entity, With<Run>>,
    mut cameras: Query<&mut Transform, With<Camera>>,
    mut commands: Commands,
) {
    runs.iter().for_each(|run| commands.entity(run).despawn());
    cameras.iter_mut().for_each(|mut camera| camera.translation = Vec3::ZERO);
    let text = Text2d::new("THE LONG WAY UP\n\nN  new run\nC  continue");
    commands.spawn((text, TextFont::from_font_size(36.0), DespawnOnExit(Screen::Menu)));
}

fn start(
    keys: Res<ButtonInput<KeyCode>>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) -> Result {
    let save = if keys.just_pressed(KeyCode::KeyN) {
        let run = Run::new(fresh_seed(), MapConfig { height: 4, ..default() })?
            .with_act(MapPreset::Fair)?
            .holding();
        Save { run, hero: Hero { health: 10, ..default() }, level: None }
    } else if keys.just_pressed(KeyCode::KeyC) {
        let Ok(save) = files::read_ron(save_path()).inspect_err(|error| warn!("{error}")) else {
            return Ok(());
        };
        save
    } else {
        return Ok(());
    };
    screen.set(if save.level.is_some() { Screen::Level } else { Screen::Map });
    commands.spawn(save.run);
    commands.insert_resource(save.hero);
    if let Some(level) = save.level {
        commands.spawn((level, level_looks()));
    }
    Ok(())
}

fn level_looks() -> impl Bundle {
    (LevelView { tile_size: 48.0, ..default() }, DespawnOnExit(Screen::Level))
}

fn enter_room(
    entered: On<RoomEntered>,
    recipes: Res<RoomRecipes>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) -> Result {
    info!("entered {}", entered.kind);
    commands.spawn((recipes.plan_for(&entered).ok_or("every kind needs a recipe")?, level_looks()));
    screen.set(Screen::Level);
    Ok(())
}

fn place_hero(
    ready: On<LevelReady>,
    level: Single<(&Level, Has<LevelPlan>)>,
    mut hero: ResMut<Hero>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    // A level from a save has no plan, and the hero stays where they stood.
    if let (level, true) = *level {
        hero.spot = level.start().unwrap_or_default();
    }
    let sprite = Sprite {
        image: assets.load("hero.png"),
        custom_size: Some(Vec2::splat(48.0)),
        ..default()
    };
    commands.spawn((Figure, sprite, ChildOf(ready.entity)));
}

fn walk(
    mut keys: MessageReader<KeyboardInput>,
    level: Option<Single<&mut Level>>,
    mut run: Single<&mut Run>,
    mut hero: ResMut<Hero>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(mut level) = level else { return keys.clear() };
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let to = hero.spot.offset(match key.key_code {
            KeyCode::ArrowUp | KeyCode::KeyW => (0, -1),
            KeyCode::ArrowDown | KeyCode::KeyS => (0, 1),
            KeyCode::ArrowLeft | KeyCode::KeyA => (-1, 0),
            KeyCode::ArrowRight | KeyCode::KeyD => (1, 0),
            _ => continue,
        });
        if level.is_walkable(to) {
            hero.spot = level.stairs_from(to).unwrap_or(to);
        }
        match level.feature(to) {
            Some(Tile::CHEST) => {
                hero.gold += level
                    .seed()
                    .named("gold")
                    .numbered((to.x * 1000 + to.y) as u64)
                    .rng()
                    .range(5..=30);
            }
            Some(Tile::TRAP) => hero.health -= 1,
            Some(Tile::BED | Tile::ALTAR) => hero.health += 1,
            _ if Some(hero.spot) == level.exit() => {
                info!("left the level");
                run.release();
                let is_over = run.is_at_sink() && run.next_act().is_err();
                return screen.set(if is_over { Screen::Menu } else { Screen::Map });
            }
            _ => continue,
        }
        level.remove_feature(to);
        if hero.health == 0 {
            return screen.set(Screen::Menu);
        }
    }
}

fn follow_hero(
    hero: Res<Hero>,
    level: Single<(&ShownLevel, &mut LevelView)>,
    mut figure: Single<&mut Transform, With<Figure>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Figure>)>,
) {
    let (shown, view) = level.into_inner();
    view.map_unchanged(|view| &mut view.floor).set_if_neq(hero.spot.floor);
    figure.translation = shown.position(hero.spot).extend(1.0);
    camera.translation = figure.translation;
}

fn show_status(hero: Res<Hero>, run: Option<Single<&Run>>, mut text: Single<&mut Text>) {
    let status =
        run.map(|run| format!("Act {}\nHealth {}\nGold {}", run.act() + 1, hero.health, hero.gold));
    text.set_if_neq(Text(status.unwrap_or_default()));
}

fn save(run: Single<Ref<Run>>, hero: Res<Hero>, level: Option<Single<&Level>>) {
    let level = level.filter(|_| run.is_held()).map(|level| level.clone());
    let outcome = if run.is_finished() || hero.health == 0 {
        std::fs::remove_file(save_path()).map_err(BevyError::from)
    } else if (run.is_changed() || hero.is_changed()) && run.is_held() == level.is_some() {
        files::write_ron(save_path(), &Save { run: Run::clone(&run), hero: hero.clone(), level })
            .map_err(BevyError::from)
    } else {
        Ok(())
    };
    outcome.unwrap_or_else(|error| warn!("{error}"));
}

fn save_path() -> PathBuf {
    std::env::temp_dir().join("runmap-roguelike.ron")
}
