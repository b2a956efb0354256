//! The order of the plugin's systems.

use bevy::prelude::*;

/// The plugin's systems, in the order in which they run.
///
/// `Input` is in `PreUpdate`, so a game's `Update` sees the player's move. The rest are in
/// `PostUpdate`, so what the game changes in `Update` shows in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RunMapSystems {
    /// Pointers, keys and buttons move the player and the views. It runs after Bevy's picking.
    Input,
    /// Loaded and changed assets reach runs and views.
    Load,
    /// What game code did to a run is triggered as events.
    Announce,
    /// Views spawn and update their rooms and edges.
    Sync,
    /// Views follow their cameras, and scroll. It runs after cameras are updated, and before
    /// transforms are propagated: move a camera before this.
    Place,
    /// Views are drawn.
    Draw,
}

/// The run map's parts of those sets, for the levels and the panel to be ordered against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MapSystems {
    Hits,
    Pointers,
    Buttons,
    /// Where the rooms and edges that a view has are brought up to date.
    UpdateParts,
    Load,
    #[cfg(feature = "draw")]
    Draw,
}
