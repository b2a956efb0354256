//! A plain reading of the rules, which knows a map only by its JSON.

mod promises;
mod routes;
mod rows;
mod rules;
mod tags;
mod walks;

use std::collections::BTreeSet;

use runmap::{Bounds, MapConfig, RunMap};

pub use rows::{allows_row, fixed_kind, least_first_rooms};
pub use rules::quota;

#[derive(serde::Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub width: i32,
    pub height: i32,
    pub rooms: Vec<Node>,
    pub edges: Vec<(usize, usize)>,
    pub two_way: BTreeSet<usize>,
    pub edge_kinds: Vec<String>,
    pub tags: BTreeSet<(usize, String)>,
    pub edge_tags: BTreeSet<(usize, String)>,
    /// The next rooms of each room.
    #[serde(skip)]
    pub next: Vec<Vec<usize>>,
    /// The moves out of each room that are part of some route.
    #[serde(skip)]
    pub moves: Vec<Vec<Move>>,
}

#[derive(serde::Deserialize, Clone, Debug, PartialEq)]
pub struct Node {
    pub row: i32,
    pub column: i32,
    pub kind: String,
}

/// An edge, in the direction that a route takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub edge: usize,
}

/// What has kinds and tags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Rooms,
    Edges,
}

impl Graph {
    pub fn of(map: &RunMap) -> Self {
        serde_json::from_slice::<Self>(&serde_json::to_vec(map).unwrap()).unwrap().with_moves()
    }

    pub fn is_on_grid(&self, room: usize) -> bool {
        (0..self.height).contains(&self.rooms[room].row)
    }

    pub fn is_sink(&self, room: usize) -> bool {
        self.rooms[room].row == self.height + 1
    }

    pub fn grid(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.rooms.iter().enumerate().filter(|&(room, _)| self.is_on_grid(room))
    }

    pub fn row(&self, row: i32) -> impl Iterator<Item = &Node> {
        self.rooms.iter().filter(move |room| room.row == row)
    }

    /// The edges between rooms of the grid, each with its index.
    pub fn inner_edges(&self) -> impl Iterator<Item = (usize, &Node, &Node)> {
        let edges = self.edges.iter().enumerate();
        edges
            .filter(|(_, (from, to))| self.is_on_grid(*from) && self.is_on_grid(*to))
            .map(|(edge, &(from, to))| (edge, &self.rooms[from], &self.rooms[to]))
    }

    /// The kind of the edge that a move takes, or of the room of the grid that it enters.
    pub fn kind_met(&self, layer: Layer, step: Move) -> Option<&str> {
        match layer {
            Layer::Rooms => self.is_on_grid(step.to).then(|| self.rooms[step.to].kind.as_str()),
            Layer::Edges => self.edge_kinds.get(step.edge).map(String::as_str),
        }
    }

    /// The row and the kind of each room of the grid, or of each edge.
    pub fn places(&self, layer: Layer) -> Vec<(i32, &str)> {
        let of_edge = |(edge, &(_, to)): (usize, &(usize, usize))| {
            let kind = self.edge_kinds.get(edge).map_or("", String::as_str);
            (self.rooms[to].row.min(self.height), kind)
        };
        match layer {
            Layer::Rooms => self.grid().map(|(_, room)| (room.row, room.kind.as_str())).collect(),
            Layer::Edges => self.edges.iter().enumerate().map(of_edge).collect(),
        }
    }

    pub fn kinds_after(&self, room: usize) -> BTreeSet<&str> {
        self.next[room].iter().map(|&next| self.rooms[next].kind.as_str()).collect()
    }

    /// Asserts what holds of every map, one made by hand too.
    pub fn assert_well_formed(&self) {
        let cells: Vec<_> = self.rooms.iter().map(|room| (room.row, room.column)).collect();
        assert!(cells.is_sorted_by(|one, other| one < other), "rooms share a cell or are unsorted");
        assert_eq!(self.rooms[0].row, -1);
        for (index, room) in self.rooms.iter().enumerate() {
            assert!(index == 0 || self.is_on_grid(index) || self.is_sink(index), "{room:?}");
            assert!((0..self.width).contains(&room.column), "{room:?}");
        }

        let mut joined = BTreeSet::new();
        for &(from, to) in &self.edges {
            assert!(joined.insert((from.min(to), from.max(to))), "an edge is there twice");
            let (start, end) = (&self.rooms[from], &self.rooms[to]);
            let is_side_way = start.row == end.row && from.abs_diff(to) == 1 && !self.is_sink(to);
            assert!(start.row < end.row || is_side_way, "{start:?} to {end:?}");
        }
        let inner: BTreeSet<_> = self.inner_edges().map(|(edge, ..)| edge).collect();
        assert!(self.two_way.is_subset(&inner), "an edge of the source or a sink is two-way");
        assert!(self.edge_kinds.is_empty() || self.edge_kinds.len() == self.edges.len());
        assert!(self.tags.iter().all(|(room, _)| *room < self.rooms.len()));
        assert!(self.edge_tags.iter().all(|(edge, _)| *edge < self.edges.len()));
        assert_eq!(self.rooms_on_a_route().len(), self.rooms.len(), "a room is on no route");
    }

    /// Whether two straight edges between rooms of the grid cross.
    pub fn has_crossing(&self) -> bool {
        let side = |from: &Node, to: &Node, room: &Node| {
            let left = (to.row - from.row) * (room.column - from.column);
            (left - (to.column - from.column) * (room.row - from.row)).signum()
        };
        let mut edges: Vec<_> = self.inner_edges().map(|(_, from, to)| (from, to)).collect();
        edges.sort_by_key(|(from, _)| from.row);
        edges.iter().enumerate().any(|(index, &(a, b))| {
            let mut near = edges[index + 1..].iter().take_while(|(c, _)| c.row < b.row);
            near.any(|&(c, d)| {
                side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
            })
        })
    }
}

fn within(bounds: Bounds, count: usize) -> bool {
    count >= bounds.least as usize && bounds.most.is_none_or(|most| count <= most as usize)
}

/// Asserts that `config` could have generated `map`.
#[track_caller]
pub fn assert_valid(config: &MapConfig, map: &RunMap) -> Graph {
    let graph = Graph::of(map);
    assert_eq!((graph.width as u32, graph.height as u32), (config.width, config.height));
    graph.assert_well_formed();
    assert_eq!(graph.broken_rules(config), BTreeSet::new(), "seed {}\n{map}", map.seed());
    assert_eq!(graph.broken_promises(config), BTreeSet::new(), "seed {}\n{map}", map.seed());
    graph
}
