//! Which rooms lead to which.

use crate::grid::{Area, Pos};

/// Rooms and the doors between them. There is exactly one way from any room to any other.
///
/// ```
/// # use runmap::{Seed, generators::Bsp, grid::Grid};
/// let mut grid = Grid::new(19, 7, '#')?;
/// // There is just space for three rooms in a row.
/// let bsp = Bsp { splits: 2.into(), least_size: 5 };
/// let graph = bsp.carve(&mut grid, '.', '+', &mut Seed(1).rng())?;
/// let middle = graph.essential_rooms()[0];
/// assert_eq!(graph.neighbours()[middle].len(), 2);
/// assert_eq!(graph.hops_from(middle).iter().max(), Some(&1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomGraph {
    /// The rooms' floors. The methods name rooms by their places in this list.
    pub rooms: Vec<Area>,
    /// Each door, and the two rooms that it joins.
    pub doors: Vec<(Pos, [usize; 2])>,
}

impl RoomGraph {
    /// For each room, the rooms that share a door with it.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.rooms.len()];
        for &(_, [one, other]) in &self.doors {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        neighbours
    }

    /// For each room, the number of doors between it and `room`; nothing if there is no such room.
    pub fn hops_from(&self, room: usize) -> Vec<u32> {
        if room >= self.rooms.len() {
            return Vec::new();
        }
        let neighbours = self.neighbours();
        let mut hops = vec![0; self.rooms.len()];
        // The rooms form a tree, so it is enough never to turn back.
        let mut pending = vec![(room, room)];
        while let Some((here, came_from)) = pending.pop() {
            for &next in neighbours[here].iter().filter(|&&next| next != came_from) {
                hops[next] = hops[here] + 1;
                pending.push((next, here));
            }
        }
        hops
    }

    /// The rooms that cannot be removed without cutting others apart.
    pub fn essential_rooms(&self) -> Vec<usize> {
        let neighbours = self.neighbours();
        (0..neighbours.len()).filter(|&room| neighbours[room].len() > 1).collect()
    }
}
