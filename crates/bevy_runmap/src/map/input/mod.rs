//! The player's input, from any device.

mod buttons;
mod devices;
mod pointer;

use bevy::prelude::*;
use runmap::{Room, RoomId, Run};

use crate::{
    common::sets::{MapSystems, RunMapSystems},
    map::view::{RoomSight, RunMapView, ShownMap, ViewMode, ViewScreen},
    run::events::announce,
};

pub(crate) fn plugin(app: &mut App) {
    let buttons = (keep_focus_on_a_shown_view, buttons::read_buttons.in_set(MapSystems::Buttons));
    app.init_resource::<FocusedView>()
        .register_type::<FocusedView>()
        .add_plugins(pointer::plugin)
        .add_systems(
            PreUpdate,
            buttons.chain().after(MapSystems::Pointers).in_set(RunMapSystems::Input),
        );
}

/// The one view that keys and buttons reach.
///
/// A press on a view focuses it, and so may the game. If the focused view is hidden or gone, the
/// focus passes to one that is shown.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct FocusedView(pub Option<Entity>);

/// The player chose an open room in a view whose mode is [`ViewMode::Ask`]. To confirm, now or
/// later, pass its `id` to [`Run::move_to`]; to refuse, do nothing.
#[derive(EntityEvent, Deref, Clone, Debug)]
#[non_exhaustive]
pub struct MoveRequested {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The room.
    #[deref]
    pub room: Room,
}

/// A pointer came over a room of a view, or left it.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct RoomHovered {
    /// The entity with the [`Run`].
    pub entity: Entity,
    /// The view.
    pub view: Entity,
    /// The room, or `None` if the pointer is now over none.
    pub room: Option<Room>,
    /// Whether the fog lets the player know the room's kind.
    pub sight: RoomSight,
}

fn keep_focus_on_a_shown_view(
    views: Query<(Entity, &RunMapView, &ViewScreen)>,
    mut focus: ResMut<FocusedView>,
) {
    let shown = views.iter().filter(|(.., screen)| screen.is_shown());
    let best = shown.max_by_key(|&(entity, view, _)| {
        (Some(entity) == focus.0, view.mode != ViewMode::ReadOnly, entity)
    });
    focus.set_if_neq(FocusedView(best.map(|(entity, ..)| entity)));
}

/// The player takes a room in a view. It is judged against the run as it stands when the command
/// is applied, and announced at once, so that a second choice in one frame meets any hold.
fn take_room(view: Entity, room: RoomId) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let Some((mode, entity)) = world
            .get::<RunMapView>(view)
            .map(|own| own.mode)
            .zip(world.get::<ShownMap>(view).map(|shown| shown.run))
        else {
            return;
        };
        let Some(mut run) = world.get_mut::<Run>(entity) else { return };
        let is_open = run.act() == room.act && run.open_rooms().contains(&room.cell());
        match (mode, run.room(room).filter(|_| is_open)) {
            (ViewMode::Play, Some(room)) => _ = run.move_to(room.id),
            (ViewMode::Ask, Some(room)) => world.trigger(MoveRequested { entity, room }),
            _ => return,
        }
        announce(world, entity);
    }
}
