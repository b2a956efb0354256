//! A run as it is saved, and the checks that it passes on loading.

use serde::{Deserialize, Serialize};

use super::{
    Run, RunEvent, State,
    act::{Act, check_path},
    closures::Closures,
};
use crate::{
    common::{check::InvalidField, format::Version, migration::Migrated, seed::Seed},
    map::{
        config::MapConfig,
        model::{Cell, EditError, RunMap},
    },
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub(super) struct Save {
    #[serde(default)]
    version: Version<2>,
    seed: Seed,
    act: u32,
    holds_on_entry: bool,
    is_held: bool,
    jumps: u32,
    acts: Vec<Act>,
}

pub(super) type StoredSave = Migrated<FirstSave, Save>;

/// The fields of version 1, in their order.
#[derive(Deserialize)]
pub(super) struct FirstSave(Version<1>, Seed, u32, bool, bool, u32, Vec<FirstAct>);

#[derive(Deserialize)]
struct FirstAct(Option<MapConfig>, RunMap, Vec<Cell>);

impl From<FirstSave> for Save {
    fn from(old: FirstSave) -> Self {
        let FirstSave(_, seed, act, holds_on_entry, is_held, jumps, acts) = old;
        let acts = acts.into_iter().map(Act::from).collect();
        Self { version: Version, seed, act, holds_on_entry, is_held, jumps, acts }
    }
}

impl From<FirstAct> for Act {
    fn from(FirstAct(config, map, path): FirstAct) -> Self {
        Self { config, map, path, closed: Closures::default() }
    }
}

impl From<Run> for Save {
    fn from(run: Run) -> Self {
        let State { seed, acts, act, holds_on_entry, is_held, jumps } = run.state;
        Self { version: Version, seed, act: act as u32, holds_on_entry, is_held, jumps, acts }
    }
}

/// Why a save that could be read is not a run.
#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error(transparent)]
    Invalid(InvalidField),
    #[error("in `acts[{0}].path`: {1}")]
    Path(u32, EditError),
    #[error("in `acts[{0}].closed`: {1}")]
    Closed(u32, EditError),
}

impl TryFrom<StoredSave> for Run {
    type Error = SaveError;

    fn try_from(stored: StoredSave) -> Result<Self, SaveError> {
        let Save { seed, act, holds_on_entry, is_held, jumps, acts, .. } = stored.into_newest();
        if act as usize >= acts.len() {
            let allowed = format!("below the number of acts, {}", acts.len());
            return Err(SaveError::Invalid(InvalidField::new("act", act, allowed)));
        }
        for (number, Act { map, path, closed, .. }) in (0..).zip(&acts) {
            check_path(map, path, number, act).map_err(|error| SaveError::Path(number, error))?;
            closed.check(map).map_err(|error| SaveError::Closed(number, error))?;
        }
        let state = State { seed, acts, act: act as usize, holds_on_entry, is_held, jumps };
        let mut run = Self { state, was_loaded: true, events: Vec::new() };
        if is_held {
            run.events.extend(run.current_room().map(RunEvent::Resumed));
        }
        Ok(run)
    }
}
