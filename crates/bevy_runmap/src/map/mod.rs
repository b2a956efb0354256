//! The run map on screen. `input` and `draw` import from `view`, and it from neither.

#[cfg(feature = "draw")]
pub(crate) mod draw;
pub(crate) mod input;
pub(crate) mod view;
