//! Binary space partitioning.

use super::{Amount, GeneratorError, Watcher, interior, settings};
use crate::{
    common::{
        check::{Check, Checked, InvalidField},
        limits::MAX_TILES,
        seed::SeedRng,
    },
    grid::{Area, Grid, Pos},
};

settings! {
    /// Rooms that fill the grid, made by splitting it again and again, with a door in each wall.
    pub struct Bsp {
        /// The number of splits. There is one room more.
        pub splits: Amount,
        /// The least width and height of a room.
        #[cfg_attr(feature = "bevy", reflect(@1..=12_u32))]
        pub least_size: u32,
    }
}

impl Default for Bsp {
    fn default() -> Self {
        Self { splits: Amount::OnePer(140), least_size: 4 }
    }
}

/// A part of the grid, which is a room unless it has been split.
#[derive(Clone, Copy)]
struct Part {
    area: Area,
    /// The first of its two halves, or 0 if it is whole.
    halves: usize,
    room: usize,
}

impl Check for Bsp {
    fn check(&self) -> Checked {
        self.splits.check()?;
        InvalidField::check("least_size", self.least_size, 1..=MAX_TILES)
    }
}

impl Bsp {
    /// Sets the rooms to `floor` and the doors to `door`. The walls stay as the grid had them.
    pub fn carve<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rng: &mut SeedRng,
    ) -> Result<RoomGraph, GeneratorError> {
        self.carve_watched(grid, floor, door, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<RoomGraph, GeneratorError> {
        self.check()?;
        let splits = self.splits.of(grid.size());
        let mut parts = self.split(interior(grid), splits, rng)?;

        let mut graph = RoomGraph {
            rooms: Vec::with_capacity(splits as usize + 1),
            doors: Vec::with_capacity(splits as usize),
        };
        for part in parts.iter_mut().filter(|part| part.halves == 0) {
            part.room = graph.rooms.len();
            graph.rooms.push(part.area);
            grid.fill_area(part.area, floor);
            watcher.progress(grid, graph.rooms.len(), splits as usize + 1);
        }
        for part in parts.iter().filter(|part| part.halves != 0) {
            let found = find_door(&parts, part, rng);
            grid.set(found.0, door);
            graph.doors.push(found);
        }
        Ok(graph)
    }

    fn split(
        &self,
        inside: Area,
        splits: u32,
        rng: &mut SeedRng,
    ) -> Result<Vec<Part>, GeneratorError> {
        let pitch = self.least_size + 1;
        let capacity = |area: Area| ((area.width + 1) / pitch) * ((area.height + 1) / pitch);
        if splits >= capacity(inside) {
            return Err(GeneratorError::TooMany {
                what: "rooms",
                wanted: splits.saturating_add(1),
                fit: capacity(inside),
            });
        }

        // Each part is given the number of rooms that it must come to, so the total is exact.
        let mut parts = Vec::with_capacity(2 * splits as usize + 1);
        let mut quotas = Vec::with_capacity(parts.capacity());
        parts.push(Part { area: inside, halves: 0, room: 0 });
        quotas.push(splits + 1);
        for index in 0..=2 * splits as usize {
            let (area, rooms) = (parts[index].area, quotas[index]);
            if rooms == 1 {
                continue;
            }
            let is_upright = area.width >= area.height;
            let (length, breadth) =
                if is_upright { (area.width, area.height) } else { (area.height, area.width) };
            let (slack, abreast) = (length + 1 - 2 * pitch, (breadth + 1) / pitch);
            // The sum of two rolls favours the middle, which keeps rooms from being slivers.
            let mut first = pitch + (rng.below(slack + 1) + rng.below(slack + 2)) / 2;
            let fit = |length: u32| length / pitch * abreast;
            if fit(first) + fit(length + 1 - first) < rooms {
                first -= first % pitch;
            }
            let fair = (u64::from(rooms) * u64::from(first) + u64::from(length / 2))
                / u64::from(length + 1);
            let share = (fair as u32).clamp(
                rooms.saturating_sub(fit(length + 1 - first)).max(1),
                fit(first).min(rooms - 1),
            );

            let halves = if is_upright {
                [
                    Area { width: first - 1, ..area },
                    Area { x: area.x + first as i32, width: length - first, ..area },
                ]
            } else {
                [
                    Area { height: first - 1, ..area },
                    Area { y: area.y + first as i32, height: length - first, ..area },
                ]
            };
            parts[index].halves = parts.len();
            parts.extend(halves.map(|area| Part { area, halves: 0, room: 0 }));
            quotas.extend([share, rooms - share]);
        }
        Ok(parts)
    }
}

/// A cell of the wall that splits `part` with a room on both sides, and those rooms.
fn find_door(parts: &[Part], part: &Part, rng: &mut SeedRng) -> (Pos, [usize; 2]) {
    let second = parts[part.halves + 1].area;
    let (across, along, length) = if second.x > part.area.x {
        (Pos::new(1, 0), Pos::new(0, 1), second.height)
    } else {
        (Pos::new(0, 1), Pos::new(1, 0), second.width)
    };
    let room_at = |mut index: usize, pos: Pos| {
        while parts[index].halves != 0 {
            let second = parts[parts[index].halves + 1].area;
            index = parts[index].halves + usize::from(pos.x >= second.x && pos.y >= second.y);
        }
        parts[index].area.contains(pos).then_some(parts[index].room)
    };
    // No wall meets this one at its very start, so the search ends there at the latest.
    let mut door = second.corner() - across + along * rng.below(length) as i32;
    loop {
        match room_at(part.halves, door - across).zip(room_at(part.halves + 1, door + across)) {
            Some(rooms) => return (door, rooms.into()),
            None => door = door - along,
        }
    }
}

/// Rooms and the doors between them. There is exactly one way from any room to any other.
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
        let neighbours = self.neighbours();
        let mut hops =
            vec![0; if room < neighbours.len() { neighbours.len() } else { return Vec::new() }];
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
