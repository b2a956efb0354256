//! The debug panel.

mod blank;
mod editor;
mod egui_setup;
mod examples;
mod export;
mod facts;
mod host;
mod level_panel;
mod overlay;
mod replay;
mod run_panel;
mod seed_row;
mod shield;
mod survey;
mod tuning;
mod widgets;
mod window;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use crate::common::sets::RunMapSystems;

pub use level_panel::LevelPanel;
pub use overlay::Overlay;
pub use run_panel::RunPanel;

/// A panel that tunes runs live. It adds `EguiPlugin` unless the game does, before or after.
pub struct RunMapDebugPlugin;

impl Plugin for RunMapDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<DebugPanel>()
            .register_type::<DebugPanel>()
            .configure_sets(PostUpdate, RunMapSystems::Load.after(EguiPostUpdateSet::EndPass))
            .add_plugins((host::plugin, shield::plugin, overlay::plugin, window::plugin));
    }

    // Only now is it sure that the game will not add egui itself.
    fn finish(&self, app: &mut App) {
        egui_setup::finish(app);
    }
}

/// Whether and how the debug panel shows. To put it in a window of the game's own, set
/// [`DebugPanel::OFF`] and use a [`RunPanel`].
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Default)]
pub struct DebugPanel {
    /// Whether it is open. It starts closed.
    pub is_open: bool,
    /// The key that opens and closes it: F1.
    pub toggle_key: Option<KeyCode>,
    /// Whether a small button stands in for it while it is closed.
    pub has_button: bool,
    /// What it tunes. Where the world has only a run or only a level, it shows that.
    pub tab: PanelTab,
}

/// What the debug panel tunes.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PanelTab {
    /// The run of the focused view.
    RunMap,
    /// The newest level that has a `LevelPlan`.
    Level,
}

impl DebugPanel {
    /// The width that it covers at the left of the window, in logical pixels.
    pub const WIDTH: f32 = 316.0;

    /// Closed, and with no way for a player to open it.
    pub const OFF: Self =
        Self { is_open: false, toggle_key: None, has_button: false, tab: PanelTab::RunMap };

    /// Open from the start.
    pub fn open() -> Self {
        Self { is_open: true, ..default() }
    }
}

impl Default for DebugPanel {
    fn default() -> Self {
        Self {
            is_open: false,
            toggle_key: Some(KeyCode::F1),
            has_button: true,
            tab: PanelTab::RunMap,
        }
    }
}
