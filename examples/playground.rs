//! A run map and a level beside the debug panel, to tune live. F1 hides and shows the panel.
//!
//! Right-click a room to see the level behind it. Drag a level to pan, and turn the wheel to zoom.

use bevy::{input::mouse::MouseScrollUnit, prelude::*};
use bevy_runmap::{PanelTab, prelude::*};

fn main() {
    let window = Window { title: "runmap playground".into(), ..default() };
    let recipes = RoomRecipes::default()
        .with("fight", LevelPreset::Rooms)
        .with("event", LevelPreset::Islands)
        .with("elite", LevelPreset::Maze)
        .with("rest", LevelPreset::Caves)
        .with("shop", LevelPreset::Bsp)
        .with("treasure", LevelPreset::Vaults)
        .otherwise(LevelPreset::Megadungeon);
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(RunMapPlugins)
        .insert_resource(DebugPanel::open())
        .insert_resource(ClearColor(Color::srgb_u8(14, 13, 19)))
        .insert_resource(recipes)
        .add_systems(Startup, spawn)
        .add_systems(Update, (show_chosen_tab, fit_level))
        .add_observer(preview_room)
        .add_observer(|started: On<ActStarted>, runs: Query<&Run>| {
            for map in runs.get(started.entity).into_iter().map(Run::map) {
                info!(
                    "seed {} gives {} rooms in {} x {}",
                    map.seed(),
                    map.room_count(),
                    map.width(),
                    map.height()
                );
            }
        })
        .add_observer(|entered: On<RoomEntered>| info!("entered {}", entered.kind))
        .add_observer(|_: On<SinkReached>| info!("reached the sink"))
        .add_observer(|clicked: On<TileClicked>, level: Single<&Level>| {
            info!("clicked {} at {}", level.legend().name(clicked.tile), clicked.spot);
        })
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Run::from_seed(42), RunMapView::default()));
    commands.spawn(LevelPlan::new(LevelPreset::Rooms, 42)).observe(pan).observe(zoom);
}

fn show_chosen_tab(
    panel: Res<DebugPanel>,
    mut parts: Query<(&mut Visibility, Has<LevelPlan>), Or<(With<RunMapView>, With<LevelPlan>)>>,
) {
    for (mut visibility, is_level) in &mut parts {
        visibility.set_if_neq(if is_level == (panel.tab == PanelTab::Level) {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

fn preview_room(
    click: On<Pointer<Click>>,
    rooms: Query<&RoomId>,
    run: Single<&Run>,
    recipes: Res<RoomRecipes>,
    mut level: Single<&mut LevelPlan>,
    mut panel: ResMut<DebugPanel>,
) {
    let room = rooms.get(click.entity).ok().filter(|_| click.button == PointerButton::Secondary);
    if let Some(plan) = room.and_then(|&id| recipes.plan_for(&run.room(id)?)) {
        (**level, panel.tab) = (plan, PanelTab::Level);
    }
}

/// Fits the level beside the panel, whenever either changes its size or the window does.
fn fit_level(
    level: Single<(&ShownLevel, &mut Transform)>,
    window: Single<&Window>,
    panel: Res<DebugPanel>,
    mut fitted: Local<[Vec2; 2]>,
) {
    let (shown, mut transform) = level.into_inner();
    let covered = Vec2::X * if panel.is_open { DebugPanel::WIDTH } else { 0.0 };
    let sizes = [window.size() - covered, shown.size()];
    if std::mem::replace(&mut *fitted, sizes) != sizes {
        let scale = (sizes[0] / sizes[1]).min_element().max(0.001);
        *transform = Transform::from_translation((covered / 2.0).extend(0.0))
            .with_scale(Vec3::new(scale, scale, 1.0));
    }
}

fn pan(drag: On<Pointer<Drag>>, mut level: Single<&mut Transform, With<LevelPlan>>) {
    level.translation += Vec3::new(drag.delta.x, -drag.delta.y, 0.0);
}

fn zoom(scroll: On<Pointer<Scroll>>, mut level: Single<&mut Transform, With<LevelPlan>>) {
    let lines = if scroll.unit == MouseScrollUnit::Line { scroll.y } else { scroll.y / 60.0 };
    let factor = (level.scale.x * 1.2_f32.powf(lines)).clamp(0.02, 8.0) / level.scale.x;
    let pivot = scroll.hit.position.unwrap_or_default();
    level.translation = pivot + (level.translation - pivot) * factor;
    level.scale *= Vec3::new(factor, factor, 1.0);
}
