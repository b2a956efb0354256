//! Work that takes more than one frame.

#[cfg(feature = "levels")]
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};
use bevy::{prelude::*, window::RequestRedraw};

/// Starts `work` off the main thread, in an app with no task pools too.
#[cfg(feature = "levels")]
pub(crate) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move { work() })
}

/// A command that asks for another frame, which a reactive app would not run without input.
pub(crate) fn request_frame(world: &mut World) {
    if let Some(mut requests) = world.get_resource_mut::<Messages<RequestRedraw>>() {
        requests.write(RequestRedraw);
    }
}
