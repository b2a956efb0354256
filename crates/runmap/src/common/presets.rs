//! What the presets of run maps and of levels share. Each is a commented file, so that it can be
//! printed to start from.

/// A name that is no preset's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no preset `{name}`; the presets are {}", known.join(", "))]
#[non_exhaustive]
pub struct UnknownPreset {
    /// The name.
    pub name: String,
    /// The names that there are.
    pub known: Vec<&'static str>,
}

/// Declares an enum of presets, each a file in `presets/` that `$read` parses to a `$value`.
macro_rules! presets {
    (
        $(#[$docs:meta])*
        $presets:ident.$read:ident() -> $value:ty, $ending:literal {
            $($(#[$variant_docs:meta])* $variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $presets {
            $($(#[$variant_docs])* $variant,)*
        }

        impl $presets {
            /// Every preset.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// Its name in the command and the panel.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Its commented RON file.
            pub fn ron(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/presets/", $name, $ending)),)*
                }
            }

            /// What it is for, in one line.
            pub fn summary(self) -> &'static str {
                self.ron().lines().next().unwrap_or_default().trim_start_matches("// ")
            }

            /// What its file says.
            pub fn $read(self) -> $value {
                $crate::common::format::from_ron(self.ron()).expect("built-in presets are valid")
            }
        }

        impl From<$presets> for $value {
            fn from(preset: $presets) -> Self {
                preset.$read()
            }
        }

        impl std::str::FromStr for $presets {
            type Err = $crate::common::presets::UnknownPreset;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = $crate::common::names::find_by_name(Self::ALL.map(|preset| (preset.name(), preset)), name);
                found.ok_or_else(|| $crate::common::presets::UnknownPreset { name: name.into(), known: Self::ALL.map(Self::name).into() })
            }
        }

        impl std::fmt::Display for $presets {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use presets;
