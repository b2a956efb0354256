//! Work that would hold up a frame.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

/// Starts `work` off the main thread, in an app with no task pools too.
pub(crate) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move { work() })
}
