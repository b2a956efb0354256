//! Sets of rooms.

use super::{Cell, RunMap, lists::Lists};
use crate::common::bits::Bits;

/// Some of a map's rooms.
///
/// ```
/// let map = runmap::MapConfig::default().generate(42)?;
/// let first = map.row(0).next().unwrap();
/// let ahead = map.reachable_from([first]);
/// assert!(ahead.contains(map.sink()) && !ahead.contains(map.source()));
/// # Ok::<(), runmap::MapError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomSet {
    /// One bit for each column of each row, from the source's.
    rows: Vec<u64>,
}

impl RoomSet {
    /// Whether the set holds `cell`.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        let columns = self.rows.get(cell.row.wrapping_add(1) as usize).copied().unwrap_or(0);
        columns.checked_shr(cell.column as u32).is_some_and(|bits| bits & 1 != 0)
    }

    /// The rooms, row by row from left to right.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let cells = |(row, &columns)| Bits(columns).map(move |at| Cell::new(row, at as i32));
        (-1..).zip(&self.rows).flat_map(cells)
    }

    /// Adds a cell of the map, and says whether it is new.
    pub(crate) fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        let index = (cell.row + 1) as usize;
        self.rows.resize(self.rows.len().max(index + 1), 0);
        self.rows[index] |= 1 << cell.column;
        is_new
    }
}

impl RunMap {
    /// The rooms in `starts` and all that they lead to, never going back a row.
    pub fn reachable_from(&self, starts: impl IntoIterator<Item = Cell>) -> RoomSet {
        self.flood(starts, |room| self.graph.next(room))
    }

    /// The room at `end` and all that lead to it, never going back a row.
    pub fn leading_to(&self, end: impl Into<Cell>) -> RoomSet {
        let rooms = self.graph.cells.len();
        let steps_back = |room| self.graph.next(room).map(move |to| (to as u32, room as u32));
        let before = Lists::from_pairs(rooms, (0..rooms).flat_map(steps_back));
        self.flood([end.into()], |room| before[room].iter().map(|&from| from as usize))
    }

    fn flood<Near: Iterator<Item = usize>>(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        near: impl Fn(usize) -> Near,
    ) -> RoomSet {
        let mut set = RoomSet::default();
        let mut waiting: Vec<usize> =
            starts.into_iter().filter_map(|cell| self.graph.room_at(cell)).collect();
        while let Some(room) = waiting.pop() {
            if set.insert(self.graph.cells[room]) {
                waiting.extend(near(room));
            }
        }
        set
    }
}
