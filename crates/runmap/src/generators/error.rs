//! Why a generator fails.

use crate::common::check::InvalidField;

/// Why a generator could not do what was asked. It leaves the grid as it was.
///
/// ```
/// # use runmap::{Seed, generators::{GeneratorError, Rooms}, grid::Grid};
/// let mut grid = Grid::new(12, 12, '#')?;
/// let rooms = Rooms { count: 9.into(), ..Rooms::default() };
/// let outcome = rooms.carve(&mut grid, '.', '.', &mut Seed(1).rng());
/// assert_eq!(outcome, Err(GeneratorError::TooMany { what: "rooms", wanted: 9, fit: 4 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeneratorError {
    /// A setting is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// The grid has too little room.
    #[error(
        "{wanted} {what} are asked for, but only {fit} fit; ask for fewer, or use a larger size"
    )]
    TooMany {
        /// What is counted.
        what: &'static str,
        /// How many were asked for.
        wanted: u32,
        /// How many fit.
        fit: u32,
    },
    /// Some regions have nothing between them that may be dug.
    #[error("{0} regions cannot be joined, since what lies between them may not be dug")]
    Sealed(usize),
    /// A prefab or a thing has no place.
    #[error("`{name}` cannot be placed: {reason}")]
    Unplaceable {
        /// Its name.
        name: String,
        /// What stands in the way.
        reason: String,
    },
}
