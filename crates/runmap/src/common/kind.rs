//! The name of a room's type, and its way into a game's own enum.

use std::{fmt, ops::Deref, sync::Arc};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, IntoDeserializer, Visitor, value},
};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use super::names::{find_by_name, same_name};

/// A room's type, as the config names it. It is cheap to clone and compares with `&str`.
///
/// ```
/// let kind = runmap::Kind::from("shop");
/// assert_eq!(kind, "shop");
/// assert_ne!(kind, "Shop");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, Reflect),
    reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)
)]
#[serde(transparent)]
pub struct Kind(Arc<str>);

/// A kind that the game's enum has no variant for.
///
/// ```
/// #[derive(serde::Deserialize, Debug)]
/// enum Encounter {
///     Fight,
/// }
///
/// let error = runmap::Kind::from("shop").parse::<Encounter>().unwrap_err();
/// assert_eq!((error.kind.as_str(), error.type_name), ("shop", "Encounter"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("kind `{kind}` is not a `{type_name}`: {reason}")]
#[non_exhaustive]
pub struct KindError {
    /// The kind.
    pub kind: Kind,
    /// The game's type.
    pub type_name: &'static str,
    /// What that type allows.
    pub reason: String,
}

impl Kind {
    /// The kind's name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the kind is called `name`, ignoring letter case, spaces, `_` and `-`.
    ///
    /// ```
    /// assert!(runmap::Kind::from("mini_boss").is("Mini Boss"));
    /// ```
    pub fn is(&self, name: &str) -> bool {
        same_name(self, name)
    }

    /// The variant of the game's enum that has this name. Letter case, spaces, `_` and `-` are
    /// ignored, so `mini_boss` is `MiniBoss`.
    ///
    /// ```
    /// #[derive(serde::Deserialize, Debug, PartialEq)]
    /// enum Encounter {
    ///     Fight,
    ///     MiniBoss,
    /// }
    /// assert_eq!(runmap::Kind::from("mini_boss").parse(), Ok(Encounter::MiniBoss));
    /// ```
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, KindError> {
        T::deserialize(VariantName(self)).map_err(|error| KindError {
            kind: self.clone(),
            type_name: std::any::type_name::<T>().rsplit("::").next().unwrap_or_default(),
            reason: error.to_string(),
        })
    }
}

/// A reader whose whole input is one name.
struct VariantName<'a>(&'a str);

impl<'de> Deserializer<'de> for VariantName<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        let variant = find_by_name(variants.iter().map(|&variant| (variant, variant)), self.0);
        visitor.visit_enum(variant.unwrap_or(self.0).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl From<&str> for Kind {
    fn from(name: &str) -> Self {
        Self(name.trim().into())
    }
}

impl Deref for Kind {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Kind {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq<str> for Kind {
    fn eq(&self, name: &str) -> bool {
        self.as_str() == name
    }
}

impl PartialEq<&str> for Kind {
    fn eq(&self, name: &&str) -> bool {
        self == *name
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
