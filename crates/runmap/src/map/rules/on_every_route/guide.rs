//! Gives routes their least of a kind by deadlines, and thins it out where they have too many.

use crate::{
    common::{bounds::Bounds, seed::SeedRng},
    map::{
        config::ForkRule,
        rules::{Board, KindGuide, Layer, Verdict},
        sets::KindSet,
    },
};

/// One that a route needs is this many times less likely to be thinned out.
const RELUCTANCE: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Guide {
    kind: KindSet,
    bounds: Bounds,
    /// Whether the next rooms of a fork cannot all be of the kind.
    forks_must_differ: bool,
    /// Whether the map may have only so many, which then go furthest in its narrowest rows.
    is_scarce: bool,
    /// The percent of its chances that the first sweep lets the kind have, so that not many more
    /// come than its most.
    percent_let_in: u32,
    /// On the routes up to each stop that the sweep has passed, or on from each other, with it.
    counts: Vec<Counts>,
    /// By row.
    pace: Vec<Pace>,
    /// Whether all routes on from each stop can still get the kind by their deadline.
    can_wait: Vec<bool>,
}

/// The least and the most of the kind on some routes.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    least: u32,
    most: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    /// How many a route should have by the next deadline.
    due: u32,
    /// The free rows that allow the kind until then, this one included. After the last, 1.
    rows_left: u32,
    /// The rows after this one that are fixed to the kind.
    fixed_ahead: u32,
}

impl Guide {
    pub fn new(layer: &Layer, index: usize) -> Self {
        let (kind, height) = (&layer.kinds[index], layer.rows.len() as u32);
        let percent_of_row = |&row: &usize| {
            let weight = |index: usize| u64::from(layer.kinds[index].weight_in_row(row, height));
            100 * weight(index) / layer.rows[row].allowed.iter().map(weight).sum::<u64>().max(1)
        };
        let percent_of_a_route: u64 =
            layer.rows_with(index, |row| !row.is_fixed).iter().map(percent_of_row).sum();
        let most = u64::from(kind.on_every_route.most_or_max());
        Self {
            kind: KindSet::of(index),
            bounds: kind.on_every_route,
            forks_must_differ: !layer.is_of_edges && layer.config.forks != ForkRule::Any,
            is_scarce: kind.share.is_some() || kind.count.most.is_some(),
            percent_let_in: (100 * 100 * most / percent_of_a_route.max(1)).min(100) as u32,
            counts: Vec::new(),
            pace: Vec::new(),
            can_wait: Vec::new(),
        }
    }

    /// Routes get each one that they need within this many rows. Over fewer, they would get it side
    /// by side, unless forks part them anyway. Over many more, those that have it merge with those
    /// that lack it, and get too many.
    fn window_rows(&self, board: &Board) -> u32 {
        match (self.is_scarce && board.sweeps > 0, self.forks_must_differ) {
            (true, _) => 1,
            (_, true) => 3,
            _ => 6,
        }
    }

    /// Of those that allow the kind.
    fn widths_of_free_rows(&self, board: &Board) -> Vec<usize> {
        let mut widths = vec![0; board.rows.len()];
        for stop in board.routes.inner().filter(|&stop| self.is_open(board, stop)) {
            widths[board.routes.stops[stop].row as usize] += 1;
        }
        widths.retain(|&width| width > 0);
        widths
    }

    fn over(&self, stops: &[u32]) -> Counts {
        stops.iter().fold(Counts { least: u32::MAX, most: 0 }, |all, &stop| {
            let own = self.counts[stop as usize];
            Counts { least: all.least.min(own.least), most: all.most.max(own.most) }
        })
    }

    fn count_in(&mut self, board: &Board, stop: usize) {
        let own = u32::from(board.kind(stop) == self.kind);
        self.counts[stop].least += own;
        self.counts[stop].most += own;
    }

    /// Gives each one that routes need a deadline, somewhere in its own share of the free rows.
    fn plan_pace(&mut self, board: &Board, rng: &mut SeedRng) {
        let rows = board.rows.iter().filter(|row| row.allowed.meets(self.kind));
        let fixed = rows.clone().filter(|row| row.is_fixed).count() as u32;
        let free = rows.count() as u32 - fixed;
        let needed = self.bounds.least.saturating_sub(fixed).min(free);
        let window = self.window_rows(board);
        let widths = if window == 1 { self.widths_of_free_rows(board) } else { Vec::new() };
        let mut deadlines = (0..needed).map(|number| {
            let (start, end) = (number * free / needed, (number + 1) * free / needed);
            let any = end - rng.below(1 + (end - start).saturating_sub(window));
            let rows = (any..=end).chain(start + 1..any);
            rows.min_by_key(|&rows| widths.get(rows as usize - 1)).unwrap_or(any)
        });

        let (mut pace, mut free_rows, mut deadline) =
            (Pace { fixed_ahead: fixed, ..Pace::default() }, 0, 0);
        self.pace.clear();
        for row in board.rows {
            if free_rows == deadline
                && let Some(next) = deadlines.next()
            {
                (pace.due, deadline) = (pace.due + 1, next);
            }
            pace.rows_left = deadline.saturating_sub(free_rows).max(1);
            if row.allowed.meets(self.kind) && row.is_fixed {
                (pace.due, pace.fixed_ahead) = (pace.due + 1, pace.fixed_ahead - 1);
            } else if row.allowed.meets(self.kind) {
                free_rows += 1;
            }
            self.pace.push(pace);
        }
    }

    fn is_open(&self, board: &Board, stop: usize) -> bool {
        board.is_free(stop) && board.row(stop).allowed.meets(self.kind)
    }

    /// Later stops must have been looked at.
    fn can_wait_at(&self, board: &Board, stop: usize) -> bool {
        if self.is_open(board, stop)
            && self.pace[board.routes.stops[stop].row as usize].rows_left == 1
        {
            return false;
        }
        let next = &board.routes.after[stop];
        let mut pressed =
            next.iter().map(|&next| next as usize).filter(|&next| !self.can_wait[next]);
        let fills_a_fork = next.len() > 1 && pressed.clone().count() == next.len();
        !(fills_a_fork && self.forks_must_differ) && pressed.all(|next| self.is_open(board, next))
    }
}

impl KindGuide for Guide {
    fn begin(&mut self, board: &Board, rng: &mut SeedRng) {
        self.plan_pace(board, rng);
        let stops = board.routes.stops.len();
        self.counts.clear();
        self.counts.resize(stops, Counts::default());
        self.can_wait.clear();
        self.can_wait.resize(stops, false);
        for stop in board.routes.inner().rev() {
            self.counts[stop] = self.over(&board.routes.after[stop]);
            self.count_in(board, stop);
            self.can_wait[stop] =
                self.counts[stop].least >= self.bounds.least || self.can_wait_at(board, stop);
        }
    }

    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, rng: &mut SeedRng) {
        let behind = self.over(&board.routes.before[stop]);
        self.counts[stop] = behind;
        if !self.is_open(board, stop) {
            return;
        }
        let ahead = self.over(&board.routes.after[stop]);
        let pace = self.pace[board.routes.stops[stop].row as usize];
        let has_it = board.kind(stop) == self.kind;

        // Without this stop, does some route through it have too few?
        let is_short = behind.least + ahead.least < self.bounds.least;
        let overdue = pace.due.saturating_sub(behind.least);
        if is_short && has_it {
            verdict.forbid(KindSet::ALL - self.kind);
        } else if is_short && overdue > 0 && (overdue > 1 || !self.can_wait[stop]) {
            verdict.needed |= self.kind;
            if board.sweeps > 0 {
                verdict.pressed |= self.kind;
            }
        } else if is_short
            && overdue > 0
            && pace.rows_left <= self.window_rows(board)
            && rng.chance(1, pace.rows_left)
        {
            verdict.wished |= self.kind;
        } else if board.sweeps == 0
            && self.percent_let_in < 100
            && !rng.chance(self.percent_let_in, 100)
        {
            verdict.avoided |= self.kind;
        }

        // With it, does some route have too many? The first sweep lets them come and a later one
        // thins them out, since to stop at the most would leave the last rows with none.
        let excess = (behind.most + 1 + ahead.most).saturating_sub(self.bounds.most_or_max());
        if excess > 0 && board.sweeps > 0 {
            let candidates = 1 + ahead.most.saturating_sub(pace.fixed_ahead);
            let reluctance = if is_short { RELUCTANCE } else { 1 };
            if !has_it || rng.chance(excess, candidates * reluctance) {
                verdict.forbid(self.kind);
            }
        }
    }

    fn record(&mut self, board: &Board, stop: usize, _: KindSet) {
        self.count_in(board, stop);
    }

    fn count_faults(&self, board: &Board) -> u32 {
        let last_stops = board.routes.ends().flat_map(|end| &board.routes.before[end]);
        let off = |&stop: &u32| {
            let Counts { least, most } = self.counts[stop as usize];
            self.bounds.least.saturating_sub(least) + most.saturating_sub(self.bounds.most_or_max())
        };
        last_stops.map(off).fold(0, u32::saturating_add)
    }
}
