//! Rooms, with mazes in all the space between them.

use super::{
    Amount, GeneratorError, Maze, Watcher,
    rooms::{check_sizes, lay_out},
    settings,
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
        check_sizes(self.least_size | 1, self.most_size)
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
        let junctions = Area::new(0, 0, (grid.width() - 1) / 2, (grid.height() - 1) / 2);
        let sizes = [self.least_size / 2 + 1, self.most_size.div_ceil(2)];
        let on_grid = |room: Area| {
            Area::new(2 * room.x + 1, 2 * room.y + 1, 2 * room.width - 1, 2 * room.height - 1)
        };
        let rooms: Vec<_> = lay_out(junctions, self.count.of(grid.size()), sizes, 0, rng)?
            .into_iter()
            .map(on_grid)
            .collect();

        self.maze.carve_around(grid, floor, &rooms, rng, watcher)?;
        rooms.iter().for_each(|&room| grid.fill_area(room, floor));
        self.open_doors(grid, floor, door, &rooms, rng);
        Ok(rooms)
    }

    fn open_doors<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        door: T,
        rooms: &[Area],
        rng: &mut SeedRng,
    ) {
        let regions = grid.select(floor).regions();
        let (labels, mut joined) = (regions.to_grid(), DisjointSets::new(regions.len() + 1));
        let mut sites = Vec::new();
        for (index, &room) in rooms.iter().enumerate() {
            let junctions = room.cells().filter(|pos| pos.x & pos.y & 1 == 1);
            let outwards = junctions
                .flat_map(|pos| Pos::SIDES.map(|side| (pos, side)))
                .filter(|&(pos, side)| !room.contains(pos + side));
            let leads_on = |&(pos, side): &(Pos, Pos)| {
                labels.get(pos + side * 2).is_some_and(|&label| label != 0)
            };
            sites.extend(outwards.filter(leads_on).map(|(pos, side)| (pos, side, index)));
        }
        rng.shuffle(&mut sites);

        let mut wants_extra: Vec<_> =
            rooms.iter().map(|_| rng.chance((self.extra_doors * 100.0) as u32, 10_000)).collect();
        for (inside, side, room) in sites {
            let is_needed =
                joined.unite(labels[inside] as usize, labels[inside + side * 2] as usize);
            if is_needed || std::mem::take(&mut wants_extra[room]) {
                grid.set(inside + side, door);
            }
        }
    }
}
