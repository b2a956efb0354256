//! What every step must say about itself, and what is done around every step.

use super::{
    build::{Build, Done},
    select::Select,
};
use crate::{
    common::{check::Checked, seed::Seed},
    level::Level,
};

/// The check and the work of one sort of step.
pub(super) trait Work {
    /// Refuses what is wrong on any level. It is asked as a file is read, and before the step runs.
    fn check(&self) -> Checked;

    /// The chains by which it chooses cells, so that their links are checked too.
    fn chains(&self) -> Vec<&[Select]> {
        Vec::new()
    }

    /// The named kinds of room that it may make; `None` if that cannot be told beforehand.
    fn room_kinds(&self) -> Option<Vec<&str>> {
        Some(Vec::new())
    }

    /// Whether it sets the level's route anew.
    fn replaces_route(&self) -> bool {
        false
    }

    /// Changes the level. `seed` is this step's alone.
    fn run(&self, build: &mut Build, seed: Seed) -> Done;
}

/// Runs a step, unsets what it has made untrue, and records what it has not recorded itself.
pub(super) fn carry_out(name: &str, work: &dyn Work, build: &mut Build, seed: Seed) -> Done {
    if let Some(recorder) = &mut build.recorder {
        recorder.begin_step(name);
    }
    let footing_before = footing(&build.level);
    work.run(build, seed)?;

    let level = &mut build.level;
    if !work.replaces_route() && !footing_before.is_empty() && footing(level) != footing_before {
        level.route.clear();
    }
    level.start = level.start.filter(|&start| level.is_walkable(start));
    level.exit = level.exit.filter(|&exit| level.is_walkable(exit));
    if let Some(recorder) = &mut build.recorder {
        recorder.show_level(level, name);
    }
    Ok(())
}

/// Whether each tile of the route, and the one under it, is free. If that changes, the route
/// proves nothing any more.
fn footing(level: &Level) -> Vec<[bool; 2]> {
    let is_free = |spot| level.is_walkable(spot);
    level.route.iter().map(|&spot| [is_free(spot), is_free(spot.offset((0, 1)))]).collect()
}
