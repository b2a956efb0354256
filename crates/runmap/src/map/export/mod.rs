//! Maps as text and as pictures.

mod icons;
mod svg;
mod text;

pub use icons::Icon;
