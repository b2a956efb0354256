//! How do I put maps inside Bevy UI? Here are two at once, each clipped to its panel. Keys go to
//! the one that was pressed last.

use bevy::prelude::*;
use bevy_runmap::{FocusedView, Travel, prelude::*};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .add_systems(Startup, spawn_panels)
        .add_systems(Update, outline_focused_panel.run_if(resource_changed::<FocusedView>))
        .add_observer(|entered: On<RoomEntered>, names: Query<&Name>| {
            names
                .get(entered.entity)
                .into_iter()
                .for_each(|name| info!("{name} entered {}", entered.kind));
        })
        .run();
}

fn spawn_panels(mut commands: Commands) {
    commands.spawn(Camera2d);
    let row = Node {
        width: percent(100),
        height: percent(100),
        padding: px(32).all(),
        column_gap: px(32),
        ..default()
    };
    let row = commands.spawn((row, BackgroundColor(Color::srgb(0.1, 0.1, 0.12)))).id();

    let sideways = Theme { travel: Travel::Right, ..Theme::dark() };
    for (name, seed, theme) in [("Knight", 42, Theme::parchment()), ("Thief", 7, sideways)] {
        let column = Node {
            flex_direction: FlexDirection::Column,
            flex_grow: 1.0,
            flex_basis: px(0),
            row_gap: px(12),
            ..default()
        };
        let column = commands.spawn((column, ChildOf(row), children![Text::new(name)])).id();
        let panel = Node { flex_grow: 1.0, border: px(3).all(), ..default() };
        let panel = commands.spawn((panel, ChildOf(column))).id();

        let view = RunMapView { area: ViewArea::Node(panel), ..default() };
        commands.spawn((Name::new(name), Run::from_seed(seed), view, theme));
    }
}

fn outline_focused_panel(
    focus: Res<FocusedView>,
    views: Query<(Entity, &RunMapView)>,
    mut borders: Query<&mut BorderColor>,
) {
    for (entity, view) in &views {
        if let ViewArea::Node(panel) = view.area
            && let Ok(mut border) = borders.get_mut(panel)
        {
            border.set_all(if focus.0 == Some(entity) {
                Color::srgb(0.95, 0.8, 0.4)
            } else {
                Color::BLACK
            });
        }
    }
}
