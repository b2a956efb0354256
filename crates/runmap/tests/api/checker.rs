//! A plain reading of the rules, which knows a map only by its JSON.

use std::collections::{BTreeMap, BTreeSet};

use runmap::{Bounds, ForkRule, MapConfig, Row, RunMap};

#[derive(serde::Deserialize)]
pub struct Graph {
    pub width: i32,
    pub height: i32,
    pub rooms: Vec<Node>,
    pub edges: Vec<(usize, usize)>,
    #[serde(skip)]
    pub next: Vec<Vec<usize>>,
}

#[derive(serde::Deserialize, Debug)]
pub struct Node {
    pub row: i32,
    pub column: i32,
    pub kind: String,
}

impl Graph {
    pub fn of(map: &RunMap) -> Self {
        let mut graph: Self = serde_json::from_slice(&serde_json::to_vec(map).unwrap()).unwrap();
        graph.next = vec![Vec::new(); graph.rooms.len()];
        for &(from, to) in &graph.edges {
            graph.next[from].push(to);
        }
        graph
    }

    pub fn grid(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.rooms.iter().enumerate().filter(|(_, room)| (0..self.height).contains(&room.row))
    }

    pub fn assert_well_formed(&self) {
        let (source, sink) = (&self.rooms[0], self.rooms.last().unwrap());
        assert_eq!((source.row, sink.row), (-1, self.height + 1));
        assert_eq!(self.grid().count() + 2, self.rooms.len());
        let cells: BTreeSet<_> = self.rooms.iter().map(|room| (room.row, room.column)).collect();
        assert_eq!(cells.len(), self.rooms.len(), "two rooms share a cell");
        assert_eq!(
            self.edges.iter().collect::<BTreeSet<_>>().len(),
            self.edges.len(),
            "an edge is there twice"
        );

        for &(from, to) in &self.edges {
            let (from, to) = (&self.rooms[from], &self.rooms[to]);
            let is_step = to.row == from.row + 1 && (to.column - from.column).abs() <= 1;
            let is_end =
                (from.row, to.row) == (-1, 0) || (from.row, to.row) == (self.height - 1, sink.row);
            assert!(is_step || is_end, "{from:?} to {to:?}");
        }
        // Every edge rises, so a way in and a way out put a room on a route.
        let entered: BTreeSet<_> = self.edges.iter().map(|edge| edge.1).collect();
        for (index, room) in self.grid() {
            assert!((0..self.width).contains(&room.column));
            assert!(
                entered.contains(&index) && !self.next[index].is_empty(),
                "{room:?} is on no route"
            );
        }
    }

    pub fn has_crossing(&self) -> bool {
        let inner = self.edges.iter().map(|&(from, to)| (&self.rooms[from], &self.rooms[to]));
        let steps: BTreeSet<_> = inner
            .filter(|(from, _)| (0..self.height - 1).contains(&from.row))
            .map(|(from, to)| (from.row, from.column, to.column))
            .collect();
        steps.iter().any(|&(row, from, to)| from != to && steps.contains(&(row, to, from)))
    }

    /// Every value that a counter takes in each room, as `step` carries it along every route.
    fn carry(&self, step: impl Fn(u32, usize) -> u32) -> Vec<BTreeSet<u32>> {
        let mut values = vec![BTreeSet::new(); self.rooms.len()];
        values[0].insert(0);
        for &(from, to) in &self.edges {
            let carried: Vec<_> = values[from].iter().map(|&value| step(value, to)).collect();
            values[to].extend(carried);
        }
        values
    }

    pub fn counts_on_routes(&self, kind: &str) -> BTreeSet<u32> {
        self.carry(|count, room| count + u32::from(self.rooms[room].kind == kind)).pop().unwrap()
    }

    fn longest_run(&self, counts: impl Fn(usize) -> bool) -> u32 {
        self.carry(|run, room| if counts(room) { run + 1 } else { 0 })
            .into_iter()
            .flatten()
            .max()
            .unwrap()
    }

    pub fn longest_streak(&self, kind: &str) -> u32 {
        self.longest_run(|room| self.rooms[room].kind == kind)
    }

    pub fn longest_forced_run(&self) -> u32 {
        self.longest_run(|room| {
            self.next[room].len() == 1 && self.rooms[room].row < self.height - 1
        })
    }

    pub fn kinds_after(&self, room: usize) -> BTreeSet<&str> {
        self.next[room].iter().map(|&next| self.rooms[next].kind.as_str()).collect()
    }

    /// The fields of `config` that the map breaks.
    pub fn broken_rules(&self, config: &MapConfig) -> BTreeSet<&'static str> {
        let within = |bounds: Bounds, count: u32| {
            count >= bounds.least && bounds.most.is_none_or(|most| count <= most)
        };
        let number = |row: Row| match row {
            Row::FromStart(rows) => i64::from(rows),
            Row::FromEnd(rows) => i64::from(self.height - 1) - i64::from(rows),
            Row::Fraction(part) => (f64::from(part) * f64::from(self.height - 1) + 0.5001) as i64,
            _ => unreachable!(),
        };
        let mut fixed = BTreeMap::new();
        for kind in config.kinds.iter().rev() {
            fixed.extend(kind.fixed_rows.iter().map(|&row| (number(row) as i32, &kind.name)));
        }

        let mut checks = vec![
            ("crossings", config.crossings || !self.has_crossing()),
            (
                "first_rooms",
                config.first_rooms.is_none_or(|bounds| within(bounds, self.next[0].len() as u32)),
            ),
            (
                "most_forced_moves",
                config.most_forced_moves.is_none_or(|most| self.longest_forced_run() <= most),
            ),
        ];
        for (index, room) in self.grid() {
            let kind = config.kinds.iter().find(|kind| kind.name == room.kind).unwrap();
            let in_span = kind
                .rows
                .iter()
                .any(|span| (number(span.from)..=number(span.to)).contains(&room.row.into()));
            checks.push(
                fixed
                    .get(&room.row)
                    .map_or(("rows", in_span), |&name| ("fixed_rows", *name == room.kind)),
            );
            let (ways, kinds) = (self.next[index].len(), self.kinds_after(index).len());
            if ways > 1 && !fixed.contains_key(&(room.row + 1)) {
                checks.push(("forks", config.forks != ForkRule::NotAllSame || kinds > 1));
                checks.push(("forks", config.forks != ForkRule::AllDifferent || kinds == ways));
            }
        }
        for kind in &config.kinds {
            let free = self
                .grid()
                .filter(|(_, room)| room.kind == kind.name && !fixed.contains_key(&room.row));
            let (count, rooms) = (free.count() as u32, self.grid().count() as u32);
            checks.extend([
                (
                    "share",
                    kind.share.is_none_or(|percent| count == (percent as u32 * rooms + 50) / 100),
                ),
                ("count", within(kind.count, count)),
                (
                    "most_in_a_row",
                    kind.most_in_a_row.is_none_or(|most| self.longest_streak(&kind.name) <= most),
                ),
                (
                    "on_every_route",
                    kind.on_every_route.is_open()
                        || self
                            .counts_on_routes(&kind.name)
                            .iter()
                            .all(|&count| within(kind.on_every_route, count)),
                ),
            ]);
        }
        checks.into_iter().filter(|(_, holds)| !holds).map(|(field, _)| field).collect()
    }
}

#[track_caller]
pub fn assert_valid(config: &MapConfig, map: &RunMap) -> Graph {
    let graph = Graph::of(map);
    assert_eq!((graph.width as u32, graph.height as u32), (config.width, config.height));
    graph.assert_well_formed();
    assert_eq!(graph.broken_rules(config), BTreeSet::new(), "seed {}\n{map}", map.seed());
    graph
}
