//! Drawing. A view is painted again only when it changes, and only as far as it is in sight, so
//! the cost does not grow with the map.

mod art;
mod cards;
mod edges;
mod look;
mod painter;
mod paper;
mod rooms;
mod sheet;
#[cfg(feature = "levels")]
mod tiles;

use bevy::{math::Affine2, prelude::*, sprite_render::ColorMaterial, text::TextLayoutInfo};
use runmap::{Cell, RoomSet};

use crate::{
    RoomSight, RunMapSystems, RunMapView, ShownMap, ViewCursor, ViewMode, ViewScreen, view::Frame,
};

use look::{Files, Pictures};
use painter::Painter;
use sheet::{Sheet, Workshop};
#[cfg(feature = "debug")]
pub(crate) use tiles::{Preview, texture};

/// Draws every [`RunMapView`] that asks for it.
pub struct RunMapDrawPlugin;

impl Plugin for RunMapDrawPlugin {
    fn build(&self, app: &mut App) {
        let systems = (keep_drawings, draw_views, look::request_frames_while_loading)
            .chain()
            .run_if(resource_exists::<Assets<ColorMaterial>>);
        app.init_resource::<art::Gallery>()
            .init_resource::<look::Library>()
            .configure_sets(
                PostUpdate,
                RunMapSystems::Draw.before(bevy::sprite::update_text2d_layout),
            )
            .add_systems(PostUpdate, systems.in_set(RunMapSystems::Draw));
        #[cfg(feature = "levels")]
        tiles::plugin(app);
    }

    // Bevy's renderer may have been added after this plugin.
    #[cfg(feature = "levels")]
    fn finish(&self, app: &mut App) {
        tiles::add_material(app);
    }
}

/// On a frame that is drawn.
#[derive(Component, Default)]
struct Drawing {
    still: Sheet,
    /// What pulses, which is painted in every frame.
    moving: Sheet,
    files: Files,
    /// What the still sheet was painted for, besides the map, the frame and the cursor.
    painted_for: Option<(Affine2, ViewMode)>,
}

/// One view at one moment.
struct Scene<'a> {
    shown: &'a ShownMap,
    frame: &'a Frame,
    cursor: &'a ViewCursor,
    pictures: Pictures<'a>,
    to_frame: Affine2,
    is_playable: bool,
    /// The rooms on the ways to the one that the player points at.
    lit: RoomSet,
}

impl Scene<'_> {
    fn scale(&self) -> f32 {
        self.to_frame.x_axis.x
    }

    /// The centre and radius of a room in the frame.
    fn circle(&self, cell: Cell) -> (Vec2, f32) {
        (
            self.to_frame.transform_point2(self.shown.position(cell)),
            self.shown.radius(cell) * self.scale(),
        )
    }

    /// The room that the player points at, by any means.
    fn pointed_at(&self) -> Option<Cell> {
        let is_seen = |&cell: &Cell| {
            self.shown.map().contains(cell) && self.shown.sight(cell) != RoomSight::Hidden
        };
        self.cursor
            .chosen
            .filter(|_| self.is_playable)
            .into_iter()
            .chain(self.cursor.hovered)
            .rfind(is_seen)
    }

    /// The rooms that may be in sight, or have an edge that is.
    fn rooms_in_sight(&self) -> impl Iterator<Item = Cell> {
        let (map, Rect { min, max }) = (self.shown.map(), self.frame.rect());
        let [one, other] = [min, max]
            .map(|corner| self.shown.cell_near(self.to_frame.inverse().transform_point2(corner)));
        let rows = one.row.min(other.row) - 3..=one.row.max(other.row) + 2;
        let near = self.frame.rect().inflate(
            2.0 * self.scale() * self.shown.theme.column_spacing.max(self.shown.theme.row_spacing),
        );
        // The edges of the source and the sink can be as long as the map is wide.
        let has_long_edges = move |cell: Cell| cell.row < 0 || cell.row >= map.height() as i32 - 1;
        rows.flat_map(move |row| map.row(row))
            .filter(move |&cell| has_long_edges(cell) || near.contains(self.circle(cell).0))
    }
}

fn keep_drawings(
    views: Query<(&RunMapView, &ShownMap)>,
    drawings: Query<&Drawing>,
    mut commands: Commands,
) {
    for (view, shown) in &views {
        match (view.draws, drawings.get(shown.frame)) {
            (true, Err(_)) => _ = commands.entity(shown.frame).try_insert(Drawing::default()),
            (false, Ok(drawing)) => {
                drawing
                    .still
                    .entities()
                    .chain(drawing.moving.entities())
                    .for_each(|part| commands.entity(part).try_despawn());
                commands.entity(shown.frame).try_remove::<Drawing>();
            }
            _ => {}
        }
    }
}

fn draw_views(
    views: Query<(&RunMapView, Ref<ShownMap>, Ref<ViewCursor>, &ViewScreen)>,
    mut frames: Query<(Ref<Frame>, &mut Drawing)>,
    resized_labels: Query<(), Changed<TextLayoutInfo>>,
    mut workshop: Workshop,
    time: Res<Time<Real>>,
) {
    for (view, shown, cursor, screen) in &views {
        let Ok((frame, mut drawing)) = frames.get_mut(shown.frame) else { continue };
        let painted_for = Some((screen.frame_from_canvas(), view.mode));
        let is_stale = drawing.still.has_lost_a_part(&workshop)
            || drawing.moving.has_lost_a_part(&workshop)
            || drawing.painted_for != painted_for
            || shown.is_changed()
            || frame.is_changed()
            || cursor.is_changed()
            || drawing.files.loaded != drawing.files.count_loaded(&workshop)
            || drawing.still.measured_labels().any(|label| resized_labels.contains(label));
        let is_playable = view.mode != ViewMode::ReadOnly;
        let is_pulsing = shown.theme.animate
            && is_playable
            && frame.is_shown()
            && !shown.progress().open_rooms().is_empty();
        if !is_stale && !is_pulsing {
            continue;
        }

        let Drawing { still, moving, files, painted_for: last_painted_for } = &mut *drawing;
        *last_painted_for = painted_for;
        if is_stale {
            files.follow(&shown.theme, &mut workshop);
        }
        let mut scene = Scene {
            shown: &shown,
            frame: &frame,
            cursor: &cursor,
            pictures: workshop.pictures(),
            to_frame: screen.frame_from_canvas(),
            is_playable,
            lit: RoomSet::default(),
        };
        let mut pulsing = Painter::new(frame.rect());
        let mut rest = Painter::new(frame.rect());
        if frame.is_shown() {
            let beat = if is_pulsing {
                ops::sin(time.elapsed_secs_wrapped() * std::f32::consts::TAU / 1.5)
            } else {
                0.0
            };
            rooms::paint_open_rooms(&scene, &mut pulsing, beat);
        }
        if frame.is_shown() && is_stale {
            scene.lit = scene
                .pointed_at()
                .map(|room| scene.shown.map().leading_to(room))
                .unwrap_or_default();
            paper::paint(&scene, &mut rest);
            edges::paint(&scene, &mut rest);
            rooms::paint_other_rooms(&scene, &mut rest);
            cards::paint(&scene, &mut rest, |text| still.measure(text, &workshop));
        }
        moving.show(pulsing, shown.frame, &frame, &files.font, &mut workshop);
        if is_stale {
            still.show(rest, shown.frame, &frame, &files.font, &mut workshop);
        }
    }
}
