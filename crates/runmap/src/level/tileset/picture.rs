//! A tile's own picture.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::Pixel;
use crate::{
    common::{check::InvalidField, limits::MAX_TILE_SIDE},
    grid::Grid,
};

/// A square of pixels in sRGB. A file holds it as Base64 of their red, green, blue and opacity.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TilePicture(Arc<Grid<Pixel>>);

impl TilePicture {
    /// A picture of `pixels`, which must be a square.
    pub fn new(pixels: Grid<[u8; 4]>) -> Result<Self, InvalidField> {
        InvalidField::check("a picture's width", pixels.width(), 1..=MAX_TILE_SIDE)?;
        InvalidField::check(
            "a picture's height",
            pixels.height(),
            pixels.width()..=pixels.width(),
        )?;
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
        Self::new(
            Grid::from_rows(pixels.chunks(pixels.len().isqrt().max(1)).map(<[_]>::to_vec))
                .map_err(|_| refuse())?,
        )
    }
}
