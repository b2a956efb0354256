//! Reading RON files through the asset server, and following what becomes of them.

mod loader;
mod watcher;

pub(crate) use loader::{Refusal, RonAsset, register};
pub(crate) use watcher::AssetWatcher;
