//! Whether a tiny config has a map, by trying every shape with every choice of kinds.

use std::collections::BTreeSet;

use runmap::{Bounds, ForkRule, MapConfig};

use crate::{
    checker::{Graph, Node, allows_row, fixed_kind, least_first_rooms, quota},
    random_graphs::list_routes,
};

type Step = ((i32, i32), (i32, i32));

/// Every shape that so many walks can draw, those that cross too. Its rooms have no kinds.
pub fn shapes(width: u32, height: u32, walks: u32) -> Vec<Graph> {
    let (width, height) = (width as i32, height as i32);
    let (source, sink) = ((-1, width / 2), (height + 1, width / 2));
    let mut all_walks: Vec<_> = (0..width).map(|column| vec![source, (0, column)]).collect();
    for row in 1..height {
        for walk in std::mem::take(&mut all_walks) {
            let (_, last) = walk[walk.len() - 1];
            for column in (0..width).filter(|column| column.abs_diff(last) <= 1) {
                all_walks.push([&walk[..], &[(row, column)]].concat());
            }
        }
    }
    for walk in &mut all_walks {
        walk.push(sink);
    }

    let mut drawn = BTreeSet::from([BTreeSet::<Step>::new()]);
    for _ in 0..walks {
        for shape in std::mem::take(&mut drawn) {
            for walk in &all_walks {
                let steps = walk.windows(2).map(|pair| (pair[0], pair[1]));
                drawn.insert(steps.chain(shape.iter().copied()).collect());
            }
        }
    }
    drawn.iter().map(|steps| graph_of(width, height, steps)).collect()
}

fn graph_of(width: i32, height: i32, steps: &BTreeSet<Step>) -> Graph {
    let cells: BTreeSet<_> = steps.iter().flat_map(|&(from, to)| [from, to]).collect();
    let number = |cell| cells.iter().position(|&own| own == cell).unwrap();
    let node = |&(row, column): &(i32, i32)| {
        let kind = if row < 0 {
            "start"
        } else if row > height {
            "boss"
        } else {
            ""
        };
        Node { row, column, kind: kind.into() }
    };
    let rooms = cells.iter().map(node).collect();
    let edges = steps.iter().map(|&(from, to)| (number(from), number(to))).collect();
    Graph { width, height, rooms, edges, ..Graph::default() }.with_moves()
}

/// Whether the search gives up on a part of a map that can never be made valid. It only saves time.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    On,
    Off,
}

/// A map of `config` on one of `shapes`, if there is any.
pub fn find_map(config: &MapConfig, shapes: &[Graph], pruning: Pruning) -> Option<Graph> {
    assert!(!config.steer && config.side_trails + config.side_ways + config.skips == 0);
    assert!(config.edge_kinds.is_empty() && config.tags.is_empty() && config.sinks == 1);
    for shape in shapes {
        if shape.row(0).count() < least_first_rooms(config)
            || !shape.broken_shape_rules(config).is_empty()
        {
            continue;
        }
        let mut search = Search::new(config, shape, pruning);
        if search.fill_from(1) {
            return Some(search.graph);
        }
    }
    None
}

struct Search<'a> {
    config: &'a MapConfig,
    pruning: Pruning,
    graph: Graph,
    /// For each room, the indices of the kinds that it may still have.
    choices: Vec<Vec<usize>>,
    /// Lists of rooms: each route's, each fork's next ones, and all outside the fixed rows.
    routes: Vec<Vec<usize>>,
    forks: Vec<Vec<usize>>,
    free: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(config: &'a MapConfig, shape: &Graph, pruning: Pruning) -> Self {
        let mut choices = vec![Vec::new(); shape.rooms.len()];
        let (mut free, mut forks) = (Vec::new(), Vec::new());
        for (room, node) in shape.grid() {
            let fixed = fixed_kind(&config.kinds, node.row, shape.height);
            for (index, kind) in config.kinds.iter().enumerate() {
                let fits =
                    fixed.map_or(allows_row(kind, node.row, shape.height), |own| own == index);
                if fits || pruning == Pruning::Off {
                    choices[room].push(index);
                }
            }
            if fixed.is_none() {
                free.push(room);
            }
            forks.push(shape.free_next_rooms(config, room));
        }
        forks.retain(|next| next.len() > 1);
        let routes = list_routes(shape);
        let routes = routes.iter().map(|route| route[1..].iter().map(|step| step.from).collect());
        Self {
            config,
            pruning,
            graph: shape.clone(),
            choices,
            routes: routes.collect(),
            forks,
            free,
        }
    }

    fn fill_from(&mut self, room: usize) -> bool {
        if self.pruning == Pruning::On && self.is_hopeless() {
            return false;
        }
        if self.graph.is_sink(room) {
            return self.graph.broken_rules(self.config).is_empty();
        }
        let choices = self.choices[room].clone();
        for &kind in &choices {
            self.choices[room] = vec![kind];
            self.graph.rooms[room].kind.clone_from(&self.config.kinds[kind].name);
            if self.fill_from(room + 1) {
                return true;
            }
        }
        self.choices[room] = choices;
        false
    }

    fn is_hopeless(&self) -> bool {
        for (index, kind) in self.config.kinds.iter().enumerate() {
            let is_sure = |room: &usize| self.choices[*room] == [index];
            let sure = |rooms: &[usize]| rooms.iter().filter(|room| is_sure(room)).count();
            let misses = |rooms: &[usize], bounds: Bounds| {
                let possible = rooms.iter().filter(|&&room| self.choices[room].contains(&index));
                possible.count() < bounds.least as usize
                    || bounds.most.is_some_and(|most| sure(rooms) > most as usize)
            };
            let has_long_run = |route: &[usize]| {
                let mut runs = route.split(|room| !is_sure(room));
                kind.most_in_a_row.is_some_and(|most| runs.any(|run| run.len() > most as usize))
            };
            let is_too_alike = |next: &Vec<usize>| match self.config.forks {
                ForkRule::NotAllSame => sure(next) == next.len(),
                ForkRule::AllDifferent => sure(next) > 1,
                _ => false,
            };
            if misses(&self.free, quota(kind, self.graph.rooms.len() - 2))
                || self
                    .routes
                    .iter()
                    .any(|route| misses(route, kind.on_every_route) || has_long_run(route))
                || self.forks.iter().any(is_too_alike)
            {
                return true;
            }
        }
        false
    }
}
