//! The most of one kind in a row along any route.

use super::{
    Board, Conflict, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, Verdict, Violation,
    error::name_rows, rows::fixed_row_rule,
};
use crate::{
    common::seed::SeedRng,
    map::{
        config::{KindConfig, MapConfig},
        sets::KindSet,
    },
};

pub(super) struct InARow;

pub(super) fn in_a_row_rule(kind: &KindConfig) -> Option<Rule> {
    kind.most_in_a_row.map(|most| Rule::InARow(kind.kind(), most))
}

/// Each kind with such a rule: its index, its config and its most.
fn limited<'a>(layer: &Layer<'a>) -> impl Iterator<Item = (usize, &'a KindConfig, u32)> {
    let kinds = layer.kinds.iter().enumerate();
    kinds.filter_map(|(index, kind)| Some((index, kind, kind.most_in_a_row?)))
}

impl RuleModule for InARow {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::InARow(kind, 1) => format!("`{kind}` never follows itself"),
            Rule::InARow(kind, most) => format!("no route has more than {most} `{kind}` in a row"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(in_a_row_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        for kind in config.all_kinds_mut().filter(|kind| in_a_row_rule(kind).as_ref() == Some(rule))
        {
            kind.most_in_a_row = None;
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind, most) in limited(&layer.plan) {
                let longest = layer.routes.runs(|place| layer.kinds[place].contains(index)).max();
                if let Some(longest) = longest.filter(|&longest| longest > most) {
                    broken.push(Violation::counted(Rule::InARow(kind.kind(), most), longest));
                }
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        let unrepeated = layer.kinds_where(|kind| kind.most_in_a_row == Some(1));
        if !unrepeated.is_empty() {
            guides.of_kinds.push(Box::new(Unrepeated(unrepeated)));
        }
        for (index, _, most) in limited(layer).filter(|&(.., most)| most > 1) {
            guides.of_kinds.push(Box::new(Runs {
                kind: KindSet::of(index),
                most,
                runs: Vec::new(),
            }));
        }
    }

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        for (index, kind, most) in limited(layer) {
            let certain = layer.rows_of_only(index);
            let mut runs = certain.chunk_by(|row, next| row + 1 == *next);
            if let Some(run) = runs.find(|rows| rows.len() > most as usize) {
                let fixed = run.iter().filter_map(|&row| fixed_row_rule(layer, index, row));
                let rules = [Rule::InARow(kind.kind(), most)].into_iter().chain(fixed).collect();
                return Err(Conflict::with_fact(
                    rules,
                    format!("{} can hold nothing else", name_rows(run)),
                ));
            }
        }
        Ok(())
    }
}

/// For the kinds that never follow themselves, which takes only a look at the neighbours.
#[derive(Clone, Debug)]
struct Unrepeated(KindSet);

impl KindGuide for Unrepeated {
    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, _: &mut SeedRng) {
        let routes = board.routes;
        let near = board.kinds_of(&routes.before[stop]) | board.kinds_of(&routes.after[stop]);
        verdict.forbid(near & self.0);
    }
}

#[derive(Clone, Debug)]
struct Runs {
    kind: KindSet,
    most: u32,
    /// The longest run that ends at each stop that the sweep has passed, or starts at each other.
    runs: Vec<u32>,
}

impl Runs {
    fn longest(&self, stops: &[u32]) -> u32 {
        stops.iter().map(|&stop| self.runs[stop as usize]).max().unwrap_or(0)
    }
}

impl KindGuide for Runs {
    fn begin(&mut self, board: &Board, _: &mut SeedRng) {
        self.runs.clear();
        self.runs.resize(board.routes.stops.len(), 0);
        for stop in board.routes.inner().rev().filter(|&stop| board.kind(stop) == self.kind) {
            self.runs[stop] = self.longest(&board.routes.after[stop]) + 1;
        }
    }

    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, _: &mut SeedRng) {
        let next = &board.routes.after[stop];
        self.runs[stop] = self.longest(&board.routes.before[stop]) + 1;
        if self.runs[stop] + self.longest(next) > self.most {
            verdict.forbid(self.kind);
        } else if self.runs[stop] == self.most && next.len() > 1 && board.kind(stop).is_empty() {
            // A run that is full at a fork would bar the kind from all its next rooms.
            verdict.avoided |= self.kind;
        }
    }

    fn record(&mut self, board: &Board, stop: usize, _: KindSet) {
        if board.kind(stop) != self.kind {
            self.runs[stop] = 0;
        }
    }
}
