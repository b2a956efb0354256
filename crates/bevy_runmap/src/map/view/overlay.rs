//! A camera that lays views over another camera's picture.

use bevy::{camera::CameraOutputMode, prelude::*, render::render_resource::BlendState};

/// A `Camera2d` that draws over the cameras of a lower `order`, whatever HDR, bloom or `Msaa` they
/// use. Give it and the view `RenderLayers` of their own if the game has other 2D cameras.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_runmap::prelude::*;
/// fn show_map_over_the_scene(mut commands: Commands) {
///     commands.spawn(overlay_camera(1));
///     commands.spawn((Run::from_seed(42), RunMapView::default()));
/// }
/// ```
pub fn overlay_camera(order: isize) -> impl Bundle {
    // Cameras share a texture only when their settings agree, so this one relies on none: it draws
    // on a clear sheet, and blends that onto the window.
    let camera = Camera {
        order,
        clear_color: Color::NONE.into(),
        msaa_writeback: MsaaWriteback::Off,
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    (Camera2d, camera)
}
