//! What a shape is drawn from: the columns of its walks, and a die for each cell.
//!
//! The search changes sketches and never shapes, so every shape is one that the walks could draw.

use crate::{
    common::seed::{Seed, SeedRng},
    map::{
        config::MapConfig,
        model::Cell,
        sets::{Columns, RowShape},
    },
};

#[derive(Clone, Debug)]
pub(super) struct Sketch {
    /// The number of walks. It may be below the config's, whose other walks then retrace these.
    pub walks: usize,
    /// The column of each walk, row by row.
    pub columns: Vec<u8>,
    /// For each row, the columns that walks and trails keep to so that it is not too wide.
    pub lanes: Vec<Columns>,
    pub dice: Dice,
    pub rows: Vec<RowShape>,
}

/// The luck of each cell, which decides its side trail, its side way and its skip.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    width: usize,
    /// Empty if the config has none of these.
    words: Vec<u32>,
}

const BLANK: u32 = 0;

/// What a die is asked.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Diagonal,
    HasTrail,
    Trail,
    HasSideWay,
    SideWay,
    HasSkip,
    Skip,
}

impl Dice {
    pub fn new(config: &MapConfig) -> Self {
        let are_used = config.steer || config.side_trails + config.side_ways + config.skips > 0;
        let cells = if are_used { config.width * config.height } else { 0 };
        Self { width: config.width as usize, words: vec![0; cells as usize] }
    }

    /// All but `percent` of the dice are left blank, and win no chance.
    pub fn roll(&mut self, row: usize, columns: Columns, percent: u32, rng: &mut SeedRng) {
        if self.words.is_empty() {
            return;
        }
        for column in columns.iter() {
            let is_blank = percent < 100 && !rng.chance(percent, 100);
            self.words[row * self.width + column] = if is_blank { BLANK } else { rng.word() };
        }
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&self, (row, column): (usize, usize), question: Question, bound: u32) -> u32 {
        let answer = Seed(self.words[row * self.width + column].into()).numbered(question as u64);
        (((answer.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn chance(&self, cell: (usize, usize), question: Question, percent: u32) -> bool {
        percent > 0
            && self.words[cell.0 * self.width + cell.1] != BLANK
            && self.below(cell, question, 100) < percent
    }

    pub fn pick(&self, cell: (usize, usize), question: Question, among: Columns) -> Option<usize> {
        among.iter().nth(self.below(cell, question, among.len()) as usize)
    }
}

impl Sketch {
    /// Changes it a little near `cell`. Its rows are stale until they are traced.
    pub fn change_near(&mut self, config: &MapConfig, cell: Cell, rng: &mut SeedRng) {
        let row = (cell.row + rng.range(-1..=0)).clamp(0, config.height as i32 - 1) as usize;
        let column = (cell.column + rng.range(-1..=1)).clamp(0, config.width as i32 - 1) as usize;
        if !self.dice.words.is_empty() && rng.chance(1, 2) {
            let near = Columns::of(column).widened() & Columns::first(config.width as usize);
            return self.dice.roll(row, near, 50, rng);
        }

        let of_row = &self.columns[row * self.walks..][..self.walks];
        let first = rng.index(self.walks);
        let distance = |&walk: &usize| usize::from(of_row[walk]).abs_diff(column);
        let nearest = (first..self.walks).chain(0..first).min_by_key(distance).unwrap_or(0);
        // One walk alone leaves its room, or all that are there do.
        let is_moved = |&walk: &usize| of_row[walk] == of_row[nearest];
        let moved: Vec<_> = if rng.chance(1, 2) {
            vec![nearest]
        } else {
            (0..self.walks).filter(is_moved).collect()
        };
        if self.walks < config.walks as usize && rng.chance(1, 4) {
            self.double(nearest);
        }
        let aside = if rng.chance(1, 2) { 1 } else { -1 };
        let rows = row..(row + 1 + rng.index(3)).min(config.height as usize);
        for walk in moved {
            for row in rows.clone() {
                let own = &mut self.columns[row * self.walks + walk];
                *own = own.saturating_add_signed(aside).min(config.width as u8 - 1);
            }
            self.drag(walk, (0..=rows.start).rev());
            self.drag(walk, rows.end - 1..config.height as usize);
        }
    }

    /// Moves all walks one column aside, from `row` on or up to it. That mostly keeps each edge.
    pub fn shear(&mut self, config: &MapConfig, row: usize, rng: &mut SeedRng) {
        let (below, above) = self.columns.split_at_mut(row * self.walks);
        let (moves_above, aside) = (rng.chance(1, 2), if rng.chance(1, 2) { 1 } else { -1 });
        for own in if moves_above { above } else { below } {
            *own = own.saturating_add_signed(aside).min(config.width as u8 - 1);
        }
        for walk in 0..self.walks {
            self.drag(walk, (0..=row).rev());
        }
    }

    /// Adds a walk that stays where `walk` is now.
    fn double(&mut self, walk: usize) {
        let rows = self.columns.chunks(self.walks);
        self.columns = rows.flat_map(|row| row.iter().chain([&row[walk]])).copied().collect();
        self.walks += 1;
    }

    /// Pulls a walk along after the first of `rows`, until it is again within a step of it.
    fn drag(&mut self, walk: usize, mut rows: impl Iterator<Item = usize>) {
        let Some(first) = rows.next() else { return };
        let mut last = self.columns[first * self.walks + walk];
        for row in rows {
            let own = &mut self.columns[row * self.walks + walk];
            if own.abs_diff(last) <= 1 {
                return;
            }
            *own = if *own > last { last + 1 } else { last - 1 };
            last = *own;
        }
    }
}
