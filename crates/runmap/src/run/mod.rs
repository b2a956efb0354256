//! A run: its acts, and where the player is.

mod acts;
mod room;
mod save;

use serde::{Deserialize, Serialize};
#[cfg(feature = "bevy")]
use {bevy_ecs::reflect::ReflectComponent, bevy_reflect::prelude::*};

use crate::{
    common::seed::Seed,
    map::{
        config::MapConfig,
        model::{Cell, EditError, RunMap},
        rules::MapError,
    },
};

use acts::Act;
pub use room::{Progress, Room, RoomId, RoomRef, RoomState};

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
#[serde(try_from = "save::Save", into = "save::Save")]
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
    /// The player entered a room, or the sink.
    Entered(Room),
    /// The run was loaded while it held the player in this room.
    Resumed(Room),
}

/// Why the player did not move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The run holds the player.
    #[error("the run holds the player at {0} until it is released")]
    Held(Cell),
    /// No edge, or no jump, leads from the first cell to the second.
    #[error("there is no way from {0} to {1}")]
    NoWay(Cell, Cell),
    /// The room is not of the current act.
    #[error("the room is in act {}, but the player is in act {current}", room.act)]
    OtherAct {
        /// The room.
        room: RoomId,
        /// The current act.
        current: u32,
    },
    /// The act is not over.
    #[error("the player is at {0}, and not yet at the sink")]
    NotAtSink(Cell),
    /// The run has only this many acts.
    #[error("all {0} acts of the run are over")]
    NoNextAct(u32),
}

impl Run {
    /// A run of one act with the default config.
    pub fn from_seed(seed: impl Into<Seed>) -> Self {
        Self::new(seed, MapConfig::default()).expect("the default config works for every seed")
    }

    /// A run of one act, whose map is the one that `config` gives for `seed`.
    pub fn new(seed: impl Into<Seed>, config: impl Into<MapConfig>) -> Result<Self, MapError> {
        let seed = seed.into();
        Ok(Self::starting_with(seed, Act::generate(seed, 0, config.into())?))
    }

    /// A run of one act on a hand-made map. Later acts hang on the map's seed.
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

    /// The rooms entered in this act, in order. The source is not among them.
    pub fn path(&self) -> &[Cell] {
        &self.current_act().path
    }

    /// Where the player is.
    pub fn position(&self) -> Cell {
        self.path().last().copied().unwrap_or(self.map().source())
    }

    /// Whether the player is at the sink of the current act.
    pub fn is_at_sink(&self) -> bool {
        self.position() == self.map().sink()
    }

    /// Whether the player is at the sink of the last act, and not held there.
    pub fn is_finished(&self) -> bool {
        self.is_at_sink() && !self.has_next_act() && !self.is_held()
    }

    /// Whether the run came from a save.
    pub fn was_loaded(&self) -> bool {
        self.was_loaded
    }

    /// The rooms that the player can move to now, from left to right.
    pub fn open_rooms(&self) -> Vec<Cell> {
        if self.is_held() { Vec::new() } else { self.next_rooms() }
    }

    /// The rooms that are open, or will be on release.
    fn next_rooms(&self) -> Vec<Cell> {
        let (map, here) = (self.map(), self.position());
        match self.state.jumps {
            0 => map.next(here).collect(),
            _ => map
                .row(here.row + if here.row + 1 == map.height() as i32 { 2 } else { 1 })
                .collect(),
        }
    }

    /// Moves to one of the [open rooms](Self::open_rooms).
    pub fn move_to(&mut self, room: impl Into<RoomRef>) -> Result<Room, MoveError> {
        let (from, to) = (self.position(), self.destination(room.into())?);
        let room = self.enter(to, self.next_rooms().contains(&to))?;
        self.state.jumps -= u32::from(!self.map().has_edge(from, to));
        Ok(room)
    }

    /// Moves to any room of a later row, whatever the edges.
    pub fn jump_to(&mut self, room: impl Into<RoomRef>) -> Result<Room, MoveError> {
        let to = self.destination(room.into())?;
        self.enter(to, to.row > self.position().row)
    }

    fn destination(&self, room: RoomRef) -> Result<Cell, MoveError> {
        let current = self.act();
        room.within(current).ok_or(MoveError::OtherAct { room: room.resolve(current), current })
    }

    fn enter(&mut self, to: Cell, has_way: bool) -> Result<Room, MoveError> {
        if self.is_held() {
            return Err(MoveError::Held(self.position()));
        }
        let room =
            self.room(to).filter(|_| has_way).ok_or(MoveError::NoWay(self.position(), to))?;
        self.current_act_mut().path.push(to);
        self.state.is_held = self.state.holds_on_entry;
        self.events.push(RunEvent::Entered(room.clone()));
        Ok(room)
    }

    /// How many more moves may ignore edges.
    pub fn jumps(&self) -> u32 {
        self.state.jumps
    }

    /// Opens the whole next row to the player, until `jumps` moves have followed no edge.
    pub fn set_jumps(&mut self, jumps: u32) {
        self.state.jumps = jumps;
    }

    /// Whether the run holds the player, so that no room is open.
    pub fn is_held(&self) -> bool {
        self.state.is_held
    }

    /// Holds the player where they are, until [`release`](Self::release).
    pub fn hold(&mut self) {
        self.state.is_held = true;
    }

    /// Lets the player move on.
    pub fn release(&mut self) {
        self.state.is_held = false;
    }

    /// Changes a room's kind, as [`RunMap::set_kind`] does.
    pub fn set_kind(&mut self, room: impl Into<RoomRef>, kind: &str) -> Result<(), EditError> {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act)?.set_kind(room, kind)
    }

    /// Adds a kind to the current map, as [`RunMap::add_kind`] does.
    pub fn add_kind(&mut self, name: &str, glyph: char) -> Result<(), EditError> {
        self.add_kind_to(self.act(), name, glyph)
    }

    /// Adds a kind to the map of any act.
    pub fn add_kind_to(&mut self, act: u32, name: &str, glyph: char) -> Result<(), EditError> {
        self.map_mut(act)?.add_kind(name, glyph)
    }

    /// Gives a room a tag, which is saved with the run.
    pub fn tag(&mut self, room: impl Into<RoomRef>, tag: &str) -> Result<(), EditError> {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act)?.tag(room, tag)
    }

    /// Takes a tag from a room, and says whether it had it.
    pub fn untag(&mut self, room: impl Into<RoomRef>, tag: &str) -> bool {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act).is_ok_and(|map| map.untag(room, tag))
    }

    /// Whether a room has a tag.
    pub fn has_tag(&self, room: impl Into<RoomRef>, tag: &str) -> bool {
        let room = room.into().resolve(self.act());
        self.map_of(room.act).is_some_and(|map| map.has_tag(room, tag))
    }

    fn map_mut(&mut self, act: u32) -> Result<&mut RunMap, EditError> {
        let found = self.state.acts.get_mut(act as usize);
        found.map(|found| &mut found.map).ok_or(EditError::NoAct(act))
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
