//! The kinds placed so far, and the rules between neighbouring rooms.

use super::super::plan::{KindSet, Plan};
use crate::{
    common::bits::{Bits, has, masks_at, when},
    map::{config::ForkRule, solver::row_shape::RowShape},
};

/// Empty cells on each side of a row, so that every room has all its neighbours.
const MARGIN: usize = 2;

pub(super) struct Board {
    width: usize,
    /// Each cell's kind as a set of one, or of none.
    cells: Vec<KindSet>,
    ties: Vec<Ties>,
    unrepeated: KindSet,
}

/// For each neighbour of a room, the columns of a row where a rule ties the two.
#[derive(Clone, Copy, Default)]
struct Ties {
    /// An edge comes from the left, straight below or the right.
    below: [u64; 3],
    /// An edge goes to the left, straight above or the right.
    above: [u64; 3],
    /// The room must differ from the next on its right.
    adjacent: u64,
    /// It must differ from the one after that.
    apart: u64,
    /// It is the middle of three that must not be all the same.
    middle: u64,
}

impl Board {
    /// A board with only the fixed rows filled.
    pub fn new(plan: &Plan, shape: &[RowShape]) -> Self {
        let width = plan.config.width as usize;
        let mut board = Self {
            width,
            cells: vec![0; (shape.len() + 2) * (width + MARGIN) + MARGIN],
            ties: Vec::with_capacity(shape.len()),
            unrepeated: plan.unrepeated,
        };
        let mut below = &RowShape::default();
        for (row, (here, row_plan)) in shape.iter().zip(&plan.rows).enumerate() {
            board.ties.push(Ties::new(below, here, plan.config.forks));
            for column in Bits(when(row_plan.is_fixed, here.rooms)) {
                board.replace(row, column, row_plan.allowed);
            }
            below = here;
        }
        board
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> KindSet {
        self.cells[self.index(row, column)]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[KindSet] {
        &self.cells[self.index(row, 0)..][..self.width]
    }

    #[inline]
    pub fn replace(&mut self, row: usize, column: usize, kind: KindSet) -> KindSet {
        let index = self.index(row, column);
        std::mem::replace(&mut self.cells[index], kind)
    }

    /// The kinds that the room's neighbours rule out.
    #[inline(always)]
    pub fn clashes(&self, row: usize, column: usize) -> KindSet {
        let (ties, here, stride) = (&self.ties[row], self.index(row, column), self.width + MARGIN);
        let linked = |ties: &[u64; 3], centre: usize| {
            let kinds = self.cells[centre - 1..=centre + 1].iter();
            kinds.zip(masks_at(ties, column)).fold(0, |set, (kind, mask)| set | kind & mask)
        };
        (linked(&ties.below, here - stride) | linked(&ties.above, here + stride)) & self.unrepeated
            | self.sibling_clashes(row, column)
    }

    /// The kinds that the fork rule rules out.
    #[inline(always)]
    pub fn sibling_clashes(&self, row: usize, column: usize) -> KindSet {
        let (ties, here) = (&self.ties[row], self.index(row, column));
        let &[far_left, left, _, right, far_right] = &self.cells[here - 2..=here + 2] else {
            return 0;
        };
        let tied = |columns: u64, kinds: KindSet| when(has(columns, column), kinds);
        tied(ties.adjacent << 1, left)
            | tied(ties.adjacent, right)
            | tied(ties.apart << 2, far_left)
            | tied(ties.apart, far_right)
            | tied(ties.middle << 1, far_left & left)
            | tied(ties.middle, left & right)
            | tied(ties.middle >> 1, right & far_right)
    }

    /// The kind index of each cell, row by row; 0 where there is no room.
    pub fn kind_indices(&self) -> Vec<u8> {
        let mut indices = Vec::with_capacity(self.ties.len() * self.width);
        for row in 0..self.ties.len() {
            indices.extend(self.row(row).iter().map(|kind| kind.trailing_zeros() as u8 % 64));
        }
        indices
    }

    #[inline]
    fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * (self.width + MARGIN) + MARGIN + column
    }
}

impl Ties {
    fn new(below: &RowShape, here: &RowShape, forks: ForkRule) -> Self {
        let &RowShape { left, straight, right, .. } = below;
        let threefold = when(forks == ForkRule::NotAllSame, left & straight & right);
        let paired = when(forks != ForkRule::Any, !threefold);
        Self {
            below: below.links_down(),
            above: here.links_up(),
            adjacent: (paired & left & straight) >> 1 | paired & straight & right,
            apart: (paired & left & right) >> 1,
            middle: threefold,
        }
    }
}
