//! Binary space partitioning.

use super::{
    amount::Amount, error::GeneratorError, interior, room_graph::RoomGraph, settings,
    watcher::Watcher,
};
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
    ///
    /// ```
    /// # use runmap::{Seed, generators::Bsp, grid::Grid};
    /// let mut grid = Grid::new(40, 20, '#')?;
    /// let bsp = Bsp { splits: 5.into(), least_size: 3 };
    /// let graph = bsp.carve(&mut grid, '.', '+', &mut Seed(1).rng())?;
    /// assert_eq!((graph.rooms.len(), grid.select('+').len()), (6, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let parts = self.split(interior(grid), splits, rng)?;

        let mut rooms = Vec::with_capacity(splits as usize + 1);
        for part in &parts {
            if let Content::Room(_) = part.content {
                rooms.push(part.area);
                grid.fill_area(part.area, floor);
                watcher.progress(grid, rooms.len(), splits as usize + 1);
            }
        }
        let mut doors = Vec::with_capacity(splits as usize);
        for part in &parts {
            if let Content::Halves(first) = part.content {
                let (pos, joined) = find_door(&parts, first as usize, rng);
                grid.set(pos, door);
                doors.push((pos, joined));
            }
        }
        Ok(RoomGraph { rooms, doors })
    }

    /// The tree of parts, breadth first from `inside` itself.
    fn split(
        &self,
        inside: Area,
        splits: u32,
        rng: &mut SeedRng,
    ) -> Result<Vec<Part>, GeneratorError> {
        let pitch = self.least_size + 1;
        let fit = ((inside.width + 1) / pitch) * ((inside.height + 1) / pitch);
        if splits >= fit {
            return Err(GeneratorError::TooMany {
                what: "rooms",
                wanted: splits.saturating_add(1),
                fit,
            });
        }

        let count = 2 * splits as usize + 1;
        let mut parts = Vec::with_capacity(count);
        parts.push(Part::unsplit(inside, splits + 1));
        let mut rooms_made = 0;
        for index in 0..count {
            let Part { area, rooms, .. } = parts[index];
            if rooms == 1 {
                parts[index].content = Content::Room(rooms_made);
                rooms_made += 1;
            } else {
                parts[index].content = Content::Halves(parts.len() as u32);
                parts.extend(halve(area, rooms, pitch, rng));
            }
        }
        Ok(parts)
    }
}

/// A rectangle of the grid, without the walls round it.
#[derive(Clone, Copy)]
struct Part {
    area: Area,
    /// The number of rooms that it must come to. Handing these down makes the total exact.
    rooms: u32,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Undecided,
    /// The room of this number.
    Room(u32),
    /// The part at this index, a wall, and the part at the next index.
    Halves(u32),
}

impl Part {
    fn unsplit(area: Area, rooms: u32) -> Self {
        Self { area, rooms, content: Content::Undecided }
    }
}

/// Splits `area` across its longer side. `pitch` is the length of the least room and one wall.
#[inline]
fn halve(area: Area, rooms: u32, pitch: u32, rng: &mut SeedRng) -> [Part; 2] {
    let is_wide = area.width >= area.height;
    let (length, breadth) =
        if is_wide { (area.width, area.height) } else { (area.height, area.width) };
    let Cut { at, rooms_before } =
        Cut::choose(length + 1, (breadth + 1) / pitch, rooms, pitch, rng);
    let (mut first, mut second) = (area, area);
    if is_wide {
        first.width = at - 1;
        second.x += at as i32;
        second.width -= at;
    } else {
        first.height = at - 1;
        second.y += at as i32;
        second.height -= at;
    }
    [Part::unsplit(first, rooms_before), Part::unsplit(second, rooms - rooms_before)]
}

/// Where a part is split, and how its rooms are shared out.
struct Cut {
    /// The length of the first half and the wall after it.
    at: u32,
    rooms_before: u32,
}

impl Cut {
    /// A random cut that leaves space for all `rooms`, where `abreast` fit side by side. `span` is
    /// the part's length and one wall.
    #[inline]
    fn choose(span: u32, abreast: u32, rooms: u32, pitch: u32, rng: &mut SeedRng) -> Self {
        let capacity = |span: u32| span / pitch * abreast;
        // The mean of two rolls favours the middle, which keeps rooms from being slivers.
        let slack = span - 2 * pitch;
        let mut at = pitch + (rng.below(slack + 1) + rng.below(slack + 2)) / 2;
        if capacity(at) + capacity(span - at) < rooms {
            // A cut after a whole number of the least rooms wastes no space.
            at -= at % pitch;
        }

        let rounding = u64::from((span - 1) / 2);
        let in_proportion = (u64::from(rooms) * u64::from(at) + rounding) / u64::from(span);
        let least = rooms.saturating_sub(capacity(span - at)).max(1);
        let most = capacity(at).min(rooms - 1);
        Self { at, rooms_before: (in_proportion as u32).clamp(least, most) }
    }
}

/// A cell of the wall between part `first` and the next with a room on both sides, and those rooms.
fn find_door(parts: &[Part], first: usize, rng: &mut SeedRng) -> (Pos, [usize; 2]) {
    let second = parts[first + 1].area;
    let (across, along, length) = if second.x > parts[first].area.x {
        (Pos::new(1, 0), Pos::new(0, 1), second.height)
    } else {
        (Pos::new(0, 1), Pos::new(1, 0), second.width)
    };
    let wall_start = second.corner() - across;
    let mut door = wall_start + along * rng.below(length) as i32;
    // No wall meets this one at its very start, so the search ends there at the latest.
    loop {
        if let Some(before) = room_at(parts, first, door - across)
            && let Some(after) = room_at(parts, first + 1, door + across)
        {
            return (door, [before, after]);
        }
        door = door - along;
    }
}

/// The room at `pos` within part `index`, unless a wall is there.
#[inline]
fn room_at(parts: &[Part], mut index: usize, pos: Pos) -> Option<usize> {
    while let Content::Halves(first) = parts[index].content {
        let second = parts[first as usize + 1].area;
        // Either half is as likely, so `&` and a sum spare the processor a wrong guess.
        let is_in_second = (pos.x >= second.x) & (pos.y >= second.y);
        index = first as usize + usize::from(is_in_second);
    }
    match parts[index].content {
        Content::Room(room) if parts[index].area.contains(pos) => Some(room as usize),
        _ => None,
    }
}
