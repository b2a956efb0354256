//! Selections, against sets of cells worked out one by one.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::select};
use runmap::{
    Seed,
    grid::{Area, Grid, Neighbours, Pos, Selection},
};

use crate::level_checker::region_sizes;

type Cells = BTreeSet<Pos>;

fn cells(selection: &Selection) -> Cells {
    let cells: Cells = selection.iter().collect();
    assert_eq!((cells.len() as u32, cells.is_empty()), (selection.len(), selection.is_empty()));
    cells
}

/// Widths on both sides of a word's end.
fn grids() -> impl Strategy<Value = Grid<char>> {
    (select(&[1, 2, 7, 63, 64, 65, 128, 130]), 1..9_u32, 1..10_u32, any::<u64>()).prop_map(
        |(width, height, tenths, seed)| {
            let mut rng = Seed(seed).rng();
            Grid::new(width, height, ())
                .unwrap()
                .map(|()| if rng.chance(tenths, 10) { '.' } else { '#' })
        },
    )
}

fn distance(neighbours: Neighbours, a: Pos, b: Pos) -> u32 {
    if neighbours == Neighbours::Four {
        a.steps_to(b)
    } else {
        a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
    }
}

proptest! {
    #![proptest_config(crate::cases(120))]

    #[test]
    fn filters_and_set_operations(grid in grids(), (x, y) in (-3..70, -3..6), (width, height) in (0..80_u32, 0..6_u32)) {
        let area = Area::new(x, y, width, height);
        let wanted = |keep: &dyn Fn(bool, bool) -> bool| -> Cells {
            grid.iter().filter(|&(pos, &cell)| keep(cell == '.', area.contains(pos))).map(|(pos, _)| pos).collect()
        };
        let (floor, inside) = (|| grid.select('.'), grid.select_all().within(area));
        prop_assert_eq!(cells(&floor().union(&inside)), wanted(&|a, b| a || b));
        prop_assert_eq!(cells(&floor().intersect(&inside)), wanted(&|a, b| a && b));
        prop_assert_eq!(cells(&floor().without(&inside)), wanted(&|a, b| a && !b));
        prop_assert_eq!(cells(&floor().invert().filter(|pos| area.contains(pos))), wanted(&|a, b| !a && b));
        prop_assert_eq!(floor().touches(area), !wanted(&|a, b| a && b).is_empty());

        let mut filled = grid.clone();
        inside.fill(&mut filled, '.');
        let mut inserted = floor();
        inserted.insert_area(area);
        prop_assert_eq!((cells(&filled.select('.')), cells(&inserted)), (wanted(&|a, b| a || b), wanted(&|a, b| a || b)));
    }

    #[test]
    fn neighbours_expanding_and_shrinking(grid in grids(), of in select(&[Neighbours::Four, Neighbours::Eight]), least in 0..9_u32, more in 0..3_u32) {
        let near = |pos: Pos, steps: u32| Area::spanning(pos, pos).grown(steps).cells().filter(move |&other| distance(of, pos, other) <= steps);
        let is_floor = |pos: Pos| grid.get(pos) == Some(&'.');
        let wanted = |keep: &dyn Fn(Pos) -> bool| -> Cells { grid.bounds().cells().filter(|&pos| keep(pos)).collect() };
        let count = |pos: Pos| near(pos, 1).filter(|&other| other != pos && is_floor(other)).count() as u32;

        let counted = grid.select_all().with_neighbours(&grid.select('.'), of, least..=least + more);
        prop_assert_eq!(cells(&counted), wanted(&|pos| (least..=least + more).contains(&count(pos))));
        prop_assert_eq!(cells(&grid.select('.').expand(more, of)), wanted(&|pos| near(pos, more).any(is_floor)));
        prop_assert_eq!(cells(&grid.select('.').shrink(more, of)), wanted(&|pos| near(pos, more).all(is_floor)));
    }

    #[test]
    fn expanding_far(width in 1..150_u32, height in 1..40_u32, of in select(&[Neighbours::Four, Neighbours::Eight]), steps in 0..140_u32, seed: u64) {
        let grid = Grid::new(width, height, '.').unwrap();
        let few = grid.select_all().take(2, &mut Seed(seed).rng());
        let near = |pos: &Pos| few.iter().any(|from| distance(of, from, *pos) <= steps);
        let wanted: Cells = grid.bounds().cells().filter(near).collect();
        prop_assert_eq!(cells(&few.clone().expand(steps, of)), wanted);
    }

    #[test]
    fn regions_distances_and_paths(grid in grids(), seed: u64) {
        let (floor, expected) = (grid.select('.'), region_sizes(&grid, "."));
        let regions = floor.regions();
        let mut sizes: Vec<_> = (0..regions.len()).map(|index| regions.get(index).len() as usize).collect();
        sizes.sort_by(|a, b| b.cmp(a));
        prop_assert_eq!((&sizes, floor.is_connected()), (&expected, expected.len() <= 1));
        prop_assert_eq!(floor.clone().largest_region().len() as usize, expected.first().copied().unwrap_or(0));

        let Some(source) = floor.pick(&mut Seed(seed).rng()) else { return Ok(()) };
        let (region, distances) = (grid.select_region(source), floor.distances([source]));
        prop_assert_eq!(&region, &regions.get(regions.to_grid()[source] as usize - 1));
        for pos in grid.bounds().grown(2).cells() {
            let nearest = pos.sides().iter().filter_map(|&side| distances.get(side)).min();
            let expected = if pos == source { Some(0) } else { nearest.filter(|_| floor.contains(pos)).map(|steps| steps + 1) };
            prop_assert_eq!((distances.get(pos), region.contains(pos)), (expected, expected.is_some()));
        }
        let (end, steps) = distances.farthest().unwrap();
        let path = floor.shortest_path(source, end).unwrap();
        prop_assert_eq!((path[0], path.len() as u32, region.iter().filter_map(|pos| distances.get(pos)).max()), (source, steps + 1, Some(steps)));
        prop_assert!(path.windows(2).all(|step| step[0].steps_to(step[1]) == 1 && floor.contains(step[1])));
    }

    #[test]
    fn samples_are_exact_and_disks_are_full(grid in grids(), seed: u64, number in 0..101_u32, spacing in 1..6_u32) {
        let (floor, mut rng) = (grid.select('.'), Seed(seed).rng());
        let (counted, share) = (floor.clone().take(number, &mut rng), floor.clone().percent(number as f32, &mut rng));
        prop_assert_eq!((counted.len(), share.len()), (number.min(floor.len()), (floor.len() * number + 50) / 100));
        prop_assert!(counted.union(&share).without(&floor).is_empty());

        let disks = cells(&floor.clone().scatter(spacing, &mut rng));
        for pos in floor.iter() {
            let near = disks.iter().filter(|disk| (disk.x - pos.x).pow(2) + (disk.y - pos.y).pow(2) < (spacing * spacing) as i32).count();
            prop_assert!(near >= 1 && (near == 1 || !disks.contains(&pos)));
        }
    }
}

#[test]
fn degrading_is_likelier_with_more_neighbours() {
    let original: Grid<char> = "~~~...\n~.~...\n~~~...".parse().unwrap();
    let mut times = [0; 3];
    for seed in 0..1000 {
        let mut grid = original.clone();
        grid.select('.').degrade(&mut grid, '~', &mut Seed(seed).rng());
        for (times, x) in times.iter_mut().zip([1, 3, 5]) {
            *times += u32::from(grid[(x, 1)] == '~');
        }
    }
    assert!(
        (750..850).contains(&times[0]) && (250..350).contains(&times[1]) && times[2] == 0,
        "{times:?}"
    );
}

#[test]
fn selections_of_other_sizes_meet_at_the_corner() {
    let (mut small, large) = (Grid::new(2, 2, 0).unwrap(), Grid::new(70, 3, 0).unwrap());
    assert_eq!(large.select_all().intersect(&small.select_all()).len(), 4);
    assert_eq!(small.select_none().union(&large.select_all()).len(), 4);
    large.select_all().fill(&mut small, 1);
    assert_eq!(small.cells(), [1; 4]);
}
