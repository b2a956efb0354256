//! Drawing. A view is painted again only when it changes, and only as far as it is in sight, so
//! the cost does not grow with the map.

mod art;
mod assets;
mod cards;
mod edges;
mod look;
mod painter;
mod paper;
mod pulse;
mod rooms;
mod sheet;

use bevy::{math::Affine2, prelude::*, sprite_render::ColorMaterial, text::TextLayoutInfo};
use runmap::{Cell, RoomSet};

use crate::{
    common::sets::{MapSystems, RunMapSystems},
    map::view::{Frame, RoomSight, RunMapView, ShownMap, ViewCursor, ViewMode, ViewScreen},
};

use assets::{DrawAssets, Pictures, ViewFiles};
use painter::Painter;
use sheet::Sheet;

pub(crate) fn plugin(app: &mut App) {
    let systems = (keep_drawings, draw_views, pulse::beat).chain();
    let systems = systems.in_set(MapSystems::Draw).in_set(RunMapSystems::Draw);
    app.init_resource::<art::ArtCache>()
        .add_systems(PostUpdate, systems.run_if(resource_exists::<Assets<ColorMaterial>>));
}

/// On a frame that is drawn.
#[derive(Component, Default)]
struct Drawing {
    sheet: Sheet,
    files: ViewFiles,
    /// What the sheet was painted for, besides the map, the frame and the cursor.
    painted_for: Option<(Affine2, ViewMode)>,
}

/// One view at one moment.
struct Snapshot<'a> {
    shown: &'a ShownMap,
    frame: &'a Frame,
    cursor: &'a ViewCursor,
    pictures: Pictures<'a>,
    to_frame: Affine2,
    is_playable: bool,
    /// The rooms on the ways to the one that the player points at.
    lit: RoomSet,
}

impl Snapshot<'_> {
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
                drawing.sheet.despawn(&mut commands);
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
    mut assets: DrawAssets,
) {
    for (view, shown, cursor, screen) in &views {
        let Ok((frame, mut drawing)) = frames.get_mut(shown.frame) else { continue };
        let painted_for = Some((screen.frame_from_canvas(), view.mode));
        let is_stale = drawing.painted_for != painted_for
            || shown.is_changed()
            || frame.is_changed()
            || cursor.is_changed()
            || drawing.sheet.has_lost_a_part(&assets)
            || drawing.files.loaded != drawing.files.count_loaded(&assets)
            || drawing.sheet.measured_labels().any(|label| resized_labels.contains(label));
        if !is_stale {
            continue;
        }

        drawing.painted_for = painted_for;
        let Drawing { sheet, files, .. } = &mut *drawing;
        files.follow(&shown.theme, &mut assets);
        let mut painter = Painter::new(frame.rect());
        if frame.is_shown() {
            let mut snapshot = Snapshot {
                shown: &shown,
                frame: &frame,
                cursor: &cursor,
                pictures: assets.pictures(),
                to_frame: screen.frame_from_canvas(),
                is_playable: view.mode != ViewMode::ReadOnly,
                lit: RoomSet::default(),
            };
            if let Some(room) = snapshot.pointed_at() {
                snapshot.lit = snapshot.shown.map().leading_to(room);
            }
            paper::paint(&snapshot, &mut painter);
            edges::paint(&snapshot, &mut painter);
            rooms::paint_open_rooms(&snapshot, &mut painter);
            rooms::paint_other_rooms(&snapshot, &mut painter);
            cards::paint(&snapshot, &mut painter, |text| sheet.measure(text, &assets));
        }
        sheet.show(painter, shown.frame, &frame, &files.font, &mut assets);
    }
}
