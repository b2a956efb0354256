//! Why a config gives no map.

use super::Rule;
use crate::common::check::InvalidField;

/// Why a config gives no map. It is the same for every seed.
///
/// ```
/// use runmap::{MapError, MapGenerator, MapPreset};
///
/// let mut config = MapPreset::Fair.config();
/// config.kinds[3].rows.clear();
/// let Err(MapError::Conflict { rules, explanation }) = MapGenerator::new(&config) else { panic!() };
/// assert_eq!(explanation, "every route needs 2 `rest`, but only row 14 allows one");
/// assert_eq!(rules.len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A field's value is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// No map can meet these rules together.
    #[error("{explanation}")]
    Conflict {
        /// The rules in conflict. Without any one of them, the others have a map.
        rules: Vec<Rule>,
        /// The conflict in a designer's words.
        explanation: String,
    },
    /// A long search found no map that meets these rules together.
    #[error("no map of this size and walks was found in which {}", list(rules))]
    #[non_exhaustive]
    NotFound {
        /// The first of `rules`.
        rule: Rule,
        /// The rules at odds. Without any one of them, the others have a map.
        rules: Vec<Rule>,
    },
}

/// "a", or "a; b; and c".
pub(crate) fn list(rules: &[Rule]) -> String {
    let words: Vec<_> = rules.iter().map(Rule::to_string).collect();
    match &words[..] {
        [most @ .., last] if !most.is_empty() => format!("{}; and {last}", most.join("; ")),
        _ => words.concat(),
    }
}

/// Rules that can be seen to have no map without a search.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Conflict {
    pub rules: Vec<Rule>,
    pub explanation: String,
}

impl Conflict {
    /// `rules` cannot all hold, because the first is at odds with `fact`.
    pub(super) fn with_fact(rules: Vec<Rule>, fact: impl AsRef<str>) -> Self {
        Self { explanation: format!("{}, but {}", rules[0], fact.as_ref()), rules }
    }

    /// `rules` cannot all hold, because together they come to `fact`.
    pub(super) fn in_total(rules: Vec<Rule>, fact: impl AsRef<str>) -> Self {
        Self { explanation: format!("{} ({})", fact.as_ref(), list(&rules)), rules }
    }

    /// As an error about the rules `at_odds`, which may be more than it names.
    pub fn into_error(self, at_odds: Vec<Rule>) -> MapError {
        let others: Vec<_> =
            at_odds.iter().filter(|rule| !self.rules.contains(rule)).cloned().collect();
        let explanation = match &others[..] {
            [] => self.explanation,
            _ => format!("{} (given that {})", self.explanation, list(&others)),
        };
        MapError::Conflict { rules: at_odds, explanation }
    }
}

/// "row 3", or "rows 3, 5 to 7".
pub(super) fn name_rows(rows: &[usize]) -> String {
    let stretches = rows.chunk_by(|row, next| row + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!("{first} to {last}"),
        _ => stretch[0].to_string(),
    });
    let noun = if rows.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", stretches.collect::<Vec<_>>().join(", "))
}
