//! Steps written in Rust.

use std::{collections::BTreeMap, fmt, sync::Arc};

use crate::{
    common::{check::InvalidField, seed::SeedRng},
    generators::GeneratorError,
    level::Level,
};

type Action = dyn Fn(&mut Level, &mut SeedRng) -> Result<(), GeneratorError> + Send + Sync;

/// What the [`Step::Custom`](super::Step::Custom) of each name does.
///
/// ```
/// use runmap::level::{LevelPreset, Step, Tile};
///
/// let mut recipe = LevelPreset::Rooms.recipe();
/// recipe.steps.push(Step::Custom("welcome mat".into()));
/// recipe.custom.define("welcome mat", |level, _rng| {
///     level.start().map(|start| level.set(start, Tile::TRAP));
///     Ok(())
/// });
/// let level = recipe.generate(1)?;
/// assert_eq!(level.tile(level.start().unwrap()), Some(Tile::TRAP));
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Default)]
pub struct CustomSteps(BTreeMap<String, Arc<Action>>);

impl CustomSteps {
    /// Says what the step called `name` does. It gets the level so far, and a stream of its own.
    pub fn define(
        &mut self,
        name: &str,
        action: impl Fn(&mut Level, &mut SeedRng) -> Result<(), GeneratorError> + Send + Sync + 'static,
    ) {
        self.0.insert(name.trim().to_lowercase(), Arc::new(action));
    }

    /// Adds those of `other` whose names it lacks.
    pub fn add_missing(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, action)| {
            _ = self.0.entry(name.clone()).or_insert_with(|| action.clone());
        });
    }

    pub(super) fn find(&self, name: &str) -> Result<&Action, InvalidField> {
        let missing = || {
            InvalidField::new(
                "Custom",
                format_args!("`{name}`"),
                "a step that the game's code defines",
            )
        };
        self.0.get(&name.trim().to_lowercase()).map(Arc::as_ref).ok_or_else(missing)
    }
}

impl fmt::Debug for CustomSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Code cannot be compared, so these are equal when their names are.
impl PartialEq for CustomSteps {
    fn eq(&self, other: &Self) -> bool {
        self.0.keys().eq(other.0.keys())
    }
}
