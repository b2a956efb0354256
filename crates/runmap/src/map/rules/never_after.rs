//! A kind that never comes straight after some others.

use super::{Board, Guides, Inspection, KindGuide, Layer, Rule, RuleModule, Verdict, Violation};
use crate::{
    common::seed::SeedRng,
    map::{
        config::{KindConfig, MapConfig},
        sets::KindSet,
    },
};

pub(super) struct NeverAfter;

/// The kinds that `kind` never comes after.
fn barred_before(layer: &Layer, kind: &KindConfig) -> KindSet {
    kind.never_after.iter().fold(KindSet::NONE, |kinds, name| kinds | layer.kind_named(name))
}

impl RuleModule for NeverAfter {
    fn words(&self, rule: &Rule) -> Option<String> {
        let Rule::NeverAfter(kind, earlier) = rule else { return None };
        Some(format!("`{kind}` never follows `{earlier}`"))
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        for kind in config.all_kinds() {
            let rule = |earlier: &String| Rule::NeverAfter(kind.kind(), earlier.as_str().into());
            rules.extend(kind.never_after.iter().map(rule));
        }
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        let Rule::NeverAfter(name, earlier) = rule else { return };
        for kind in config.all_kinds_mut().filter(|kind| kind.kind() == *name) {
            kind.never_after.retain(|own| !earlier.is(own));
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind) in layer.plan.kinds.iter().enumerate() {
                let barred = barred_before(&layer.plan, kind);
                if barred.is_empty() {
                    continue;
                }
                for stop in
                    layer.routes.inner().filter(|&stop| layer.kind_at(stop as u32).contains(index))
                {
                    let mut earlier =
                        layer.routes.before[stop].iter().map(|&from| layer.kind_at(from));
                    if let Some(earlier) = earlier.find(|earlier| earlier.meets(barred)) {
                        let rule = Rule::NeverAfter(kind.kind(), layer.name(earlier));
                        broken.push(layer.violation_at(rule, layer.routes.place(stop as u32)));
                    }
                }
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        for (index, kind) in
            layer.kinds.iter().enumerate().filter(|(_, kind)| !kind.never_after.is_empty())
        {
            let guide = Guide { kind: KindSet::of(index), earlier: barred_before(layer, kind) };
            guides.of_kinds.push(Box::new(guide));
        }
    }
}

/// Keeps `kind` from coming after any of `earlier`.
#[derive(Clone, Debug)]
struct Guide {
    kind: KindSet,
    earlier: KindSet,
}

impl KindGuide for Guide {
    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, _: &mut SeedRng) {
        if board.kinds_of(&board.routes.before[stop]).meets(self.earlier) {
            verdict.forbid(self.kind);
        }
        if board.kinds_of(&board.routes.after[stop]).meets(self.kind) {
            verdict.forbid(self.earlier);
        }
    }
}
