//! What happens to a run, as events.

use bevy::prelude::*;
use runmap::{Edge, Room, RoomId, Run, RunEvent};

/// The player entered a room or a sink. It dereferences to the [`Room`].
#[derive(EntityEvent, Deref, Clone, Debug)]
#[non_exhaustive]
pub struct RoomEntered {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The room.
    #[deref]
    pub room: Room,
    /// The room that they left.
    pub from: RoomId,
    /// The edge that they took, or `None` after a jump where no edge leads.
    pub edge: Option<Edge>,
    /// Whether they have not been here before. It is false only where they can go back.
    pub is_first_visit: bool,
}

impl RoomEntered {
    fn new(entity: Entity, room: Room) -> Self {
        let (from, edge, is_first_visit) = match room.arrival.clone() {
            Some(arrival) => (arrival.from, arrival.edge, arrival.is_first_visit),
            None => (room.id, None, true),
        };
        Self { entity, room, from, edge, is_first_visit }
    }
}

/// A run was loaded while it held the player in a room. [`RoomEntered`] does not fire again.
#[derive(EntityEvent, Deref, Clone, Debug)]
#[non_exhaustive]
pub struct RoomResumed {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The room.
    #[deref]
    pub room: Room,
}

/// The player entered a sink, just after its [`RoomEntered`]. [`Run::next_act`] goes on.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct SinkReached {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The act, counted from 0.
    pub act: u32,
}

/// The player stands at the source of an act: a new run's first, the next, or one restarted.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ActStarted {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The act, counted from 0.
    pub act: u32,
}

pub(super) fn announce_changed_runs(runs: Query<Entity, Changed<Run>>, mut commands: Commands) {
    for run in &runs {
        commands.queue(move |world: &mut World| announce(world, run));
    }
}

/// Triggers what has happened to the run on `entity`, and then what observers do to it in turn.
pub(crate) fn announce(world: &mut World, entity: Entity) {
    /// Observers that answer each event with another must not hang the game.
    const MOST_ROUNDS: usize = 64;

    for _ in 0..MOST_ROUNDS {
        let Some(mut run) = world.get_mut::<Run>(entity) else { return };
        let events = run.bypass_change_detection().take_events();
        if events.is_empty() {
            return;
        }
        for event in events {
            match event {
                RunEvent::ActStarted(act) => world.trigger(ActStarted { entity, act }),
                RunEvent::Resumed(room) => world.trigger(RoomResumed { entity, room }),
                RunEvent::Entered(room) => {
                    let sink = room.is_sink.then_some(SinkReached { entity, act: room.id.act });
                    world.trigger(RoomEntered::new(entity, room));
                    if let Some(reached) = sink {
                        world.trigger(reached);
                    }
                }
                _ => {}
            }
            world.flush();
        }
    }
    if let Some(mut run) = world.get_mut::<Run>(entity) {
        run.set_changed();
    }
}
