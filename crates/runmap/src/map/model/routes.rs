//! All the routes of a map at once. No route is ever listed.
//!
//! A route passes through stops, and every move leads to a later stop, so one pass in their order
//! gives any fact about all routes. A room is one stop, unless a side way leads to it. Then it is
//! also a stop for routes heading right and one for those heading left, neither of which can turn:
//!
//! ```text
//!   rooms    a = b = c        stops    a → b' → c'      c → b'' → a''      b → c'    b → a''
//! ```

use std::ops::Range;

use super::{graph::Graph, lists::Lists};

/// The stops of a map's routes and the moves between them. Stop 0 is the start, and the ends come
/// last. The stops between are of rooms, or else of edges.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    pub stops: Vec<Stop>,
    pub after: Lists,
    pub before: Lists,
    first_end: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The number of its room or its edge.
    pub place: u32,
    /// Its room's row, or for an edge the row that it leads to. That of the sinks is the height.
    pub row: u32,
    /// Whether an earlier stop has the same place.
    pub is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Up,
    Right,
    Left,
}

impl Routes {
    /// The routes, as the rooms that they pass.
    pub fn of_rooms(graph: &Graph) -> Self {
        Self::of_rooms_in_order(graph, |_| false)
    }

    /// The same, with the stops of some rows numbered from the right.
    pub fn of_rooms_in_order(graph: &Graph, is_reversed: impl Fn(i32) -> bool) -> Self {
        let all = Self::with_stops(graph, &is_reversed, |_| true);
        if !graph.has_side_ways {
            return all;
        }
        let is_on_a_route = all.stops_on_a_route();
        Self::with_stops(graph, is_reversed, |stop| is_on_a_route[stop])
    }

    /// With all stops that `keep` allows, given their numbers if none were left out.
    pub fn with_stops(
        graph: &Graph,
        is_reversed: impl Fn(i32) -> bool,
        keep: impl Fn(usize) -> bool,
    ) -> Self {
        let mut stops = Vec::with_capacity(graph.cells.len());
        let mut numbers = vec![[None; 3]; graph.cells.len()];
        let mut offered = 0..;
        for_each_stop(graph, is_reversed, |room, heading| {
            if offered.next().is_some_and(&keep) {
                let is_repeat = numbers[room] != [None; 3];
                numbers[room][heading as usize] = Some(stops.len() as u32);
                let row = graph.cells[room].row.clamp(0, graph.height as i32) as u32;
                stops.push(Stop { place: room as u32, row, is_repeat });
            }
        });

        let mut after = Lists::with_capacity(stops.len(), graph.links.len());
        for (number, stop) in stops.iter().enumerate() {
            let room = stop.place as usize;
            let came = |heading: Heading| numbers[room][heading as usize] == Some(number as u32);
            for to in graph.next(room) {
                let next = match graph.cells[to].row == graph.cells[room].row {
                    false => numbers[to][Heading::Up as usize],
                    true if to > room && !came(Heading::Left) => {
                        numbers[to][Heading::Right as usize]
                    }
                    true if to < room && !came(Heading::Right) => {
                        numbers[to][Heading::Left as usize]
                    }
                    true => None,
                };
                if let Some(next) = next {
                    after.push(next);
                }
            }
            after.end_list();
        }
        let first_end = stops.partition_point(|stop| stop.row < graph.height);
        Self { before: after.transposed(), stops, after, first_end }
    }

    /// The same routes of `graph`, as the edges that they take. The place of the start and of the
    /// end is one past the last edge.
    pub fn of_edges(&self, graph: &Graph) -> Self {
        // Each move between our stops is a stop there, after a start that stands for no edge.
        let stops_after = |stop: usize| self.after.span(stop).map(|index| index as u32 + 1);
        let end = self.after.span(self.stops.len() - 1).end as u32 + 1;
        let no_edge = Stop { place: graph.links.len() as u32, row: 0, is_repeat: false };
        let (mut stops, mut is_taken) = (vec![no_edge], vec![false; graph.links.len()]);
        let mut after = Lists::with_capacity(end as usize + 1, 2 * end as usize);
        stops_after(0).for_each(|next| after.push(next));
        after.end_list();
        for (from, stop) in self.stops.iter().enumerate() {
            for &to in &self.after[from] {
                let Stop { place: room, row, .. } = self.stops[to as usize];
                let link = graph.link_between(stop.place as usize, room as usize);
                let link = link.expect("a move follows an edge");
                let is_repeat = std::mem::replace(&mut is_taken[link], true);
                stops.push(Stop { place: link as u32, row, is_repeat });
                stops_after(to as usize).for_each(|next| after.push(next));
                if self.ends().contains(&(to as usize)) {
                    after.push(end);
                }
                after.end_list();
            }
        }
        stops.push(Stop { row: graph.height + 1, ..no_edge });
        after.end_list();
        Self { before: after.transposed(), stops, after, first_end: end as usize }
    }

    /// The stops between the start and the ends.
    #[inline]
    pub fn inner(&self) -> Range<usize> {
        1..self.first_end
    }

    #[inline]
    pub fn ends(&self) -> Range<usize> {
        self.first_end..self.stops.len()
    }

    #[inline]
    pub fn place(&self, stop: u32) -> usize {
        self.stops[stop as usize].place as usize
    }

    /// Whether each stop can be reached from the start.
    pub fn stops_reached(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.stops.len()];
        for stop in 0..self.stops.len() {
            is_reached[stop] =
                stop == 0 || self.before[stop].iter().any(|&from| is_reached[from as usize]);
        }
        is_reached
    }

    /// Whether each stop can be reached, and leads to an end.
    pub fn stops_on_a_route(&self) -> Vec<bool> {
        let mut is_on = self.stops_reached();
        for stop in (0..self.first_end).rev() {
            is_on[stop] &= self.after[stop].iter().any(|&to| is_on[to as usize]);
        }
        is_on
    }

    /// For each stop, the least and the most that a counter comes to on the routes up to it. It is
    /// 0 at the start, and `pass` gives what it becomes at an inner stop, never less for more.
    pub fn extremes(&self, pass: impl Fn(u32, Stop) -> u32) -> Vec<(u32, u32)> {
        let mut extremes = vec![(0, 0); self.stops.len()];
        for stop in 1..self.stops.len() {
            let (mut least, mut most) = (u32::MAX, 0);
            for &from in &self.before[stop] {
                let before = extremes[from as usize];
                (least, most) = (least.min(before.0), most.max(before.1));
            }
            extremes[stop] = if stop < self.first_end {
                (pass(least, self.stops[stop]), pass(most, self.stops[stop]))
            } else {
                (least, most)
            };
        }
        extremes
    }

    /// The least and the most places on any route for which `counts` holds.
    pub fn count_range(&self, counts: impl Fn(usize) -> bool) -> (u32, u32) {
        let extremes = self.extremes(|count, stop| count + u32::from(counts(stop.place as usize)));
        let at_ends = extremes[self.ends()].iter();
        at_ends.fold((u32::MAX, 0), |(least, most), end| (least.min(end.0), most.max(end.1)))
    }

    /// For each stop, the longest run of places up to it for which `counts` holds.
    pub fn runs(&self, counts: impl Fn(usize) -> bool) -> impl Iterator<Item = u32> {
        let pass = |run, stop: Stop| if counts(stop.place as usize) { run + 1 } else { 0 };
        self.extremes(pass).into_iter().map(|(_, longest)| longest)
    }
}

/// Gives the stops in an order in which every move leads to a later one.
fn for_each_stop(
    graph: &Graph,
    is_reversed: impl Fn(i32) -> bool,
    mut visit: impl FnMut(usize, Heading),
) {
    let mut first = 0;
    for row in graph.cells.chunk_by(|cell, next| cell.row == next.row) {
        let rooms = first..first + row.len();
        first = rooms.end;
        let is_reversed = is_reversed(row[0].row);
        for room in rooms.clone() {
            visit(if is_reversed { rooms.start + rooms.end - 1 - room } else { room }, Heading::Up);
        }
        if !graph.has_side_ways {
            continue;
        }
        for room in rooms.clone().skip(1) {
            if graph.link_between(room - 1, room).is_some() {
                visit(room, Heading::Right);
            }
        }
        for room in rooms.rev().skip(1) {
            if graph.link_between(room + 1, room).is_some() {
                visit(room, Heading::Left);
            }
        }
    }
}
