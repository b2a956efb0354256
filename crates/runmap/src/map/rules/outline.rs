//! The size, the sinks, and edges that do not cross. Every shape that is drawn keeps these.

use super::{Guides, Inspection, Layer, Rule, RuleModule, Violation};
use crate::map::{
    config::MapConfig,
    model::{Cell, RunMap, edges_cross},
};

pub(super) struct Outline;

impl RuleModule for Outline {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::Size(width, height) => format!("the grid is {width} x {height}"),
            Rule::NoCrossings => "no edges cross".into(),
            Rule::Sinks(1) => "there is one sink, of a kind from any pool".into(),
            Rule::Sinks(count) => format!("there are {count} sinks, of kinds from any pool"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        if !config.crossings {
            rules.push(Rule::NoCrossings);
        }
        if config.sinks > 1 {
            rules.push(Rule::Sinks(config.sinks));
        }
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        match rule {
            Rule::NoCrossings => config.crossings = true,
            Rule::Sinks(_) => config.sinks = 1,
            _ => {}
        }
    }

    fn check(&self, &Inspection { config, map, .. }: &Inspection, broken: &mut Vec<Violation>) {
        if (map.width(), map.height()) != (config.width, config.height) {
            broken.push(Violation::of(Rule::Size(config.width, config.height)));
        }
        let (pool, sinks) = (&config.sink_pool, map.sinks().len() as u32);
        let are_from_pool = map.sink_kinds.iter().all(|kind| pool.iter().any(|name| kind.is(name)));
        if sinks != config.sinks || !(pool.is_empty() || are_from_pool) {
            broken.push(Violation::counted(Rule::Sinks(config.sinks), sinks));
        }
        if !config.crossings {
            broken
                .extend(crossings(map).into_iter().map(|at| Violation::at(Rule::NoCrossings, at)));
        }
    }

    fn guide(&self, _: &Layer, _: &mut Guides) {}
}

/// The room that each edge leaves which crosses a later one. The ends' edges fan out, and never do.
fn crossings(map: &RunMap) -> Vec<Cell> {
    let is_on_grid = |&(from, to): &(Cell, Cell)| from.row >= 0 && to.row < map.height() as i32;
    let edges: Vec<_> = map.edges().filter(is_on_grid).collect();
    let crosses_later = |index: usize| {
        let mut later =
            edges[index + 1..].iter().take_while(|other| other.0.row < edges[index].1.row);
        later.any(|&other| edges_cross(edges[index], other))
    };
    (0..edges.len()).filter(|&index| crosses_later(index)).map(|index| edges[index].0).collect()
}
