//! Seeds, and the independent streams that are derived from them.

mod rng;

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use rng::SeedRng;

/// The number that decides a run, a map or a room.
///
/// Derive a seed for each use, so that drawing more numbers for one does not reshuffle another.
///
/// ```
/// use runmap::Seed;
///
/// let seed = Seed::from_text("Blue Moon");
/// assert_eq!(seed, Seed::from_text("  blue moon\n"));
///
/// let gold = seed.named("loot").numbered(3).rng().range(10..=20);
/// assert!((10..=20).contains(&gold));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub struct Seed(pub u64);

impl Seed {
    /// Reads a seed as a player types it.
    ///
    /// Outer white space is dropped. A decimal `u64` is that number. Any other text is put in
    /// lower case, its UTF-8 bytes are hashed by 64-bit FNV-1a, and the hash goes through the
    /// `SplitMix64` finalizer.
    ///
    /// ```
    /// use runmap::Seed;
    ///
    /// assert_eq!(Seed::from_text(" 42 "), Seed(42));
    /// assert_eq!(Seed::from_text("Moon"), Seed::from_text("MOON"));
    /// ```
    pub fn from_text(text: &str) -> Self {
        let text = text.trim();
        Self(text.parse().unwrap_or_else(|_| hash(&text.to_lowercase())))
    }

    /// The seed for the use called `name`.
    ///
    /// ```
    /// use runmap::Seed;
    ///
    /// const LOOT: Seed = Seed(7).named("loot");
    /// assert_ne!(LOOT, Seed(7).named("monsters"));
    /// ```
    #[inline]
    #[must_use]
    pub const fn named(self, name: &str) -> Self {
        self.numbered(hash(name))
    }

    /// The seed for use number `number`.
    ///
    /// ```
    /// let acts = runmap::Seed(7).named("acts");
    /// assert_ne!(acts.numbered(1), acts.numbered(2));
    /// ```
    #[inline]
    #[must_use]
    pub const fn numbered(self, number: u64) -> Self {
        // `SplitMix64`'s step. `mix` leaves 0 as it is, so without it seed 0 would derive itself.
        const STEP: u64 = 0x9E37_79B9_7F4A_7C15;
        Self(mix(mix(self.0.wrapping_add(STEP)) ^ number))
    }

    /// The seed `steps` after this one, wrapping round at the end of `u64`.
    ///
    /// ```
    /// use runmap::Seed;
    ///
    /// assert_eq!(Seed(7).plus(3), Seed(10));
    /// assert_eq!(Seed(u64::MAX).plus(1), Seed(0));
    /// ```
    #[must_use]
    pub const fn plus(self, steps: u64) -> Self {
        Self(self.0.wrapping_add(steps))
    }

    /// A random generator at the start of this seed's stream.
    #[inline]
    pub fn rng(self) -> SeedRng {
        SeedRng::new(self)
    }
}

/// 64-bit FNV-1a, mixed.
#[inline]
const fn hash(text: &str) -> u64 {
    let mut hash = 0xCBF2_9CE4_8422_2325_u64;
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01B3);
        rest = tail;
    }
    mix(hash)
}

/// The `SplitMix64` finalizer: words that differ in one bit come out unrelated.
#[inline]
const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Self::from_text(text)
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::from_text(text))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

// Text formats hold a string, because JSON readers round numbers past 2^53.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_u64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(SeedVisitor)
        } else {
            deserializer.deserialize_u64(SeedVisitor)
        }
    }
}

struct SeedVisitor;

impl de::Visitor<'_> for SeedVisitor {
    type Value = Seed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a seed: a whole number from 0 up, or text")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Seed, E> {
        Ok(Seed(number))
    }

    // TOML has only signed integers.
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Seed, E> {
        let negative = |_| E::invalid_value(de::Unexpected::Signed(number), &self);
        u64::try_from(number).map(Seed).map_err(negative)
    }

    fn visit_str<E>(self, text: &str) -> Result<Seed, E> {
        Ok(Seed::from_text(text))
    }
}
