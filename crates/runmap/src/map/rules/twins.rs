//! No twins: two ways with the same kinds in the same order, which part at one room and meet at
//! another, the source and the sinks aside.
//!
//! Two stops are *alike* if two such ways have come to them so far. They are twins if both lead to
//! one room.

use std::sync::Arc;

use super::{
    Board, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, ShapeGuide, Verdict, Violation,
};
use crate::{
    common::seed::SeedRng,
    map::{
        config::MapConfig,
        model::{Cell, Graph, Routes},
        sets::{Columns, KindSet, RowShape},
    },
};

pub(super) struct Twins;

impl RuleModule for Twins {
    fn words(&self, rule: &Rule) -> Option<String> {
        let words = "no two ways between a fork and a join have the same kinds";
        (*rule == Rule::NoTwins).then(|| words.into())
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        if !config.twins {
            rules.push(Rule::NoTwins);
        }
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        config.twins |= *rule == Rule::NoTwins;
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        if map.config.twins {
            return;
        }
        let (rooms, mut pairs) = (map.rooms(), AlikeStops::default());
        let routes = &rooms.routes;
        let kind = |stop: usize| map.map.rooms.kinds[routes.place(stop as u32)];
        pairs.begin(routes);
        for stop in routes.inner() {
            pairs.find_rivals(routes, stop);
            pairs.pair_with_rivals(stop, |rival| kind(rival) == kind(stop));
            if pairs.of(stop).any(|other| lead_to_one_room(routes, stop, other)) {
                broken.push(rooms.violation_at(Rule::NoTwins, routes.place(stop as u32)));
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        if !layer.is_of_edges && !layer.config.twins {
            let has_one_kind = layer.rows.iter().map(|row| row.allowed.len() == 1).collect();
            guides.of_shape.push(Arc::new(NoDiamonds { has_one_kind }));
            guides.of_kinds.push(Box::new(AlikeStops::default()));
        }
    }
}

fn lead_to_one_room(routes: &Routes, one: usize, other: usize) -> bool {
    let rooms_after = |stop: usize| {
        let inner =
            routes.after[stop].iter().filter(|&&next| (next as usize) < routes.ends().start);
        inner.map(|&next| routes.place(next))
    };
    rooms_after(one).any(|room| rooms_after(other).any(|own| own == room))
}

/// The pairs of alike stops that a pass has found so far.
#[derive(Clone, Debug, Default)]
struct AlikeStops {
    /// For each stop, its latest entry in `entries`.
    latest: Vec<Option<u32>>,
    /// Each is a stop, and the entry before it in the same list.
    entries: Vec<(u32, Option<u32>)>,
    /// The stops that would be alike to the one at hand, if they were of its kind.
    rivals: Vec<usize>,
}

impl AlikeStops {
    fn begin(&mut self, routes: &Routes) {
        self.latest.clear();
        self.latest.resize(routes.stops.len(), None);
        self.entries.clear();
    }

    fn of(&self, stop: usize) -> impl Iterator<Item = usize> {
        let entries = std::iter::successors(self.latest[stop], |&at| self.entries[at as usize].1);
        entries.map(|at| self.entries[at as usize].0 as usize)
    }

    fn find_rivals(&mut self, routes: &Routes, stop: usize) {
        let mut rivals = std::mem::take(&mut self.rivals);
        rivals.clear();
        for from in routes.before[stop].iter().map(|&from| from as usize).filter(|&from| from != 0)
        {
            for &rival in
                [from].into_iter().chain(self.of(from)).flat_map(|from| &routes.after[from])
            {
                let is_other_room = routes.place(rival) != routes.place(stop as u32);
                let rival = rival as usize;
                if is_other_room && rival < routes.ends().start && !rivals.contains(&rival) {
                    rivals.push(rival);
                }
            }
        }
        self.rivals = rivals;
    }

    /// Each pair is made at its later stop, when both kinds are known.
    fn pair_with_rivals(&mut self, stop: usize, is_of_its_kind: impl Fn(usize) -> bool) {
        for &rival in self.rivals.iter().filter(|&&rival| rival < stop && is_of_its_kind(rival)) {
            for (one, other) in [(stop, rival), (rival, stop)] {
                let before = self.latest[one].replace(self.entries.len() as u32);
                self.entries.push((other as u32, before));
            }
        }
    }
}

impl KindGuide for AlikeStops {
    fn begin(&mut self, board: &Board, _: &mut SeedRng) {
        self.begin(board.routes);
    }

    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, _: &mut SeedRng) {
        let routes = board.routes;
        self.find_rivals(routes, stop);
        // No kind can part them in a fixed row, so they must be parted before it.
        let fixed_after = |stop: usize| {
            let next = routes.after[stop].iter().map(|&next| next as usize);
            next.filter(|&next| next < routes.ends().start && !board.is_free(next))
        };
        for &rival in self.rivals.iter().filter(|&&rival| !board.kind(rival).is_empty()) {
            let meet_past_fixed_row = || {
                fixed_after(stop).any(|one| {
                    let is_alike = |&other: &usize| board.kind(other) == board.kind(one);
                    fixed_after(rival)
                        .filter(is_alike)
                        .any(|other| lead_to_one_room(routes, one, other))
                })
            };
            if lead_to_one_room(routes, stop, rival) || meet_past_fixed_row() {
                verdict.forbid(board.kind(rival));
            }
        }
    }

    fn record(&mut self, board: &Board, stop: usize, _: KindSet) {
        self.pair_with_rivals(stop, |rival| board.kind(rival) == board.kind(stop));
    }
}

/// Ways that part just before a row of one kind, and meet just after it, are twins whatever else
/// happens. Walks are kept from drawing those.
#[derive(Debug)]
struct NoDiamonds {
    has_one_kind: Vec<bool>,
}

impl ShapeGuide for NoDiamonds {
    fn allows(&self, rows: &[RowShape]) -> bool {
        let [.., before, row] = rows else { return true };
        let is_diamond = |fork: usize| {
            let ways = before.next(Columns::of(fork));
            let exits: u32 = ways.iter().map(|way| row.next(Columns::of(way)).len()).sum();
            row.next(ways).len() < exits
        };
        !self.has_one_kind[rows.len() - 1] || !before.forks().iter().any(is_diamond)
    }

    /// A sweep finds them.
    fn find_faults(&self, _: &Graph, _: &Routes, _: &mut Vec<Cell>) {}
}
