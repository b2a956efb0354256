//! The least and the most of one kind on every route.

use super::{
    Board, Conflict, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, Verdict, Violation,
    error::name_rows,
    in_a_row::in_a_row_rule,
    rows::{fixed_row_rule, rows_rule},
};
use crate::{
    common::{bounds::Bounds, seed::SeedRng},
    map::{
        config::{KindConfig, MapConfig},
        sets::KindSet,
    },
};

/// Routes get each one that they need within this many rows. Over fewer, they would get it side by
/// side. Over many more, those that have it merge with those that lack it, and get too many.
const WINDOW_ROWS: usize = 6;

pub(super) struct OnEveryRoute;

pub(super) fn route_rule(kind: &KindConfig) -> Option<Rule> {
    (!kind.on_every_route.is_open()).then(|| Rule::OnEveryRoute(kind.kind(), kind.on_every_route))
}

/// Each kind with such a rule, and its index.
fn bounded<'a>(layer: &Layer<'a>) -> impl Iterator<Item = (usize, &'a KindConfig)> {
    layer.kinds.iter().enumerate().filter(|(_, kind)| !kind.on_every_route.is_open())
}

impl RuleModule for OnEveryRoute {
    fn words(&self, rule: &Rule) -> Option<String> {
        let Rule::OnEveryRoute(kind, bounds) = rule else { return None };
        Some(match bounds.most {
            None => format!("every route needs {} `{kind}`", bounds.least),
            Some(_) => format!("every route has {bounds} `{kind}`"),
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(route_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        for kind in config.all_kinds_mut().filter(|kind| route_rule(kind).as_ref() == Some(rule)) {
            kind.on_every_route = Bounds::default();
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind) in bounded(&layer.plan) {
                let (least, most) =
                    layer.routes.count_range(|place| layer.kinds[place].contains(index));
                let wrong =
                    [least, most].into_iter().find(|&found| !kind.on_every_route.contains(found));
                broken.extend(
                    route_rule(kind)
                        .zip(wrong)
                        .map(|(rule, found)| Violation::counted(rule, found)),
                );
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        for (index, kind) in bounded(layer) {
            guides.of_kinds.push(Box::new(Guide {
                kind: KindSet::of(index),
                bounds: kind.on_every_route,
                counts: Vec::new(),
                pace: Vec::new(),
            }));
        }
    }

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        for (index, kind) in bounded(layer) {
            check_most(layer, index, kind)?;
            check_least(layer, index, kind)?;
        }
        check_totals(layer)
    }
}

fn check_most(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let certain = layer.rows_of_only(index);
    if certain.len() as u32 <= kind.on_every_route.most_or_max() {
        return Ok(());
    }
    let fixed = certain.iter().filter_map(|&row| fixed_row_rule(layer, index, row));
    let rules = route_rule(kind).into_iter().chain(fixed).collect();
    Err(Conflict::with_fact(rules, format!("{} can hold nothing else", name_rows(&certain))))
}

fn check_least(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let (least, allowed) = (kind.on_every_route.least, layer.rows_with(index, |_| true));
    let rules = || route_rule(kind).into_iter().chain(rows_rule(kind));
    if (allowed.len() as u32) < least {
        let fact = match allowed[..] {
            [] => "no row allows one".into(),
            [row] => format!("only row {row} allows one"),
            _ => format!("only {} allow one", name_rows(&allowed)),
        };
        return Err(Conflict::with_fact(rules().collect(), fact));
    }
    let Some(most_in_a_row) = kind.most_in_a_row else { return Ok(()) };
    // A route through neighbouring rows must leave one out after each longest run.
    let stretches = allowed.chunk_by(|row, next| row + 1 == *next).map(|rows| rows.len() as u32);
    let fit: u32 = stretches.map(|rows| rows - rows / most_in_a_row.saturating_add(1)).sum();
    if let Some(in_a_row) = in_a_row_rule(kind).filter(|_| fit < least) {
        let fact = format!("only {fit} fit in {}, since {in_a_row}", name_rows(&allowed));
        return Err(Conflict::with_fact(rules().chain([in_a_row]).collect(), fact));
    }
    Ok(())
}

fn check_totals(layer: &Layer) -> Result<(), Conflict> {
    let (length, noun) = (layer.rows.len() as u64, layer.noun());
    let bounds = layer.kinds.iter().map(|kind| kind.on_every_route);
    let least: u64 = bounds.clone().map(|own| u64::from(own.least)).sum();
    let most: u64 = bounds.map(|own| u64::from(own.most_or_max())).sum();
    let fact = if least > length {
        format!("routes need {least} {noun}, but have only {length}")
    } else if most < length {
        format!("routes have {length} {noun}, but kinds for only {most}")
    } else {
        return Ok(());
    };
    Err(Conflict::in_total(layer.kinds.iter().filter_map(route_rule).collect(), fact))
}

#[derive(Clone, Debug)]
struct Guide {
    kind: KindSet,
    bounds: Bounds,
    /// On the routes up to each stop that the sweep has passed, or on from each other, with it.
    counts: Vec<Counts>,
    /// For each row, when routes are to get their least.
    pace: Vec<Pace>,
}

/// The least and the most of the kind on some routes.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    least: u32,
    most: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    /// How many a route should have by the end of the window that this row is in, or after.
    due: u32,
    /// The rows left in that window, this one included. After it, 1.
    rows_left: u32,
    /// The rows after this one that are fixed to the kind.
    fixed_ahead: u32,
}

impl Guide {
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

    /// Gives each one that routes need a window, somewhere in its own share of the free rows.
    fn plan_pace(&mut self, board: &Board, rng: &mut SeedRng) {
        let rows_where = |is_fixed: bool| {
            board
                .rows
                .iter()
                .filter(|row| row.is_fixed == is_fixed && row.allowed.meets(self.kind))
                .count()
        };
        let (fixed, free) = (rows_where(true), rows_where(false));
        let windows = (self.bounds.least as usize).saturating_sub(fixed).min(free);
        let mut windows = (0..windows)
            .map(|number| {
                let share = number * free / windows..(number + 1) * free / windows;
                let length = share.len().min(WINDOW_ROWS);
                let start = share.start + rng.index(share.len() - length + 1);
                start..start + length
            })
            .peekable();

        let mut pace = Pace { due: 0, rows_left: 1, fixed_ahead: fixed as u32 };
        let mut free_row = 0;
        self.pace.clear();
        for row in board.rows {
            if row.allowed.meets(self.kind) && row.is_fixed {
                pace.due += 1;
                pace.fixed_ahead -= 1;
            } else if row.allowed.meets(self.kind) {
                pace.rows_left = (pace.rows_left - 1).max(1);
                if let Some(window) = windows.next_if(|window| window.start == free_row) {
                    pace.due += 1;
                    pace.rows_left = window.len() as u32;
                }
                free_row += 1;
            }
            self.pace.push(pace);
        }
    }
}

impl KindGuide for Guide {
    fn begin(&mut self, board: &Board, rng: &mut SeedRng) {
        self.counts.clear();
        self.counts.resize(board.routes.stops.len(), Counts::default());
        for stop in board.routes.inner().rev() {
            self.counts[stop] = self.over(&board.routes.after[stop]);
            self.count_in(board, stop);
        }
        self.plan_pace(board, rng);
    }

    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, rng: &mut SeedRng) {
        let behind = self.over(&board.routes.before[stop]);
        self.counts[stop] = behind;
        let row = board.row(stop);
        if row.is_fixed || !row.allowed.meets(self.kind) {
            return;
        }
        let ahead = self.over(&board.routes.after[stop]);
        let pace = self.pace[board.routes.stops[stop].row as usize];
        let has_it = board.kind(stop) == self.kind;

        // Without this stop, does some route through it have too few?
        if behind.least + ahead.least < self.bounds.least {
            let overdue = pace.due.saturating_sub(behind.least);
            if has_it {
                verdict.forbid(KindSet::ALL - self.kind);
            } else if overdue > 1 || (overdue == 1 && rng.chance(1, pace.rows_left)) {
                verdict.needed |= self.kind;
            }
        }

        // With it, does some route have too many? The first sweep lets them come and a later one
        // thins them out, since to stop at the most would leave the last rows with none.
        let excess = (behind.most + 1 + ahead.most).saturating_sub(self.bounds.most_or_max());
        if excess > 0 && board.sweeps > 0 {
            let candidates = 1 + ahead.most.saturating_sub(pace.fixed_ahead);
            if !has_it || rng.chance(excess, candidates) {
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
