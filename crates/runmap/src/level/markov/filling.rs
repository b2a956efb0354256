//! Filling a level, or a part of one, tile by tile.

use std::borrow::Cow;

use super::{
    Markov,
    canvas::Canvas,
    model::{Followers, Model, Seen},
};
use crate::{
    common::seed::SeedRng,
    grid::{Area, Pos},
    level::{Tile, replay::Frames},
};

/// At one dead end, filling steps back along the line this often before it goes back a line.
const STEPS_BACK: u32 = 4;
/// It gives up on a dead end after this many steps back in all, or fewer in a part.
const PATIENCE: u32 = 120;
const PATIENCE_IN_A_PART: u32 = 30;
/// Looking ahead tries at most this many tiles for each one that is drawn.
const MOST_LOOKS: u32 = 64;
/// A replay has about this many frames of plain filling.
const FRAMES: u32 = 300;

pub(super) struct Filling<'a> {
    pub chain: &'a Markov,
    model: &'a Model,
    pub canvas: Canvas,
    pub rng: &'a mut SeedRng,
    /// The band of each row, from the bottom.
    bands: Vec<usize>,
    pub frames: Option<Frames>,
    /// Steps back for the whole level, which bounds the time where nearly nothing fits.
    pub steps_back_left: u64,
}

/// What is being filled, in turned positions.
#[derive(Clone, Copy)]
struct Job {
    /// The tiles that may change.
    free: Area,
    /// Those, and the settled tiles whose arrangements they are part of.
    checked: Area,
    scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// At a dead end with no way out, it falls back to simpler neighbourhoods.
    Level,
    /// It gives up there.
    Section,
    /// It gives up without going back a line, since it is itself such a step back.
    Patch,
}

impl<'a> Filling<'a> {
    pub fn new(
        chain: &'a Markov,
        model: &'a Model,
        level: Area,
        records: bool,
        rng: &'a mut SeedRng,
    ) -> Self {
        let bands = (0..level.height).map(|altitude| model.band(altitude, level.height)).collect();
        let steps_back_left = 200_000 + 4 * u64::from(level.size());
        Self {
            chain,
            model,
            canvas: Canvas::new(chain, level),
            rng,
            bands,
            frames: records.then(Frames::default),
            steps_back_left,
        }
    }

    pub fn fill_all(&mut self) {
        let free = self.canvas.turned;
        self.fill(Job { free, checked: self.chain.influence(free), scope: Scope::Level });
        self.note(|| "Filling".into());
    }

    /// Fills `area` of the level anew, so that it fits what lies round it. If it cannot, or
    /// `accept` refuses the result, the old tiles stay.
    pub fn refill(&mut self, area: Area, accept: impl FnOnce(&Self) -> bool) -> bool {
        let free = self.canvas.turn_area(area);
        self.fill_or_restore(
            Job { free, checked: self.chain.influence(free), scope: Scope::Section },
            accept,
        )
    }

    fn fill_or_restore(&mut self, job: Job, accept: impl FnOnce(&Self) -> bool) -> bool {
        let old: Vec<_> =
            job.free.cells().map(|pos| self.canvas.cells[self.canvas.index(pos)]).collect();
        let is_done = self.fill(job) && accept(self);
        if !is_done {
            job.free.cells().zip(old).for_each(|(pos, tile)| self.put(pos, tile));
        }
        is_done
    }

    fn fill(&mut self, job: Job) -> bool {
        let Job { checked, scope, .. } = job;
        let per_frame = (self.canvas.level.size() / FRAMES).max(1) as usize;
        for y in checked.y..checked.bottom() {
            let (mut x, mut furthest, mut failures) = (checked.x, checked.x, 0);
            while x < checked.right() {
                let pos = Pos::new(x, y);
                if !self.draw(job, pos) {
                    failures = if x > furthest { 1 } else { failures + 1 };
                    furthest = furthest.max(x);
                    let patience = match scope {
                        Scope::Level => PATIENCE,
                        Scope::Section => PATIENCE_IN_A_PART,
                        Scope::Patch => STEPS_BACK,
                    };
                    if failures <= patience && self.steps_back_left > 0 {
                        self.steps_back_left -= 1;
                        x = self.step_back(job, pos, failures);
                        continue;
                    }
                    if scope != Scope::Level {
                        return false;
                    }
                    self.fall_back(job, pos);
                }
                x += 1;
                if scope == Scope::Level
                    && self.frames.as_ref().is_some_and(|frames| frames.changes.len() >= per_frame)
                {
                    self.note(|| "Filling".into());
                }
            }
        }
        true
    }

    /// Gives a free tile one that leads to nothing unseen, or checks a settled one. What was seen in
    /// this band is preferred, which makes a tree or a pipe end as low as it did in the examples.
    #[inline]
    fn draw(&mut self, job: Job, pos: Pos) -> bool {
        let index = self.canvas.index(pos);
        if !job.free.contains(pos) {
            return self.model.has_seen(self.canvas.arrangement(index), self.canvas.cells[index]);
        }
        let (mut followers, mut second_best) = (Cow::Borrowed(self.followers(pos).0), None);
        for _ in 0..=self.chain.retries {
            let Some(tile) = self.pick(&followers) else { break };
            self.canvas.cells[index] = tile;
            let mut looks_left = MOST_LOOKS;
            match self.leads_on(job, pos, self.chain.look_ahead, &mut looks_left) {
                Seen::InBand => {
                    self.put(pos, tile);
                    return true;
                }
                Seen::Elsewhere => _ = second_best.get_or_insert(tile),
                Seen::Never => {}
            }
            followers.to_mut().retain(|follower| follower.0 != tile);
        }
        second_best.map(|tile| self.put(pos, tile)).is_some()
    }

    /// Where the arrangements were seen that the `depth` tiles after `pos` can be given.
    fn leads_on(&mut self, job: Job, pos: Pos, depth: u32, looks_left: &mut u32) -> Seen {
        let next = Pos::new(pos.x + 1, pos.y);
        if depth == 0 || next.x == job.checked.right() || *looks_left == 0 {
            return Seen::InBand;
        }
        *looks_left -= 1;
        let index = self.canvas.index(next);
        if !job.free.contains(next) {
            let is_seen =
                self.model.has_seen(self.canvas.arrangement(index), self.canvas.cells[index]);
            return if is_seen {
                self.leads_on(job, next, depth - 1, looks_left)
            } else {
                Seen::Never
            };
        }
        let (followers, seen) = self.followers(next);
        let mut best = Seen::Never;
        for &(tile, _) in followers.iter().filter(|follower| follower.1 > 0) {
            self.canvas.cells[index] = tile;
            best = best.max(seen.min(self.leads_on(job, next, depth - 1, looks_left)));
            if best == seen {
                break;
            }
        }
        best
    }

    /// Goes back along the line, further each time, and at last diagonally into the lines before.
    /// It gives the place in the line to go on from.
    fn step_back(&mut self, job: Job, pos: Pos, failures: u32) -> i32 {
        let mut back = 1 << ((failures - 1) % STEPS_BACK);
        let mut way = "along the line";
        if failures > STEPS_BACK && pos.y > job.free.y {
            let reach = 1 + self.rng.below(failures / STEPS_BACK) as i32;
            let corners = (pos - Pos::new(reach + 1, reach), pos + Pos::new(reach + 1, -1));
            let free = Area::spanning(corners.0, corners.1).intersection(job.free);
            let all = self.chain.influence(free);
            let checked = Area { height: all.height.min((pos.y - all.y) as u32), ..all };
            if free.size() > 0
                && self.fill_or_restore(Job { free, checked, scope: Scope::Patch }, |_| true)
            {
                (back, way) = (back.max(pos.x - checked.x), "diagonally");
            }
        }
        let x = (pos.x - back).max(job.checked.x);
        if job.scope == Scope::Level && self.frames.is_some() {
            self.note(|| "Filling".into());
            let undone = Area::spanning(Pos::new(x, pos.y), pos).intersection(job.free);
            undone.cells().for_each(|pos| self.show(pos, Tile::WALL));
            let at = self.canvas.unturn(pos);
            self.note(|| {
                format!(
                    "Every tile tried at {at} leads to an arrangement never seen: a step back {way}"
                )
            });
        }
        x
    }

    #[cold]
    fn fall_back(&mut self, job: Job, pos: Pos) {
        let followers =
            self.model.simpler_followers(self.canvas.arrangement(self.canvas.index(pos)));
        if let Some(tile) = self.pick(followers).filter(|_| job.free.contains(pos)) {
            self.put(pos, tile);
        }
    }

    #[inline]
    fn followers(&self, pos: Pos) -> (&'a Followers, Seen) {
        self.model.followers(
            self.canvas.arrangement(self.canvas.index(pos)),
            self.bands[self.canvas.altitude(pos) as usize],
        )
    }

    #[inline]
    fn pick(&mut self, followers: &Followers) -> Option<Tile> {
        match *followers {
            [(only, 1..)] => Some(only),
            _ => {
                self.rng.pick_weighted(followers, |follower| follower.1).map(|follower| follower.0)
            }
        }
    }

    #[inline]
    fn put(&mut self, pos: Pos, tile: Tile) {
        let index = self.canvas.index(pos);
        self.canvas.cells[index] = tile;
        self.show(pos, tile);
    }

    #[inline]
    fn show(&mut self, pos: Pos, tile: Tile) {
        if let Some(frames) = &mut self.frames {
            frames.changes.push((self.canvas.unturn(pos).into(), tile));
        }
    }

    /// Ends a frame of the replay.
    pub fn note(&mut self, caption: impl FnOnce() -> String) {
        if let Some(frames) = self.frames.as_mut().filter(|frames| !frames.changes.is_empty()) {
            frames.end(caption(), 0);
        }
    }
}
