//! One floor as it grows, and what may still be dug in it.

use crate::{
    grid::{Area, Grid, Pos, Selection, can_spare},
    level::{Legend, Tile},
};

/// The weight of each ring of tiles round a site, nearest first: 2, 1, 1/2 and 1/4, in quarters.
const CENSUS_WEIGHTS: [u32; 4] = [8, 4, 2, 1];
/// Rock round the floor, as far as a census looks.
const MARGIN: u32 = CENSUS_WEIGHTS.len() as u32;
/// Tiles are counted this many at a time, one to each byte of a number.
const LANES: usize = 16;

/// What is known of a tile. Rock has none of these, and every other tile is `OPEN`.
type Marks = u8;
const OPEN: Marks = 1;
pub(super) const WALKABLE: Marks = 2;
/// Plain floor.
pub(super) const BARE: Marks = 4;
pub(super) const IN_ROOM: Marks = 8;
/// A stair waits there for the room at its far end.
const RESERVED: Marks = 16;

pub(super) struct Floor {
    pub tiles: Grid<Tile>,
    /// The number of tiles that are not wall.
    pub open_count: u32,
    /// Each room's element and its tiles.
    pub rooms: Vec<(usize, Area)>,
    /// Row by row, within the margin.
    marks: Vec<Marks>,
    stride: usize,
    /// All but the outermost tiles.
    inside: Area,
}

/// How far a corridor can be dug straight on.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// The tiles that have rock all round them.
    pub free: u32,
    /// Whether the tile after those is a wall with bare floor behind it.
    pub meets_floor: bool,
}

impl Floor {
    pub fn new(tiles: &Grid<Tile>, legend: &Legend) -> Self {
        let stride = (tiles.width() + MARGIN) as usize;
        let rows = (tiles.height() + 2 * MARGIN) as usize;
        let mut floor = Self {
            tiles: tiles.clone(),
            open_count: 0,
            rooms: Vec::new(),
            marks: vec![0; stride * rows + MARGIN as usize + LANES],
            stride,
            inside: tiles.bounds().shrunk(1),
        };
        let dug = tiles.select_where(|&tile| tile != Tile::WALL);
        dug.iter().for_each(|pos| floor.set(pos, tiles[pos], legend));
        floor
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, tile: Tile, legend: &Legend) {
        self.tiles[pos] = tile;
        let index = self.index(pos);
        let old = self.marks[index];
        let new = match tile {
            Tile::WALL => 0,
            _ => {
                let own = (WALKABLE * u8::from(legend.is_walkable(tile)))
                    | (BARE * u8::from(tile == Tile::FLOOR));
                OPEN | own | old & (IN_ROOM | RESERVED)
            }
        };
        self.marks[index] = new;
        self.open_count = self.open_count + u32::from(new & OPEN) - u32::from(old & OPEN);
    }

    /// Digs a room that [`fits`](Self::fits).
    pub fn dig_room(&mut self, element: usize, area: Area) {
        self.tiles.fill_area(area, Tile::FLOOR);
        let first = self.index(area.corner());
        for row in self.marks[first..].chunks_mut(self.stride).take(area.height as usize) {
            row[..area.width as usize].fill(OPEN | WALKABLE | BARE | IN_ROOM);
        }
        self.open_count += area.size();
        self.rooms.push((element, area));
    }

    /// Keeps a bare tile for a stair.
    pub fn reserve(&mut self, pos: Pos) {
        let index = self.index(pos);
        self.marks[index] |= RESERVED;
    }

    /// Whether a tile of the floor or its margin has `mark`.
    #[inline]
    pub fn is(&self, pos: Pos, mark: Marks) -> bool {
        self.marks[self.index(pos)] & mark != 0
    }

    pub fn walkable(&self, legend: &Legend) -> Selection {
        legend.select_where(&self.tiles, |tile| tile.walkable)
    }

    /// Whether a room there would have walls all round.
    #[inline(always)]
    pub fn fits(&self, area: Area) -> bool {
        let last = Pos::new(area.right() - 1, area.bottom() - 1);
        self.inside.contains(area.corner()) & self.inside.contains(last)
            && self.count_open(area.grown(1)) == 0
    }

    /// The percentage of the ground round `area` that is open, with nearer tiles weighing more.
    pub fn census(&self, area: Area) -> f32 {
        let (mut open, mut all, mut within) = (0, 0, (0, area.size()));
        for (ring, weight) in (1..).zip(CENSUS_WEIGHTS) {
            let reach = area.grown(ring);
            // The nearest ring is the site's own wall, which is known to be rock.
            let now = (if ring == 1 { 0 } else { self.count_open(reach) }, reach.size());
            open += weight * (now.0 - within.0);
            all += weight * (now.1 - within.1);
            within = now;
        }
        100.0 * open as f32 / all as f32
    }

    /// `area` is a site and what lies round it, so that no column's count passes 127.
    #[inline(always)]
    fn count_open(&self, area: Area) -> u32 {
        const EACH_BYTE: u128 = u128::MAX / 0xFF;
        const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let (mut count, mut first, mut left) = (0, self.index(area.corner()), area.width as usize);
        loop {
            let wanted = (EACH_BYTE * u128::from(OPEN)) >> (8 * LANES.saturating_sub(left));
            let mut columns = 0;
            for row in 0..area.height as usize {
                let at = first + row * self.stride;
                let marks = self.marks[at..at + LANES].try_into().unwrap_or_default();
                columns += u128::from_le_bytes(marks) & wanted;
            }
            let bytes = columns as u64 + (columns >> 64) as u64;
            let pairs = (bytes & LOW_BYTES) + (bytes >> 8 & LOW_BYTES);
            count += (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32;
            if left <= LANES {
                return count;
            }
            (first, left) = (first + LANES, left - LANES);
        }
    }

    /// Looks at up to `most` tiles on from `from`, and at the wall after them.
    #[inline]
    pub fn probe(&self, from: Pos, heading: Pos, most: u32) -> Probe {
        let [ahead, aside] =
            [heading, Pos::new(heading.y, heading.x)].map(|step| self.offset(step));
        let at = |index: isize| self.marks[index as usize];
        let is_rock_across = |index: isize| at(index - aside) | at(index) | at(index + aside) == 0;
        let (mut pos, mut index) = (from + heading, self.index(from + heading) as isize);
        if !is_rock_across(index) {
            return Probe { free: 0, meets_floor: false };
        }
        let mut free = 0;
        while (free < most) & self.inside.contains(pos) & is_rock_across(index + ahead) {
            (free, pos, index) = (free + 1, pos + heading, index + ahead);
        }
        Probe { free, meets_floor: at(index + ahead) & BARE != 0 }
    }

    /// The number of tiles beside `pos` that can be walked on.
    #[inline]
    pub fn ways_from(&self, pos: Pos) -> u32 {
        pos.sides().into_iter().map(|side| u32::from(self.is(side, WALKABLE))).sum()
    }

    /// Whether `pos` is bare, and has no thing, door or waiting stair on it or beside it.
    #[inline]
    pub fn is_clear(&self, pos: Pos) -> bool {
        let is_empty = |pos| !self.is(pos, RESERVED) & (self.is(pos, BARE) | !self.is(pos, OPEN));
        self.is(pos, BARE)
            & is_empty(pos)
            & pos.sides().into_iter().fold(true, |all, side| all & is_empty(side))
    }

    /// Whether blocking `pos` leaves all that it joined still joined.
    pub fn can_spare(&self, pos: Pos) -> bool {
        can_spare(Pos::RING.map(|step| self.is(pos + step, WALKABLE)))
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        self.offset(pos + Pos::new(MARGIN as i32, MARGIN as i32)) as usize
    }

    #[inline]
    fn offset(&self, step: Pos) -> isize {
        step.y as isize * self.stride as isize + step.x as isize
    }
}
