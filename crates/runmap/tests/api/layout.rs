//! Rooms never overlap, no edge runs through a room, and jitter never makes edges cross.

use proptest::prelude::*;
use runmap::{Cell, Curve, Layout, MapBuilder, MapPreset, Point, RunMap, Seed};

fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

fn polyline(Curve { from, control, to }: Curve) -> Vec<Point> {
    let blend = |t: f32, a: f32, b: f32, c: f32| {
        (1.0 - t) * (1.0 - t) * a + 2.0 * t * (1.0 - t) * b + t * t * c
    };
    let point =
        |t| Point { x: blend(t, from.x, control.x, to.x), y: blend(t, from.y, control.y, to.y) };
    (1..12).map(|step| point(step as f32 / 12.0)).collect()
}

fn cross(one: &[Point], other: &[Point]) -> bool {
    let side = |line: &[Point], p: Point| {
        (line[1].x - line[0].x) * (p.y - line[0].y) - (line[1].y - line[0].y) * (p.x - line[0].x)
    };
    let straddles = |a: &[Point], b: &[Point]| side(a, b[0]) * side(a, b[1]) < -1e-9;
    one.windows(2).any(|a| other.windows(2).any(|b| straddles(a, b) && straddles(b, a)))
}

/// A map of random routes, whose moves go to any later row and any column, with side ways.
pub(crate) fn tangled(seed: u64, width: i32, height: i32) -> RunMap {
    let mut rng = Seed(seed).rng();
    let mut map = MapBuilder::new(width as u32, height as u32).seed(seed);
    let mut rooms = std::collections::BTreeSet::new();
    for _ in 0..rng.range(1..3 * width + 1) {
        let mut from = Cell::new(-1, width / 2);
        while from.row < height {
            let row = from.row + if rng.chance(1, 5) { rng.range(1..height + 2) } else { 1 };
            let to = Cell::new(if row < height { row } else { height + 1 }, rng.range(0..width));
            if rooms.insert(to) {
                map =
                    if row < height { map.room(to, "fight") } else { map.sink(to.column, "boss") };
            }
            map = map.edge(from, to);
            from = to;
        }
    }
    for (&left, &right) in rooms.iter().zip(rooms.iter().skip(1)) {
        if seed.is_multiple_of(2) && left.row == right.row && left.row < height {
            map = match rng.range(0..6) {
                0 => map.edge(left, right),
                1 => map.edge(right, left),
                2 => map.two_way(left, right),
                _ => map,
            };
        }
    }
    map.build().unwrap()
}

/// The first room but the edge's own that a curve touches.
fn room_touched(map: &RunMap, layout: &Layout, ends: [Cell; 2], curve: Curve) -> Option<Cell> {
    let steps = 20 + 20 * distance(curve.from, curve.to) as u32;
    let points: Vec<_> = (0..=steps).map(|step| curve.point(step as f32 / steps as f32)).collect();
    map.rooms().filter(|room| !ends.contains(room)).find(|&room| {
        let (at, radius) = (layout.position(room), layout.radius(room));
        points.iter().any(|&point| distance(point, at) <= radius)
    })
}

/// Full columns, each joined from bottom to top.
fn columns(seed: u64, width: i32, height: i32) -> MapBuilder {
    let mut map = MapBuilder::new(width as u32, height as u32).seed(seed);
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        map = map.room((row, column), "fight");
        if row > 0 {
            map = map.edge((row - 1, column), (row, column));
        }
    }
    map
}

#[test]
fn one_curve_bows_round_the_room_that_a_skip_passes() {
    for (seed, width) in (0..200).zip([1, 2, 3, 5].into_iter().cycle()) {
        let ends = [Cell::new(1, width / 2), Cell::new(3, width / 2)];
        let map = columns(seed, width, 5).edge(ends[0], ends[1]).build().unwrap();
        let layout = Layout::new(&map);
        let curve = layout.curve(ends[0], ends[1]);
        assert_eq!(room_touched(&map, &layout, ends, curve), None, "seed {seed}");
        assert_eq!(layout.path(ends[0], ends[1]), [curve], "seed {seed}");
    }
}

#[test]
fn a_skip_runs_straight_through_an_empty_cell() {
    let map = MapBuilder::new(1, 3).room((0, 0), "fight").room((2, 0), "fight");
    let curve = Layout::new(&map.edge((0, 0), (2, 0)).build().unwrap()).curve((0, 0), (2, 0));
    assert!(distance(curve.point(0.5), curve.control) < 1e-5);
}

#[test]
fn an_edge_across_a_full_map_takes_the_lanes_between_rooms() {
    let ends = [Cell::new(0, 3), Cell::new(199, 60)];
    let map = columns(1, 64, 200).edge(ends[0], ends[1]).build().unwrap();
    let layout = Layout::new(&map);
    let path = layout.path(ends[0], ends[1]);
    assert!(path.len() > 1);
    for point in path.iter().flat_map(|piece| (0..=2000).map(|t| piece.point(t as f32 / 2000.0))) {
        let room = layout.cell_at(point);
        assert!(
            ends.contains(&room) || distance(point, layout.position(room)) > layout.radius(room)
        );
    }
}

#[test]
fn cells_that_the_map_lacks_have_a_path_too() {
    let layout = Layout::new(&columns(1, 3, 3).build().unwrap());
    let cells = [(i32::MIN, i32::MAX), (-1, 1), (1, i32::MIN), (1, 1), (3, 0), (i32::MAX, 9)];
    for from in cells {
        for to in cells {
            assert_eq!(layout.path(from, to)[0].from, layout.position(from));
            assert_eq!(layout.curve(from, to).to, layout.position(to));
        }
    }
}

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn any_graph_is_drawn_clear(seed: u64, width in 1..8, height in 1..8) {
        let map = tangled(seed, width, height);
        let layout = Layout::new(&map);
        let (low, high) = layout.bounds();
        for room in map.rooms() {
            let (at, radius) = (layout.position(room), layout.radius(room));
            for (x, y) in [(radius, 0.0), (-radius, 0.0), (0.0, radius), (0.0, -radius)] {
                prop_assert_eq!(layout.cell_at(Point { x: at.x + x, y: at.y + y }), room);
            }
            prop_assert!(at.x.abs() + radius <= high.x && (low.y..=high.y).contains(&at.y));
            for other in map.rooms().filter(|&other| other != room) {
                prop_assert!(distance(at, layout.position(other)) > radius + layout.radius(other));
            }
        }
        for (from, to) in map.edges() {
            let mut reached = layout.position(from);
            for piece in layout.path(from, to) {
                prop_assert_eq!(piece.from, reached);
                prop_assert_eq!(room_touched(&map, &layout, [from, to], piece), None, "{} to {}", from, to);
                prop_assert!(piece.point(0.5).x.abs() < high.x + 0.5);
                reached = piece.to;
            }
            prop_assert_eq!(reached, layout.position(to));
            prop_assert_eq!(layout.curve(to, from).control, layout.curve(from, to).control);
        }
    }
}

proptest! {
    #![proptest_config(crate::cases(30))]

    #[test]
    fn rooms_and_edges_keep_clear(seed: u64, width in prop_oneof![1..10_u32, Just(40)], height in 1..6_u32) {
        let map = crate::sized(MapPreset::Default, width, height, 2 * width).generate(seed).unwrap();
        let layout = Layout::new(&map);
        let (low, high) = layout.bounds();
        let edges: Vec<_> = map.edges().map(|(from, to)| (from, to, polyline(layout.curve(from, to)))).collect();
        for room in map.rooms() {
            let (at, radius) = (layout.position(room), layout.radius(room));
            prop_assert_eq!(layout.cell_at(at), room);
            prop_assert!((low.x..=high.x).contains(&at.x) && (low.y..=high.y).contains(&at.y));
            for other in map.rooms().filter(|&other| other != room) {
                prop_assert!(distance(at, layout.position(other)) > radius + layout.radius(other));
            }
            for (_, _, points) in edges.iter().filter(|edge| edge.0 != room && edge.1 != room) {
                prop_assert!(points.iter().all(|&point| distance(point, at) > radius), "an edge touches {}", room);
            }
        }
        for (index, one) in edges.iter().enumerate() {
            for other in edges[..index].iter().filter(|other| other.0.row == one.0.row && other.0.column.abs_diff(one.0.column) + other.1.column.abs_diff(one.1.column) < 5) {
                prop_assert!(!cross(&one.2, &other.2), "{:?} crosses {:?}", (one.0, one.1), (other.0, other.1));
            }
        }
    }
}
