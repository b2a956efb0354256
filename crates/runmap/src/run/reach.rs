//! The fewest moves from the player to each room.
//!
//! The search is breadth-first. It comes to a room again only with more jumps left than before,
//! which may open a way that was shut: one pass over the map, and at most one more for each jump.

use std::{collections::VecDeque, ops::Range};

use super::act::Act;
use crate::map::model::{Cell, Graph, Lists};

/// The rooms of the last of `acts` that can be reached, in order, each with its fewest moves. The
/// player is in the first of `acts`, and going from a sink to the next source is not a move.
pub(super) fn fewest_moves(acts: &[Act], jumps: u32) -> Vec<(Cell, u32)> {
    let mut search = Search::new(acts, jumps);
    while let Some(visit) = search.waiting.pop_front() {
        search.go_on_from(visit);
    }
    let last = acts.len() - 1;
    let rooms = acts[last].map.rooms().zip(&search.best[last]);
    rooms.filter_map(|(cell, best)| Some((cell, best.as_ref()?.fewest_moves))).collect()
}

/// The rooms that a jump from `room` can lead to: those of the next row that has any.
pub(super) fn next_row(graph: &Graph, room: Cell) -> Range<usize> {
    let first = graph.rooms_of_row(room.row).end;
    graph.cells.get(first).map_or(0..0, |next| graph.rooms_of_row(next.row))
}

/// Every move along an edge, as the numbers of two rooms. A two-way edge gives two.
pub(super) fn moves_along_edges(graph: &Graph) -> impl Iterator<Item = (u32, u32)> + Clone {
    let forward = graph.links.iter().map(|link| (link.from, link.to));
    let two_way = graph.links.iter().filter(|link| link.is_two_way);
    forward.chain(two_way.map(|link| (link.to, link.from)))
}

struct Search<'a> {
    acts: &'a [Act],
    /// For each act, the rooms that edges lead to from each room.
    neighbours: Vec<Lists>,
    /// For each room of each act, once it is reached.
    best: Vec<Vec<Option<Best>>>,
    /// In the order of their moves.
    waiting: VecDeque<Visit>,
    /// 0 where the jumps cannot run out, which keeps the search to one pass.
    jump_cost: u32,
}

#[derive(Clone, Copy)]
struct Best {
    fewest_moves: u32,
    most_jumps: u32,
}

#[derive(Clone, Copy)]
struct Visit {
    act: usize,
    room: usize,
    moves: u32,
    jumps: u32,
}

impl<'a> Search<'a> {
    fn new(acts: &'a [Act], jumps: u32) -> Self {
        let graphs = acts.iter().map(|act| &act.map.graph);
        let neighbours =
            |graph: &Graph| Lists::from_pairs(graph.cells.len(), moves_along_edges(graph));
        // A shortest way enters no room twice, so it has fewer jumps than there are rooms.
        let rooms: usize = graphs.clone().map(|graph| graph.cells.len()).sum();
        let mut search = Self {
            acts,
            neighbours: graphs.clone().map(neighbours).collect(),
            best: graphs.map(|graph| vec![None; graph.cells.len()]).collect(),
            waiting: VecDeque::new(),
            jump_cost: if jumps as usize >= rooms { 0 } else { 1 },
        };
        if let Some(room) = acts[0].map.graph.room_at(acts[0].position()) {
            let start = Visit { act: 0, room, moves: 0, jumps };
            search.record(start);
            search.waiting.push_back(start);
        }
        search
    }

    fn go_on_from(&mut self, from: Visit) {
        let graph = &self.acts[from.act].map.graph;
        if graph.sinks().contains(&from.room) {
            let source = Visit { act: from.act + 1, room: 0, ..from };
            if source.act < self.acts.len() && self.is_better(source) {
                self.record(source);
                self.waiting.push_front(source);
            }
            return;
        }
        for index in 0..self.neighbours[from.act][from.room].len() {
            let room = self.neighbours[from.act][from.room][index] as usize;
            self.try_move(from, room, from.jumps);
        }
        if from.jumps > 0 {
            for room in next_row(graph, graph.cells[from.room]) {
                self.try_move(from, room, from.jumps - self.jump_cost);
            }
        }
    }

    fn try_move(&mut self, from: Visit, room: usize, jumps: u32) {
        let visit = Visit { act: from.act, room, moves: from.moves + 1, jumps };
        let Act { map, closed, .. } = &self.acts[from.act];
        if self.is_better(visit) && closed.allow(map.graph.cells[from.room], map.graph.cells[room])
        {
            self.record(visit);
            self.waiting.push_back(visit);
        }
    }

    fn is_better(&self, visit: Visit) -> bool {
        self.best[visit.act][visit.room].is_none_or(|best| visit.jumps > best.most_jumps)
    }

    fn record(&mut self, visit: Visit) {
        let best = &mut self.best[visit.act][visit.room];
        let fewest_moves = best.map_or(visit.moves, |earlier| earlier.fewest_moves);
        *best = Some(Best { fewest_moves, most_jumps: visit.jumps });
    }
}
