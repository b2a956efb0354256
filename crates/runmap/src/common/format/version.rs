//! The version field of a stored format.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// The version of a stored format whose newest is `NEWEST`. Reading a later one is an error.
///
/// ```
/// use runmap::{Version, from_ron};
///
/// #[derive(serde::Deserialize)]
/// struct Save {
///     version: Version<2>,
///     gold: u32,
/// }
///
/// assert_eq!(from_ron::<Save>("(version: 1, gold: 30)")?.gold, 30);
/// assert!(from_ron::<Save>("(version: 3, gold: 30)").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(D::Error::custom("version 0 does not exist; the first is 1")),
            found if found > NEWEST => Err(D::Error::custom(format_args!(
                "version {found} is newer than {NEWEST}, the latest that this build reads; \
                 open it with a newer build"
            ))),
            _ => Ok(Self),
        }
    }
}
