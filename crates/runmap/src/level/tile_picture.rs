//! A tile's own picture.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use crate::{
    common::{check::InvalidField, limits::MAX_TILE_SIDE},
    grid::Grid,
};

/// A square of pixels in sRGB. A file holds it as Base64 of their red, green, blue and opacity.
///
/// ```
/// use runmap::{grid::Grid, level::TilePicture};
///
/// let red = TilePicture::new(Grid::new(1, 1, [255, 0, 0, 255])?)?;
/// assert_eq!(String::from(red), "/wAA/w==");
/// assert!(TilePicture::new(Grid::new(2, 1, [0; 4])?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TilePicture(Arc<Grid<[u8; 4]>>);

impl TilePicture {
    /// A picture of `pixels`, which must be a square.
    pub fn new(pixels: Grid<[u8; 4]>) -> Result<Self, InvalidField> {
        let side = pixels.width();
        InvalidField::check("a picture's width", side, 1..=MAX_TILE_SIDE)?;
        InvalidField::check("a picture's height", pixels.height(), side..=side)?;
        Ok(Self(Arc::new(pixels)))
    }

    /// Its pixels.
    pub fn pixels(&self) -> &Grid<[u8; 4]> {
        &self.0
    }
}

impl std::fmt::Debug for TilePicture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TilePicture({0} x {0})", self.0.width())
    }
}

impl From<TilePicture> for String {
    fn from(picture: TilePicture) -> Self {
        STANDARD.encode(picture.0.cells().as_flattened())
    }
}

impl TryFrom<String> for TilePicture {
    type Error = InvalidField;

    fn try_from(text: String) -> Result<Self, InvalidField> {
        let refuse = || {
            InvalidField::new(
                "picture",
                format_args!("a text of {} letters", text.len()),
                "Base64 of a square of four-byte pixels",
            )
        };
        let bytes = STANDARD.decode(text.trim()).map_err(|_| refuse())?;
        let (pixels, []) = bytes.as_chunks::<4>() else { return Err(refuse()) };
        let side = pixels.len().isqrt().max(1);
        let rows = pixels.chunks(side).map(|row| row.iter().copied());
        Self::new(Grid::from_rows(rows).map_err(|_| refuse())?)
    }
}
