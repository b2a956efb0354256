//! The cells within a short walk of one.

use super::{geometry::Pos, selection::Selection};

/// Walks outwards from a cell only as far as asked, at a cost that does not depend on the grid.
pub(crate) struct Ripple {
    seen: Selection,
    /// The same cells, nearest first.
    reached: Vec<Pos>,
}

impl Ripple {
    /// One for selections of the size of `like`.
    pub fn new(like: &Selection) -> Self {
        Self { seen: like.cleared(), reached: Vec::new() }
    }

    /// The cells within `distance` steps over `open`. The first and the last of a way need not be
    /// open.
    pub fn spread(&mut self, open: &Selection, from: Pos, distance: u32) -> &[Pos] {
        for pos in self.reached.drain(..) {
            self.seen.remove(pos);
        }
        self.seen.insert(from);
        self.reached.push(from);
        let mut front = 0..1;
        for _ in 0..distance {
            for index in front.clone() {
                let pos = self.reached[index];
                if pos != from && !open.contains(pos) {
                    continue;
                }
                for side in pos.sides() {
                    if self.seen.insert(side) {
                        self.reached.push(side);
                    }
                }
            }
            front = front.end..self.reached.len();
            if front.is_empty() {
                break;
            }
        }
        &self.reached
    }

    /// What the last spread reached.
    pub fn reached(&self) -> &Selection {
        &self.seen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ripple_reaches_a_wall_but_does_not_pass_it() {
        let open = Selection::empty(9, 1).invert().filter(|pos| pos.x != 3 && pos.x != 5);
        let mut ripple = Ripple::new(&open);
        for (from, distance, columns) in [(0, 8, 0..=3), (5, 2, 3..=7), (8, 0, 8..=8)] {
            ripple.spread(&open, Pos::new(from, 0), distance);
            assert!(ripple.reached().iter().map(|pos| pos.x).eq(columns));
        }
    }
}
