//! What the run map and the tile levels share.

pub(crate) mod bits;
pub(crate) mod bounds;
pub(crate) mod check;
#[cfg(feature = "files")]
pub mod files;
pub(crate) mod format;
pub(crate) mod kind;
pub mod limits;
pub(crate) mod markup;
pub(crate) mod migration;
pub(crate) mod names;
pub(crate) mod presets;
pub(crate) mod seed;
pub(crate) mod share;
