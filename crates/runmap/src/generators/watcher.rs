//! Watching a generator at work, to replay it.

use crate::grid::Grid;

/// Sees a grid while a generator works on it.
pub(crate) trait Watcher<T> {
    /// Whether it looks at all, for a generator that must go out of its way to show its work.
    fn is_watching(&self) -> bool;

    /// Shows it the grid after `done` of about `total` steps.
    fn progress(&mut self, grid: &Grid<T>, done: usize, total: usize);
}

/// Nobody, at no cost.
impl<T> Watcher<T> for () {
    fn is_watching(&self) -> bool {
        false
    }

    #[inline]
    fn progress(&mut self, _: &Grid<T>, _: usize, _: usize) {}
}
