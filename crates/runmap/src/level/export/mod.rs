//! Levels for other programs.

#[cfg(feature = "images")]
mod png;
#[cfg(feature = "images")]
mod tmx;
