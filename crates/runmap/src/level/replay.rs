//! A record of how a level was made.

use super::{Level, legend::Tile, places::Spot};
use crate::{generators::Watcher, grid::Grid};

/// A generator's work is shown in at most this many frames. Each costs a look at the whole floor,
/// so large floors get fewer.
const MOST_FRAMES: usize = 60;
const TILES_LOOKED_AT: usize = 1 << 24;

/// How a level was made, frame by frame. Frame 0 is solid wall, and the last is the level.
///
/// ```
/// let mut replay = runmap::level::LevelPreset::Drunk.recipe().record(1)?;
/// assert_eq!(replay.caption(1), "Drunk");
/// let early = replay.seek(1).walkable(0).len();
/// assert!(0 < early && early < replay.level().walkable(0).len());
/// # Ok::<(), runmap::level::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    blank: Level,
    finished: Level,
    frames: Vec<Frame>,
    /// The level as of frame `at`.
    shown: Level,
    at: usize,
}

#[derive(Clone, Debug)]
struct Frame {
    caption: String,
    floor: u32,
    changes: Vec<(Spot, Tile)>,
}

impl Replay {
    /// The finished level, which is the one that generating without a record gives.
    pub fn level(&self) -> &Level {
        &self.finished
    }

    /// The number of frames, at least 1.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// What happened in `frame`.
    pub fn caption(&self, frame: usize) -> &str {
        &self.frame(frame).caption
    }

    /// The floor where that happened.
    pub fn floor(&self, frame: usize) -> u32 {
        self.frame(frame).floor
    }

    /// The spots that changed in `frame`, and their new tiles.
    pub fn changes(&self, frame: usize) -> &[(Spot, Tile)] {
        &self.frame(frame).changes
    }

    /// The level as it stood after `frame`. Going forwards costs only the changes on the way. Rooms,
    /// the start and the exit are there only in the last frame.
    pub fn seek(&mut self, frame: usize) -> &Level {
        if frame >= self.frames.len() - 1 {
            return &self.finished;
        }
        if frame < self.at {
            self.shown = self.blank.clone();
            self.at = 0;
        }
        for passed in &self.frames[self.at + 1..=frame] {
            for &(spot, tile) in &passed.changes {
                self.shown.set(spot, tile);
            }
        }
        self.at = frame;
        &self.shown
    }

    fn frame(&self, frame: usize) -> &Frame {
        &self.frames[frame.min(self.frames.len() - 1)]
    }
}

/// The frames of a step that knows what it changes.
#[derive(Default)]
pub(crate) struct Frames {
    ended: Vec<Frame>,
    /// What the next frame will show.
    pub changes: Vec<(Spot, Tile)>,
}

impl Frames {
    pub fn end(&mut self, caption: String, floor: u32) {
        self.ended.push(Frame { caption, floor, changes: std::mem::take(&mut self.changes) });
    }
}

/// Collects the frames of a [`Replay`] while a recipe runs.
pub(crate) struct Recorder {
    blank: Level,
    /// The floors as of the last frame.
    seen: Vec<Grid<Tile>>,
    frames: Vec<Frame>,
    /// The step that is running, and the floor that it is on.
    step: String,
    floor: u32,
    /// How many of its frames for this floor a generator has used up.
    frames_used: usize,
}

impl Recorder {
    pub fn new(blank: &Level) -> Self {
        let frames = vec![Frame { caption: "Solid wall".into(), floor: 0, changes: Vec::new() }];
        Self {
            blank: blank.clone(),
            seen: blank.floors().cloned().collect(),
            frames,
            step: String::new(),
            floor: 0,
            frames_used: 0,
        }
    }

    pub fn begin_step(&mut self, name: &str) {
        self.step = name.into();
        self.begin_floor(0);
    }

    pub fn begin_floor(&mut self, floor: u32) {
        self.floor = floor;
        self.frames_used = 0;
    }

    /// Adds a frame for each floor that has changed.
    pub fn show_level(&mut self, level: &Level, caption: &str) {
        for (floor, tiles) in (0..).zip(level.floors()) {
            self.show_floor(floor, tiles, caption.into());
        }
    }

    /// Adds a frame of all that has changed on a floor, unless nothing has.
    fn show_floor(&mut self, floor: u32, tiles: &Grid<Tile>, caption: String) {
        // A game's own step may swap the level for one of another size, which frames cannot show.
        let Some(seen) = self.seen.get(floor as usize) else { return };
        if seen.bounds() != tiles.bounds() {
            return;
        }
        let mut changes = Vec::new();
        for ((pos, &tile), &old) in tiles.iter().zip(seen.cells()) {
            if tile != old {
                changes.push((Spot::new(pos, floor), tile));
            }
        }
        if !changes.is_empty() {
            self.add(Frame { caption, floor, changes });
        }
    }

    pub fn extend(&mut self, frames: Frames) {
        for frame in frames.ended {
            self.add(frame);
        }
    }

    fn add(&mut self, frame: Frame) {
        for &(spot, tile) in &frame.changes {
            if let Some(seen) = self.seen.get_mut(spot.floor as usize) {
                seen.set(spot.pos(), tile);
            }
        }
        self.frames.push(frame);
    }

    pub fn finish(mut self, finished: Level) -> Replay {
        self.blank.floors.truncate(finished.floors.len());
        // A stair may have been planned to a floor that never grew.
        let deepest = finished.floor_count() - 1;
        for frame in &mut self.frames {
            frame.floor = frame.floor.min(deepest);
        }
        self.add(Frame { caption: "Finished".into(), floor: 0, changes: Vec::new() });
        Replay {
            shown: self.blank.clone(),
            blank: self.blank,
            finished,
            frames: self.frames,
            at: 0,
        }
    }
}

impl Watcher<Tile> for Option<Recorder> {
    fn is_watching(&self) -> bool {
        self.is_some()
    }

    #[inline]
    fn progress(&mut self, grid: &Grid<Tile>, done: usize, total: usize) {
        let Some(recorder) = self else { return };
        let affordable = TILES_LOOKED_AT / grid.cells().len() / recorder.seen.len();
        let frames = MOST_FRAMES.min(affordable);
        // The frames are spread evenly over the work. This is `done / total >= next / frames`.
        let next = recorder.frames_used + 1;
        if done * frames >= next * total {
            recorder.frames_used = done * frames / total.max(1);
            recorder.show_floor(recorder.floor, grid, recorder.step.clone());
        }
    }
}
