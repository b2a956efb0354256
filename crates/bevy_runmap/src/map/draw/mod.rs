//! Drawing. A view is painted again only when it changes, and only as far as it is in sight, so
//! the cost does not grow with the map.

mod art;
mod assets;
mod cards;
mod edges;
mod icons;
mod look;
mod painter;
mod paper;
mod pen;
mod pulse;
mod rooms;
mod sheet;
mod tooltip;
mod ways;

use std::ops::RangeInclusive;

use bevy::{math::Affine2, prelude::*, sprite_render::ColorMaterial, text::TextLayoutInfo};
use runmap::Cell;

use crate::{
    common::sets::{MapSystems, RunMapSystems},
    map::view::{Frame, RoomSight, RunMapView, ShownMap, ViewCursor, ViewMode, ViewScreen},
};

use assets::{DrawAssets, Pictures, ViewFiles};
use painter::Painter;
use sheet::Sheet;
use ways::Ways;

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
    /// They are kept while the view only scrolls, since finding them takes in the whole map.
    ways: Ways,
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
    /// The ways to the room that the player points at.
    ways: &'a Ways,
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
        pointed_at(self.shown, self.cursor, self.is_playable)
    }

    /// The part of the canvas that is in sight, and a margin for what reaches into it.
    fn canvas_in_sight(&self) -> Rect {
        let (theme, Rect { min, max }) = (&self.shown.theme, self.frame.rect());
        let [min, max] = [min, max].map(|corner| self.to_frame.inverse().transform_point2(corner));
        Rect::from_corners(min, max).inflate(2.0 * theme.column_spacing.max(theme.row_spacing))
    }

    fn rows_in_sight(&self) -> RangeInclusive<i32> {
        let Rect { min, max } = self.frame.rect();
        let [one, other] = [min, max]
            .map(|corner| self.shown.cell_near(self.to_frame.inverse().transform_point2(corner)));
        one.row.min(other.row).saturating_sub(3)..=one.row.max(other.row).saturating_add(2)
    }

    /// The rooms that may be in sight, or have a short edge that is.
    fn rooms_in_sight(&self) -> impl Iterator<Item = Cell> {
        let (map, near) = (self.shown.map(), self.canvas_in_sight());
        // The edges of the source and the sink can be as long as the map is wide.
        let is_in_a_fan = move |cell: Cell| cell.row < 0 || cell.row >= map.height() as i32 - 1;
        self.rows_in_sight()
            .flat_map(move |row| map.row(row))
            .filter(move |&cell| is_in_a_fan(cell) || near.contains(self.shown.position(cell)))
    }
}

fn pointed_at(shown: &ShownMap, cursor: &ViewCursor, is_playable: bool) -> Option<Cell> {
    let is_seen =
        |&cell: &Cell| shown.map().contains(cell) && shown.sight(cell) != RoomSight::Hidden;
    let chosen = if is_playable { cursor.chosen } else { None };
    chosen.into_iter().chain(cursor.hovered).rfind(is_seen)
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
        let Drawing { sheet, files, ways, .. } = &mut *drawing;
        files.follow(&shown.theme, &mut assets);
        let is_playable = view.mode != ViewMode::ReadOnly;
        let goal = pointed_at(&shown, &cursor, is_playable);
        if shown.is_changed() || ways.goal != goal {
            *ways = Ways::to(goal, &shown);
        }
        let mut painter = Painter::new(frame.rect());
        if frame.is_shown() {
            let snapshot = Snapshot {
                shown: &shown,
                frame: &frame,
                cursor: &cursor,
                pictures: assets.pictures(),
                to_frame: screen.frame_from_canvas(),
                is_playable,
                ways,
            };
            paper::paint(&snapshot, &mut painter);
            edges::paint(&snapshot, &mut painter);
            rooms::paint_open_rooms(&snapshot, &mut painter);
            rooms::paint_other_rooms(&snapshot, &mut painter);
            cards::paint(&snapshot, &mut painter, |text| sheet.measure(text, &assets));
        }
        sheet.show(painter, shown.frame, &frame, &files.font, &mut assets);
    }
}
