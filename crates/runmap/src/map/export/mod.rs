//! A map as text and as a picture.

mod svg;
mod text;
