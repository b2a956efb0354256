//! The least and the most rooms in a row: `first_rooms` and `row_widths`.

use std::sync::Arc;

use super::{Conflict, Guides, Inspection, Layer, Rule, RuleModule, ShapeGuide, Violation};
use crate::{
    common::bounds::Bounds,
    map::{
        config::{MapConfig, Row, RowWidth},
        model::{Cell, Graph, Routes},
        sets::RowShape,
    },
};

pub(super) struct RowWidths;

/// The number of rooms that each row may have, by all rules together.
pub(crate) fn row_bounds(config: &MapConfig) -> Vec<Bounds> {
    let mut rows = vec![Bounds::default(); config.height as usize];
    let mut narrow = |row: usize, by: Bounds| {
        let most = rows[row].most.into_iter().chain(by.most).min();
        rows[row] = Bounds { least: rows[row].least.max(by.least), most };
    };
    narrow(0, first_rooms(config));
    for width in &config.row_widths {
        width.within(config.height).for_each(|row| narrow(row, width.rooms));
    }
    rows
}

/// With none stated, there are two or more wherever the rest of the config allows.
fn first_rooms(config: &MapConfig) -> Bounds {
    config.first_rooms.unwrap_or_else(|| {
        let of_first = |own: &&RowWidth| own.within(config.height).next() == Some(0);
        let mosts = config.row_widths.iter().filter(of_first).filter_map(|own| own.rooms.most);
        (mosts.fold(config.width.min(config.walks).min(2), u32::min)..).into()
    })
}

impl RuleModule for RowWidths {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match *rule {
            Rule::FirstRooms(bounds) => format!("first rooms number {bounds}"),
            Rule::RowWidth(RowWidth { row, to, rooms }) => {
                let to = to.map_or(String::new(), |to| format!(" to {}", name(to)));
                format!("the rooms of {}{to} number {rooms}", name(row))
            }
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        let first = first_rooms(config);
        if first.least > 1 || first.most.is_some() {
            rules.push(Rule::FirstRooms(first));
        }
        rules.extend(config.row_widths.iter().copied().map(Rule::RowWidth));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        match rule {
            Rule::FirstRooms(_) => config.first_rooms = Some((1..).into()),
            Rule::RowWidth(width) => {
                // It may be all that keeps the first row from needing two rooms.
                config.first_rooms = Some(first_rooms(config));
                config.row_widths.retain(|own| own != width);
            }
            _ => {}
        }
    }

    fn check(&self, &Inspection { config, map, .. }: &Inspection, broken: &mut Vec<Violation>) {
        let rooms_in = |row: usize| map.graph.rooms_of_row(row as i32).len() as u32;
        if let Some(bounds) = config.first_rooms.filter(|bounds| !bounds.contains(rooms_in(0))) {
            broken.push(Violation::counted(Rule::FirstRooms(bounds), rooms_in(0)));
        }
        for &width in &config.row_widths {
            let counts = width.within(map.height()).map(rooms_in);
            let wrong = counts.filter(|&count| !width.rooms.contains(count));
            broken.extend(wrong.map(|count| Violation::counted(Rule::RowWidth(width), count)));
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        if !layer.is_of_edges {
            guides.of_shape.push(Arc::new(Guide(row_bounds(layer.config))));
        }
    }

    fn find_conflict(&self, &Layer { config, .. }: &Layer) -> Result<(), Conflict> {
        let has_trails = config.steer || config.side_trails > 0;
        let first = config.first_rooms.map(|bounds| (Rule::FirstRooms(bounds), bounds, 0));
        let others = config.row_widths.iter().filter_map(|&own| {
            Some((Rule::RowWidth(own), own.rooms, own.within(config.height).next()?))
        });
        for (rule, bounds, row) in first.into_iter().chain(others) {
            if bounds.least > config.width {
                return Err(Conflict::with_fact(
                    vec![rule],
                    format!("`width` is {}", config.width),
                ));
            }
            if bounds.least > config.walks && (row == 0 || !has_trails) {
                let fact = format!("each needs a walk and `walks` is {}", config.walks);
                return Err(Conflict::with_fact(vec![rule], fact));
            }
        }
        if config.row_widths.is_empty() {
            return Ok(());
        }
        let Some(row) = row_bounds(config).iter().position(|own| !own.contains(own.least)) else {
            return Ok(());
        };
        let of_row =
            config.row_widths.iter().filter(|own| own.within(config.height).any(|at| at == row));
        let first = config.first_rooms.filter(|_| row == 0).map(Rule::FirstRooms);
        let rules = first.into_iter().chain(of_row.copied().map(Rule::RowWidth)).collect();
        Err(Conflict::in_total(rules, format!("no number of rooms suits row {row}")))
    }
}

fn name(row: Row) -> String {
    match row {
        Row::FromStart(row) => format!("row {row}"),
        other => format!("`{other:?}`"),
    }
}

#[derive(Debug)]
struct Guide(Vec<Bounds>);

impl ShapeGuide for Guide {
    fn allows(&self, rows: &[RowShape]) -> bool {
        let last = &rows[rows.len() - 1];
        self.0[rows.len()].contains(last.next(last.rooms).len())
    }

    fn find_faults(&self, graph: &Graph, _: &Routes, faults: &mut Vec<Cell>) {
        for (row, bounds) in self.0.iter().enumerate().filter(|(_, bounds)| !bounds.is_open()) {
            let rooms = &graph.cells[graph.rooms_of_row(row as i32)];
            let count = rooms.len() as u32;
            let off =
                bounds.least.saturating_sub(count) + count.saturating_sub(bounds.most_or_max());
            faults.extend(rooms.iter().cycle().take(off as usize));
        }
    }
}
