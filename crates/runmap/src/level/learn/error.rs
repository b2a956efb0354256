//! Why learning failed.

use crate::{
    common::{check::InvalidField, format::FormatError},
    grid::GridError,
};

/// Why an example could not be read, or a recipe made.
///
/// ```
/// use runmap::level::{Examples, LearnError};
///
/// let ragged = Examples::default().add_text("----\n##");
/// assert!(matches!(ragged, Err(LearnError::Grid(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// The bytes are not text.
    #[error(transparent)]
    Text(#[from] FormatError),
    /// The text is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A setting or a glyph is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// The bytes are not a PNG that can be read.
    #[error("not a readable PNG: {0}")]
    Picture(String),
    /// The picture does not divide into tiles. If it holds a whole one, `add_cropped_png` takes it.
    #[error(
        "a picture of {width} x {height} does not divide into tiles of {tile_size}; {what_fits}"
    )]
    Uneven {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// In pixels.
        tile_size: u32,
        /// The sizes that would fit.
        what_fits: String,
    },
}
