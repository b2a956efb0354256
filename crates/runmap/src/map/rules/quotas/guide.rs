//! Adds and removes kinds at random places until each has its number.

use crate::{
    common::{bounds::Bounds, seed::SeedRng, share::percent_of},
    map::{
        config::KindConfig,
        rules::{Board, KindGuide, Verdict},
        sets::KindSet,
    },
};

/// After this many sweeps, a quota that is still off is met at the cost of other rules now and then.
const PATIENT_SWEEPS: u32 = 3;
/// After this many, a count that was drawn evenly gives way to its whole range.
const SWEEPS_FOR_AN_AIM: u32 = 40;

/// A guide to at least `least` of `kinds` together, fixed rows included.
pub(crate) fn at_least(least: u32, kinds: KindSet) -> Box<dyn KindGuide> {
    let (demand, tally) = (Demand::Count((least..).into()), Tally::default());
    Box::new(Guide(vec![Quota {
        kinds,
        demand,
        comes_by_chance: true,
        counts_fixed_rows: true,
        tally,
    }]))
}

#[derive(Clone, Debug)]
pub(super) struct Guide(pub Vec<Quota>);

#[derive(Clone, Debug)]
pub(super) struct Quota {
    kinds: KindSet,
    demand: Demand,
    comes_by_chance: bool,
    counts_fixed_rows: bool,
    tally: Tally,
}

#[derive(Clone, Copy, Debug)]
enum Demand {
    Share(f32),
    Count(Bounds),
    /// With the number that was drawn for this map.
    Evenly(Bounds, Option<u32>),
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    count: u32,
    least: u32,
    most: u32,
    /// The free places that the sweep has yet to pass, and that have one of the kinds, or could.
    with_ahead: u32,
    without_ahead: u32,
    /// How many were drawn for places that could not take them, and go to the next that can.
    owed: u32,
}

impl Quota {
    pub fn of(index: usize, kind: &KindConfig) -> Self {
        Self {
            kinds: KindSet::of(index),
            demand: match kind.share {
                Some(percent) => Demand::Share(percent),
                None if kind.even_count => Demand::Evenly(kind.count, None),
                None => Demand::Count(kind.count),
            },
            comes_by_chance: kind.share.is_none() && kind.weight > 0,
            counts_fixed_rows: false,
            tally: Tally::default(),
        }
    }
}

impl Demand {
    fn bounds(&mut self, places: u32, sweeps: u32, rng: &mut SeedRng) -> Bounds {
        let exactly = |count: u32| (count..=count).into();
        match self {
            Self::Share(percent) => exactly(percent_of(places, *percent)),
            Self::Evenly(range, aim) if sweeps < SWEEPS_FOR_AN_AIM => {
                let choices = range.most_or_max().min(places).saturating_sub(range.least) + 1;
                exactly(*aim.get_or_insert_with(|| range.least + rng.below(choices)))
            }
            Self::Count(range) | Self::Evenly(range, _) => *range,
        }
    }
}

/// Early rooms have first call on what routes may hold, so later sweeps add more to late ones.
fn may_add_at(board: &Board, stop: usize, rng: &mut SeedRng) -> bool {
    let stops = board.routes.ends().start as u32;
    board.sweeps == 0 || rng.chance(stops + 3 * stop as u32, 4 * stops)
}

impl KindGuide for Guide {
    fn begin(&mut self, board: &Board, rng: &mut SeedRng) {
        self.0.iter_mut().for_each(|quota| quota.tally = Tally::default());
        let mut places = 0;
        for stop in board.routes.inner().filter(|&stop| !board.routes.stops[stop].is_repeat) {
            let (kind, row) = (board.kind(stop), board.row(stop));
            places += 1;
            for Quota { kinds, counts_fixed_rows, tally, .. } in &mut self.0 {
                let has_it = kind.meets(*kinds);
                tally.count += u32::from(has_it && (!row.is_fixed || *counts_fixed_rows));
                tally.with_ahead += u32::from(has_it && !row.is_fixed);
                tally.without_ahead +=
                    u32::from(!has_it && !row.is_fixed && row.allowed.meets(*kinds));
            }
        }
        for quota in &mut self.0 {
            let bounds = quota.demand.bounds(places, board.sweeps, rng);
            (quota.tally.least, quota.tally.most) = (bounds.least, bounds.most_or_max());
        }
    }

    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, rng: &mut SeedRng) {
        let (kind, row) = (board.kind(stop), board.row(stop));
        if row.is_fixed {
            return;
        }
        let is_repeat = board.routes.stops[stop].is_repeat;
        let can_spare =
            self.0.iter().all(|own| !kind.meets(own.kinds) || own.tally.count > own.tally.least);
        for quota in self.0.iter_mut().filter(|quota| row.allowed.meets(quota.kinds)) {
            // Chance has its way first, so that neither end of the map gets more than its share.
            if quota.comes_by_chance && board.sweeps == 0 {
                continue;
            }
            let (tally, has_it) = (&mut quota.tally, kind.meets(quota.kinds));
            let (change, off, ahead) = if has_it {
                (
                    KindSet::ALL - quota.kinds,
                    tally.count.saturating_sub(tally.most),
                    &mut tally.with_ahead,
                )
            } else {
                (quota.kinds, tally.least.saturating_sub(tally.count), &mut tally.without_ahead)
            };
            let has_no_slack =
                if has_it { tally.count <= tally.least } else { tally.count >= tally.most };
            if has_no_slack {
                verdict.avoided |= change;
            }
            if is_repeat {
                continue;
            }
            // Each place ahead is as likely to be the one that changes.
            let is_owed = !has_it && tally.owed > 0;
            let unplaced = off.saturating_sub(if has_it { 0 } else { tally.owed });
            let is_drawn = unplaced > 0
                && rng.chance(unplaced, *ahead)
                && (has_it || may_add_at(board, stop, rng));
            if off > 0 && (is_drawn || is_owed) {
                if board.sweeps > PATIENT_SWEEPS && is_drawn && rng.chance(1, 8) {
                    verdict.pressed |= change;
                }
                if has_it {
                    verdict.avoided |= quota.kinds;
                } else if can_spare {
                    verdict.wished |= change;
                }
                tally.owed += u32::from(is_drawn && !has_it);
            }
            *ahead = ahead.saturating_sub(1);
        }
    }

    fn record(&mut self, board: &Board, stop: usize, old: KindSet) {
        let new = board.kind(stop);
        if new == old {
            return;
        }
        for Quota { kinds, tally, .. } in &mut self.0 {
            tally.owed = tally.owed.saturating_sub(new.meets(*kinds).into());
            tally.count = tally.count + u32::from(new.meets(*kinds)) - u32::from(old.meets(*kinds));
        }
    }

    fn count_faults(&self, _: &Board) -> u32 {
        let off = |Tally { count, least, most, .. }| {
            least.saturating_sub(count) + count.saturating_sub(most)
        };
        self.0.iter().map(|quota| off(quota.tally)).fold(0, u32::saturating_add)
    }
}
