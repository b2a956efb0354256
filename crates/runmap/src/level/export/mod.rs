//! Levels for other programs.

mod gridmapper;
#[cfg(feature = "images")]
mod html;
#[cfg(feature = "images")]
mod png;
#[cfg(feature = "images")]
mod tmx;

pub use gridmapper::GridmapperError;
