//! Dead ends and doorways.

use crate::grid::{Area, Neighbours, Pos, Selection};

/// The cells of passages that lead to nothing: neither to a loop, nor to open ground, nor to a
/// cell of `keep`. At least one cell of each region is left out of them.
pub fn dead_ends(open: &Selection, keep: &Selection) -> Selection {
    let mut left = open.clone();
    for mut pos in open.clone().with_neighbours(open, Neighbours::Four, 1..=1).iter() {
        loop {
            let mut ways = pos.sides().into_iter().filter(|&side| left.contains(side));
            let (Some(way), None) = (ways.next(), ways.next()) else { break };
            if keep.contains(pos) || !left.remove(pos) {
                break;
            }
            pos = way;
        }
    }
    open.clone().without(&left)
}

/// The cells just outside `rooms` where a door would hang: open before and behind, and closed on
/// both sides. No two are side by side.
pub fn doorways(open: &Selection, rooms: &[Area]) -> Selection {
    let mut doors = open.cleared();
    for room in rooms.iter().map(|room| room.intersection(open.bounds())) {
        let (above, below) = (
            Area { y: room.y - 1, height: 1, ..room },
            Area { y: room.bottom(), height: 1, ..room },
        );
        let (left, right) =
            (Area { x: room.x - 1, width: 1, ..room }, Area { x: room.right(), width: 1, ..room });
        for pos in [above, right, below, left].into_iter().flat_map(Area::cells) {
            if is_doorway(open, pos) && !pos.sides().iter().any(|&side| doors.contains(side)) {
                doors.insert(pos);
            }
        }
    }
    doors
}

fn is_doorway(open: &Selection, pos: Pos) -> bool {
    let [north, east, south, west] = pos.sides().map(|side| open.contains(side));
    open.contains(pos) && north == south && east == west && north != east
}
