//! Sets of rooms, found a row at a time.

use super::{Cell, RunMap, cells};

/// Some of a map's rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomSet {
    /// The columns of each row, from the source's.
    rows: Vec<u64>,
}

impl RoomSet {
    /// Whether the set holds `cell`.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.columns(cell.row).checked_shr(cell.column as u32).is_some_and(|bits| bits & 1 != 0)
    }

    /// The rooms, row by row from left to right.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        (-1..).zip(&self.rows).flat_map(|(row, &columns)| cells(row, columns))
    }

    fn columns(&self, row: i32) -> u64 {
        self.rows.get(row.wrapping_add(1) as usize).copied().unwrap_or(0)
    }

    fn add(&mut self, row: i32, columns: u64) {
        let index = (row + 1) as usize;
        self.rows.resize(self.rows.len().max(index + 1), 0);
        self.rows[index] |= columns;
    }
}

impl RunMap {
    /// The rooms in `starts` and all that they lead to.
    pub fn reachable_from(&self, starts: impl IntoIterator<Item = Cell>) -> RoomSet {
        let mut set = RoomSet::default();
        for start in starts.into_iter().filter(|&start| self.contains(start)) {
            set.add(start.row, self.column_of(start));
        }
        let mut row = -1;
        while row < self.sink().row {
            let (next, columns) = self.step(row, set.columns(row));
            set.add(next, columns);
            row = next;
        }
        set
    }

    /// The room at `end` and all that lead to it.
    pub fn leading_to(&self, end: impl Into<Cell>) -> RoomSet {
        let end = end.into();
        let mut set = RoomSet::default();
        if !self.contains(end) {
            return set;
        }
        set.add(end.row, self.column_of(end));
        for row in (-1..end.row).rev() {
            let columns = match self.rows.get(row as usize) {
                Some(shape) if end != self.sink() => shape.leading_to(set.columns(row + 1)),
                _ => self.columns(row),
            };
            set.add(row, columns);
        }
        set
    }
}
