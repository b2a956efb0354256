//! The way that the player has found so far.

use crate::grid::Pos;

/// Each tile of a way towards a goal on the right.
#[derive(Default)]
pub(super) struct RouteSoFar {
    tiles: Vec<Pos>,
    /// For each tile, the rightmost column up to it. A route may double back, but these are sorted.
    furthest: Vec<i32>,
}

impl RouteSoFar {
    pub fn tiles(&self) -> &[Pos] {
        &self.tiles
    }

    pub fn end(&self) -> Option<Pos> {
        self.tiles.last().copied()
    }

    pub fn push(&mut self, pos: Pos) {
        let furthest = self.furthest.last().map_or(pos.x, |&before| before.max(pos.x));
        self.tiles.push(pos);
        self.furthest.push(furthest);
    }

    pub fn pop(&mut self) {
        self.tiles.pop();
        self.furthest.pop();
    }

    /// Keeps what comes before it first reaches `column`. Looking for that from the start, at each
    /// repair, would make a long level take time in the square of its width.
    pub fn cut_before_column(&mut self, column: i32) {
        let kept = self.furthest.partition_point(|&furthest| furthest < column);
        self.tiles.truncate(kept);
        self.furthest.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_that_doubles_back_is_cut_where_it_first_reaches_a_column() {
        let tiles = [2, 3, 5, 4, 1, 0, 3, 6, 4, 7].map(|x| Pos::new(x, 0));
        for column in 0..9 {
            let mut route = RouteSoFar::default();
            route.push(Pos::new(8, 0));
            route.pop();
            for pos in tiles {
                route.push(pos);
            }
            route.cut_before_column(column);
            let plain: Vec<_> = tiles.into_iter().take_while(|pos| pos.x < column).collect();
            assert_eq!(route.tiles(), plain);
        }
    }
}
