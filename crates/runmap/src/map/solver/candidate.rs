//! A map on its way: a shape, the kinds that it has so far, and what is still wrong with it.

use super::{
    plan::{LayerPlan, Plan},
    shape::graph_of,
    sketch::Sketch,
};
use crate::map::{
    config::MapConfig,
    model::{Cell, Graph, Link, Routes},
    rules::Faults,
    sets::KindSet,
};

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub sketch: Sketch,
    pub graph: Graph,
    pub rooms: Labelling,
    pub edges: Option<Labelling>,
    pub shape_faults: Vec<Cell>,
}

/// The kinds of one layer.
#[derive(Clone, Debug)]
pub(super) struct Labelling {
    pub routes: Routes,
    /// By place.
    pub kinds: Vec<KindSet>,
    /// How many sweeps it has had, with those of the candidates that it came from.
    pub sweeps: u32,
    /// As of the last sweep; none before the first.
    pub faults: Option<Faults>,
}

impl Candidate {
    /// A candidate with kinds in its fixed rows only. The first room of a fork has the first pick,
    /// so the bits of `directions` say which rows are swept from the right.
    pub fn new(config: &MapConfig, plan: &Plan, sketch: Sketch, directions: u64) -> Self {
        let graph = graph_of(config, plan, &sketch);
        let routes =
            Routes::of_rooms_in_order(&graph, |row| directions.rotate_right(row as u32) & 1 == 1);
        let mut shape_faults = Vec::new();
        for guide in &plan.shape_guides {
            guide.find_faults(&graph, &routes, &mut shape_faults);
        }
        // One more place stands for no edge.
        let edges = plan.edges.as_ref();
        let edges = edges
            .map(|edges| Labelling::new(edges, routes.of_edges(&graph), graph.links.len() + 1));
        let rooms = Labelling::new(&plan.rooms, routes, graph.cells.len());
        Self { sketch, graph, rooms, edges, shape_faults }
    }

    /// Takes the kinds of `old`, as far as the two have the same rooms and edges.
    pub fn inherit(&mut self, old: &Self) {
        let (graph, old_graph) = (&self.graph, &old.graph);
        // In a row with as many rooms as before, they have at most moved aside.
        let old_room = |room: usize| {
            let row = graph.cells[room].row;
            let (rooms, old_rooms) = (graph.rooms_of_row(row), old_graph.rooms_of_row(row));
            match rooms.len() == old_rooms.len() {
                true => Some(old_rooms.start + room - rooms.start),
                false => old_graph.room_at(graph.cells[room]),
            }
        };
        self.rooms.inherit(&old.rooms, old_room);
        if let (Some(edges), Some(old_edges)) = (&mut self.edges, &old.edges) {
            edges.inherit(old_edges, |link| {
                let Link { from, to, .. } = graph.links[link];
                old_graph.link_between(old_room(from as usize)?, old_room(to as usize)?)
            });
        }
    }

    fn layers(&self) -> impl Iterator<Item = &Labelling> {
        [&self.rooms].into_iter().chain(&self.edges)
    }

    /// How far it is from a map. Any fault of the shape counts for more than all those of kinds.
    pub fn cost(&self) -> u64 {
        let of_kinds = self.layers().filter_map(|layer| layer.faults.as_ref());
        (self.shape_faults.len() as u64) << 34
            | of_kinds.map(|faults| u64::from(faults.count)).sum::<u64>()
    }

    /// The cells near which something is wrong.
    pub fn trouble(&self) -> Vec<Cell> {
        let of_kinds = self.layers().filter_map(|layer| layer.faults.as_ref());
        self.shape_faults.iter().chain(of_kinds.flat_map(|faults| &faults.near)).copied().collect()
    }
}

impl Labelling {
    fn new(plan: &LayerPlan, routes: Routes, places: usize) -> Self {
        let mut kinds = vec![KindSet::NONE; places];
        for stop in &routes.stops[routes.inner()] {
            let row = plan.rows[stop.row as usize];
            if row.is_fixed {
                kinds[stop.place as usize] = row.allowed;
            }
        }
        Self { routes, kinds, sweeps: 0, faults: None }
    }

    /// A new place takes the kind of one that has gone from its row, since it has likely just moved.
    fn inherit(&mut self, old: &Self, old_place: impl Fn(usize) -> Option<usize>) {
        let mut left_over = old.kinds.clone();
        let mut new_stops = Vec::new();
        for stop in self.routes.stops[self.routes.inner()].iter().filter(|stop| !stop.is_repeat) {
            match old_place(stop.place as usize) {
                Some(place) => {
                    self.kinds[stop.place as usize] = std::mem::take(&mut left_over[place]);
                }
                None => new_stops.push(stop),
            }
        }
        let old_stops = old.routes.stops[old.routes.inner()].iter();
        let mut gone: Vec<_> =
            old_stops.filter(|stop| !left_over[stop.place as usize].is_empty()).collect();
        for stop in new_stops {
            if let Some(at) = gone.iter().position(|gone| gone.row == stop.row) {
                self.kinds[stop.place as usize] = left_over[gone.remove(at).place as usize];
            }
        }
        self.sweeps = old.sweeps;
    }

    /// Takes the kinds from the free places for which `is_cleared` holds.
    pub fn clear(&mut self, plan: &LayerPlan, mut is_cleared: impl FnMut(usize) -> bool) {
        for stop in &self.routes.stops[self.routes.inner()] {
            if !plan.rows[stop.row as usize].is_fixed && is_cleared(stop.place as usize) {
                self.kinds[stop.place as usize] = KindSet::NONE;
            }
        }
    }
}
