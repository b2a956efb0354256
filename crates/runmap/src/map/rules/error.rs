//! Why a config gave no map.

use super::Rule;
use crate::common::{check::InvalidField, seed::Seed};

/// Why a config gave no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A field's value is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// No map can meet these rules together.
    #[error("{explanation}")]
    Conflict {
        /// The rules in conflict.
        rules: Vec<Rule>,
        /// The conflict in a designer's words.
        explanation: String,
    },
    /// The search ran out of steps.
    #[error(
        "found no map for seed {seed} in {shapes} shapes; the rule that kept failing is \"{rule}\": {}",
        remedy(rule)
    )]
    NotFound {
        /// The rule that failed most often.
        rule: Rule,
        /// The seed.
        seed: Seed,
        /// How many shapes were tried.
        shapes: u32,
    },
}

fn remedy(rule: &Rule) -> &'static str {
    match rule {
        Rule::ForcedMoves(_) => "allow more, or widen the map; `steer` helps too, unless it is set",
        Rule::Forks(_) => "allow more kinds in each row, or set `forks: Any`",
        _ => "loosen it, or change the size or the walks",
    }
}
