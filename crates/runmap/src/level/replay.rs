//! A record of how a level was made.

use super::{Level, Spot, Tile};
use crate::{generators::Watcher, grid::Grid};

/// A generator's work is shown in at most this many frames. Each costs a look at the whole floor,
/// so large floors get fewer.
const MOST_FRAMES: usize = 60;
const TILES_LOOKED_AT: usize = 1 << 24;

/// How a level was made, frame by frame. Frame 0 is solid wall, and the last is the level.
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
            (self.shown, self.at) = (self.blank.clone(), 0);
        }
        for &(spot, tile) in
            self.frames[self.at + 1..=frame].iter().flat_map(|frame| &frame.changes)
        {
            self.shown.set(spot, tile);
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

pub(crate) struct Recorder {
    blank: Level,
    /// The floors as of the last frame.
    seen: Vec<Grid<Tile>>,
    frames: Vec<Frame>,
    /// What is going on now, where, and how many frames it has had.
    caption: String,
    floor: u32,
    shown: usize,
}

impl Recorder {
    pub fn new(blank: &Level) -> Self {
        let frames = vec![Frame { caption: "Solid wall".into(), floor: 0, changes: Vec::new() }];
        Self {
            blank: blank.clone(),
            seen: blank.floors().cloned().collect(),
            frames,
            caption: String::new(),
            floor: 0,
            shown: 0,
        }
    }

    pub fn begin(&mut self, caption: &str, floor: u32) {
        (self.caption, self.floor, self.shown) = (caption.into(), floor, 0);
    }

    /// Adds a frame of all that has changed, unless nothing has.
    pub fn catch_up(&mut self, floor: u32, tiles: &Grid<Tile>) {
        let changed = tiles
            .iter()
            .zip(self.seen[floor as usize].cells())
            .filter(|((_, new), old)| new != old);
        let changes: Vec<_> =
            changed.map(|((pos, &tile), _)| (Spot::new(pos, floor), tile)).collect();
        if !changes.is_empty() {
            self.add(Frame { caption: self.caption.clone(), floor, changes });
        }
    }

    pub fn extend(&mut self, frames: Frames) {
        frames.ended.into_iter().for_each(|frame| self.add(frame));
    }

    fn add(&mut self, frame: Frame) {
        for &(spot, tile) in &frame.changes {
            self.seen[spot.floor as usize].set(spot.pos(), tile);
        }
        self.frames.push(frame);
    }

    pub fn finish(mut self, finished: Level) -> Replay {
        self.blank.floors.truncate(finished.floors.len());
        // A stair may have been planned to a floor that never grew.
        let deepest = finished.floor_count() - 1;
        self.frames.iter_mut().for_each(|frame| frame.floor = frame.floor.min(deepest));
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
        let frames = MOST_FRAMES.min(TILES_LOOKED_AT / grid.cells().len() / recorder.seen.len());
        if done * frames >= (recorder.shown + 1) * total {
            recorder.shown = done * frames / total.max(1);
            recorder.catch_up(recorder.floor, grid);
        }
    }
}
