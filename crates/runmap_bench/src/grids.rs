//! Tile grids, each job beside its fastest peer. Generators are timed with their grid's allocation.

use direction::CardinalDirections;
use grid_search::{BfsContext, Coord, Size, SolidGrid, UniformDistanceMap};
use rand::{SeedableRng, rngs::StdRng};
use runmap::{
    Seed, SeedRng,
    generators::{Bsp, Caves, DrunkWalk, Hallways, Maze, MazeAlgorithm, Rooms},
    grid::{Grid, Neighbours, Pos},
};
use terrain_forge::{Algorithm, Tile, algorithms as forge};

use crate::report::{Report, time};

const WALL: u8 = 0;
const FLOOR: u8 = 1;

pub fn run(report: &mut Report) {
    report.compare_sizes("grid: selection chain", "terrain-forge", 20.0, selection_chain);
    report.compare_sizes("grid: cellular caves", "terrain-forge", 20.0, |width, height| {
        let caves = Caves { percent: 45.0, ..Caves::default() };
        (
            theirs(width, height, forge::CellularAutomata::default()),
            ours(width, height, |grid, rng| caves.carve(grid, FLOOR, rng)),
        )
    });
    report.compare_sizes("grid: drunk walk to 40%", "terrain-forge", 5.0, |width, height| {
        let uncapped = forge::DrunkardWalk::new(forge::DrunkardConfig {
            floor_percent: 0.4,
            max_iterations: usize::MAX,
        });
        (
            theirs(width, height, uncapped),
            ours(width, height, |grid, rng| DrunkWalk::default().carve(grid, FLOOR, rng)),
        )
    });
    report.compare_sizes("grid: flood fill", "grid_search", 5.0, |width, height| {
        search(width, height, |grid, from| grid.select_region(from))
    });
    report.compare_sizes("grid: Prim maze", "knossos", 5.0, |width, height| {
        let builder = || {
            knossos::maze::OrthogonalMazeBuilder::new()
                .width((width as usize - 1) / 2)
                .height((height as usize - 1) / 2)
        };
        let maze = Maze { algorithm: MazeAlgorithm::Prim, ..Maze::default() };
        let theirs = time(|_| builder().algorithm(Box::new(knossos::maze::Prim::new())).build());
        (theirs, ours(width, height, |grid, rng| maze.carve(grid, FLOOR, rng)))
    });
    report.compare_sizes(
        "grid: backtracker maze",
        "irrgarten, terrain-forge",
        3.0,
        |width, height| {
            let odd = |length: u32| (length as usize - 1) | 1;
            let irrgarten = time(|seed| {
                irrgarten::Maze::new(odd(width), odd(height))
                    .map(|maze| maze.generate(&mut StdRng::seed_from_u64(seed)))
            });
            let fastest = irrgarten.min(theirs(width, height, forge::Maze::default()));
            (fastest, ours(width, height, |grid, rng| Maze::default().carve(grid, FLOOR, rng)))
        },
    );
    report.compare_sizes("grid: distance field", "grid_search", 2.0, |width, height| {
        search(width, height, |grid, from| grid.select(FLOOR).distances([from]))
    });
    report.compare_sizes("grid: BSP", "terrain-forge", 2.0, |width, height| {
        let max_depth = (f64::from(width * height) / 250.0).log2().round() as usize;
        let theirs = theirs(
            width,
            height,
            forge::Bsp::new(forge::BspConfig { max_depth, ..Default::default() }),
        );
        // The peer stops splitting a part that is too small, so it makes at most this many rooms.
        let bsp = Bsp { splits: ((1 << max_depth) - 1).into(), least_size: 4 };
        (theirs, ours(width, height, |grid, rng| bsp.carve(grid, FLOOR, 2, rng)))
    });
    report.compare_sizes("grid: random rooms", "terrain-forge", 2.0, |width, height| {
        let count = width * height / 200;
        let theirs = theirs(
            width,
            height,
            forge::SimpleRooms::new(forge::SimpleRoomsConfig {
                max_rooms: count as usize,
                ..Default::default()
            }),
        );
        let rooms = Rooms {
            count: count.into(),
            least_size: 4,
            most_size: 10,
            hallways: Hallways::Straight,
        };
        (theirs, ours(width, height, |grid, rng| rooms.carve(grid, FLOOR, FLOOR, rng)))
    });
}

pub fn theirs(width: u32, height: u32, algorithm: impl Algorithm<Tile>) -> f64 {
    time(|seed| {
        let mut grid = terrain_forge::Grid::new(width as usize, height as usize);
        algorithm.generate(&mut grid, seed);
        grid
    })
}

fn ours<T, E: std::fmt::Debug>(
    width: u32,
    height: u32,
    carve: impl Fn(&mut Grid<u8>, &mut SeedRng) -> Result<T, E>,
) -> f64 {
    time(|seed| {
        let mut grid = blank(width, height);
        (carve(&mut grid, &mut Seed(seed).rng()).expect("the settings fit"), grid)
    })
}

fn blank(width: u32, height: u32) -> Grid<u8> {
    Grid::new(width, height, WALL).expect("the size is allowed")
}

/// Caves to work on, and a cell of each one's largest. Going round many keeps the processor from
/// learning one by heart.
fn sample_caves(width: u32, height: u32) -> Vec<(Grid<u8>, Pos)> {
    let cave = |seed| {
        let (mut grid, mut rng) = (blank(width, height), Seed(seed).rng());
        Caves { percent: 58.0, ..Caves::default() }
            .carve(&mut grid, FLOOR, &mut rng)
            .expect("the settings are valid");
        let from = grid.select(FLOOR).largest_region().pick(&mut rng).expect("there is a cave");
        (grid, from)
    };
    (0..(2_000_000 / u64::from(width * height)).clamp(2, 64)).map(cave).collect()
}

/// Floor with three or more of its eight neighbours wall, expanded by two, and filled.
fn selection_chain(width: u32, height: u32) -> (f64, f64) {
    let caves = sample_caves(width, height);
    let copy = |(grid, _): &(Grid<u8>, Pos)| {
        let mut copy = terrain_forge::Grid::new(width as usize, height as usize);
        grid.select(FLOOR).iter().for_each(|pos| _ = copy.set(pos.x, pos.y, Tile::Floor));
        copy
    };
    let copies: Vec<terrain_forge::Grid> = caves.iter().map(copy).collect();
    let theirs = time(|turn| {
        let mut grid = copies[turn as usize % copies.len()].clone();
        let mut selected = terrain_forge::Grid::new(width as usize, height as usize);
        let cells = || (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        for (x, y) in cells().filter(|&(x, y)| grid.get(x, y) == Some(&Tile::Floor)) {
            if Pos::RING
                .iter()
                .filter(|step| grid.get(x + step.x, y + step.y) == Some(&Tile::Wall))
                .count()
                >= 3
            {
                selected.set(x, y, Tile::Floor);
            }
        }
        terrain_forge::effects::dilate(&mut selected, 2);
        cells()
            .filter(|&(x, y)| selected.get(x, y) == Some(&Tile::Floor))
            .for_each(|(x, y)| _ = grid.set(x, y, Tile::Floor));
        grid
    });
    let ours = time(|turn| {
        let mut grid = caves[turn as usize % caves.len()].0.clone();
        let by_walls =
            grid.select(FLOOR).with_neighbours(&grid.select(WALL), Neighbours::Eight, 3..);
        by_walls.expand(2, Neighbours::Four).fill(&mut grid, FLOOR);
        grid
    });
    (theirs, ours)
}

struct Walls<'a>(&'a Grid<u8>);

impl SolidGrid for Walls<'_> {
    fn is_solid(&self, Coord { x, y }: Coord) -> Option<bool> {
        self.0.get((x, y)).map(|&cell| cell == WALL)
    }
}

/// The peer's distance map, with its buffers reused, beside `job`.
fn search<T>(width: u32, height: u32, job: impl Fn(&Grid<u8>, Pos) -> T) -> (f64, f64) {
    let (caves, size) = (sample_caves(width, height), Size::new(width, height));
    let (mut context, mut map) =
        (BfsContext::new(size), UniformDistanceMap::<u32, _>::new(size, CardinalDirections));
    let cave = |turn: u64| &caves[turn as usize % caves.len()];
    let theirs = time(|turn| {
        let (grid, from) = cave(turn);
        context
            .populate_uniform_distance_map(
                &Walls(grid),
                Coord::new(from.x, from.y),
                Default::default(),
                &mut map,
            )
            .expect("it starts on floor")
    });
    (theirs, time(|turn| job(&cave(turn).0, cave(turn).1)))
}
