//! Tile grids, each job beside its fastest peer. Generators are timed with their grid's allocation.
//!
//! Where both sides should give the same cells, that is checked before they are timed. A failure on
//! either side ends the run.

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
    report.compare_sizes("grid: expanding a selection", "terrain-forge", 20.0, expanding);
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
    report.compare_sizes("grid: flood fill", "terrain-forge", 5.0, flood_fill);
    report.compare_sizes("grid: Prim maze", "knossos", 5.0, |width, height| {
        let builder = |seed| {
            knossos::maze::OrthogonalMazeBuilder::new()
                .width((width as usize - 1) / 2)
                .height((height as usize - 1) / 2)
                .seed(Some(seed))
        };
        let maze = Maze { algorithm: MazeAlgorithm::Prim, ..Maze::default() };
        let theirs =
            time(|seed| builder(seed).algorithm(Box::new(knossos::maze::Prim::new())).build());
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
                    .expect("both lengths are odd")
                    .generate(&mut StdRng::seed_from_u64(seed))
            });
            let fastest = irrgarten.min(theirs(width, height, forge::Maze::default()));
            (fastest, ours(width, height, |grid, rng| Maze::default().carve(grid, FLOOR, rng)))
        },
    );
    report.compare_sizes("grid: distance field", "grid_search", 2.0, distance_field);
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
        // The peer gives up after three tries for each room, so it makes at most this many.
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

/// A cave to work on, in our grid and in terrain-forge's, and a cell of its largest region.
struct Sample {
    grid: Grid<u8>,
    forge_grid: terrain_forge::Grid,
    from: Pos,
}

impl Sample {
    fn new(width: u32, height: u32, seed: u64) -> Self {
        let (mut grid, mut rng) = (blank(width, height), Seed(seed).rng());
        let caves = Caves { percent: 58.0, ..Caves::default() };
        caves.carve(&mut grid, FLOOR, &mut rng).expect("the settings are valid");
        let from = grid.select(FLOOR).largest_region().pick(&mut rng).expect("there is a cave");
        let mut forge_grid = terrain_forge::Grid::new(width as usize, height as usize);
        for pos in grid.select(FLOOR).iter() {
            forge_grid.set(pos.x, pos.y, Tile::Floor);
        }
        Self { grid, forge_grid, from }
    }
}

/// Going round many caves keeps the processor from learning one by heart.
fn samples(width: u32, height: u32) -> Vec<Sample> {
    let count = (2_000_000 / u64::from(width * height)).clamp(2, 64);
    (0..count).map(|seed| Sample::new(width, height, seed)).collect()
}

fn time_on<T>(samples: &[Sample], mut job: impl FnMut(&Sample) -> T) -> f64 {
    time(|turn| job(&samples[turn as usize % samples.len()]))
}

/// The floor grown by two steps. The peer works from grid to grid and spares the outermost cells,
/// so our time includes selecting, clipping and filling. Both include a copy of the grid.
fn expanding(width: u32, height: u32) -> (f64, f64) {
    let theirs = |sample: &Sample| {
        let mut grid = sample.forge_grid.clone();
        terrain_forge::effects::dilate(&mut grid, 2);
        grid
    };
    let ours = |sample: &Sample| {
        let mut grid = sample.grid.clone();
        let inside = grid.bounds().shrunk(1);
        grid.select(FLOOR).expand(2, Neighbours::Four).within(inside).fill(&mut grid, FLOOR);
        grid
    };
    let samples = samples(width, height);
    for sample in &samples {
        let (theirs, ours) = (theirs(sample), ours(sample));
        let agree = |(x, y, tile): (usize, usize, &Tile)| {
            tile.is_floor() == (ours[(x as i32, y as i32)] == FLOOR)
        };
        assert!(theirs.iter().all(agree), "the expanded floors differ");
    }
    (time_on(&samples, theirs), time_on(&samples, ours))
}

/// The region round one cell. The peer gives its cells as a list, and we as a selection.
fn flood_fill(width: u32, height: u32) -> (f64, f64) {
    let theirs = |sample: &Sample| {
        sample.forge_grid.flood_fill(sample.from.x as usize, sample.from.y as usize)
    };
    let ours = |sample: &Sample| sample.grid.select_region(sample.from);
    let samples = samples(width, height);
    for sample in &samples {
        let mut listed = sample.grid.select_none();
        for (x, y) in theirs(sample) {
            listed.insert((x as i32, y as i32));
        }
        assert!(listed == ours(sample), "the regions differ");
    }
    (time_on(&samples, theirs), time_on(&samples, ours))
}

struct Walls<'a>(&'a Grid<u8>);

impl SolidGrid for Walls<'_> {
    fn is_solid(&self, Coord { x, y }: Coord) -> Option<bool> {
        self.0.get((x, y)).map(|&cell| cell == WALL)
    }
}

/// The distances from one cell. The peer reuses its buffers, and also keeps a direction for each
/// cell.
fn distance_field(width: u32, height: u32) -> (f64, f64) {
    let size = Size::new(width, height);
    let mut context = BfsContext::new(size);
    let mut map = UniformDistanceMap::new(size, CardinalDirections);
    let mut theirs = |sample: &Sample, map: &mut UniformDistanceMap<u32, CardinalDirections>| {
        let from = Coord::new(sample.from.x, sample.from.y);
        context
            .populate_uniform_distance_map(&Walls(&sample.grid), from, Default::default(), map)
            .expect("it starts on floor")
    };
    let ours = |sample: &Sample| sample.grid.select(FLOOR).distances([sample.from]);
    let samples = samples(width, height);
    for sample in &samples {
        theirs(sample, &mut map);
        let ours = ours(sample);
        let agree = |pos: Pos| map.cost(Coord::new(pos.x, pos.y)) == ours.get(pos);
        assert!(sample.grid.bounds().cells().all(agree), "the distances differ");
    }
    (time_on(&samples, |sample| theirs(sample, &mut map)), time_on(&samples, ours))
}
