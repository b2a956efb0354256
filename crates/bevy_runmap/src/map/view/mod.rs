//! Views: a run's current map as entities, placed before a camera.
//!
//! A view's child is its frame, in which a unit is a logical pixel. The frame's child is the
//! canvas, which scrolls and zooms and holds the rooms and edges.

mod bindings;
mod frame;
mod labels;
mod legend;
#[cfg(feature = "ui")]
mod node;
#[cfg(feature = "draw")]
mod overlay;
mod parts;
mod paths;
mod place;
mod scroll;
mod shown;
mod spawn;
mod states;
mod sync;

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    ecs::entity::MapEntities,
    prelude::*,
    transform::TransformSystems,
};
use runmap::{Cell, Kind, RoomId, RoomState};

use crate::{
    common::sets::{MapSystems, RunMapSystems},
    theme::{EdgeKindStyle, KindStyle, Theme},
};

pub use bindings::{Binding, ViewBindings};

#[cfg(feature = "debug")]
pub(crate) use frame::Cover;
pub use frame::ViewScreen;
pub(crate) use frame::{CoveredArea, Frame};
pub(crate) use labels::LegendEntry;
#[cfg(feature = "draw")]
pub use overlay::overlay_camera;
pub use parts::{
    Closed, EdgeCurve, EdgeKind, EdgeSeed, EdgeState, InView, MapEdge, RoomSeed, RoomSight, Sink,
    Source, TwoWay,
};
#[cfg(feature = "draw")]
pub(crate) use paths::is_short;
pub use scroll::ViewScroll;
pub(crate) use scroll::scrolling_seconds;
pub use shown::ShownMap;

/// Gives each [`RunMapView`] its rooms and edges, and keeps it before its camera.
pub struct RunMapViewPlugin;

impl Plugin for RunMapViewPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CoveredArea>()
            .register_type::<(RunMapView, ViewCursor, ViewScroll, InView, Source, Sink)>()
            .register_type::<(Theme, KindStyle, EdgeKindStyle, ViewBindings)>()
            .register_type::<(Closed, EdgeKind, EdgeSeed, TwoWay)>()
            .register_type::<(RoomId, Kind, RoomSeed, RoomState, RoomSight, MapEdge, EdgeState, EdgeCurve)>()
            .configure_sets(
                PostUpdate,
                (
                    RunMapSystems::Place.after(CameraUpdateSystems),
                    RunMapSystems::Draw
                        .before(TransformSystems::Propagate)
                        .before(VisibilitySystems::VisibilityPropagate)
                        .before(AssetEventSystems),
                ),
            )
            .add_systems(
                PostUpdate,
                (
                    (sync::find_runs, sync::sync_views, spawn::spawn_parts, (sync::update_rooms, sync::update_edges).in_set(MapSystems::UpdateParts)).chain().in_set(RunMapSystems::Sync),
                    (place::place_frames, scroll::scroll_views, scroll::request_frames, scroll::log_open_rooms).chain().in_set(RunMapSystems::Place),
                ),
            )
            .add_observer(sync::clear_removed_view);
        #[cfg(feature = "ui")]
        app.add_plugins(node::plugin);
    }

    // Bevy's renderer may have been added after this plugin.
    #[cfg(feature = "ui")]
    fn finish(&self, app: &mut App) {
        node::add_material(app);
    }
}

/// Shows the current act of a [`Run`](crate::Run), and lets the player move on it.
///
/// A view owns all that it draws, and passes its `RenderLayers` to it. Hide it with `Visibility`,
/// or despawn it: the run is not touched. Its `Transform` is the game's, and sets its depth and
/// any offset.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(
    Transform,
    Visibility,
    Theme,
    ViewBindings,
    ViewCursor,
    ViewScroll,
    ViewScreen,
    sync::FoundRun
)]
pub struct RunMapView {
    /// The entity with the run. By default the view's own, or else the only one that has a run,
    /// which it then keeps to when others appear.
    #[entities]
    pub run: Option<Entity>,
    /// Its camera. By default, the last 2D camera to draw its `RenderLayers`.
    #[entities]
    pub camera: Option<Entity>,
    /// What it fills.
    #[entities]
    pub area: ViewArea,
    /// What choosing a room does.
    pub mode: ViewMode,
    /// Whether the plugin draws it. If not, a game attaches its own visuals to the rooms and
    /// edges; positions, curves, scrolling and picking work as ever.
    pub draws: bool,
}

/// What a view fills. It is clipped to that.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ViewArea {
    /// Its camera's viewport, wherever the camera goes.
    #[default]
    Viewport,
    /// A part of the viewport, in logical pixels from the top left.
    Pixels(Rect),
    /// A part of the viewport, from (0, 0) at the top left to (1, 1).
    Fraction(Rect),
    /// A rectangle of this size in the world, centred on its `Transform`.
    World(Vec2),
    /// This UI node. The view brings a camera of its own, which draws into the node.
    #[cfg(feature = "ui")]
    Node(Entity),
}

impl MapEntities for ViewArea {
    #[cfg_attr(not(feature = "ui"), allow(unused_variables, reason = "only a node is an entity"))]
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        #[cfg(feature = "ui")]
        if let Self::Node(node) = self {
            *node = mapper.get_mapped(*node);
        }
    }
}

/// What choosing an open room does.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewMode {
    /// The player moves there.
    #[default]
    Play,
    /// [`MoveRequested`](crate::MoveRequested) is triggered, and the game moves the player or not.
    Ask,
    /// Nothing. The map can still be scrolled and hovered.
    ReadOnly,
}

/// What the player points at in a view.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct ViewCursor {
    /// The room under a pointer.
    pub hovered: Option<Cell>,
    /// The open room that keys or buttons have chosen.
    pub chosen: Option<Cell>,
    /// The kind of room whose legend entry is under a pointer.
    pub hovered_kind: Option<Kind>,
    /// The kind of edge whose legend entry is under a pointer.
    pub hovered_edge_kind: Option<Kind>,
    /// The tag whose legend entry is under a pointer.
    pub hovered_tag: Option<String>,
    /// The ends of the edge whose icon or badges are under a pointer.
    pub hovered_edge: Option<(Cell, Cell)>,
}

impl ViewCursor {
    /// Whether `entry` is the one under a pointer.
    pub(crate) fn is_on(&self, entry: &LegendEntry) -> bool {
        match entry {
            LegendEntry::Room(kind, _) => self.hovered_kind.as_ref() == Some(kind),
            LegendEntry::Edge(kind, _) => self.hovered_edge_kind.as_ref() == Some(kind),
            LegendEntry::Tag(tag) => self.hovered_tag.as_ref() == Some(tag),
        }
    }

    pub(crate) fn is_on_an_entry(&self) -> bool {
        self.hovered_kind.is_some()
            || self.hovered_edge_kind.is_some()
            || self.hovered_tag.is_some()
    }

    pub(crate) fn put_on(&mut self, entry: Option<&LegendEntry>) {
        (self.hovered_kind, self.hovered_edge_kind, self.hovered_tag) = (None, None, None);
        match entry.cloned() {
            Some(LegendEntry::Room(kind, _)) => self.hovered_kind = Some(kind),
            Some(LegendEntry::Edge(kind, _)) => self.hovered_edge_kind = Some(kind),
            Some(LegendEntry::Tag(tag)) => self.hovered_tag = Some(tag),
            None => {}
        }
    }
}

impl RunMapView {
    /// A view of the run on another entity, which can then outlast the view.
    pub fn of(run: Entity) -> Self {
        Self { run: Some(run), ..default() }
    }
}

impl Default for RunMapView {
    fn default() -> Self {
        Self { run: None, camera: None, area: default(), mode: default(), draws: true }
    }
}
