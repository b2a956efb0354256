//! Small graphs of every shape that the builder takes, and their routes listed one by one.

use runmap::{EditError, MapBuilder, RunMap, Seed, SeedRng};

use crate::checker::{Graph, Move, Node};

pub const KINDS: [&str; 3] = ["fight", "shop", "rest"];
pub const EDGE_KINDS: [&str; 2] = ["road", "ambush"];
pub const TAGS: [&str; 2] = ["gold", "burning"];

/// A graph with side ways, skips, several sinks, kinds and tags. A room may lie on no route.
pub fn random_graph(seed: u64) -> Graph {
    let rng = &mut Seed(seed).rng();
    let mut graph = Graph { width: rng.range(1..=4), height: rng.range(1..=5), ..Graph::default() };
    add_rooms(&mut graph, rng);
    add_rising_edges(&mut graph, rng);
    add_side_ways(&mut graph, rng);
    graph.edges.sort_unstable();
    for (edge, &(from, to)) in graph.edges.iter().enumerate() {
        if from < to && graph.is_on_grid(from) && graph.is_on_grid(to) && rng.chance(1, 2) {
            graph.two_way.insert(edge);
        }
        graph.edge_kinds.push(pick_name(&EDGE_KINDS, rng));
        if rng.chance(1, 12) {
            graph.edge_tags.insert((edge, pick_name(&TAGS, rng)));
        }
    }
    for room in 1..graph.rooms.len() {
        if rng.chance(1, 6) {
            graph.tags.insert((room, pick_name(&TAGS, rng)));
        }
    }
    graph.with_moves()
}

/// The maps of those among `count` random graphs that the builder takes.
pub fn random_maps(count: u64) -> impl Iterator<Item = RunMap> {
    (0..count).filter_map(|seed| build(&random_graph(seed)).ok())
}

fn pick_name(names: &[&str], rng: &mut SeedRng) -> String {
    rng.pick(names).unwrap().to_string()
}

fn add_rooms(graph: &mut Graph, rng: &mut SeedRng) {
    graph.rooms.push(Node { row: -1, column: graph.width / 2, kind: "start".into() });
    for row in (0..graph.height).chain([graph.height + 1]) {
        let kinds = if row < graph.height { &KINDS[..] } else { &["boss", "lich"] };
        let sure = rng.range(0..graph.width);
        for column in 0..graph.width {
            if column == sure || rng.chance(1, 2) {
                graph.rooms.push(Node { row, column, kind: pick_name(kinds, rng) });
            }
        }
    }
}

fn add_rising_edges(graph: &mut Graph, rng: &mut SeedRng) {
    let rows: Vec<_> = graph.rooms.iter().map(|room| room.row.min(graph.height)).collect();
    for room in 0..rows.len() {
        for (rise, percent) in [(-1, 90), (1, 90), (1, 20), (2, 10), (3, 3)] {
            let others: Vec<_> =
                (0..rows.len()).filter(|&to| rows[to] == rows[room] + rise).collect();
            let Some(&other) = rng.pick(&others) else { continue };
            let edge = (room.min(other), room.max(other));
            // The builder would join an end that has no edge by itself.
            let is_needed = !graph.is_on_grid(room) && rise.abs() == 1;
            if (is_needed || rng.chance(percent, 100)) && !graph.edges.contains(&edge) {
                graph.edges.push(edge);
            }
        }
    }
}

fn add_side_ways(graph: &mut Graph, rng: &mut SeedRng) {
    for right in 1..graph.rooms.len() {
        let left = right - 1;
        if graph.is_on_grid(left)
            && graph.rooms[left].row == graph.rooms[right].row
            && rng.chance(1, 2)
        {
            graph.edges.push(if rng.chance(3, 4) { (left, right) } else { (right, left) });
        }
    }
}

/// Makes the map of `graph` by hand.
pub fn build(graph: &Graph) -> Result<RunMap, EditError> {
    let cell = |room: usize| (graph.rooms[room].row, graph.rooms[room].column);
    let ends = |edge: usize| (cell(graph.edges[edge].0), cell(graph.edges[edge].1));
    let mut builder = MapBuilder::new(graph.width as u32, graph.height as u32);
    for (room, node) in graph.grid() {
        builder = builder.room(cell(room), &node.kind);
    }
    for sink in graph.row(graph.height + 1) {
        builder = builder.sink(sink.column, &sink.kind);
    }
    for edge in 0..graph.edges.len() {
        let (from, to) = ends(edge);
        let is_two_way = graph.two_way.contains(&edge);
        builder = if is_two_way { builder.two_way(from, to) } else { builder.edge(from, to) };
        if let Some(kind) = graph.edge_kinds.get(edge) {
            builder = builder.edge_kind(from, to, kind);
        }
    }
    for (room, tag) in &graph.tags {
        builder = builder.tag(cell(*room), tag);
    }
    for (edge, tag) in &graph.edge_tags {
        let (from, to) = ends(*edge);
        builder = builder.tag_edge(from, to, tag);
    }
    builder.build()
}

/// Every way from the source to a sink that enters no room twice and never goes back a row.
pub fn list_routes(graph: &Graph) -> Vec<Vec<Move>> {
    let mut moves = Vec::new();
    for (edge, &(from, to)) in graph.edges.iter().enumerate() {
        moves.push(Move { from, to, edge });
        if graph.two_way.contains(&edge) {
            moves.push(Move { from: to, to: from, edge });
        }
    }
    moves.retain(|step| graph.rooms[step.to].row >= graph.rooms[step.from].row);

    let (mut routes, mut ways) = (Vec::new(), vec![Vec::<Move>::new()]);
    while let Some(way) = ways.pop() {
        let room = way.last().map_or(0, |step| step.to);
        for &step in moves.iter().filter(|step| step.from == room) {
            if way.iter().all(|earlier| earlier.to != step.to) {
                ways.push([&way[..], &[step]].concat());
            }
        }
        if graph.is_sink(room) {
            routes.push(way);
        }
    }
    routes
}

/// The most moves in a row that `counts`, on any of `routes`.
pub fn longest_run(routes: &[Vec<Move>], counts: impl Fn(Move) -> bool) -> u32 {
    let runs = routes.iter().flat_map(|route| route.split(|&step| !counts(step)));
    runs.map(|run| run.len() as u32).max().unwrap()
}
