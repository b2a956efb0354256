//! A run: its acts, and where the player is.

mod act;
mod acts;
mod closures;
mod editing;
mod moves;
mod progress;
mod reach;
mod room;
mod save;

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use crate::{
    common::seed::Seed,
    map::{
        config::MapConfig,
        model::{Cell, RunMap},
        rules::MapError,
    },
};

use act::Act;
pub use moves::MoveError;
pub use progress::{Progress, RoomState};
pub use room::{Arrival, Room, RoomId, RoomRef};

/// The maps of a run and the player's way through them.
///
/// It is a versioned serde value that holds the maps themselves, so it can be nested in a game's
/// save and loads back exactly. Loading checks it. With the `bevy` feature it is a component.
///
/// ```
/// use runmap::Run;
///
/// let mut run = Run::from_seed(42);
/// assert!(run.move_to(run.map().sink()).is_err());
/// while let Some(&room) = run.open_rooms().first() {
///     println!("entered {}", run.move_to(room)?.kind);
/// }
/// assert!(run.is_finished());
/// # Ok::<(), runmap::MoveError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_ecs::component::Component, Reflect),
    reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)
)]
#[serde(try_from = "save::StoredSave", into = "save::Save")]
pub struct Run {
    state: State,
    was_loaded: bool,
    events: Vec<RunEvent>,
}

/// All that a save keeps.
#[derive(Clone, Debug, PartialEq)]
struct State {
    seed: Seed,
    acts: Vec<Act>,
    act: usize,
    holds_on_entry: bool,
    is_held: bool,
    jumps: u32,
}

/// Something that happened to a run. The Bevy plugin turns these into its events.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RunEvent {
    /// The player stands at the source of this act.
    ActStarted(u32),
    /// The player entered a room, or a sink.
    Entered(Room),
    /// The run was loaded while it held the player in this room.
    Resumed(Room),
}

impl Run {
    /// A run of one act with the default config.
    pub fn from_seed(seed: impl Into<Seed>) -> Self {
        Self::new(seed, MapConfig::default()).expect("the default config works for every seed")
    }

    /// A run of one act, whose map is the one that `config` gives for `seed`.
    pub fn new(seed: impl Into<Seed>, config: impl Into<MapConfig>) -> Result<Self, MapError> {
        let seed = seed.into();
        Ok(Self::starting_with(seed, Act::generate(seed, 0, config.into(), &[])?))
    }

    /// A run of one act on a hand-made map. The map's seed decides later acts.
    pub fn from_map(map: RunMap) -> Self {
        Self::starting_with(map.seed(), Act::hand_made(map.seed(), 0, map))
    }

    fn starting_with(seed: Seed, act: Act) -> Self {
        let state = State {
            seed,
            acts: vec![act],
            act: 0,
            holds_on_entry: false,
            is_held: false,
            jumps: 0,
        };
        Self { state, was_loaded: false, events: vec![RunEvent::ActStarted(0)] }
    }

    /// Makes the run hold the player in every room entered, until [`release`](Self::release).
    #[must_use]
    pub fn holding(mut self) -> Self {
        self.state.holds_on_entry = true;
        self
    }

    /// The seed of the whole run.
    pub fn seed(&self) -> Seed {
        self.state.seed
    }

    /// The map of the current act.
    pub fn map(&self) -> &RunMap {
        &self.current_act().map
    }

    /// The rooms entered in this act, in order and as often as each was entered. The source is not
    /// among them.
    pub fn path(&self) -> &[Cell] {
        &self.current_act().path
    }

    /// Where the player is.
    pub fn position(&self) -> Cell {
        self.current_act().position()
    }

    /// Whether the player is at a sink of the current act.
    pub fn is_at_sink(&self) -> bool {
        self.map().is_sink(self.position())
    }

    /// Whether the player is at a sink of the last act, and not held there.
    pub fn is_finished(&self) -> bool {
        self.is_at_sink() && !self.has_next_act() && !self.is_held()
    }

    /// Whether the run came from a save.
    pub fn was_loaded(&self) -> bool {
        self.was_loaded
    }

    /// What has happened since the last call, oldest first. Under Bevy, the plugin calls this.
    pub fn take_events(&mut self) -> Vec<RunEvent> {
        std::mem::take(&mut self.events)
    }

    fn current_act(&self) -> &Act {
        &self.state.acts[self.state.act]
    }

    fn current_act_mut(&mut self) -> &mut Act {
        &mut self.state.acts[self.state.act]
    }
}

/// Runs are equal when their saves are.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}
