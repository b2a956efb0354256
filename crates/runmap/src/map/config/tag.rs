//! Tags that are given by rule.

#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::fields;
use crate::common::{
    bounds::Bounds,
    check::{Check, Checked, InvalidField, check_name, require},
};

/// A tag for rooms or edges, such as a reward or a modifier. It has one of `weight`, `chance` and
/// `count`, or with none goes on all that it fits.
///
/// ```
/// use runmap::{MapPreset, TagConfig};
///
/// let mut config = MapPreset::Spire.config();
/// config.tags.push(TagConfig::new("burning").on("elite").count(1..=1));
/// let map = config.generate(42)?;
/// assert_eq!(map.rooms().filter(|&room| map.has_tag(room, "burning")).count(), 1);
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(Default))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TagConfig {
    /// What the game calls the tag.
    pub name: String,
    /// The kinds that it fits: of rooms and sinks, or else of edges. With none, all rooms of the grid.
    #[serde(default)]
    pub on: Vec<String>,
    /// Each room or edge gets just one of the tags of a `group` that have a weight and fit it.
    #[serde(default)]
    pub weight: Option<u32>,
    /// The name of its group, where there are several.
    #[serde(default)]
    pub group: Option<String>,
    /// The chance, in percent, of each room or edge that it fits.
    #[serde(default)]
    #[cfg_attr(feature = "bevy", reflect(@0..=100_u32))]
    pub chance: Option<u32>,
    /// Its number on the map, drawn evenly from this range. With no most, it is the least.
    #[serde(default)]
    pub count: Bounds,
}

impl TagConfig {
    /// A tag on every room of the grid.
    pub fn new(name: impl Into<String>) -> Self {
        let (name, count) = (name.into(), Bounds::default());
        Self { name, on: Vec::new(), weight: None, group: None, chance: None, count }
    }

    /// Adds a kind that it fits.
    #[must_use]
    pub fn on(mut self, kind: impl Into<String>) -> Self {
        self.on.push(kind.into());
        self
    }

    /// Makes it one of the tags of which each room or edge gets just one.
    #[must_use]
    pub fn weight(self, weight: u32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets the group that its weight counts in.
    #[must_use]
    pub fn group(self, group: impl Into<String>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Sets the chance of each room or edge, in percent.
    #[must_use]
    pub fn chance(self, percent: u32) -> Self {
        Self { chance: Some(percent), ..self }
    }

    /// Bounds its number on the map.
    #[must_use]
    pub fn count(self, count: impl Into<Bounds>) -> Self {
        Self { count: count.into(), ..self }
    }
}

impl Default for TagConfig {
    fn default() -> Self {
        Self::new("new tag").count(1..=1)
    }
}

impl Check for TagConfig {
    fn check(&self) -> Checked {
        check_name("name", &self.name)?;
        self.weight.as_ref().map_or(Ok(()), fields::check_weight)?;
        InvalidField::check("chance", self.chance.unwrap_or(0), 0..=100)?;
        self.count.check("count")?;
        let is_alone = self.count.is_open() || (self.weight.is_none() && self.chance.is_none());
        require(is_alone, "count", self.count, "left out where there is a `weight` or a `chance`")?;
        if let (Some(chance), Some(_)) = (self.chance, self.weight) {
            return Err(InvalidField::new("chance", chance, "left out where there is a `weight`"));
        }
        if let (Some(group), None) = (&self.group, self.weight) {
            let allowed = "left out where there is no `weight`";
            return Err(InvalidField::new("group", format_args!("{group:?}"), allowed));
        }
        Ok(())
    }
}
