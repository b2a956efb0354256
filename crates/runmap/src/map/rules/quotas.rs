//! The number of a kind on the whole map: its `share` or its `count`.

use super::{
    Board, Conflict, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, Verdict, Violation,
    error::name_rows, on_every_route::route_rule, rows::rows_rule,
};
use crate::{
    common::{bounds::Bounds, seed::SeedRng, share::percent_of},
    map::{
        config::{KindConfig, MapConfig},
        sets::KindSet,
    },
};

/// After this many sweeps, a quota that is still off is met at the cost of other rules now and then.
const PATIENT_SWEEPS: u32 = 3;
/// After this many, a count that was drawn evenly gives way to its whole range.
const SWEEPS_FOR_AN_AIM: u32 = 40;
/// A quota aims to be met this many places before the last, since other rules may bar those.
const SPARE_PLACES: u32 = 3;

pub(super) struct Quotas;

fn quota_rule(kind: &KindConfig) -> Option<Rule> {
    match kind.share {
        Some(percent) => Some(Rule::Share(kind.kind(), percent)),
        None => (!kind.count.is_open()).then(|| Rule::Count(kind.kind(), kind.count)),
    }
}

/// Each kind with a quota, and its index.
fn counted<'a>(layer: &Layer<'a>) -> impl Iterator<Item = (usize, &'a KindConfig)> {
    layer.kinds.iter().enumerate().filter(|(_, kind)| kind.share.is_some() || !kind.count.is_open())
}

impl RuleModule for Quotas {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::Share(kind, percent) => format!("exactly {percent}% are `{kind}`"),
            Rule::Count(kind, bounds) => format!("the map needs {bounds} `{kind}`"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(quota_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        for kind in config.all_kinds_mut().filter(|kind| quota_rule(kind).as_ref() == Some(rule)) {
            (kind.share, kind.count, kind.even_count) = (None, Bounds::default(), false);
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind) in counted(&layer.plan) {
                let free = layer.places().filter(|&(_, row)| !layer.plan.rows[row].is_fixed);
                let count =
                    free.filter(|&(place, _)| layer.kinds[place].contains(index)).count() as u32;
                if !kind.quota(layer.places().count() as u32).contains(count) {
                    broken.extend(quota_rule(kind).map(|rule| Violation::counted(rule, count)));
                }
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        let quota = |(index, kind): (usize, &KindConfig)| Quota {
            kinds: KindSet::of(index),
            demand: match kind.share {
                Some(percent) => Demand::Share(percent),
                None if kind.even_count => Demand::Evenly(kind.count, None),
                None => Demand::Count(kind.count),
            },
            comes_by_chance: kind.share.is_none() && kind.weight > 0,
            counts_fixed_rows: false,
            tally: Tally::default(),
        };
        let quotas: Vec<_> = counted(layer).map(quota).collect();
        if !quotas.is_empty() {
            guides.of_kinds.push(Box::new(Guide(quotas)));
        }
    }

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        counted(layer).try_for_each(|(index, kind)| check_space(layer, index, kind))?;
        check_totals(layer)
    }
}

fn check_space(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let (rows, widest) = (layer.rows.len() as u32, layer.widest_row());
    let free = layer.rows_with(index, |row| !row.is_fixed);
    let space = free.len() as u32 * widest;
    if kind.quota(rows).least > space {
        let fact = match space {
            0 => "no row outside the fixed ones allows one".into(),
            _ => format!("{} can hold only {space}", name_rows(&free)),
        };
        return Err(Conflict::with_fact(
            quota_rule(kind).into_iter().chain(rows_rule(kind)).collect(),
            fact,
        ));
    }
    let fixed = layer.rows.iter().filter(|row| row.is_fixed && row.allowed.contains(index)).count();
    let most = kind.quota(widest * rows).most_or_max();
    if kind.on_every_route.least.saturating_sub(fixed as u32) > most
        && let Some((route, quota)) = route_rule(kind).zip(quota_rule(kind))
    {
        let fact = quota.to_string();
        return Err(Conflict::with_fact(vec![route, quota], fact));
    }
    Ok(())
}

fn check_totals(layer: &Layer) -> Result<(), Conflict> {
    let (rows, widest, noun) = (layer.rows.len() as u32, layer.widest_row(), layer.noun());
    let needed = |places: u32| -> u64 {
        counted(layer).map(|(_, kind)| u64::from(kind.quota(places).least)).sum()
    };
    let percent: f32 = layer.kinds.iter().filter_map(|kind| kind.share).sum();
    let space = layer.rows.iter().filter(|row| !row.is_fixed).count() as u64 * u64::from(widest);
    // On a small map, shares past 100% may still round down far enough.
    let fact = if percent > 100.001 && (rows..=rows * widest).all(|all| needed(all) > all.into()) {
        format!("the shares add up to {percent}%, more than all the {noun}")
    } else if needed(rows) > space {
        format!("{} {noun} are needed, but only {space} can be free", needed(rows))
    } else {
        return Ok(());
    };
    let needing = layer.kinds.iter().filter(|kind| kind.quota(u32::MAX).least > 0);
    Err(Conflict::in_total(needing.filter_map(quota_rule).collect(), fact))
}

/// A guide to at least `least` of `kinds` together, fixed rows included.
pub(super) fn at_least(least: u32, kinds: KindSet) -> Box<dyn KindGuide> {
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
struct Guide(Vec<Quota>);

#[derive(Clone, Debug)]
struct Quota {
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
            if if has_it { tally.count <= tally.least } else { tally.count >= tally.most } {
                verdict.avoided |= change;
            }
            if is_repeat {
                continue;
            }
            // Each place ahead is as likely to be the one that changes.
            let is_owed = !has_it && tally.owed > 0;
            let unplaced = off.saturating_sub(if has_it { 0 } else { tally.owed });
            let is_drawn =
                unplaced > 0 && rng.chance(unplaced, ahead.saturating_sub(SPARE_PLACES).max(1));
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
