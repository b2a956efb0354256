//! What is to be placed, and how far apart.

use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked},
    },
    grid::Selection,
};

/// One sort of thing to place.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// Its name, for constraints and errors.
    pub name: String,
    /// How many, exactly.
    pub count: u32,
    /// The cells where it may stand.
    pub on: Selection,
    /// Whether it cannot be walked over. It is then never put where it would block a way.
    pub blocks: bool,
}

/// The walking distance between each of one sort of thing and each of another, or of the same.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Apart {
    /// The names of the two sorts.
    pub between: (String, String),
    /// The least and the most steps.
    pub steps: Bounds,
}

impl Check for Apart {
    fn check(&self) -> Checked {
        self.steps.check("steps")
    }
}
