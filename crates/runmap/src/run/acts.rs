//! The acts of a run, each with its own config and a map from the one seed.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{MoveError, Run, RunEvent};
use crate::{
    common::{kind::KindError, seed::Seed},
    map::{
        config::MapConfig,
        model::{Cell, RunMap},
        rules::MapError,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Act {
    /// None for a hand-made map.
    pub config: Option<MapConfig>,
    pub map: RunMap,
    pub path: Vec<Cell>,
}

impl Act {
    pub fn generate(run_seed: Seed, act: usize, config: MapConfig) -> Result<Self, MapError> {
        let map = config.generate(map_seed(run_seed, act))?;
        Ok(Self { map, config: Some(config), path: Vec::new() })
    }

    pub fn hand_made(run_seed: Seed, act: usize, mut map: RunMap) -> Self {
        map.follow_seed(map_seed(run_seed, act));
        Self { config: None, map, path: Vec::new() }
    }
}

/// The first act takes the run's own seed, so a seed seen in a survey gives the same map.
fn map_seed(run_seed: Seed, act: usize) -> Seed {
    if act == 0 { run_seed } else { run_seed.named("act").numbered(act as u64) }
}

impl Run {
    /// The number of the current act, counted from 0.
    pub fn act(&self) -> u32 {
        self.state.act as u32
    }

    /// The map of each act, in order.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = &RunMap> {
        self.state.acts.iter().map(|act| &act.map)
    }

    /// The map of an act, if the run has that act.
    pub fn map_of(&self, act: u32) -> Option<&RunMap> {
        Some(&self.state.acts.get(act as usize)?.map)
    }

    /// The rooms entered in an act, in order, if the run has that act.
    pub fn path_of(&self, act: u32) -> Option<&[Cell]> {
        Some(&self.state.acts.get(act as usize)?.path)
    }

    /// The config of the current act, unless its map was made by hand.
    pub fn config(&self) -> Option<&MapConfig> {
        self.config_of(self.act())
    }

    /// The config of an act, if there is such an act and its map was not made by hand.
    pub fn config_of(&self, act: u32) -> Option<&MapConfig> {
        self.state.acts.get(act as usize)?.config.as_ref()
    }

    /// Whether another act follows the current one.
    pub fn has_next_act(&self) -> bool {
        self.state.act + 1 < self.state.acts.len()
    }

    /// The run with one more act, for building one in a chain.
    pub fn with_act(mut self, config: impl Into<MapConfig>) -> Result<Self, MapError> {
        self.add_act(config).map(|()| self)
    }

    /// Adds an act after the last. Its map is the same whenever it is added.
    pub fn add_act(&mut self, config: impl Into<MapConfig>) -> Result<(), MapError> {
        self.state.acts.push(Act::generate(self.seed(), self.state.acts.len(), config.into())?);
        Ok(())
    }

    /// Adds an act on a hand-made map after the last. Its rooms' seeds follow the run's, unless the
    /// map was given a [seed](crate::MapBuilder::seed) of its own.
    pub fn add_map(&mut self, map: RunMap) {
        self.state.acts.push(Act::hand_made(self.seed(), self.state.acts.len(), map));
    }

    /// Goes from the sink to the source of the next act, and releases the player.
    pub fn next_act(&mut self) -> Result<(), MoveError> {
        if !self.is_at_sink() {
            return Err(MoveError::NotAtSink(self.position()));
        }
        if !self.has_next_act() {
            return Err(MoveError::NoNextAct(self.act() + 1));
        }
        self.state.act += 1;
        self.restart_act();
        Ok(())
    }

    /// Puts the player back at the source of the current act, and releases them.
    pub fn restart_act(&mut self) {
        self.current_act_mut().path.clear();
        self.release();
        self.events.push(RunEvent::ActStarted(self.act()));
    }

    /// Regenerates this act and the later ones from `seed`, and restarts this one. Hand-made maps
    /// keep their rooms. On an error nothing changes.
    pub fn set_seed(&mut self, seed: impl Into<Seed>) -> Result<(), MapError> {
        self.regenerate(seed.into(), self.config().cloned())
    }

    /// Regenerates the current act from `config` and restarts it. On an error nothing changes.
    pub fn set_config(&mut self, config: impl Into<MapConfig>) -> Result<(), MapError> {
        self.set_config_of(self.act(), config)
    }

    /// Does what [`set_seed`](Self::set_seed) and [`set_config`](Self::set_config) do, as one change.
    pub fn set_seed_and_config(
        &mut self,
        seed: impl Into<Seed>,
        config: impl Into<MapConfig>,
    ) -> Result<(), MapError> {
        self.regenerate(seed.into(), Some(config.into()))
    }

    /// Regenerates an act from `config`, and restarts it if it is the current one. An act that is
    /// over, or that the run does not have, is left alone. On an error nothing changes.
    pub fn set_config_of(
        &mut self,
        act: u32,
        config: impl Into<MapConfig>,
    ) -> Result<(), MapError> {
        let act = act as usize;
        if (self.state.act..self.state.acts.len()).contains(&act) {
            self.state.acts[act] = Act::generate(self.seed(), act, config.into())?;
        }
        if act == self.state.act {
            self.restart_act();
        }
        Ok(())
    }

    /// Checks that every kind that the player can enter, in any act, is a variant of `T`.
    pub fn check_kinds<T: DeserializeOwned>(&self) -> Result<(), KindError> {
        self.maps().try_for_each(RunMap::check_kinds::<T>)
    }

    fn regenerate(&mut self, seed: Seed, mut current: Option<MapConfig>) -> Result<(), MapError> {
        let mut regenerated = Vec::new();
        for (number, act) in self.state.acts.iter().enumerate().skip(self.state.act) {
            let later = || act.config.clone().filter(|_| seed != self.seed());
            if let Some(config) = current.take().or_else(later) {
                regenerated.push((number, Act::generate(seed, number, config)?));
            }
        }
        for (number, act) in regenerated {
            self.state.acts[number] = act;
        }
        for (number, act) in self.state.acts.iter_mut().enumerate().skip(self.state.act) {
            act.map.follow_seed(map_seed(seed, number));
        }
        self.state.seed = seed;
        self.restart_act();
        Ok(())
    }
}
