//! Rooms, with mazes in all the space between them.

use super::{
    amount::Amount,
    error::GeneratorError,
    maze::{Maze, lattice::junctions_in},
    room_layout::{RoomLayout, check_sizes},
    settings,
    watcher::Watcher,
};
use crate::{
    common::{
        check::{Check, Checked, check_percent},
        seed::SeedRng,
    },
    grid::{Area, Grid, Pos, disjoint_sets::DisjointSets},
};

settings! {
    /// Rooms joined by mazes. Rooms line up with the maze, so their sizes are odd.
    ///
    /// ```
    /// # use runmap::{Seed, generators::RoomsAndMazes, grid::Grid};
    /// let mut grid = Grid::new(41, 21, '#')?;
    /// let rooms = RoomsAndMazes::default().carve(&mut grid, '.', '+', &mut Seed(1).rng())?;
    /// assert!(rooms.iter().all(|room| room.width % 2 == 1 && room.height % 2 == 1));
    /// assert!(grid.select('#').invert().is_connected());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct RoomsAndMazes {
        /// The number of rooms, exactly.
        pub count: Amount,
        /// The least width and height of a room.
        #[cfg_attr(feature = "bevy", reflect(@1..=20_u32))]
        pub least_size: u32,
        /// The greatest width and height.
        #[cfg_attr(feature = "bevy", reflect(@1..=30_u32))]
        pub most_size: u32,
        /// The maze between them.
        pub maze: Maze,
        /// The chance that a room gets one door more than it needs.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub extra_doors: f32,
    }
}

impl Default for RoomsAndMazes {
    fn default() -> Self {
        Self {
            count: Amount::OnePer(220),
            least_size: 3,
            most_size: 9,
            maze: Maze::default(),
            extra_doors: 60.0,
        }
    }
}

impl Check for RoomsAndMazes {
    fn check(&self) -> Checked {
        self.count.check()?;
        self.maze.check()?;
        check_percent("extra_doors", self.extra_doors)?;
        let least_odd_size = self.least_size / 2 * 2 + 1;
        check_sizes(least_odd_size, self.most_size)
    }
}

impl RoomsAndMazes {
    /// Sets rooms and passages to `floor` and the ways into rooms to `door`, and gives the rooms.
    pub fn carve<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rng: &mut SeedRng,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.carve_watched(grid, floor, door, rng, &mut ())
    }

    pub(crate) fn carve_watched<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<Vec<Area>, GeneratorError> {
        self.check()?;

        // Rooms are laid out on the maze's junctions, two cells to a step.
        let layout = RoomLayout {
            inside: Area::new(0, 0, (grid.width() - 1) / 2, (grid.height() - 1) / 2),
            count: self.count.of(grid.size()),
            least_size: self.least_size / 2 + 1,
            most_size: self.most_size.div_ceil(2),
            gap: 0,
        };
        let on_grid = |room: Area| {
            Area::new(2 * room.x + 1, 2 * room.y + 1, 2 * room.width - 1, 2 * room.height - 1)
        };
        let rooms: Vec<_> = layout.place(rng)?.into_iter().map(on_grid).collect();

        self.maze.carve_around(grid, floor, &rooms, rng, watcher)?;
        for &room in &rooms {
            grid.fill_area(room, floor);
        }
        self.open_doors(grid, floor, door, &rooms, rng);
        Ok(rooms)
    }

    /// Goes through the door sites at random, and opens each that joins what is still apart.
    fn open_doors<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rooms: &[Area],
        rng: &mut SeedRng,
    ) {
        let regions = grid.select(floor).regions();
        let labels = regions.to_grid();
        let mut sites = door_sites(rooms, &labels);
        rng.shuffle(&mut sites);

        let in_ten_thousand = (self.extra_doors * 100.0) as u32;
        let mut wants_extra: Vec<_> =
            rooms.iter().map(|_| rng.chance(in_ten_thousand, 10_000)).collect();
        let mut joined = DisjointSets::new(regions.len() + 1);
        for DoorSite { room, pos, outwards } in sites {
            let (inner, outer) = (labels[pos - outwards], labels[pos + outwards]);
            if joined.unite(inner as usize, outer as usize) {
                grid.set(pos, door);
            } else if wants_extra[room] {
                wants_extra[room] = false;
                grid.set(pos, door);
            }
        }
    }
}

/// A cell of a room's wall, with a junction of the room on one side and floor on the other.
struct DoorSite {
    room: usize,
    pos: Pos,
    outwards: Pos,
}

/// `labels` has the region of each cell, and 0 where there is no floor.
fn door_sites(rooms: &[Area], labels: &Grid<u32>) -> Vec<DoorSite> {
    let is_floor = |pos: Pos| labels.get(pos).is_some_and(|&label| label != 0);
    let mut sites = Vec::new();
    for (room, &area) in rooms.iter().enumerate() {
        for junction in junctions_in(area) {
            for outwards in Pos::SIDES {
                let pos = junction + outwards;
                if !area.contains(pos) && is_floor(pos + outwards) {
                    sites.push(DoorSite { room, pos, outwards });
                }
            }
        }
    }
    sites
}
