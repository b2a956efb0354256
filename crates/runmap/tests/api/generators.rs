//! Each generator and finishing step alone, on a grid of `char`.

use proptest::{prelude::*, sample::select};
use runmap::{
    Seed,
    generators::*,
    grid::{Area, Grid, Neighbours, Pos},
};

use crate::level_checker::region_sizes;

fn walls(width: u32, height: u32) -> Grid<char> {
    Grid::new(width, height, '#').unwrap()
}

fn count(grid: &Grid<char>, glyph: char) -> u32 {
    grid.cells().iter().filter(|&&cell| cell == glyph).count() as u32
}

fn is_one_enclosed_region(grid: &Grid<char>) -> bool {
    let inside = grid.bounds().shrunk(1);
    region_sizes(grid, ".+,").len() == 1
        && grid.iter().all(|(pos, &cell)| cell == '#' || inside.contains(pos))
}

/// Pairs of open cells side by side, less the cells, plus one: 0 for a tree.
fn loops(grid: &Grid<char>) -> i64 {
    let open = grid.select_where(|&cell| cell != '#');
    let links = open
        .iter()
        .flat_map(|pos| [pos + Pos::new(1, 0), pos + Pos::new(0, 1)])
        .filter(|&pos| open.contains(pos));
    links.count() as i64 - i64::from(open.len()) + 1
}

fn assert_rooms(grid: &Grid<char>, rooms: &[Area], sizes: std::ops::RangeInclusive<u32>) {
    for (index, room) in rooms.iter().enumerate() {
        assert!(
            sizes.contains(&room.width)
                && sizes.contains(&room.height)
                && room.cells().all(|pos| grid[pos] == '.'),
            "{room:?}"
        );
        assert!(
            rooms[..index].iter().all(|other| other.grown(1).intersection(*room).size() == 0),
            "{room:?} touches another"
        );
    }
}

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn bsp_makes_the_rooms_asked_for(seed: u64, (width, height) in (3..50_u32, 3..40_u32), splits in 0..30_u32, least_size in 1..6_u32, door in select(&['+', '.'])) {
        let mut grid = walls(width, height);
        let fit = ((width - 1) / (least_size + 1)) * ((height - 1) / (least_size + 1));
        let outcome = Bsp { splits: splits.into(), least_size }.carve(&mut grid, '.', door, &mut Seed(seed).rng());
        if splits >= fit {
            prop_assert_eq!((outcome, count(&grid, '.')), (Err(GeneratorError::TooMany { what: "rooms", wanted: splits + 1, fit }), 0));
            return Ok(());
        }
        let graph = outcome.unwrap();
        assert_rooms(&grid, &graph.rooms, least_size..=50);
        prop_assert!(graph.rooms.len() as u32 == splits + 1 && is_one_enclosed_region(&grid));
        prop_assert_eq!(grid.size() - count(&grid, '#'), graph.rooms.iter().map(|room| room.size()).sum::<u32>() + splits);

        let hops = graph.hops_from(0);
        for &(pos, rooms) in &graph.doors {
            prop_assert!(grid[pos] == door && hops[rooms[0]].abs_diff(hops[rooms[1]]) == 1);
            prop_assert!(rooms.iter().all(|&room| pos.sides().iter().any(|&side| graph.rooms[room].contains(side))));
        }
        for (index, room) in graph.rooms.iter().enumerate() {
            let mut without = grid.clone();
            without.fill_area(room.grown(1), '#');
            prop_assert_eq!(region_sizes(&without, ".+").len() > 1, graph.essential_rooms().contains(&index));
        }
    }

    #[test]
    fn a_drunk_walk_meets_its_share_or_says_that_it_cannot(seed: u64, (width, height) in (1..60_u32, 1..30_u32), percent in 0..101_u32) {
        let mut grid = walls(width, height);
        let (wanted, fit) = ((width * height * percent + 50) / 100, grid.bounds().shrunk(1).size());
        let outcome = DrunkWalk { percent: percent as f32 }.carve(&mut grid, '.', &mut Seed(seed).rng());
        prop_assert_eq!((outcome.is_ok(), count(&grid, '.')), if wanted <= fit { (true, wanted) } else { (false, 0) });
        prop_assert!(count(&grid, '.') == 0 || is_one_enclosed_region(&grid));
    }

    #[test]
    fn random_rooms_are_counted_sized_and_joined(
        seed: u64, (width, height) in (3..60_u32, 3..40_u32), wanted in 1..25_u32, (least_size, more) in (1..6_u32, 0..4_u32),
        hallways in select(&[Hallways::Unjoined, Hallways::Straight, Hallways::Diagonal]),
    ) {
        let mut grid = walls(width, height);
        let fit = ((width - 1) / (least_size + 1)) * ((height - 1) / (least_size + 1));
        let settings = Rooms { count: wanted.into(), least_size, most_size: least_size + more, hallways };
        match settings.carve(&mut grid, '.', ',', &mut Seed(seed).rng()) {
            Err(error) => assert!(wanted > fit && error == GeneratorError::TooMany { what: "rooms", wanted, fit }),
            Ok(rooms) => {
                assert_rooms(&grid, &rooms, least_size..=least_size + more);
                let regions = if hallways == Hallways::Unjoined { wanted } else { 1 };
                prop_assert_eq!((rooms.len() as u32, region_sizes(&grid, ".,").len() as u32), (wanted, regions));
            }
        }
    }

    #[test]
    fn mazes_are_perfect_until_they_are_braided(seed: u64, (width, height) in (5..40_u32, 5..30_u32), algorithm in select(&[MazeAlgorithm::Backtracker, MazeAlgorithm::Prim])) {
        let [perfect, braided] = [0.0, 100.0].map(|braid| {
            let mut grid = walls(width, height);
            Maze { algorithm, braid }.carve(&mut grid, '.', &mut Seed(seed).rng()).unwrap();
            grid
        });
        prop_assert!(is_one_enclosed_region(&perfect) && is_one_enclosed_region(&braided) && loops(&perfect) == 0);
        prop_assert_eq!(count(&perfect, '.'), 2 * ((width - 1) / 2) * ((height - 1) / 2) - 1);
        prop_assert!(dead_ends(&braided.select('.'), &braided.select_none()).is_empty());
        prop_assert_eq!(dead_ends(&perfect.select('.'), &perfect.select_none()).len(), count(&perfect, '.') - 1);
    }

    #[test]
    fn rooms_and_mazes_are_one_region(seed: u64, (width, height) in (13..50_u32, 13..40_u32), wanted in 0..9_u32) {
        let mut grid = walls(width, height);
        let settings = RoomsAndMazes { count: wanted.into(), least_size: 3, most_size: 8, ..RoomsAndMazes::default() };
        let rooms = settings.carve(&mut grid, '.', '+', &mut Seed(seed).rng()).unwrap();
        assert_rooms(&grid, &rooms, 3..=7);
        prop_assert!(rooms.len() as u32 == wanted && is_one_enclosed_region(&grid));
    }

    #[test]
    fn caves_follow_their_rule(seed: u64, birth in prop::collection::vec(0..9_u32, 0..5), survival in prop::collection::vec(0..9_u32, 0..7)) {
        let [before, after] = [0, 1].map(|passes| {
            let mut grid = walls(70, 8);
            Caves { percent: 50.0, passes, birth: birth.clone(), survival: survival.clone() }.carve(&mut grid, '.', &mut Seed(seed).rng()).unwrap();
            grid
        });
        for pos in before.bounds().shrunk(1).cells() {
            let neighbours = Pos::RING.iter().filter(|&&step| before[pos + step] == '.').count() as u32;
            prop_assert_eq!(after[pos] == '.', if before[pos] == '.' { &survival } else { &birth }.contains(&neighbours));
        }
    }

    #[test]
    fn islands_cover_their_share_and_can_be_joined(seed: u64, (width, height) in (8..70_u32, 8..40_u32), percent in 5..101_u32, size in 2..20_u32) {
        let mut grid = walls(width, height);
        Islands { percent: percent as f32, size, octaves: 3 }.carve(&mut grid, '.', &mut Seed(seed).rng()).unwrap();
        prop_assert_eq!(count(&grid, '.'), ((width - 2) * (height - 2) * percent + 50) / 100);
        join_regions(&grid.select('.'), &grid.select_all()).unwrap().fill(&mut grid, ',');
        prop_assert!(is_one_enclosed_region(&grid));
    }

    #[test]
    fn placement_keeps_its_distances_and_blocks_no_way(seed: u64) {
        let (mut grid, mut rng) = (walls(50, 30), Seed(seed).rng());
        Rooms::default().carve(&mut grid, '.', '.', &mut rng).unwrap();
        let floor = grid.select('.');
        let placement = Placement::default().thing("enemy", 5, &floor).obstacle("crate", 15, &floor).thing("start", 1, &floor).thing("key", 1, &floor);
        let placement = placement.apart("start", "enemy", 12..).apart("enemy", "enemy", 3..).apart("key", "start", 4..=6);
        let places = placement.solve(&floor, &mut rng).unwrap();
        prop_assert_eq!(places.iter().map(Vec::len).collect::<Vec<_>>(), [5, 15, 1, 1]);

        for &pos in &places[1] {
            grid[pos] = 'x';
        }
        assert!(is_one_enclosed_region(&grid.map(|&cell| if cell == 'x' { '#' } else { cell })));
        let steps = |from: Pos, to: Pos| grid.select('.').distances([from]).get(to).unwrap();
        prop_assert!((4..=6).contains(&steps(places[2][0], places[3][0])));
        for &enemy in &places[0] {
            prop_assert!(steps(places[2][0], enemy) >= 12 && places[0].iter().all(|&other| other == enemy || steps(enemy, other) >= 3));
        }
    }
}

#[test]
fn a_drunk_walk_ends_on_a_large_a_narrow_or_a_finished_grid() {
    for (mut grid, floor) in [
        (walls(1000, 1000), 400_000),
        (walls(5, 100_000), 200_000),
        (Grid::new(9, 9, '.').unwrap(), 81),
    ] {
        DrunkWalk::default().carve(&mut grid, '.', &mut Seed(1).rng()).unwrap();
        assert_eq!(count(&grid, '.'), floor);
    }
}

#[test]
fn regions_that_touch_at_a_corner_are_joined_and_sealed_ones_are_an_error() {
    let mut grid: Grid<char> = "####\n#.##\n##.#\n####".parse().unwrap();
    assert_eq!(
        join_regions(&grid.select('.'), &grid.select_none()),
        Err(GeneratorError::Sealed(2))
    );
    join_regions(&grid.select('.'), &grid.select_all()).unwrap().fill(&mut grid, '.');
    assert_eq!(region_sizes(&grid, "."), [3]);
}

#[test]
fn doors_hang_only_between_walls() {
    let grid: Grid<char> =
        "########\n#..#####\n#......#\n#..#####\n#..#####\n########".parse().unwrap();
    assert_eq!(
        doorways(&grid.select('.'), &[Area::new(1, 1, 2, 3)]).iter().collect::<Vec<_>>(),
        [Pos::new(3, 2)]
    );
}

#[test]
fn a_placement_that_cannot_hold_names_what() {
    let floor = Grid::new(10, 10, '.').unwrap().select_all();
    let error =
        |placement: Placement| placement.solve(&floor, &mut Seed(1).rng()).unwrap_err().to_string();
    let ends = || Placement::default().thing("start", 1, &floor).thing("exit", 1, &floor);
    assert!(error(ends().apart("start", "exit", 19..)).starts_with(
        "`exit` cannot be placed: found no way to put 1 of it at least 19 steps from every `start`"
    ));
    assert!(error(ends().thing("rat", 101, &floor)).contains("only 100 cells"));
    assert!(error(ends().apart("start", "exti", 1..)).contains("`exti`"));
    assert!(ends().apart("start", "exit", 18..).solve(&floor, &mut Seed(1).rng()).is_ok());
}

#[test]
fn prefabs_are_turned_and_joined_through_their_doors() {
    let prefab = |text: &str| Prefab::from_text("nook", text, Some, |glyph| glyph == '+').unwrap();
    let place = |grid: &mut Grid<char>, prefab| {
        place_prefabs(grid, &[prefab], ',', |cell| ".+,".contains(*cell), &mut Seed(1).rng())
    };
    let nook = Prefab { count: 60.into(), ..prefab("WWWWW\nW.A.W\nW...+\nWWWWW") };
    let mut grid = walls(80, 60);
    let placed = place(&mut grid, nook.clone()).unwrap();
    assert_eq!(
        (region_sizes(&grid, ".+,").len(), count(&grid, 'W'), count(&grid, '+')),
        (1, 60 * 13, 60)
    );
    let poses: std::collections::BTreeSet<String> =
        placed.iter().map(|placed| placed.area.cells().map(|pos| grid[pos]).collect()).collect();
    assert_eq!(poses.len(), 8);
    assert_eq!(
        grid.select('+').with_neighbours(&grid.select(','), Neighbours::Four, 1..).len(),
        60
    );

    let error = |size, prefab| place(&mut walls(size, size), prefab).unwrap_err().to_string();
    assert_eq!(
        error(8, nook.clone()),
        "`nook` cannot be placed: it is 5 x 4, and the grid has room for 4 x 4"
    );
    assert!(error(20, nook).contains("of 60 fit"));
    assert!(error(20, prefab("WWW\nW.W\nWWW")).contains("no door site"));
}
