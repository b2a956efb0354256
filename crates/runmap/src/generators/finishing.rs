//! Dead ends and doorways.

use crate::grid::{Area, Neighbours, Pos, Selection};

/// The cells of passages that lead to nothing: neither to a loop, nor to open ground, nor to a
/// cell of `keep`. At least one cell of each region is left out of them.
///
/// ```
/// # use runmap::{generators::dead_ends, grid::Grid};
/// let mut grid: Grid<char> = ".....\n..###".parse()?;
/// dead_ends(&grid.select('.'), &grid.select_none()).fill(&mut grid, '#');
/// assert_eq!(grid.to_string(), "..###\n..###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dead_ends(open: &Selection, keep: &Selection) -> Selection {
    let mut remaining = open.clone();
    let tips = open.clone().with_neighbours(open, Neighbours::Four, 1..=1);
    for mut pos in tips.iter() {
        // Fill the passage in from its tip, as far as a fork.
        while remaining.contains(pos) && !keep.contains(pos) {
            let Some(next) = only_way_on(&remaining, pos) else { break };
            remaining.remove(pos);
            pos = next;
        }
    }
    open.clone().without(&remaining)
}

/// The open side of `pos`, if it has just one.
fn only_way_on(open: &Selection, pos: Pos) -> Option<Pos> {
    let mut ways = pos.sides().into_iter().filter(|&side| open.contains(side));
    match (ways.next(), ways.next()) {
        (Some(way), None) => Some(way),
        _ => None,
    }
}

/// The cells just outside `rooms` where a door would hang: open before and behind, and closed on
/// both sides. No two are side by side.
///
/// ```
/// # use runmap::{generators::doorways, grid::{Area, Grid}};
/// let mut grid: Grid<char> = "..###\n.....\n..###".parse()?;
/// doorways(&grid.select('.'), &[Area::new(0, 0, 2, 3)]).fill(&mut grid, '+');
/// assert_eq!(grid.to_string(), "..###\n..+..\n..###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn doorways(open: &Selection, rooms: &[Area]) -> Selection {
    let mut doors = open.cleared();
    for room in rooms.iter().map(|room| room.intersection(open.bounds())) {
        let above = Area { y: room.y - 1, height: 1, ..room };
        let below = Area { y: room.bottom(), height: 1, ..room };
        let left = Area { x: room.x - 1, width: 1, ..room };
        let right = Area { x: room.right(), width: 1, ..room };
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
