//! How do I chase the player across a map that they may roam? A fleet closes the sector column by
//! column behind them, as in FTL.

use bevy::prelude::*;
use bevy_runmap::{Travel, prelude::*};

/// The fleet gathers speed: it holds as many columns as the square of the moves made, over this.
/// That leaves the player about three moves to spare.
const SLOWNESS: i32 = 14;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RunMapPlugins))
        .add_systems(Startup, start)
        .add_observer(advance_fleet)
        .run();
}

fn start(mut commands: Commands) -> Result {
    let theme =
        Theme { travel: Travel::Right, paper: false, column_spacing: 125.0, ..Theme::dark() };
    commands.spawn(Camera2d);
    commands.spawn((Run::new(42, MapPreset::Sector)?, RunMapView::default(), theme));
    commands.spawn((
        Text::new("Reach the gate before the fleet cuts you off."),
        Node { left: px(24), top: px(20), ..default() },
        Pickable::IGNORE,
    ));
    Ok(())
}

fn advance_fleet(
    entered: On<RoomEntered>,
    mut run: Single<&mut Run>,
    mut caption: Single<&mut Text>,
) -> Result {
    // Travel is to the right, so a row of the map is a column on screen.
    let front = (run.path().len() as i32).pow(2) / SLOWNESS;
    let overrun: Vec<_> = (0..front).flat_map(|row| run.map().row(row)).collect();
    for room in overrun {
        run.close(room)?;
    }
    caption.0 = if entered.is_sink {
        "You are through the gate.".into()
    } else if !run.can_reach_sink() {
        "The fleet has cut you off: the gate cannot be reached.".into()
    } else if entered.is_first_visit {
        format!("You arrive: {}.", entered.kind)
    } else {
        format!("You are back: {}.", entered.kind)
    };
    info!("entered {} in row {}, {front} rows closed. {}", entered.kind, entered.id.row, caption.0);
    Ok(())
}
