//! The ways from the player to the room that they point at.

use bevy::platform::collections::HashSet;
use runmap::Cell;

use crate::map::view::ShownMap;

/// The edges that are lit.
#[derive(Default)]
pub(super) struct Ways {
    pub goal: Option<Cell>,
    /// Each as the room that it enters and the room that it leaves.
    moves: HashSet<(Cell, Cell)>,
}

impl Ways {
    pub fn to(goal: Option<Cell>, shown: &ShownMap) -> Self {
        let mut ways = Self { goal, moves: HashSet::default() };
        let Some(goal) = goal else { return ways };
        let moves = moves_onwards(shown);
        let mut seen: HashSet<Cell> = [goal].into();
        let mut waiting = vec![goal];
        while let Some(room) = waiting.pop() {
            let first = moves.partition_point(|&(to, _)| to < room);
            for &(to, from) in moves[first..].iter().take_while(|&&(to, _)| to == room) {
                if from == goal {
                    continue;
                }
                ways.moves.insert((to, from));
                if seen.insert(from) {
                    waiting.push(from);
                }
            }
        }
        ways
    }

    pub fn contain(&self, one: Cell, other: Cell) -> bool {
        self.moves.contains(&(one, other)) || self.moves.contains(&(other, one))
    }
}

/// The moves that the player can come to make, in order, as the room entered and the room left. A
/// two-way edge counts only away from the player, or else every such edge would be on some way.
fn moves_onwards(shown: &ShownMap) -> Vec<(Cell, Cell)> {
    let progress = shown.progress();
    let mut moves = Vec::new();
    for (start, end) in shown.map().edges() {
        let (from, to) = if shown.map().has_edge(end, start) {
            let [to_start, to_end] = [start, end].map(|room| progress.moves_to(room));
            if to_start == to_end {
                continue;
            }
            if to_start < to_end { (start, end) } else { (end, start) }
        } else {
            (start, end)
        };
        let is_passable = shown.can_move_some_time(from, to) && !progress.is_edge_closed(from, to);
        if is_passable && to != shown.player() {
            moves.push((to, from));
        }
    }
    moves.sort_unstable();
    moves
}
