//! The shape of a map: rooms and edges by their numbers, with no kinds.

use std::ops::Range;

use super::Cell;

/// Rooms are numbered in the order of their cells, so the source is 0 and the sinks come last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    pub width: u32,
    pub height: u32,
    pub cells: Vec<Cell>,
    /// In the order of their ends.
    pub links: Vec<Link>,
    /// The first link of each room, and the number of links.
    first_links: Vec<u32>,
    first_sink: usize,
    pub has_side_ways: bool,
}

/// An edge. One that rises is stored from its lower end, and a two-way side way from its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub from: u32,
    pub to: u32,
    pub is_two_way: bool,
}

impl Graph {
    /// Both lists must be in order.
    pub fn new(width: u32, height: u32, cells: Vec<Cell>, links: Vec<Link>) -> Self {
        let mut first_links = vec![0; cells.len() + 1];
        let mut has_side_ways = false;
        for link in &links {
            first_links[link.from as usize + 1] += 1;
            has_side_ways |= cells[link.from as usize].row == cells[link.to as usize].row;
        }
        for room in 0..cells.len() {
            first_links[room + 1] += first_links[room];
        }
        let first_sink = cells.partition_point(|cell| cell.row < height as i32);
        Self { width, height, cells, links, first_links, first_sink, has_side_ways }
    }

    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The rooms but for the source and the sinks.
    pub fn grid_rooms(&self) -> Range<usize> {
        1..self.first_sink
    }

    pub fn sinks(&self) -> Range<usize> {
        self.first_sink..self.cells.len()
    }

    pub fn rooms_of_row(&self, row: i32) -> Range<usize> {
        let first = self.cells.partition_point(|cell| cell.row < row);
        first..first + self.cells[first..].partition_point(|cell| cell.row == row)
    }

    /// The links that are stored from `room`.
    #[inline]
    pub fn links_from(&self, room: usize) -> Range<usize> {
        self.first_links[room] as usize..self.first_links[room + 1] as usize
    }

    #[inline]
    pub fn ends(&self, link: usize) -> (Cell, Cell) {
        let Link { from, to, .. } = self.links[link];
        (self.cells[from as usize], self.cells[to as usize])
    }

    /// The link along which one can go from one room to another, back too if it is two-way.
    pub fn link_between(&self, from: usize, to: usize) -> Option<usize> {
        let stored = |from: usize, to: usize| {
            let own = self.links_from(from);
            let found = self.links[own.clone()].binary_search_by_key(&(to as u32), |link| link.to);
            Some(own.start + found.ok()?)
        };
        stored(from, to).or_else(|| stored(to, from).filter(|&link| self.links[link].is_two_way))
    }

    /// The rooms that a route can move to from `room`, in order.
    #[inline]
    pub fn next(&self, room: usize) -> impl Iterator<Item = usize> + Clone {
        let own = self.links[self.links_from(room)].iter().map(|link| link.to as usize);
        self.two_way_left(room).into_iter().chain(own)
    }

    #[inline]
    fn two_way_left(&self, room: usize) -> Option<usize> {
        if !self.has_side_ways || room == 0 || self.cells[room - 1].row != self.cells[room].row {
            return None;
        }
        let link = self.link_between(room, room - 1)?;
        self.links[link].is_two_way.then_some(room - 1)
    }
}

/// The column of sink `number` of `count`, which are spread evenly.
pub(crate) fn sink_column(number: u32, count: u32, width: u32) -> i32 {
    ((2 * number + 1) * width / (2 * count)) as i32
}

/// Joins the `rooms` of a last row to `sinks` with no crossing, as pairs of their numbers from the
/// left. Each has an equal stretch of the map's width, and those whose stretches overlap are joined.
pub(crate) fn fan_to_sinks(rooms: usize, sinks: usize) -> impl Iterator<Item = (usize, usize)> {
    let of_room = move |room: usize| room * sinks / rooms..((room + 1) * sinks).div_ceil(rooms);
    (0..rooms).flat_map(move |room| of_room(room).map(move |sink| (room, sink)))
}

/// Whether two edges, drawn straight, meet anywhere but in a room of both.
pub(crate) fn edges_cross(one: (Cell, Cell), other: (Cell, Cell)) -> bool {
    let side = |(from, to): (Cell, Cell), cell: Cell| {
        let along = (to.row - from.row) * (cell.column - from.column);
        (along - (to.column - from.column) * (cell.row - from.row)).signum()
    };
    let straddles = |line, (from, to): (Cell, Cell)| side(line, from) * side(line, to) < 0;
    straddles(one, other) && straddles(other, one)
}

#[cfg(test)]
mod tests {
    use super::fan_to_sinks;

    #[test]
    fn every_last_room_and_every_sink_is_joined_in_order() {
        let fan = |rooms, sinks| fan_to_sinks(rooms, sinks).collect::<Vec<_>>();
        assert_eq!(fan(3, 1), [(0, 0), (1, 0), (2, 0)]);
        assert_eq!(fan(3, 2), [(0, 0), (1, 0), (1, 1), (2, 1)]);
        assert_eq!(fan(1, 2), [(0, 0), (0, 1)]);
    }
}
