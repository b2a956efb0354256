//! The shape of a map: each row's rooms and edges, as one bit for each column.

use crate::common::bits::{Bits, bit, has};

/// One row: its rooms, and those of them that have an edge each way to the row above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowShape {
    pub rooms: u64,
    pub left: u64,
    pub straight: u64,
    pub right: u64,
}

impl RowShape {
    /// The columns above that the rooms in `from` lead to.
    #[inline]
    pub fn next(&self, from: u64) -> u64 {
        (from & self.left) >> 1 | from & self.straight | (from & self.right) << 1
    }

    /// The rooms that lead to one of the columns `to` above.
    #[inline]
    pub fn leading_to(&self, to: u64) -> u64 {
        to << 1 & self.left | to & self.straight | to >> 1 & self.right
    }

    /// The rooms with an edge up to the left, straight up and up to the right.
    #[inline]
    pub fn links_up(&self) -> [u64; 3] {
        [self.left, self.straight, self.right]
    }

    /// The columns above with an edge from the left, from straight below and from the right.
    #[inline]
    pub fn links_down(&self) -> [u64; 3] {
        [self.right << 1, self.straight, self.left >> 1]
    }

    /// The rooms with a way on.
    #[inline]
    pub fn with_exit(&self) -> u64 {
        self.left | self.straight | self.right
    }

    #[inline]
    pub fn forks(&self) -> u64 {
        self.left & self.straight | self.straight & self.right | self.left & self.right
    }

    /// The rooms whose edge to the right crosses their neighbour's edge to the left.
    pub fn crossings(&self) -> u64 {
        self.right & self.left >> 1
    }

    /// Adds the edge from column `from` to column `to` above, which is at most one away.
    #[inline]
    pub fn link(&mut self, from: usize, to: usize) {
        let (from, to) = (bit(from), bit(to));
        self.left |= from & to << 1;
        self.straight |= from & to;
        self.right |= from & to >> 1;
    }
}

/// The longest run of forced moves that ends at each room of one row.
pub(crate) struct ForcedRuns([u16; 64]);

impl ForcedRuns {
    pub fn new() -> Self {
        Self([0; 64])
    }

    /// Moves on from `row` to the row above, and gives the longest run that ends there.
    pub fn advance(&mut self, row: &RowShape) -> u32 {
        let mut next = [0; 64];
        let mut longest = 0;
        for column in Bits(row.with_exit() & !row.forks()) {
            let to =
                column + usize::from(has(row.right, column)) - usize::from(has(row.left, column));
            next[to] = next[to].max(self.0[column] + 1);
            longest = longest.max(next[to]);
        }
        self.0 = next;
        longest.into()
    }

    /// Those of `rooms` where a run of `length` or more ends.
    pub fn reaching(&self, rooms: u64, length: u32) -> u64 {
        Bits(rooms)
            .fold(0, |set, column| set | u64::from(u32::from(self.0[column]) >= length) << column)
    }
}

impl crate::map::model::RunMap {
    pub(crate) fn row_shapes(&self) -> Vec<RowShape> {
        let mut rows = vec![RowShape::default(); self.height() as usize];
        for (from, to) in self.edges().filter(|edge| edge.0.row >= 0) {
            rows[from.row as usize].rooms |= bit(from.column as usize);
            if to.row == from.row + 1 {
                rows[from.row as usize].link(from.column as usize, to.column as usize);
            }
        }
        rows
    }

    pub(crate) fn kind_index(&self, row: usize, column: usize) -> usize {
        self.rooms.kinds[self.graph.room_at(crate::map::model::Cell::at(row, column)).unwrap_or(0)]
            .into()
    }
}
