//! The built-in configs. Each is a commented file, so that it can be printed to start from.

use std::{fmt, str::FromStr};

use super::MapConfig;

/// A built-in config.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapPreset {
    /// Six kinds and a real choice at every fork. It works at every size.
    Default,
    /// Bare random walks that may cross, with one kind.
    Walks,
    /// Exact shares of each kind, in the manner of Slay the Spire.
    Spire,
    /// Guarantees for every route, and many choices.
    Fair,
}

/// A name that is no preset's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no preset `{0}`; the presets are {names}", names = MapPreset::ALL.map(MapPreset::name).join(", "))]
#[non_exhaustive]
pub struct UnknownPreset(pub String);

impl MapPreset {
    /// Every preset.
    pub const ALL: [Self; 4] = [Self::Default, Self::Walks, Self::Spire, Self::Fair];

    /// Its name in the command and the panel.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// Its commented RON file.
    pub fn ron(self) -> &'static str {
        self.entry().1
    }

    /// What it is for, in one line.
    pub fn summary(self) -> &'static str {
        self.ron().lines().next().unwrap_or_default().trim_start_matches("// ")
    }

    /// Its config.
    pub fn config(self) -> MapConfig {
        crate::from_ron(self.ron()).expect("built-in presets are valid")
    }

    fn entry(self) -> (&'static str, &'static str) {
        match self {
            Self::Default => ("default", include_str!("../../presets/default.runmap.ron")),
            Self::Walks => ("walks", include_str!("../../presets/walks.runmap.ron")),
            Self::Spire => ("spire", include_str!("../../presets/spire.runmap.ron")),
            Self::Fair => ("fair", include_str!("../../presets/fair.runmap.ron")),
        }
    }
}

impl From<MapPreset> for MapConfig {
    fn from(preset: MapPreset) -> Self {
        preset.config()
    }
}

impl FromStr for MapPreset {
    type Err = UnknownPreset;

    fn from_str(name: &str) -> Result<Self, UnknownPreset> {
        let named = |preset: &Self| preset.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownPreset(name.into()))
    }
}

impl fmt::Display for MapPreset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
