//! Rules about whole routes, kept by carrying each room's extremes up the map.

use super::super::{
    Culprit,
    plan::{KindSet, Plan, RoutePlan},
};
use crate::{
    ForkRule, SeedRng,
    bits::{Bits, bit, has, when},
    map::RowShape,
};

/// What the route rules say about one room.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    /// The kinds that break no route rule here.
    pub allowed: KindSet,
    /// The kinds without which a route through here would end up short.
    pub required: KindSet,
    /// A hint: the kinds that a route through here should have had by now.
    pub due: KindSet,
    /// A hint: the kinds of which it has had enough for now.
    pub ample: KindSet,
}

pub(super) struct Routes<'a> {
    shape: &'a [RowShape],
    width: usize,
    trackers: Vec<Tracker<'a>>,
}

/// One kind's standing at every cell.
struct Tracker<'a> {
    plan: &'a RoutePlan,
    /// The extremes over the routes up to each cell, with a margin round the grid.
    tallies: Vec<Tally>,
    /// How many more of the kind every route on from each cell can be sure to get, at best.
    prospects: Vec<Prospect>,
    pace: Vec<Pace>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    least: i16,
    most: i16,
    streak: i16,
}

/// By whether the room itself has the kind, and counting it if so.
#[derive(Clone, Copy, Default)]
struct Prospect {
    with: i16,
    without: i16,
}

const HOPELESS: i16 = -8192;

/// How many of a kind a route should have in one row, so that they spread over the map.
#[derive(Clone, Copy)]
struct Pace {
    due: i16,
    ample: i16,
}

impl<'a> Routes<'a> {
    /// Fails if the shape alone shows that some route would end up short.
    pub fn new(plan: &'a Plan, shape: &'a [RowShape], rng: &mut SeedRng) -> Result<Self, Culprit> {
        let width = plan.config.width as usize;
        let mut trackers = Vec::with_capacity(plan.routes.len());
        for route in &plan.routes {
            let prospects = prospects(plan, route, shape);
            let best = |column: usize| prospects[column].with.max(prospects[column].without);
            if Bits(shape[0].rooms).any(|column| best(column) < route.least) {
                return Err(Culprit::Route(route.kind));
            }
            let tallies = vec![Tally::default(); (shape.len() + 1) * width + 2];
            trackers.push(Tracker { plan: route, tallies, prospects, pace: pace(route, rng) });
        }
        Ok(Self { shape, width, trackers })
    }

    /// Gathers the routes that lead to a room, or fails if no kind there could save them all.
    #[inline]
    pub fn arrive(&mut self, row: usize, column: usize) -> Result<Advice, Culprit> {
        let mut advice = Advice { allowed: u64::MAX, required: 0, due: 0, ample: 0 };
        if self.trackers.is_empty() {
            return Ok(advice);
        }
        let links = match row.checked_sub(1).map(|row| &self.shape[row]) {
            Some(below) => {
                [below.right << 1, below.straight, below.left >> 1].map(|tie| has(tie, column))
            }
            None => [false, true, false],
        };
        let cell = row * self.width + column;
        for tracker in &mut self.trackers {
            let (plan, kind) = (tracker.plan, bit(tracker.plan.kind));
            let mut tally = Tally { least: i16::MAX, most: 0, streak: 0 };
            for (below, linked) in tracker.tallies[cell..cell + 3].iter().zip(links) {
                tally.least = tally.least.min(below.least | when(!linked, i16::MAX));
                tally.most = tally.most.max(when(linked, below.most));
                tally.streak = tally.streak.max(when(linked, below.streak));
            }
            tracker.tallies[cell + self.width + 1] = tally;

            // What the poorest route still needs, the richest gets too.
            if tally.most - tally.least > plan.most - plan.least {
                return Err(Culprit::Route(plan.kind));
            }
            let (ahead, prospect, pace) =
                (plan.rows[row], tracker.prospects[cell], tracker.pace[row]);
            let barred = (tally.most + ahead.certain_later >= plan.most)
                | (tally.streak + ahead.certain_next >= plan.longest_streak)
                | (tally.least + prospect.with < plan.least);
            let required = tally.least + prospect.without < plan.least;
            advice.allowed &= !when(barred, kind) & !when(required, !kind);
            advice.required |= when(required & (plan.least > 0), kind);
            advice.due |= when(tally.least < pace.due, kind);
            advice.ample |= when(tally.most >= pace.ample, kind);
        }
        Ok(advice)
    }

    /// Counts the kind of the room last arrived at.
    #[inline]
    pub fn leave(&mut self, row: usize, column: usize, kind: KindSet) {
        for tracker in &mut self.trackers {
            let gain = i16::from(has(kind, tracker.plan.kind));
            let tally = &mut tracker.tallies[(row + 1) * self.width + column + 1];
            *tally = Tally {
                least: tally.least + gain,
                most: tally.most + gain,
                streak: (tally.streak + 1) * gain,
            };
        }
    }

    /// The rule that barred `kind` from the room last arrived at.
    pub fn blame(&self, kind: usize, row: usize, column: usize) -> Culprit {
        let streak_is_full = |tracker: &Tracker| {
            let tally = tracker.tallies[(row + 1) * self.width + column + 1];
            tracker.plan.kind == kind
                && tally.streak + tracker.plan.rows[row].certain_next >= tracker.plan.longest_streak
        };
        if self.trackers.iter().any(streak_is_full) {
            Culprit::Streak(kind)
        } else {
            Culprit::Route(kind)
        }
    }
}

/// Works down from the last row. It heeds the kind's rows, whether it may follow itself and that a
/// fork cannot be all of it; the other rules can only lower the result.
fn prospects(plan: &Plan, route: &RoutePlan, shape: &[RowShape]) -> Vec<Prospect> {
    let width = plan.config.width as usize;
    let mut prospects = vec![Prospect::default(); shape.len() * width];
    let may_repeat = route.longest_streak > 1;
    for (row, here) in shape.iter().enumerate().rev().filter(|_| route.least > 0) {
        let allowed = plan.rows[row].allowed;
        let forks_are_ruled = plan.config.forks != ForkRule::Any
            && plan.rows.get(row + 1).is_some_and(|above| !above.is_fixed);
        let ruled_forks = when(forks_are_ruled, here.forks());
        for column in Bits(here.rooms) {
            let start = when(row + 1 < shape.len(), i16::MAX);
            let (mut worst, mut worst_without, mut best_without) = (start, start, HOPELESS);
            for next in Bits(here.next(bit(column))) {
                let next = prospects[(row + 1) * width + next];
                worst = worst.min(next.with.max(next.without));
                worst_without = worst_without.min(next.without);
                best_without = best_without.max(next.without);
            }
            let onward = if has(ruled_forks, column) { worst.min(best_without) } else { worst };
            prospects[row * width + column] = Prospect {
                with: if has(allowed, route.kind) {
                    1 + if may_repeat { onward } else { worst_without }
                } else {
                    HOPELESS
                },
                without: if allowed == bit(route.kind) { HOPELESS } else { onward },
            };
        }
    }
    prospects
}

fn pace(route: &RoutePlan, rng: &mut SeedRng) -> Vec<Pace> {
    let chances = route.rows.last().map_or(0, |row| i32::from(row.chances_so_far)).max(1);
    // Each map has its own schedule, so that the same rows do not always hold the kind.
    let head_start = chances - rng.below((chances as u32 * 2).div_ceil(3)) as i32;
    let pace = |row: &super::super::plan::RouteRow| {
        let so_far = i32::from(row.chances_so_far);
        let (least, most) =
            (i32::from(route.least - row.certain_later), i32::from(route.most - row.certain_later));
        let due = ((least * so_far + head_start - 1) / chances).min(least);
        Pace { due: due as i16, ample: ((most * so_far + chances - 1) / chances) as i16 }
    };
    route.rows.iter().map(pace).collect()
}
