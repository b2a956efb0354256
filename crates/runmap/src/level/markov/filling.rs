//! Filling a level, or a part of one, tile by tile. Positions here are turned ones.

use std::borrow::Cow;

use super::{
    Markov,
    model::{ChainModel, Follower, Seen},
    turned::TurnedLevel,
};
use crate::{
    common::seed::SeedRng,
    grid::{Area, Pos},
    level::{legend::Tile, replay::Frames},
};

/// How many tiles filling steps back along the line, at each failure in turn at one dead end. After
/// the last it starts over, and goes back into the lines before as well.
const STEP_BACK_LENGTHS: [i32; 4] = [1, 2, 4, 8];
const STEPS_ALONG_THE_LINE: u32 = STEP_BACK_LENGTHS.len() as u32;
/// The steps back that a whole level may take, which bounds the time where nearly nothing fits.
const STEPS_BACK_PER_LEVEL: u64 = 200_000;
const STEPS_BACK_PER_TILE: u64 = 4;
/// Looking ahead tries at most this many tiles for each one that is drawn.
const MOST_LOOKS: u32 = 64;
/// A replay has about this many frames of plain filling.
const FRAME_COUNT: u32 = 300;

pub(super) struct Filling<'a> {
    pub chain: &'a Markov,
    model: &'a ChainModel,
    pub tiles: TurnedLevel,
    pub rng: &'a mut SeedRng,
    /// The band of each row, from the bottom.
    bands: Vec<usize>,
    pub frames: Option<Frames>,
    steps_back_left: u64,
}

/// What is being filled.
#[derive(Clone, Copy)]
struct FillJob {
    /// The tiles that may change.
    free: Area,
    /// Those, and the settled tiles whose arrangements they are part of.
    checked: Area,
    scope: FillScope,
}

#[derive(Clone, Copy, PartialEq)]
enum FillScope {
    /// At a dead end with no way out, it falls back to fewer neighbours.
    Level,
    /// It gives up there.
    Section,
    /// It gives up without going back a line, since it is itself such a step back.
    Patch,
}

impl FillScope {
    /// How often it steps back from one dead end.
    fn most_steps_back(self) -> u32 {
        match self {
            Self::Level => 120,
            Self::Section => 30,
            Self::Patch => STEPS_ALONG_THE_LINE,
        }
    }
}

impl<'a> Filling<'a> {
    pub fn new(
        chain: &'a Markov,
        model: &'a ChainModel,
        level: Area,
        records: bool,
        rng: &'a mut SeedRng,
    ) -> Self {
        Self {
            chain,
            model,
            tiles: TurnedLevel::new(chain, level),
            rng,
            bands: (0..level.height).map(|altitude| model.band(altitude, level.height)).collect(),
            frames: records.then(Frames::default),
            steps_back_left: STEPS_BACK_PER_LEVEL + STEPS_BACK_PER_TILE * u64::from(level.size()),
        }
    }

    pub fn fill_all(&mut self) {
        let free = self.tiles.turned_bounds;
        self.fill(FillJob { free, checked: self.tiles.influence(free), scope: FillScope::Level });
        self.end_filling_frame();
    }

    /// Fills `area` of the level anew, so that it fits what lies round it. If it cannot, or
    /// `accept` refuses the result, the old tiles stay.
    pub fn refill(&mut self, area: Area, accept: impl FnOnce(&Self) -> bool) -> bool {
        let free = self.tiles.turn_area(area);
        let job = FillJob { free, checked: self.tiles.influence(free), scope: FillScope::Section };
        self.fill_or_restore(job, accept)
    }

    fn fill_or_restore(&mut self, job: FillJob, accept: impl FnOnce(&Self) -> bool) -> bool {
        let old_tiles: Vec<_> = job.free.cells().map(|pos| self.tiles[pos]).collect();
        if self.fill(job) && accept(self) {
            return true;
        }
        for (pos, tile) in job.free.cells().zip(old_tiles) {
            self.put(pos, tile);
        }
        false
    }

    fn fill(&mut self, job: FillJob) -> bool {
        (job.checked.y..job.checked.bottom()).all(|y| self.fill_line(job, y))
    }

    fn fill_line(&mut self, job: FillJob, y: i32) -> bool {
        let mut x = job.checked.x;
        // The furthest place where no tile would do, and the failures since it was first reached.
        let (mut dead_end, mut failures) = (x, 0);
        while x < job.checked.right() {
            let pos = Pos::new(x, y);
            if !self.draw(job, pos) {
                if x > dead_end {
                    dead_end = x;
                    failures = 0;
                }
                failures += 1;
                if failures <= job.scope.most_steps_back() && self.steps_back_left > 0 {
                    self.steps_back_left -= 1;
                    x = self.step_back(job, pos, failures);
                    continue;
                }
                if job.scope != FillScope::Level {
                    return false;
                }
                self.fall_back(job, pos);
            }
            x += 1;
            if job.scope == FillScope::Level && self.is_frame_full() {
                self.end_filling_frame();
            }
        }
        true
    }

    /// Gives a free tile one that leads to nothing unseen, or checks a settled one. What was seen in
    /// this band is preferred, which makes a tree or a pipe end as low as it did in the examples.
    #[inline]
    fn draw(&mut self, job: FillJob, pos: Pos) -> bool {
        if !job.free.contains(pos) {
            return self.is_as_in_examples(pos);
        }
        let (followers, _) = self.followers(pos);
        // The first tile drawn nearly always does, so the list is copied only to strike one out.
        let mut untried = Cow::Borrowed(followers);
        let mut second_best = None;
        for _ in 0..=self.chain.retries {
            let Some(tile) = self.pick(&untried) else { break };
            self.tiles[pos] = tile;
            let mut looks_left = MOST_LOOKS;
            let seen = self.look_ahead(job, pos, self.chain.look_ahead, &mut looks_left);
            if seen == Seen::InBand {
                self.put(pos, tile);
                return true;
            }
            if seen == Seen::Elsewhere && second_best.is_none() {
                second_best = Some(tile);
            }
            untried.to_mut().retain(|follower| follower.tile != tile);
        }
        let Some(tile) = second_best else { return false };
        self.put(pos, tile);
        true
    }

    /// Where the arrangements were seen that the `depth` tiles after `pos` can be given. Of all ways
    /// to fill them the best counts, and each way is as good as its worst arrangement.
    fn look_ahead(&mut self, job: FillJob, pos: Pos, depth: u32, looks_left: &mut u32) -> Seen {
        let next = Pos::new(pos.x + 1, pos.y);
        if depth == 0 || next.x == job.checked.right() || *looks_left == 0 {
            return Seen::InBand;
        }
        *looks_left -= 1;
        if !job.free.contains(next) {
            if !self.is_as_in_examples(next) {
                return Seen::Never;
            }
            return self.look_ahead(job, next, depth - 1, looks_left);
        }
        let (followers, seen_here) = self.followers(next);
        let mut best = Seen::Never;
        for follower in followers.iter().filter(|follower| follower.weight > 0) {
            self.tiles[next] = follower.tile;
            let seen_later = self.look_ahead(job, next, depth - 1, looks_left);
            if seen_later >= seen_here {
                return seen_here;
            }
            best = best.max(seen_later);
        }
        best
    }

    /// Goes back along the line, further each time, and at last diagonally into the lines before.
    /// It gives the place in the line to go on from.
    fn step_back(&mut self, job: FillJob, pos: Pos, failures: u32) -> i32 {
        let mut x = pos.x - STEP_BACK_LENGTHS[((failures - 1) % STEPS_ALONG_THE_LINE) as usize];
        let mut way = "along the line";
        if failures > STEPS_ALONG_THE_LINE
            && pos.y > job.free.y
            && let Some(changed) = self.patch_lines_before(job, pos, failures)
        {
            x = x.min(changed.x);
            way = "diagonally";
        }
        x = x.max(job.checked.x);
        if job.scope == FillScope::Level && self.frames.is_some() {
            self.record_step_back(job, pos, x, way);
        }
        x
    }

    /// Fills anew some tiles above `pos`, which may be the more the more `failures` there were. If
    /// it can, it gives the cells whose arrangements may have changed.
    fn patch_lines_before(&mut self, job: FillJob, pos: Pos, failures: u32) -> Option<Area> {
        let lines = 1 + self.rng.below(failures / STEPS_ALONG_THE_LINE) as i32;
        let top_left = pos + Pos::new(-(lines + 1), -lines);
        let bottom_right = pos + Pos::new(lines + 1, -1);
        let free = Area::spanning(top_left, bottom_right).intersection(job.free);
        if free.size() == 0 {
            return None;
        }
        // The line of `pos` is not checked, since it is filled again afterwards.
        let mut checked = self.tiles.influence(free);
        checked.height = checked.height.min((pos.y - checked.y) as u32);
        let patch = FillJob { free, checked, scope: FillScope::Patch };
        self.fill_or_restore(patch, |_| true).then_some(checked)
    }

    /// Gives `pos` a tile that fits as many of its neighbours as any does.
    #[cold]
    fn fall_back(&mut self, job: FillJob, pos: Pos) {
        let followers = self.model.followers_of_fewer(self.tiles.arrangement(pos));
        if let Some(tile) = self.pick(followers)
            && job.free.contains(pos)
        {
            self.put(pos, tile);
        }
    }

    /// Whether the tile at `pos` ever followed the neighbours that it has.
    #[inline]
    fn is_as_in_examples(&self, pos: Pos) -> bool {
        self.model.has_seen(self.tiles.arrangement(pos), self.tiles[pos])
    }

    #[inline]
    fn followers(&self, pos: Pos) -> (&'a [Follower], Seen) {
        let band = self.bands[self.tiles.altitude(pos) as usize];
        self.model.followers(self.tiles.arrangement(pos), band)
    }

    #[inline]
    fn pick(&mut self, followers: &[Follower]) -> Option<Tile> {
        // Where there is no choice, no random number is drawn.
        if let [only] = followers
            && only.weight > 0
        {
            return Some(only.tile);
        }
        let follower = self.rng.pick_weighted(followers, |follower| follower.weight)?;
        Some(follower.tile)
    }

    /// Settles a tile, so that a replay shows it.
    #[inline]
    fn put(&mut self, pos: Pos, tile: Tile) {
        self.tiles[pos] = tile;
        self.record(pos, tile);
    }

    #[inline]
    fn record(&mut self, pos: Pos, tile: Tile) {
        if let Some(frames) = &mut self.frames {
            frames.changes.push((self.tiles.unturn(pos).into(), tile));
        }
    }

    /// Gives a step back from `pos` to column `x` a frame of its own, in which those tiles are wall.
    fn record_step_back(&mut self, job: FillJob, pos: Pos, x: i32, way: &str) {
        self.end_filling_frame();
        for undone in Area::spanning(Pos::new(x, pos.y), pos).intersection(job.free).cells() {
            self.record(undone, Tile::WALL);
        }
        let at = self.tiles.unturn(pos);
        self.end_frame(|| {
            format!(
                "Every tile tried at {at} leads to an arrangement never seen: a step back {way}"
            )
        });
    }

    #[inline]
    fn is_frame_full(&self) -> bool {
        let Some(frames) = &self.frames else { return false };
        frames.changes.len() >= (self.tiles.level_bounds.size() / FRAME_COUNT) as usize
    }

    fn end_filling_frame(&mut self) {
        self.end_frame(|| "Filling".into());
    }

    /// Ends a frame of the replay, if there is one and anything has changed.
    pub fn end_frame(&mut self, caption: impl FnOnce() -> String) {
        if let Some(frames) = &mut self.frames
            && !frames.changes.is_empty()
        {
            frames.end(caption(), 0);
        }
    }
}
