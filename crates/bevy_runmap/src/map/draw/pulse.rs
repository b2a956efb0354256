//! The pulse of open rooms. It scales their meshes, so that no idle frame builds one.

use std::f32::consts::TAU;

use bevy::prelude::*;

const SECONDS_PER_BEAT: f32 = 1.5;

/// On a mesh that swells and shrinks round `centre`, by `swing` of its size.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Pulse {
    pub centre: Vec2,
    pub swing: f32,
}

pub(super) fn beat(mut meshes: Query<(&Pulse, &mut Transform)>, time: Res<Time<Real>>) {
    let beat = ops::sin(time.elapsed_secs_wrapped() * TAU / SECONDS_PER_BEAT);
    for (pulse, mut transform) in &mut meshes {
        let scale = 1.0 + pulse.swing * beat;
        transform.scale = Vec3::new(scale, scale, 1.0);
        transform.translation = (pulse.centre * (1.0 - scale)).extend(transform.translation.z);
    }
}
