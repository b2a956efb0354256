//! Why a level could not be made.

use std::{error::Error, fmt, sync::Arc};

use crate::{common::check::InvalidField, generators::GeneratorError, grid::GridError};

/// Why there is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A field's value is not allowed.
    #[error(transparent)]
    Invalid(#[from] InvalidField),
    /// A text is not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A step of the recipe could not do what was asked.
    #[error("step {number} ({name}): {cause}")]
    Step {
        /// Counted from 1.
        number: usize,
        /// The step's name.
        name: String,
        /// What went wrong.
        cause: GeneratorError,
    },
    /// A game's own step gave an error of its own, which [`custom_cause`](Self::custom_cause) gives back.
    #[error("step {number} ({name}): {cause}")]
    Custom {
        /// Counted from 1.
        number: usize,
        /// The step's name.
        name: String,
        /// What went wrong.
        cause: CustomError,
    },
}

impl LevelError {
    /// The error of a [game's own step](super::CustomSteps::define_with), if this holds one of type `E`.
    pub fn custom_cause<E: Error + 'static>(&self) -> Option<&E> {
        match self {
            Self::Custom { cause, .. } => cause.get().downcast_ref(),
            _ => None,
        }
    }
}

/// The error of a game's own step, of any type. Two are equal when their messages are.
#[derive(Clone, Debug)]
pub struct CustomError(Arc<dyn Error + Send + Sync>);

impl CustomError {
    /// The error as the step gave it.
    pub fn get(&self) -> &(dyn Error + Send + Sync + 'static) {
        &*self.0
    }
}

impl fmt::Display for CustomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for CustomError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for CustomError {}

/// Why a step failed, before it is known which step of the recipe that was.
pub(super) enum StepError {
    Generator(GeneratorError),
    Custom(CustomError),
}

impl StepError {
    pub fn in_step(self, number: usize, name: &str) -> LevelError {
        let name = name.into();
        match self {
            Self::Generator(cause) => LevelError::Step { number, name, cause },
            Self::Custom(cause) => LevelError::Custom { number, name, cause },
        }
    }
}

impl From<GeneratorError> for StepError {
    fn from(cause: GeneratorError) -> Self {
        Self::Generator(cause)
    }
}

impl From<InvalidField> for StepError {
    fn from(cause: InvalidField) -> Self {
        Self::Generator(cause.into())
    }
}

impl From<Box<dyn Error + Send + Sync>> for StepError {
    fn from(cause: Box<dyn Error + Send + Sync>) -> Self {
        match cause.downcast::<GeneratorError>() {
            Ok(ours) => Self::Generator(*ours),
            Err(theirs) => Self::Custom(CustomError(theirs.into())),
        }
    }
}
