//! Random play on random graphs, against a plain model of a run.

use std::collections::{BTreeMap, BTreeSet};

use runmap::{Cell, MapBuilder, MoveError, RoomId, RoomState, Run, RunMap, Seed, SeedRng};

/// One act, as lists.
#[derive(Default)]
struct PlainAct {
    rooms: Vec<Cell>,
    /// A two-way edge is here both ways.
    edges: BTreeSet<(Cell, Cell)>,
    closed_rooms: BTreeSet<Cell>,
    closed_edges: BTreeSet<(Cell, Cell)>,
    /// Empty until the act begins.
    trail: Vec<Cell>,
}

struct PlainRun {
    acts: Vec<PlainAct>,
    act: usize,
    jumps: u32,
    is_held: bool,
}

fn pick<T: Copy>(rng: &mut SeedRng, items: impl IntoIterator<Item = T>) -> T {
    let items: Vec<T> = items.into_iter().collect();
    *rng.pick(&items).unwrap()
}

/// A map with empty rows, skips, side ways, two-way edges and several sinks.
fn random_act(rng: &mut SeedRng) -> (RunMap, PlainAct) {
    let (width, height) = (pick(rng, 1..=4), pick(rng, 1..=6));
    let mut builder = MapBuilder::new(width as u32, height as u32);
    let mut cells = BTreeSet::from([Cell::new(pick(rng, 0..height), pick(rng, 0..width))]);
    for _ in 0..width * height * 2 / 3 {
        cells.insert(Cell::new(pick(rng, 0..height), pick(rng, 0..width)));
    }
    for &room in &cells {
        builder = builder.room(room, "fight");
    }
    for column in BTreeSet::from([pick(rng, 0..width), pick(rng, 0..width)]) {
        builder = builder.sink(column, "boss");
        cells.insert(Cell::new(height + 1, column));
    }
    cells.insert(Cell::new(-1, width / 2));
    let rooms: Vec<Cell> = cells.into_iter().collect();

    let is_on_grid = |cell: Cell| (0..height).contains(&cell.row);
    let mut edges = BTreeSet::new();
    for (number, &room) in rooms.iter().enumerate() {
        if room.row >= 0 {
            let earlier = rooms.iter().rev().filter(|other| other.row < room.row);
            edges.insert((*pick(rng, earlier.take(4)), room));
        }
        if room.row < height {
            let later = rooms.iter().filter(|other| other.row > room.row);
            edges.insert((room, *pick(rng, later.take(4))));
        }
        if is_on_grid(room) && rooms[number + 1].row == room.row && rng.chance(1, 2) {
            edges.insert(pick(rng, [(room, rooms[number + 1]), (rooms[number + 1], room)]));
        }
    }
    for (from, to) in edges.clone() {
        if is_on_grid(from) && is_on_grid(to) && rng.chance(1, 2) {
            builder = builder.two_way(from, to);
            edges.insert((to, from));
        } else {
            builder = builder.edge(from, to);
        }
    }
    (builder.build().unwrap(), PlainAct { rooms, edges, ..PlainAct::default() })
}

impl PlainAct {
    fn is_sink(&self, room: Cell) -> bool {
        room.row == self.rooms.last().unwrap().row
    }

    /// The jumps that a move costs, or why it cannot be made.
    fn cost(&self, from: Cell, to: Cell, jumps: u32) -> Result<u32, MoveError> {
        let next_row = self.rooms.iter().map(|room| room.row).find(|&row| row > from.row);
        if self.edges.contains(&(from, to)) {
            self.check_open(from, to).map(|()| 0)
        } else if jumps > 0 && next_row == Some(to.row) {
            self.check_open(from, to).map(|()| 1)
        } else {
            Err(MoveError::NoWay(from, to))
        }
    }

    fn check_open(&self, from: Cell, to: Cell) -> Result<(), MoveError> {
        if self.closed_rooms.contains(&to) {
            Err(MoveError::RoomClosed(to))
        } else if self.closed_edges.contains(&(from, to)) {
            Err(MoveError::EdgeClosed(from, to))
        } else {
            Ok(())
        }
    }
}

impl PlainRun {
    fn here(&self) -> Cell {
        *self.acts[self.act].trail.last().unwrap()
    }

    fn open_rooms(&self) -> Vec<Cell> {
        let act = &self.acts[self.act];
        let mut open = act.rooms.clone();
        open.retain(|&to| !self.is_held && act.cost(self.here(), to, self.jumps).is_ok());
        open.sort_by_key(|room| (room.column, room.row));
        open
    }

    /// Tries every move from every room, with every number of jumps that can be left there.
    fn fewest_moves(&self) -> BTreeMap<(usize, Cell), u32> {
        let mut fewest = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let mut now = vec![(self.act, self.here(), self.jumps.min(50))];
        let mut moves = 0;
        while !now.is_empty() {
            let mut next = Vec::new();
            while let Some((number, from, jumps)) = now.pop() {
                if !seen.insert((number, from, jumps)) {
                    continue;
                }
                fewest.entry((number, from)).or_insert(moves);
                let act = &self.acts[number];
                if act.is_sink(from) && number + 1 < self.acts.len() {
                    now.push((number + 1, self.acts[number + 1].rooms[0], jumps));
                }
                for &to in &act.rooms {
                    if let Ok(cost) = act.cost(from, to, jumps) {
                        next.push((number, to, jumps - cost));
                    }
                }
            }
            now = next;
            moves += 1;
        }
        fewest
    }
}

fn assert_same(run: &Run, plain: &PlainRun) {
    let (here, open, fewest) = (plain.here(), plain.open_rooms(), plain.fewest_moves());
    let current = &plain.acts[plain.act];
    assert_eq!((run.position(), run.jumps(), &run.open_rooms()), (here, plain.jumps, &open));
    assert_eq!(run.is_at_sink(), current.is_sink(here));

    let moves_to = |room: Cell| fewest.get(&(plain.act, room)).copied();
    let others = current.rooms.iter().filter(|&&room| room != here);
    let ahead: BTreeSet<_> = others.filter_map(|&room| Some((moves_to(room)?, room))).collect();
    assert!(run.ahead().map(|(moves, room)| (moves, room.id.cell())).eq(ahead));
    let mut sinks = current.rooms.iter().filter(|&&room| current.is_sink(room));
    assert_eq!(run.can_reach_sink(), sinks.any(|&sink| moves_to(sink).is_some()));

    for (number, act) in plain.acts.iter().enumerate() {
        let progress = run.progress_of(number as u32).unwrap();
        assert_eq!(progress.trail(), act.trail);
        for &cell in &act.rooms {
            let (id, moves) = (RoomId::new(number as u32, cell), fewest.get(&(number, cell)));
            let has_player = number == plain.act && cell == here;
            let (is_visited, is_closed) =
                (act.trail.contains(&cell), act.closed_rooms.contains(&cell));
            let state = match moves {
                _ if has_player => RoomState::Current,
                _ if number == plain.act && open.contains(&cell) => RoomState::Open,
                _ if is_visited => RoomState::Visited,
                Some(_) if !is_closed => RoomState::Ahead,
                _ => RoomState::OutOfReach,
            };
            assert_eq!((progress.state(id), progress.moves_to(id)), (state, moves.copied()));
            assert_eq!((progress.is_visited(id), progress.is_closed(id)), (is_visited, is_closed));
            assert_eq!(run.is_closed(id), is_closed);
            assert!(moves.is_none_or(|&moves| run.moves_to(id) == moves));
            let room = run.room(id).unwrap();
            assert_eq!(room.is_sink, act.is_sink(cell));
            assert_eq!(room.arrival.is_some(), has_player && act.trail.len() > 1);
        }
        for &(from, to) in &act.edges {
            let is_closed = act.closed_edges.contains(&(from, to));
            assert_eq!(progress.is_edge_closed(from, to), is_closed);
            assert_eq!(run.is_edge_closed(RoomId::new(number as u32, from), to), is_closed);
            let was_taken =
                act.trail.windows(2).any(|step| step == [from, to] || step == [to, from]);
            assert_eq!(progress.was_taken(from, to), was_taken);
        }
    }
}

/// Tries a move or a `jump_to` in both, and compares what comes of it.
fn try_move(run: &mut Run, plain: &mut PlainRun, to: Cell, is_jump: bool) {
    let (from, act) = (plain.here(), &mut plain.acts[plain.act]);
    let cost = if plain.is_held {
        Err(MoveError::Held(from))
    } else if !is_jump {
        act.cost(from, to, plain.jumps)
    } else if to.row > from.row {
        act.check_open(from, to).map(|()| 0)
    } else {
        Err(MoveError::NoWay(from, to))
    };
    let entered = if is_jump { run.jump_to(to) } else { run.move_to(to) };
    assert_eq!(entered.as_ref().err(), cost.as_ref().err());
    let (Ok(room), Ok(cost)) = (entered, cost) else { return };
    assert_eq!(run.current_room().as_ref(), Some(&room));
    let arrival = room.arrival.unwrap();
    assert_eq!(arrival.from, RoomId::new(plain.act as u32, from));
    assert_eq!(arrival.edge.is_some(), act.edges.contains(&(from, to)));
    assert_eq!(arrival.is_first_visit, !act.trail.contains(&to));
    act.trail.push(to);
    plain.jumps -= cost;
}

/// Closes or opens a room or an edge of any act, in both.
fn toggle(run: &mut Run, plain: &mut PlainRun, rng: &mut SeedRng) {
    let number = pick(rng, 0..plain.acts.len());
    let act = &mut plain.acts[number];
    let (from, to) = *pick(rng, &act.edges);
    let id = RoomId::new(number as u32, from);
    if rng.chance(1, 2) {
        let room = *pick(rng, &act.rooms);
        if act.closed_rooms.remove(&room) {
            run.open(RoomId::new(id.act, room)).unwrap();
        } else {
            act.closed_rooms.insert(room);
            run.close(RoomId::new(id.act, room)).unwrap();
        }
    } else if act.closed_edges.remove(&(from, to)) {
        act.closed_edges.remove(&(to, from));
        run.open_edge(id, to).unwrap();
    } else {
        act.closed_edges.extend([(from, to), (to, from)]);
        run.close_edge(id, to).unwrap();
    }
}

fn play_once(run: &mut Run, plain: &mut PlainRun, rng: &mut SeedRng) {
    let (open, act) = (plain.open_rooms(), &plain.acts[plain.act]);
    let any_room = *pick(rng, &act.rooms);
    match rng.below(20) {
        0..=3 => toggle(run, plain, rng),
        4..=5 => {
            plain.jumps = pick(rng, [0, 1, 1, 2, 3, u32::MAX]);
            run.set_jumps(plain.jumps);
        }
        6 => {
            plain.is_held = true;
            run.hold();
        }
        7 => try_move(run, plain, any_room, true),
        8..=10 => try_move(run, plain, any_room, false),
        11 => {
            let loaded = postcard::from_bytes(&postcard::to_allocvec(run).unwrap()).unwrap();
            assert_eq!(*run, loaded);
            *run = loaded;
        }
        _ if plain.is_held => {
            plain.is_held = false;
            run.release();
        }
        _ if !open.is_empty() => try_move(run, plain, pick(rng, open), false),
        _ if act.is_sink(plain.here()) && plain.act + 1 < plain.acts.len() => {
            run.next_act().unwrap();
            plain.act += 1;
            let next = &mut plain.acts[plain.act];
            next.trail.push(next.rooms[0]);
        }
        _ => {
            run.restart_act();
            let act = &mut plain.acts[plain.act];
            act.trail.truncate(1);
            act.closed_rooms.clear();
            act.closed_edges.clear();
        }
    }
}

#[test]
fn a_run_on_any_graph_agrees_with_a_plain_model() {
    let (mut returns, mut dead_ends) = (0, 0);
    for seed in 0..150 {
        let rng = &mut Seed(seed).rng();
        let (map, mut first) = random_act(rng);
        first.trail.push(first.rooms[0]);
        let mut run = Run::from_map(map);
        let mut plain = PlainRun { acts: vec![first], act: 0, jumps: 0, is_held: false };
        for _ in 0..rng.below(3) {
            let (map, act) = random_act(rng);
            run.add_map(map);
            plain.acts.push(act);
        }
        for _ in 0..50 {
            play_once(&mut run, &mut plain, rng);
            assert_same(&run, &plain);
            let arrival = run.current_room().and_then(|room| room.arrival);
            returns += u32::from(arrival.is_some_and(|arrival| !arrival.is_first_visit));
            dead_ends += u32::from(!run.can_reach_sink());
        }
    }
    assert!(returns > 100 && dead_ends > 100, "too tame: {returns} returns, {dead_ends} dead ends");
}
