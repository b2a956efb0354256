//! One floor as it grows, and what may still be dug in it.

use crate::{
    grid::{Area, Grid, Pos, Selection},
    level::{Level, Tile},
};

/// The weight of each ring of tiles round a site, nearest first: 2, 1, 1/2 and 1/4, in quarters.
const CENSUS_WEIGHTS: [u32; 4] = [8, 4, 2, 1];

pub(super) struct Floor {
    pub tiles: Grid<Tile>,
    /// All that is not wall, and its number.
    pub open: Selection,
    pub open_count: u32,
    pub walkable: Selection,
    pub in_rooms: Selection,
    /// Where stairs wait for the rooms at their far ends.
    pub reserved: Selection,
    /// Each room's element and its tiles.
    pub rooms: Vec<(usize, Area)>,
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
    pub fn new(level: &Level, number: u32) -> Self {
        let tiles = level.floors[number as usize].tiles.clone();
        let open = tiles.select(Tile::WALL).invert();
        let open_count = open.len();
        let walkable = if open_count == 0 { open.clone() } else { level.walkable(number) };
        Self {
            in_rooms: open.cleared(),
            reserved: open.cleared(),
            open,
            open_count,
            walkable,
            rooms: Vec::new(),
            inside: tiles.bounds().shrunk(1),
            tiles,
        }
    }

    pub fn set(&mut self, pos: Pos, tile: Tile, is_walkable: bool) {
        self.tiles[pos] = tile;
        if tile == Tile::WALL {
            self.open_count -= u32::from(self.open.remove(pos));
        } else {
            self.open_count += u32::from(self.open.insert(pos));
        }
        if is_walkable {
            self.walkable.insert(pos)
        } else {
            self.walkable.remove(pos)
        };
    }

    /// Digs a room that [`fits`](Self::fits).
    pub fn dig_room(&mut self, element: usize, area: Area) {
        self.tiles.fill_area(area, Tile::FLOOR);
        [&mut self.open, &mut self.walkable, &mut self.in_rooms]
            .into_iter()
            .for_each(|cells| cells.insert_area(area));
        self.open_count += area.size();
        self.rooms.push((element, area));
    }

    /// Whether a room there would have walls all round.
    pub fn fits(&self, area: Area) -> bool {
        !self.open.contains(area.corner())
            && area.intersection(self.inside) == area
            && !self.open.touches(area.grown(1))
    }

    /// The percentage of the ground round `area` that is open, with nearer tiles weighing more.
    pub fn census(&self, area: Area) -> f32 {
        let (mut open, mut all, mut within) = (0, 0, (0, area.size()));
        for (ring, weight) in (1..).zip(CENSUS_WEIGHTS) {
            let reach = area.grown(ring);
            // The nearest ring is the site's own wall, which is known to be rock.
            let now = (if ring == 1 { 0 } else { self.open.count_in(reach) }, reach.size());
            (open, all, within) =
                (open + weight * (now.0 - within.0), all + weight * (now.1 - within.1), now);
        }
        100.0 * open as f32 / all as f32
    }

    #[inline]
    fn is_rock(&self, pos: Pos) -> bool {
        self.tiles.get(pos).is_none_or(|&tile| tile == Tile::WALL)
    }

    #[inline]
    pub fn is_bare(&self, pos: Pos) -> bool {
        self.tiles.get(pos) == Some(&Tile::FLOOR)
    }

    /// Looks at up to `most` tiles on from `from`, and at the wall after them.
    pub fn probe(&self, from: Pos, heading: Pos, most: u32) -> Probe {
        let aside = Pos::new(heading.y, heading.x);
        let is_rock_across =
            |pos: Pos| self.is_rock(pos - aside) & self.is_rock(pos) & self.is_rock(pos + aside);
        let mut pos = from + heading;
        if !is_rock_across(pos) {
            return Probe { free: 0, meets_floor: false };
        }
        let mut free = 0;
        while free < most && self.inside.contains(pos) && is_rock_across(pos + heading) {
            (free, pos) = (free + 1, pos + heading);
        }
        Probe { free, meets_floor: self.is_bare(pos + heading) }
    }

    /// The number of tiles beside `pos` that can be walked on.
    pub fn ways_from(&self, pos: Pos) -> usize {
        pos.sides().into_iter().filter(|&side| self.walkable.contains(side)).count()
    }
}
