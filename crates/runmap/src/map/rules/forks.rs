//! What the next rooms of a fork must be. Sinks and rooms in fixed rows are left out of it.

use super::{Board, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, Verdict, Violation};
use crate::{
    common::seed::SeedRng,
    map::{
        config::{ForkRule, MapConfig},
        sets::KindSet,
    },
};

pub(super) struct Forks;

impl RuleModule for Forks {
    fn words(&self, rule: &Rule) -> Option<String> {
        let words = match rule {
            Rule::Forks(ForkRule::Any) => "a fork's next rooms are of any kinds",
            Rule::Forks(ForkRule::NotAllSame) => "no fork is all of one kind",
            Rule::Forks(ForkRule::AllDifferent) => "a fork's next rooms all differ",
            _ => return None,
        };
        Some(words.into())
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        if config.forks != ForkRule::Any {
            rules.push(Rule::Forks(config.forks));
        }
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        if let Rule::Forks(_) = rule {
            config.forks = ForkRule::Any;
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        let (rule, graph, rooms) = (map.config.forks, &map.map.graph, map.rooms());
        let is_free = |&room: &usize| {
            rooms.plan.rows.get(graph.cells[room].row as usize).is_some_and(|row| !row.is_fixed)
        };
        for fork in graph.grid_rooms() {
            let next = graph.next(fork).filter(is_free);
            let ways = next.clone().count() as u32;
            let kinds: KindSet = next.map(|room| map.map.rooms.kinds[room].into()).collect();
            let least_kinds = match rule {
                ForkRule::Any => 0,
                ForkRule::NotAllSame => ways.min(2),
                ForkRule::AllDifferent => ways,
            };
            if kinds.len() < least_kinds {
                broken.push(Violation::at(Rule::Forks(rule), graph.cells[fork]));
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        if !layer.is_of_edges && layer.config.forks != ForkRule::Any {
            guides.of_kinds.push(Box::new(Guide(layer.config.forks)));
        }
    }
}

#[derive(Clone, Debug)]
struct Guide(ForkRule);

impl KindGuide for Guide {
    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, _: &mut SeedRng) {
        if !board.is_free(stop) {
            return;
        }
        let routes = board.routes;
        for &fork in &routes.before[stop] {
            let next = &routes.after[fork as usize];
            // The source is no fork, and only a room's first stop leads to all its next rooms.
            if next.len() < 2 || fork == 0 || routes.stops[fork as usize].is_repeat {
                continue;
            }
            let others = next.iter().map(|&other| other as usize);
            let others = others.filter(|&other| other != stop && board.is_free(other));
            let kinds = others.map(|other| board.kind(other));
            let clashing = match self.0 {
                ForkRule::AllDifferent => kinds.reduce(|all, kind| all | kind),
                _ => kinds.reduce(|common, kind| common & kind),
            };
            verdict.forbid(clashing.unwrap_or_default());
        }
    }
}
