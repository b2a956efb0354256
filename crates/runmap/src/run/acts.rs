//! The acts of a run, each with its own config and a map from the one seed.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{
    Run, RunEvent,
    act::{Act, map_seed},
    closures::Closures,
    moves::MoveError,
};
use crate::{
    common::{
        kind::{Kind, KindError},
        seed::Seed,
    },
    map::{
        config::MapConfig,
        model::{Cell, RunMap},
        rules::MapError,
    },
};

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

    /// Adds an act after the last. Its map is the same whenever it is added, and sinks from a pool
    /// are of the kinds that the other acts have used least.
    pub fn add_act(&mut self, config: impl Into<MapConfig>) -> Result<(), MapError> {
        let act = Act::generate(
            self.seed(),
            self.state.acts.len(),
            config.into(),
            &self.sinks_except(&[]),
        )?;
        self.state.acts.push(act);
        Ok(())
    }

    /// Adds an act on a hand-made map after the last. Its rooms' seeds follow the run's, unless the
    /// map was given a [seed](crate::MapBuilder::seed) of its own.
    pub fn add_map(&mut self, map: RunMap) {
        self.state.acts.push(Act::hand_made(self.seed(), self.state.acts.len(), map));
    }

    /// Goes from a sink to the source of the next act, and releases the player. What was closed in
    /// that act beforehand stays closed.
    pub fn next_act(&mut self) -> Result<(), MoveError> {
        if !self.is_at_sink() {
            return Err(MoveError::NotAtSink(self.position()));
        }
        if !self.has_next_act() {
            return Err(MoveError::NoNextAct(self.act() + 1));
        }
        self.state.act += 1;
        self.start_act();
        Ok(())
    }

    /// Puts the player back at the source of the current act, releases them, and opens all that is
    /// closed in the act.
    pub fn restart_act(&mut self) {
        self.current_act_mut().path.clear();
        self.current_act_mut().closed = Closures::default();
        self.start_act();
    }

    fn start_act(&mut self) {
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
            let other_sinks = self.sinks_except(&[act]);
            self.state.acts[act] = Act::generate(self.seed(), act, config.into(), &other_sinks)?;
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

    /// The kinds of the sinks of all acts but those in `left_out`.
    fn sinks_except(&self, left_out: &[usize]) -> Vec<Kind> {
        let mut sinks = Vec::new();
        for (number, act) in self.state.acts.iter().enumerate() {
            if !left_out.contains(&number) {
                sinks.extend(act.sink_kinds());
            }
        }
        sinks
    }

    /// Regenerates the current act if there is a `config` for it, and the later ones if `seed` is new.
    fn regenerate(&mut self, seed: Seed, config: Option<MapConfig>) -> Result<(), MapError> {
        let mut configs = BTreeMap::new();
        if let Some(config) = config {
            configs.insert(self.state.act, config);
        }
        if seed != self.seed() {
            for (number, act) in self.state.acts.iter().enumerate().skip(self.state.act + 1) {
                if let Some(config) = &act.config {
                    configs.insert(number, config.clone());
                }
            }
        }

        let numbers: Vec<usize> = configs.keys().copied().collect();
        let mut other_sinks = self.sinks_except(&numbers);
        let mut regenerated = Vec::new();
        for (number, config) in configs {
            let act = Act::generate(seed, number, config, &other_sinks)?;
            other_sinks.extend(act.sink_kinds());
            regenerated.push((number, act));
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
