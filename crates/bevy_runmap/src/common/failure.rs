//! How the game hears that something could not be used.

use bevy::prelude::*;
use runmap::{InvalidField, KindError, MapError};

/// Something could not be used, and the last good one stays. It is logged too.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RunMapFailed {
    /// The run, the view or the level.
    pub entity: Entity,
    /// What went wrong.
    pub error: RunMapError,
}

/// A file of this entity's has loaded, so whatever was wrong with it before is over.
#[derive(EntityEvent)]
pub(crate) struct FileLoaded(pub Entity);

/// What a [`RunMapFailed`] carries.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunMapError {
    /// A config, a theme or a recipe did not load.
    #[error("{path}: {reason}")]
    Load {
        /// The asset's path.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A config gave no map.
    #[error(transparent)]
    Map(#[from] MapError),
    /// A recipe gave no level.
    #[cfg(feature = "levels")]
    #[error(transparent)]
    Level(#[from] runmap::level::LevelError),
    /// A kind is not a variant of the game's enum.
    #[error(transparent)]
    Kind(#[from] KindError),
    /// A view names no run, and there are this many to choose from.
    #[error("a view cannot tell which of {0} runs to show; name one with `RunMapView::of`")]
    SeveralRuns(usize),
    /// A theme built in code has a value that is not allowed.
    #[error("in the theme, {0}")]
    Theme(InvalidField),
}
