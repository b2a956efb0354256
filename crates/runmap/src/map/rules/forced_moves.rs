//! `most_forced_moves`.

use std::sync::Arc;

use super::{Conflict, Guides, Inspection, Layer, Rule, RuleModule, ShapeGuide, Violation};
use crate::map::{
    config::MapConfig,
    model::{Cell, Graph, Routes},
    sets::{Columns, RowShape},
};

pub(super) struct ForcedMoves;

/// The rooms after the last of `rows` to which a route comes by `moves` forced moves in a row.
pub(crate) fn forced_run_ends(rows: &[RowShape], moves: u32) -> Columns {
    let Some(first) = rows.len().checked_sub(moves as usize) else { return Columns::NONE };
    rows[first..].iter().fold(Columns::first(64), |ends, row| row.next(ends - row.forks()))
}

impl RuleModule for ForcedMoves {
    fn words(&self, rule: &Rule) -> Option<String> {
        let Rule::ForcedMoves(most) = rule else { return None };
        Some(format!("no route has more than {most} forced moves in a row"))
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.most_forced_moves.map(Rule::ForcedMoves));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        if let Rule::ForcedMoves(_) = rule {
            config.most_forced_moves = None;
            // Steering may have added rooms, which other rules may need.
            config.side_trails = config.side_trails.max(config.steer.into());
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        let Some(most) = map.config.most_forced_moves else { return };
        let longest = map.rooms().routes.runs(|room| map.map.graph.is_forced(room)).max();
        if let Some(longest) = longest.filter(|&longest| longest > most) {
            broken.push(Violation::counted(Rule::ForcedMoves(most), longest));
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        if let (false, Some(most)) = (layer.is_of_edges, layer.config.most_forced_moves) {
            guides.of_shape.push(Arc::new(Guide { most }));
        }
    }

    fn find_conflict(&self, &Layer { config, .. }: &Layer) -> Result<(), Conflict> {
        let Some(most) = config.most_forced_moves.filter(|&most| most < config.height - 1) else {
            return Ok(());
        };
        let fact = if config.width == 1 {
            "a `width` of 1 leaves no room for a fork"
        } else if config.walks == 1 && !config.steer && config.side_trails + config.skips == 0 {
            "one walk never forks"
        } else {
            return Ok(());
        };
        Err(Conflict::with_fact(vec![Rule::ForcedMoves(most)], fact))
    }
}

#[derive(Debug)]
struct Guide {
    most: u32,
}

impl ShapeGuide for Guide {
    fn allows(&self, rows: &[RowShape]) -> bool {
        forced_run_ends(rows, self.most.saturating_add(1)).is_empty()
    }

    fn find_faults(&self, graph: &Graph, routes: &Routes, faults: &mut Vec<Cell>) {
        let runs = routes.stops.iter().zip(routes.runs(|room| graph.is_forced(room)));
        let too_long = runs.filter(|&(_, run)| run > self.most);
        faults.extend(too_long.map(|(stop, _)| graph.cells[stop.place as usize]));
    }
}
