//! One floor as it grows, and what may still be dug in it.

use super::marks::{MARGIN, MarkGrid, TileMarks};
use crate::{
    grid::{Area, Grid, Pos, Selection, can_spare},
    level::legend::{Legend, Tile},
};

/// The weight of each ring of tiles round a site, nearest first: 2, 1, 1/2 and 1/4, in quarters.
const CENSUS_WEIGHTS: [u32; MARGIN as usize] = [8, 4, 2, 1];

pub(super) struct GrowingFloor {
    pub tiles: Grid<Tile>,
    /// The number of tiles that are not wall.
    pub open_count: u32,
    pub rooms: Vec<DugRoom>,
    marks: MarkGrid,
    /// All but the outermost tiles.
    inside: Area,
}

#[derive(Clone, Copy)]
pub(super) struct DugRoom {
    pub element: usize,
    pub area: Area,
}

/// How far a corridor can be dug straight on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Probe {
    /// The tiles that have rock all round them.
    pub free: u32,
    /// Whether the tile after those is a wall with bare floor behind it.
    pub meets_floor: bool,
}

impl GrowingFloor {
    /// Starts from `tiles`, in which earlier steps may have dug.
    pub fn new(tiles: &Grid<Tile>, legend: &Legend) -> Self {
        let mut floor = Self {
            tiles: tiles.clone(),
            open_count: 0,
            rooms: Vec::new(),
            marks: MarkGrid::new(tiles.width(), tiles.height()),
            inside: tiles.bounds().shrunk(1),
        };
        for pos in tiles.select_where(|&tile| tile != Tile::WALL).iter() {
            floor.set(pos, tiles[pos], legend);
        }
        floor
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, tile: Tile, legend: &Legend) {
        self.tiles[pos] = tile;
        let old = self.marks[pos];
        if old.has(TileMarks::OPEN) {
            self.open_count -= 1;
        }
        if tile == Tile::WALL {
            self.marks[pos] = TileMarks::ROCK;
            return;
        }
        let mut new = TileMarks::OPEN | old.only(TileMarks::IN_ROOM | TileMarks::RESERVED);
        if legend.is_walkable(tile) {
            new = new | TileMarks::WALKABLE;
        }
        if tile == Tile::FLOOR {
            new = new | TileMarks::BARE;
        }
        self.marks[pos] = new;
        self.open_count += 1;
    }

    /// Digs a room that [`fits`](Self::fits).
    pub fn dig_room(&mut self, element: usize, area: Area) {
        self.tiles.fill_area(area, Tile::FLOOR);
        self.marks.fill_area(
            area,
            TileMarks::OPEN | TileMarks::WALKABLE | TileMarks::BARE | TileMarks::IN_ROOM,
        );
        self.open_count += area.size();
        self.rooms.push(DugRoom { element, area });
    }

    /// Keeps a bare tile for a stair.
    pub fn reserve(&mut self, pos: Pos) {
        self.marks[pos] = self.marks[pos] | TileMarks::RESERVED;
    }

    /// Whether a tile of the floor or its margin has `mark`.
    #[inline]
    pub fn is(&self, pos: Pos, mark: TileMarks) -> bool {
        self.marks[pos].has(mark)
    }

    pub fn walkable(&self, legend: &Legend) -> Selection {
        legend.select_where(&self.tiles, |tile| tile.walkable)
    }

    /// Whether a room there would have walls all round.
    #[inline(always)]
    pub fn fits(&self, area: Area) -> bool {
        let last = Pos::new(area.right() - 1, area.bottom() - 1);
        self.inside.contains(area.corner())
            && self.inside.contains(last)
            && self.marks.count_open(area.grown(1)) == 0
    }

    /// The percentage of the ground round `site` that is open, with nearer tiles weighing more. The
    /// site and the nearest ring, which is its wall, are taken to be rock.
    pub fn census(&self, site: Area) -> f32 {
        let (mut weighted_open, mut weighted_size) = (0, 0);
        // A ring is what one rectangle has more than the one inside it.
        let (mut inner_open, mut inner_size) = (0, site.size());
        for (ring, weight) in (1..).zip(CENSUS_WEIGHTS) {
            let outer = site.grown(ring);
            let outer_open = if ring == 1 { 0 } else { self.marks.count_open(outer) };
            weighted_open += weight * (outer_open - inner_open);
            weighted_size += weight * (outer.size() - inner_size);
            inner_open = outer_open;
            inner_size = outer.size();
        }
        100.0 * weighted_open as f32 / weighted_size as f32
    }

    /// Looks at up to `most` tiles on from `from`, and at the wall after them.
    #[inline]
    pub fn probe(&self, from: Pos, heading: Pos, most: u32) -> Probe {
        let mut next = from + heading;
        if !self.marks.is_rock_across(next, heading) {
            return Probe { free: 0, meets_floor: false };
        }
        let mut free = 0;
        while free < most
            && self.inside.contains(next)
            && self.marks.is_rock_across(next + heading, heading)
        {
            free += 1;
            next = next + heading;
        }
        Probe { free, meets_floor: self.is(next + heading, TileMarks::BARE) }
    }

    /// The number of tiles beside `pos` that can be walked on.
    #[inline]
    pub fn ways_from(&self, pos: Pos) -> usize {
        pos.sides().into_iter().filter(|&side| self.is(side, TileMarks::WALKABLE)).count()
    }

    /// Whether `pos` is bare, and has no thing, door or waiting stair on it or beside it.
    #[inline]
    pub fn is_clear(&self, pos: Pos) -> bool {
        let is_empty = |pos| {
            let marks = self.marks[pos];
            !marks.has(TileMarks::RESERVED)
                && (marks.has(TileMarks::BARE) || !marks.has(TileMarks::OPEN))
        };
        self.is(pos, TileMarks::BARE) && is_empty(pos) && pos.sides().into_iter().all(is_empty)
    }

    /// Whether blocking `pos` leaves all that it joined still joined.
    pub fn can_spare(&self, pos: Pos) -> bool {
        can_spare(Pos::RING.map(|step| self.is(pos + step, TileMarks::WALKABLE)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A floor of 20 x 20, with a room of 4 x 4 at (10, 8).
    fn floor_with_a_room() -> GrowingFloor {
        let rock = Grid::new(20, 20, Tile::WALL).expect("it is small");
        let mut floor = GrowingFloor::new(&rock, &Legend::default());
        floor.dig_room(0, Area::new(10, 8, 4, 4));
        floor
    }

    #[test]
    fn a_room_fits_only_with_walls_all_round() {
        let floor = floor_with_a_room();
        assert!(floor.fits(Area::new(1, 1, 8, 18)));
        assert!(!floor.fits(Area::new(0, 1, 8, 18)), "it takes the edge");
        assert!(!floor.fits(Area::new(7, 5, 3, 3)), "it touches the room's corner");
    }

    #[test]
    fn a_census_weighs_each_tile_by_its_ring() {
        let floor = floor_with_a_room();
        let site = Area::new(6, 6, 3, 3);
        let (mut open, mut all) = (0, 0);
        for pos in site.grown(MARGIN).cells().filter(|&pos| !site.contains(pos)) {
            let ring = (1..).position(|reach| site.grown(reach).contains(pos)).expect("in a ring");
            all += CENSUS_WEIGHTS[ring];
            if floor.tiles[pos] != Tile::WALL {
                open += CENSUS_WEIGHTS[ring];
            }
        }
        assert!(open > 0);
        assert_eq!(floor.census(site), 100.0 * open as f32 / all as f32);
    }

    #[test]
    fn a_probe_stops_short_of_a_wall_and_of_the_edge() {
        let floor = floor_with_a_room();
        let east = |y, most| floor.probe(Pos::new(3, y), Pos::new(1, 0), most);
        assert_eq!(east(9, 30), Probe { free: 5, meets_floor: true });
        assert_eq!(east(9, 2), Probe { free: 2, meets_floor: false });
        assert_eq!(east(7, 30), Probe { free: 5, meets_floor: false });
        assert_eq!(east(2, 30), Probe { free: 15, meets_floor: false });
    }
}
