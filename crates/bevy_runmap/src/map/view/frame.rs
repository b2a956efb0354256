//! A view's frame, and where it is on screen.

use bevy::{
    camera::{NormalizedRenderTarget, visibility::RenderLayers},
    math::Affine2,
    prelude::*,
};

/// A view's rectangle, centred on the origin. It changes only when the view must be drawn again.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility)]
pub(crate) struct Frame {
    /// Zero while the view is hidden or has no camera.
    pub size: Vec2,
    pub layers: RenderLayers,
    /// How much of its left side the debug panel covers.
    pub covered: f32,
    /// Where the legend is, if there is one.
    pub legend: Option<Rect>,
}

impl Frame {
    pub fn rect(&self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.size)
    }

    pub fn is_shown(&self) -> bool {
        self.size.min_element() >= 1.0
    }

    /// The part that nothing lies over.
    pub fn free_rect(&self) -> Rect {
        let Rect { min, max } = self.rect();
        Rect::new(
            min.x + self.covered,
            min.y,
            self.legend.map_or(max.x, |legend| legend.min.x),
            max.y,
        )
    }
}

/// What the debug panel covers.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct CoveredArea(pub Option<Cover>);

#[derive(PartialEq)]
pub(crate) struct Cover {
    pub camera: Entity,
    pub target: NormalizedRenderTarget,
    /// The panel at the window's side, while it is open. All are in logical pixels.
    pub side: Option<Rect>,
    /// Its menus, or the button that opens it.
    pub others: Vec<Rect>,
}

impl Cover {
    pub fn contains(&self, point: Vec2) -> bool {
        self.side.iter().chain(&self.others).any(|rect| rect.contains(point))
    }
}

/// Where a view is on screen. The plugin keeps it on each view.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct ViewScreen {
    /// `None` while the view is hidden or has no camera.
    pub(crate) surface: Option<Surface>,
    pub(super) frame_from_canvas: Affine2,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Surface {
    pub camera: Entity,
    pub order: isize,
    /// The depth for picking: how far the frame lies behind the camera's near plane.
    pub depth: f32,
    /// What pointers over the view are over, and the part of it that the camera shows.
    pub target: NormalizedRenderTarget,
    pub viewport: Rect,
    /// Physical pixels to a logical one.
    pub density: f32,
    pub screen_from_frame: Affine2,
    /// The UI node that pointers hit in the view's place.
    pub node: Option<Entity>,
}

impl ViewScreen {
    /// Whether the view is visible and has a camera.
    pub fn is_shown(&self) -> bool {
        self.surface.is_some()
    }

    /// Where a point of the canvas is in the window, in logical pixels from the top left.
    pub fn to_screen(&self, canvas_point: Vec2) -> Option<Vec2> {
        Some(
            (self.surface.as_ref()?.screen_from_frame * self.frame_from_canvas)
                .transform_point2(canvas_point),
        )
    }

    pub(crate) fn frame_point(&self, screen_point: Vec2) -> Option<Vec2> {
        Some(self.surface.as_ref()?.screen_from_frame.inverse().transform_point2(screen_point))
    }

    pub(crate) fn canvas_point(&self, frame_point: Vec2) -> Vec2 {
        self.frame_from_canvas.inverse().transform_point2(frame_point)
    }

    /// Takes the canvas to the frame.
    #[cfg(feature = "draw")]
    pub(crate) fn frame_from_canvas(&self) -> Affine2 {
        self.frame_from_canvas
    }
}

/// A frame's place, as worked out for one view.
pub(super) struct FramePlace {
    pub size: Vec2,
    pub layers: RenderLayers,
    pub transform: Transform,
    pub surface: Surface,
}

/// Screens count downwards, and frames upwards.
pub(super) const FLIP: Vec2 = Vec2::new(1.0, -1.0);
