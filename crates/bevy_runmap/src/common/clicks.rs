//! What tells a click from a drag.

use bevy::{picking::pointer::PointerId, prelude::*};

/// A press that moves further than this many logical pixels is a drag. Fingers wander more.
const MOUSE_SLOP: f32 = 6.0;
pub(crate) const TOUCH_SLOP: f32 = 14.0;

pub(crate) fn has_strayed(pointer: PointerId, from: Vec2, to: Vec2) -> bool {
    from.distance(to) > if pointer.is_touch() { TOUCH_SLOP } else { MOUSE_SLOP }
}
