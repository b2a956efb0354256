//! Fitting, scrolling and zooming.

use bevy::{math::Affine2, prelude::*};
use runmap::Cell;

use super::{Frame, ShownMap, ViewCursor, ViewScreen};
use crate::common::background::request_frame;

/// A map is shrunk to fit its view only as far as this, where it is still easy to read.
const LEAST_READABLE_SCALE: f32 = 0.55;
/// A map that must scroll is not shown larger than this, so that enough of it is in sight.
const SCROLLING_SCALE: f32 = 0.82;
const GREATEST_FITTED_SCALE: f32 = 1.3;
/// The limits of zooming.
const LEAST_SCALE: f32 = 0.2;
const GREATEST_SCALE: f32 = 3.0;
/// The player is kept this part of the view behind its centre, to show more of what is ahead.
const LEAD: f32 = 0.22;
/// How fast a glide closes in, for each second.
const GLIDE_RATE: f32 = 9.0;
/// The first frame after a reactive app has slept is as long as the sleep.
const LONGEST_STEP_SECONDS: f32 = 0.1;

/// The time that scrolling goes by. It is real time, since games pause their own behind a map.
pub(crate) fn scrolling_seconds(time: Option<&Time<Real>>) -> f32 {
    time.map_or(0.0, |time| time.delta_secs().min(LONGEST_STEP_SECONDS))
}

/// How a view is scrolled and zoomed. It fits the map, and follows the player, by itself.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct ViewScroll {
    /// The point of the canvas at the centre of the view's free part.
    centre: Vec2,
    zoom: f32,
    /// The scale at a zoom of 1.
    fitted: f32,
    goal: Goal,
    is_gliding: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Goal {
    Player,
    Room(Cell),
    /// Wherever the player has scrolled to.
    Free,
}

impl Default for ViewScroll {
    fn default() -> Self {
        Self { centre: Vec2::ZERO, zoom: 1.0, fitted: 1.0, goal: Goal::Player, is_gliding: false }
    }
}

impl ViewScroll {
    /// Logical pixels to a unit of the canvas.
    pub fn scale(&self) -> f32 {
        self.fitted * self.zoom
    }

    /// The zoom: 1 as the view fits the map by itself, and more to come closer.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Multiplies the zoom, within its limits.
    pub fn zoom_by(&mut self, factor: f32) {
        if factor > 0.0 {
            self.zoom = (self.scale() * factor).clamp(LEAST_SCALE, GREATEST_SCALE) / self.fitted;
        }
    }

    /// Drags the map by this many logical pixels, with y up.
    pub fn drag_by(&mut self, pixels: Vec2) {
        if pixels.is_finite() {
            self.centre -= pixels / self.scale();
            (self.goal, self.is_gliding) = (Goal::Free, false);
        }
    }

    /// Scrolls to the player, as happens after each move.
    pub fn show_player(&mut self) {
        (self.goal, self.is_gliding) = (Goal::Player, true);
    }

    /// Scrolls as little as brings a room into sight.
    pub fn show_room(&mut self, cell: impl Into<Cell>) {
        (self.goal, self.is_gliding) = (Goal::Room(cell.into()), true);
    }

    pub(super) fn jump_to_player(&mut self) {
        (self.goal, self.is_gliding) = (Goal::Player, false);
    }

    /// Zooms so that what lies `offset` pixels from the centre stays where it is.
    pub(crate) fn zoom_at(&mut self, offset: Vec2, factor: f32) {
        let before = self.scale();
        self.zoom_by(factor);
        self.drag_by(offset * (1.0 - self.scale() / before));
    }

    fn settled(&self, shown: &ShownMap, free: Vec2, seconds: f32) -> Self {
        let sheet = shown.sheet().inflate(12.0);
        let fits = free / sheet.size();
        let across = fits.dot(shown.forward().perp().abs());
        let fitted = match fits.min_element() {
            whole @ LEAST_READABLE_SCALE.. => whole.min(GREATEST_FITTED_SCALE),
            _ => across.clamp(LEAST_READABLE_SCALE, SCROLLING_SCALE),
        };
        // There is nothing more to see once the whole map fits.
        let least_zoom = fits.min_element().clamp(LEAST_SCALE, fitted) / fitted;
        let zoom = self.zoom.clamp(least_zoom, GREATEST_SCALE / fitted);
        let half_sight = free / (2.0 * fitted * zoom);

        let goal = match self.goal {
            Goal::Player => {
                shown.position(shown.player()) + shown.forward() * half_sight * 2.0 * LEAD
            }
            Goal::Room(cell) => {
                let slack = (half_sight - 3.0 * shown.radius(cell)).max(Vec2::ZERO);
                self.centre.clamp(shown.position(cell) - slack, shown.position(cell) + slack)
            }
            Goal::Free => self.centre,
        };
        let slack = (sheet.half_size() - half_sight).max(Vec2::ZERO);
        let goal = goal.clamp(sheet.center() - slack, sheet.center() + slack);
        let is_gliding =
            self.is_gliding && shown.theme.animate && self.centre.distance(goal) > 0.25;
        let centre =
            if is_gliding { goal.lerp(self.centre, ops::exp(-GLIDE_RATE * seconds)) } else { goal };
        Self { centre, zoom, fitted, goal: self.goal, is_gliding }
    }
}

impl ShownMap {
    /// The rooms and the blank paper round them.
    pub(crate) fn sheet(&self) -> Rect {
        self.bounds().inflate(0.75 * self.theme.column_spacing.min(self.theme.row_spacing))
    }
}

pub(super) fn scroll_views(
    mut views: Query<(&ShownMap, &mut ViewScroll, &mut ViewScreen)>,
    frames: Query<&Frame>,
    mut transforms: Query<&mut Transform>,
    time: Option<Res<Time<Real>>>,
) {
    let seconds = scrolling_seconds(time.as_deref());
    for (shown, mut scroll, screen) in &mut views {
        let Some(free) =
            frames.get(shown.frame).ok().filter(|frame| frame.is_shown()).map(Frame::free_rect)
        else {
            continue;
        };
        let settled = scroll.settled(shown, free.size(), seconds);
        let (scale, offset) =
            (Vec2::splat(settled.scale()), free.center() - settled.centre * settled.scale());
        scroll.set_if_neq(settled);
        screen
            .map_unchanged(|screen| &mut screen.frame_from_canvas)
            .set_if_neq(Affine2::from_scale_angle_translation(scale, 0.0, offset));
        if let Ok(mut transform) = transforms.get_mut(shown.canvas) {
            transform.set_if_neq(
                Transform::from_translation(offset.extend(0.0)).with_scale(scale.extend(1.0)),
            );
        }
    }
}

/// A view that has changed may have more to do: a glide, a held key, a label or a node to fit.
pub(super) fn request_frames(
    views: Query<(Ref<ShownMap>, Ref<ViewScroll>, Ref<ViewScreen>, Ref<ViewCursor>)>,
    mut commands: Commands,
) {
    for (shown, scroll, screen, cursor) in &views {
        let has_changed =
            shown.is_changed() || scroll.is_changed() || screen.is_changed() || cursor.is_changed();
        if has_changed || (scroll.is_gliding && screen.is_shown()) {
            commands.queue(request_frame);
        }
    }
}

/// Says where the open rooms have come to rest, for `RUST_LOG=bevy_runmap=debug`.
pub(super) fn log_open_rooms(
    views: Query<
        (Entity, &ShownMap, &ViewScroll, &ViewScreen),
        Or<(Changed<ShownMap>, Changed<ViewScroll>, Changed<ViewScreen>)>,
    >,
) {
    for (view, shown, _, screen) in
        views.iter().filter(|(_, _, scroll, screen)| !scroll.is_gliding && screen.is_shown())
    {
        let places = shown
            .progress()
            .open_rooms()
            .iter()
            .filter_map(|&room| screen.to_screen(shown.position(room)));
        debug!(
            "view {view} has open rooms at{}",
            places.map(|at| format!(" {:.0},{:.0}", at.x, at.y)).collect::<String>()
        );
    }
}
