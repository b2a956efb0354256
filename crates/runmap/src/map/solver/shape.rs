//! From a sketch to a graph: the walks' rows, with skips, side ways, the source and the sinks.

use super::{
    plan::Plan,
    sketch::{Question, Sketch},
};
use crate::map::{
    config::MapConfig,
    model::{Cell, Graph, Link, fan_to_sinks, sink_column},
    sets::{Columns, RowShape},
};

/// A side way may pass one empty cell.
const LONGEST_SIDE_WAY: i32 = 2;

pub(super) fn graph_of(config: &MapConfig, plan: &Plan, sketch: &Sketch) -> Graph {
    let (width, height) = (config.width, config.height);
    let rooms: u32 = sketch.rows.iter().map(|row| row.rooms.len()).sum();
    let mut cells = Vec::with_capacity((1 + rooms + config.sinks) as usize);
    cells.push(Cell::new(-1, width as i32 / 2));
    for (row, shape) in sketch.rows.iter().enumerate() {
        cells.extend(shape.rooms.iter().map(|column| Cell::at(row, column)));
    }
    let sink = |number| Cell::new(height as i32 + 1, sink_column(number, config.sinks, width));
    cells.extend((0..config.sinks).map(sink));

    let mut links = Vec::with_capacity(2 * rooms as usize);
    let link =
        |from: usize, to: usize, is_two_way| Link { from: from as u32, to: to as u32, is_two_way };
    links.extend((1..=sketch.rows[0].rooms.len()).map(|first| link(0, first as usize, false)));
    let mut from = 1;
    for [row, next_row] in sketch.rows.array_windows() {
        let first_of_next = from + row.rooms.len() as usize;
        for column in row.rooms.iter() {
            for to in row.next(Columns::of(column)).iter() {
                links.push(link(from, first_of_next + next_row.rooms.rank(to), config.go_back));
            }
            from += 1;
        }
    }
    let first_sink = 1 + rooms as usize;
    let fan = fan_to_sinks(first_sink - from, config.sinks as usize);
    links.extend(fan.map(|(room, sink)| link(from + room, first_sink + sink, false)));

    if config.skips + config.side_ways > 0 {
        let number = |cell: Cell| cells.partition_point(|&own| own < cell);
        let mut extras =
            Extras { config, plan, sketch, lines: sketch.rows.clone(), edges: Vec::new() };
        extras.add_skips();
        extras.add_side_ways(&cells[1..first_sink]);
        links.extend(
            extras.edges.iter().map(|&(from, to)| link(number(from), number(to), config.go_back)),
        );
        links.sort_unstable();
    }
    Graph::new(width, height, cells, links)
}

/// The edges that no walk draws.
struct Extras<'a> {
    config: &'a MapConfig,
    plan: &'a Plan,
    sketch: &'a Sketch,
    /// The rows with each skip drawn in, as two steps through a room that is not there.
    lines: Vec<RowShape>,
    edges: Vec<(Cell, Cell)>,
}

impl Extras<'_> {
    /// A skip runs straight through an empty cell. None passes a fixed row, or one where all routes meet.
    fn add_skips(&mut self) {
        let Self { config, plan, sketch, .. } = *self;
        for row in 0..sketch.rows.len().saturating_sub(2) {
            if plan.rooms.rows[row + 1].is_fixed || plan.row_bounds[row + 1].most == Some(1) {
                continue;
            }
            for from in sketch.rows[row].rooms.iter() {
                if !sketch.dice.chance((row, from), Question::HasSkip, config.skips) {
                    continue;
                }
                let empty = Columns::of(from).widened() - self.lines[row + 1].rooms;
                let clear =
                    empty.iter().filter(|&middle| self.can_skip(row, from, middle)).collect();
                if let Some(middle) = sketch.dice.pick((row, from), Question::Skip, clear) {
                    let to = 2 * middle - from;
                    self.lines[row].link(from, middle);
                    self.lines[row + 1].link(middle, to);
                    self.lines[row + 1].rooms |= Columns::of(middle);
                    self.edges.push((Cell::at(row, from), Cell::at(row + 2, to)));
                }
            }
        }
    }

    fn can_skip(&self, row: usize, from: usize, middle: usize) -> bool {
        let to = (2 * middle).checked_sub(from).filter(|&to| to < self.config.width as usize);
        let Some(to) = to.filter(|&to| self.sketch.rows[row + 2].rooms.contains(to)) else {
            return false;
        };
        let crosses_none = self.lines[row].uncrossed(from).contains(middle)
            && self.lines[row + 1].uncrossed(middle).contains(to);
        crosses_none || self.config.crossings
    }

    /// Fixed rows have none, which would give a route their kind twice. Unless the player may go
    /// back, each leads one way.
    fn add_side_ways(&mut self, rooms: &[Cell]) {
        let dice = &self.sketch.dice;
        for &[left, right] in rooms.array_windows().filter(|[left, right]| left.row == right.row) {
            let cell @ (row, column) = (left.row as usize, left.column as usize);
            let is_clear =
                (column + 1..right.column as usize).all(|at| !self.lines[row].rooms.contains(at));
            if right.column - left.column <= LONGEST_SIDE_WAY
                && is_clear
                && !self.plan.rooms.rows[row].is_fixed
                && dice.chance(cell, Question::HasSideWay, self.config.side_ways)
            {
                let leads_right =
                    self.config.go_back || dice.below(cell, Question::SideWay, 2) == 0;
                self.edges.push(if leads_right { (left, right) } else { (right, left) });
            }
        }
    }
}
