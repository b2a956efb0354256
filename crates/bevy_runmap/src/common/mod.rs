//! What the run map and the tile levels share.

pub(crate) mod background;
pub(crate) mod clicks;
pub(crate) mod failure;
pub(crate) mod sets;
pub(crate) mod spawner;
