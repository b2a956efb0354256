//! Facts about all routes.
//!
//! Side ways join neighbours, so a way that never turns straight back enters no room twice. All
//! that a route must remember is therefore its last move.

use std::collections::BTreeSet;

use super::{Graph, Layer, Move};

impl Graph {
    /// Fills in `next` and `moves` from the edges.
    pub fn with_moves(mut self) -> Self {
        self.moves = vec![Vec::new(); self.rooms.len()];
        for (edge, &(from, to)) in self.edges.iter().enumerate() {
            self.moves[from].push(Move { from, to, edge });
            if self.two_way.contains(&edge) && self.rooms[from].row == self.rooms[to].row {
                self.moves[to].push(Move { from: to, to: from, edge });
            }
        }
        self.next = self.moves.iter().map(|own| own.iter().map(|step| step.to).collect()).collect();

        let mut entering = vec![Vec::new(); self.rooms.len()];
        for &step in self.moves.iter().flatten() {
            entering[step.to].push(step);
        }
        let last = self.moves.iter().flatten().copied().filter(|step| self.is_sink(step.to));
        let to_a_sink = closure(last, |step| {
            entering[step.from].iter().copied().filter(move |before| before.from != step.to)
        });
        let from_the_source = closure(self.moves[0].clone(), |step| self.onward(step));
        for own in &mut self.moves {
            own.retain(|step| from_the_source.contains(step) && to_a_sink.contains(step));
        }
        self
    }

    /// The moves that a route can make after `step`.
    fn onward(&self, step: Move) -> impl Iterator<Item = Move> {
        self.moves[step.to].iter().copied().filter(move |next| next.to != step.from)
    }

    pub fn rooms_on_a_route(&self) -> BTreeSet<usize> {
        self.moves.iter().flatten().flat_map(|step| [step.from, step.to]).collect()
    }

    /// Every value that a counter has after each move, as `count` carries it along every route.
    fn carry(&self, count: impl Fn(u32, Move) -> u32) -> BTreeSet<(Move, u32)> {
        let count = &count;
        let first = self.moves[0].iter().map(|&step| (step, count(0, step)));
        closure(first, |(step, value)| {
            self.onward(step).map(move |next| (next, count(value, next)))
        })
    }

    /// The numbers of a kind of room that routes have.
    pub fn counts_on_routes(&self, kind: &str) -> BTreeSet<u32> {
        self.counts_in(Layer::Rooms, kind)
    }

    pub fn counts_in(&self, layer: Layer, kind: &str) -> BTreeSet<u32> {
        let all =
            self.carry(|count, step| count + u32::from(self.kind_met(layer, step) == Some(kind)));
        all.into_iter().filter(|(step, _)| self.is_sink(step.to)).map(|(_, count)| count).collect()
    }

    fn longest_run(&self, counts: impl Fn(Move) -> bool) -> u32 {
        let runs = self.carry(|run, step| if counts(step) { run + 1 } else { 0 });
        runs.into_iter().map(|(_, run)| run).max().unwrap()
    }

    /// The most of a kind of room in a row.
    pub fn longest_streak(&self, kind: &str) -> u32 {
        self.longest_streak_in(Layer::Rooms, kind)
    }

    pub fn longest_streak_in(&self, layer: Layer, kind: &str) -> u32 {
        self.longest_run(|step| self.kind_met(layer, step) == Some(kind))
    }

    pub fn longest_forced_run(&self) -> u32 {
        self.longest_run(|step| {
            self.is_on_grid(step.from) && self.next[step.from].len() == 1 && !self.is_sink(step.to)
        })
    }

    /// Whether some route has `later` straight after `earlier`.
    pub fn has_in_order(&self, layer: Layer, earlier: &str, later: &str) -> bool {
        self.moves.iter().flatten().any(|&step| {
            self.kind_met(layer, step) == Some(earlier)
                && self.onward(step).any(|next| self.kind_met(layer, next) == Some(later))
        })
    }

    /// Sends two players from each fork by different ways, in step and through like kinds, and
    /// says whether they can enter one room together.
    pub fn has_twins(&self) -> bool {
        let are_alike = |&(one, other): &(Move, Move)| {
            let kind = self.kind_met(Layer::Rooms, one);
            kind.is_some() && kind == self.kind_met(Layer::Rooms, other)
        };
        let mut partings = Vec::new();
        for (fork, _) in self.grid() {
            for (index, &one) in self.moves[fork].iter().enumerate() {
                partings.extend(self.moves[fork][..index].iter().map(|&other| (one, other)));
            }
        }
        let pairs = closure(partings.into_iter().filter(are_alike), |(one, other)| {
            let with_others = move |next| self.onward(other).map(move |second| (next, second));
            self.onward(one).flat_map(with_others).filter(are_alike)
        });
        pairs.iter().any(|(one, other)| one.to == other.to)
    }
}

/// `first`, and all that it leads to.
fn closure<T: Copy + Ord, Next: IntoIterator<Item = T>>(
    first: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Next,
) -> BTreeSet<T> {
    let mut found = BTreeSet::new();
    let mut waiting: Vec<T> = first.into_iter().collect();
    while let Some(item) = waiting.pop() {
        if found.insert(item) {
            waiting.extend(next(item));
        }
    }
    found
}
