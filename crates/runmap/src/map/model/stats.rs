//! Facts about all routes, each from one pass over the rows. No route is ever listed.

use super::{Cell, Labels, RunMap, graph::Graph, routes::Routes};
use crate::common::kind::Kind;

/// What a map offers, over all its routes.
///
/// ```
/// let stats = runmap::MapPreset::Fair.config().generate(42)?.stats();
/// let shops = stats.kinds.iter().find(|kind| kind.kind == "shop").unwrap();
/// assert!(shops.least_on_a_route >= 1 && stats.longest_forced_run <= 2);
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapStats {
    /// The number of rooms, the source and the sinks aside.
    pub rooms: u32,
    /// The base-2 logarithm of the number of routes, which can pass any number type.
    pub routes_log2: f64,
    /// The mean number of real choices met by a player who picks at random, the first room aside.
    pub real_choices: f64,
    /// The most forced moves in a row on any route.
    pub longest_forced_run: u32,
    /// The figures of each of the map's [`kinds`](RunMap::kinds).
    pub kinds: Vec<KindStats>,
    /// The figures of each of its [`edge_kinds`](RunMap::edge_kinds).
    pub edge_kinds: Vec<KindStats>,
    /// The number of edges within a row.
    pub side_ways: u32,
    /// The number of edges that pass a row by.
    pub skips: u32,
}

/// What a map offers of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindStats {
    /// The kind.
    pub kind: Kind,
    /// Its rooms, or its edges, on the whole map.
    pub count: u32,
    /// The least on any route.
    pub least_on_a_route: u32,
    /// The most on any route.
    pub most_on_a_route: u32,
    /// The most in a row on any route.
    pub most_in_a_row: u32,
}

impl RunMap {
    /// Measures the map.
    pub fn stats(&self) -> MapStats {
        let (graph, routes) = (&self.graph, Routes::of_rooms(&self.graph));
        let edges_that_rise = |keep: fn(i32) -> bool| {
            let rise = |(from, to): (Cell, Cell)| to.row.min(self.height() as i32) - from.row;
            self.edges().filter(|&edge| keep(rise(edge))).count() as u32
        };
        MapStats {
            rooms: self.room_count(),
            routes_log2: routes_log2(&routes),
            real_choices: self.real_choices(&routes),
            longest_forced_run: routes.runs(|room| graph.is_forced(room)).max().unwrap_or(0),
            kinds: kind_stats(&self.rooms, &routes),
            edge_kinds: match self.edge_kinds().len() {
                0 => Vec::new(),
                _ => kind_stats(&self.edges, &routes.of_edges(graph)),
            },
            side_ways: edges_that_rise(|rows| rows == 0),
            skips: edges_that_rise(|rows| rows > 1),
        }
    }

    fn real_choices(&self, routes: &Routes) -> f64 {
        let kind = |&stop: &u32| self.rooms.kinds[routes.place(stop)];
        // The chance that the player passes each stop.
        let mut chances = vec![0.0; routes.stops.len()];
        chances[0] = 1.0;
        let mut choices = 0.0;
        for stop in 0..routes.ends().start {
            let (next, chance) = (&routes.after[stop], chances[stop]);
            for &to in next {
                chances[to as usize] += chance / next.len() as f64;
            }
            if stop > 0 && next.iter().any(|other| kind(other) != kind(&next[0])) {
                choices += chance;
            }
        }
        choices
    }
}

impl Graph {
    /// Whether the move out of `room` is forced: it has one next room, and that is no sink.
    pub fn is_forced(&self, room: usize) -> bool {
        let mut next = self.next(room);
        next.next().is_some_and(|to| to < self.sinks().start) && next.next().is_none()
    }
}

fn kind_stats(labels: &Labels, routes: &Routes) -> Vec<KindStats> {
    let of_kind = |(index, (kind, _)): (u8, (&Kind, char))| {
        let is_own = |place: usize| labels.kinds[place] == index;
        let (least_on_a_route, most_on_a_route) = routes.count_range(is_own);
        KindStats {
            kind: kind.clone(),
            count: labels.kinds.iter().filter(|&&own| own == index).count() as u32,
            least_on_a_route,
            most_on_a_route,
            most_in_a_row: routes.runs(is_own).max().unwrap_or(0),
        }
    };
    (0..).zip(labels.names()).map(of_kind).collect()
}

fn routes_log2(routes: &Routes) -> f64 {
    let mut counts = vec![Huge { value: 1.0, log2_unit: 0 }; routes.stops.len()];
    for stop in 1..routes.stops.len() {
        counts[stop] = Huge::sum(routes.before[stop].iter().map(|&from| counts[from as usize]));
    }
    let all = Huge::sum(counts[routes.ends()].iter().copied());
    libm::log2(all.value) + f64::from(all.log2_unit)
}

/// A number that may be past what an `f64` holds: `value` units of 2 to a power.
#[derive(Clone, Copy)]
struct Huge {
    value: f64,
    log2_unit: i32,
}

impl Huge {
    fn sum(terms: impl Iterator<Item = Self> + Clone) -> Self {
        const UNIT_STEP: i32 = 100;
        let mut log2_unit = terms.clone().map(|term| term.log2_unit).max().unwrap_or(0);
        let mut value =
            terms.map(|term| libm::scalbn(term.value, term.log2_unit - log2_unit)).sum();
        if value > libm::scalbn(1.0, UNIT_STEP) {
            value = libm::scalbn(value, -UNIT_STEP);
            log2_unit += UNIT_STEP;
        }
        Self { value, log2_unit }
    }
}
