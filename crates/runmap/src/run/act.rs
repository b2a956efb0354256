//! One act of a run: its map, the player's path on it, and what is closed.

use serde::{Deserialize, Serialize};

use super::closures::Closures;
use crate::{
    common::{kind::Kind, seed::Seed},
    map::{
        config::MapConfig,
        model::{Cell, EditError, RunMap},
        rules::MapError,
        solver::MapGenerator,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Act {
    /// None for a hand-made map.
    pub config: Option<MapConfig>,
    pub map: RunMap,
    pub path: Vec<Cell>,
    #[serde(default)]
    pub closed: Closures,
}

impl Act {
    /// Act `number` of a run whose other acts end in `other_sinks`.
    pub fn generate(
        run_seed: Seed,
        number: usize,
        config: MapConfig,
        other_sinks: &[Kind],
    ) -> Result<Self, MapError> {
        let seed = map_seed(run_seed, number);
        let map = MapGenerator::new(&config)?.generate_act(seed, other_sinks)?;
        Ok(Self { config: Some(config), map, path: Vec::new(), closed: Closures::default() })
    }

    pub fn hand_made(run_seed: Seed, number: usize, mut map: RunMap) -> Self {
        map.follow_seed(map_seed(run_seed, number));
        Self { config: None, map, path: Vec::new(), closed: Closures::default() }
    }

    /// The last room entered, or the source.
    pub fn position(&self) -> Cell {
        self.path.last().copied().unwrap_or(self.map.source())
    }

    pub fn sink_kinds(&self) -> impl Iterator<Item = Kind> {
        self.map.sink_kinds.iter().cloned()
    }
}

/// The first act takes the run's own seed, so a seed seen in a survey gives the same map.
pub(super) fn map_seed(run_seed: Seed, act: usize) -> Seed {
    if act == 0 { run_seed } else { run_seed.named("act").numbered(act as u64) }
}

/// Checks that `path` can be that of `act` on `map`, while the player is in act `current`. What is
/// closed does not matter, since it may have been open at the time.
pub(super) fn check_path(
    map: &RunMap,
    path: &[Cell],
    act: u32,
    current: u32,
) -> Result<(), EditError> {
    let mut here = map.source();
    for &room in path {
        if !map.contains(room) {
            return Err(EditError::NoRoom(room));
        }
        // A jump can lead to any later row.
        if room.row <= here.row && !map.has_edge(here, room) {
            return Err(EditError::NoEdge(here, room));
        }
        here = room;
    }
    if act < current && !map.is_sink(here) {
        return Err(EditError::ActUnfinished { act, end: here });
    }
    if act > current && !path.is_empty() {
        return Err(EditError::ActNotBegun(act));
    }
    Ok(())
}
