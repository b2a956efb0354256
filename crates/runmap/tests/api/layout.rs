//! Jitter never makes rooms overlap or edges cross.

use proptest::prelude::*;
use runmap::{Curve, Layout, MapPreset, Point};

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
