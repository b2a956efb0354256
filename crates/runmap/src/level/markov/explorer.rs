//! The search for a way through a side-scrolling level.

use super::{
    movement::{Movement, Side},
    route::RouteSoFar,
};
use crate::{
    common::check::InvalidField,
    grid::{Area, Grid, Pos},
};

/// With these limits, a [`ReachedBy`] can number the moves and count their steps in a byte.
const MAX_ARCS: usize = 64;
const MAX_ARC_LENGTH: usize = 64;
/// A search may go this many columns back from where it starts.
const WAY_BACK: i32 = 24;
const WALKS: [Pos; 2] = [Pos::new(1, 0), Pos::new(-1, 0)];
const FALLS: [Pos; 5] =
    [Pos::new(0, 1), Pos::new(1, 1), Pos::new(-1, 1), Pos::new(1, 2), Pos::new(-1, 2)];

/// Finds routes. It sees the level mirrored where need be, so that the goal is on the right, and
/// positions are its own unless a method says that they are the level's.
pub(super) struct Explorer {
    pub start: Pos,
    is_mirrored: bool,
    solid: Grid<bool>,
    /// The steps of each walk and jump, and then of each fall.
    moves: Vec<Vec<Pos>>,
    arrivals: Grid<Option<ReachedBy>>,
    /// The tiles that have an arrival, in the order in which the search reached them.
    reached: Vec<Pos>,
}

/// How the search first came to a tile.
#[derive(Clone, Copy)]
struct ReachedBy {
    /// Where the move began.
    from: Pos,
    move_index: u8,
    /// How many steps of the move it took; none at the start of the search.
    steps: u8,
}

impl Explorer {
    /// An explorer of a level with no solids.
    pub fn new(movement: &Movement, level: Area) -> Result<Self, InvalidField> {
        InvalidField::check("the number of arcs", movement.arcs.len(), 0..=MAX_ARCS)?;
        let mut moves = Vec::from(WALKS.map(|step| vec![step]));
        for arc in &movement.arcs {
            InvalidField::check("the length of an arc", arc.len(), 1..=MAX_ARC_LENGTH)?;
            moves.push(steps_of_arc(arc, 1));
            moves.push(steps_of_arc(arc, -1));
        }
        moves.extend(FALLS.map(|step| vec![step]));

        let (column, row) = movement.start;
        let start = Pos::new(
            count_from_either_end("start.0", column, level.width)?,
            count_from_either_end("start.1", row, level.height)?,
        );
        let mut explorer = Self {
            start,
            is_mirrored: movement.goal == Side::Left,
            solid: Grid::unchecked(level.width, level.height, false),
            moves,
            arrivals: Grid::unchecked(level.width, level.height, None),
            reached: Vec::new(),
        };
        explorer.start = explorer.mirrored(start);
        Ok(explorer)
    }

    /// Takes a position of the level to the explorer's, and back.
    pub fn mirrored(&self, pos: Pos) -> Pos {
        if self.is_mirrored { Pos::new(self.goal_column() - pos.x, pos.y) } else { pos }
    }

    /// Notes whether the tile at a position of the level is solid.
    #[inline]
    pub fn set_solid(&mut self, pos: Pos, is_solid: bool) {
        let own = self.mirrored(pos);
        self.solid[own] = is_solid;
    }

    /// Cuts `route` back to its last footing before it first entered `section` of the level.
    pub fn retreat(&self, route: &mut RouteSoFar, section: Area) {
        let near_edge = if self.is_mirrored { section.right() - 1 } else { section.x };
        route.cut_before_column(self.mirrored(Pos::new(near_edge, 0)).x);
        while route.end().is_some_and(|end| !self.is_standing(end)) {
            route.pop();
        }
    }

    /// Extends `route` to the goal, or else to the furthest place where the player can stand. It
    /// says whether that was the goal.
    pub fn extend(&mut self, route: &mut RouteSoFar) -> bool {
        let from = route.end().unwrap_or(self.start);
        if self.solid[from] {
            return false;
        }
        let end = self.search(from);
        // The way begins with `from`, which the route may have already.
        route.pop();
        for pos in self.way_to(end) {
            route.push(pos);
        }
        end.x == self.goal_column()
    }

    /// Searches breadth first, and gives a tile of the goal or else the furthest footing.
    fn search(&mut self, from: Pos) -> Pos {
        for pos in self.reached.drain(..) {
            self.arrivals[pos] = None;
        }
        self.arrivals[from] = Some(ReachedBy { from, move_index: 0, steps: 0 });
        self.reached.push(from);

        let first_fall = self.moves.len() - FALLS.len();
        let mut furthest = from;
        let mut next = 0;
        while let Some(&here) = self.reached.get(next) {
            next += 1;
            if here.x == self.goal_column() {
                return here;
            }
            let is_standing = self.is_standing(here);
            if is_standing && here.x > furthest.x {
                furthest = here;
            }
            let moves = if is_standing { 0..first_fall } else { first_fall..self.moves.len() };
            for move_index in moves {
                self.follow_move(here, move_index, from.x - WAY_BACK);
            }
        }
        furthest
    }

    /// Reaches each tile of a move, as far as they are free and not left of `leftmost`.
    #[inline]
    fn follow_move(&mut self, from: Pos, move_index: usize, leftmost: i32) {
        let bottom_row = self.solid.height() as i32 - 1;
        let mut pos = from;
        for (steps, &step) in (1..).zip(&self.moves[move_index]) {
            if pos.y == bottom_row {
                break;
            }
            pos = stepped(pos, step);
            let is_free = self.solid.get(pos) == Some(&false);
            if !is_free || pos.x < leftmost {
                break;
            }
            if self.arrivals[pos].is_none() {
                self.arrivals[pos] = Some(ReachedBy { from, move_index: move_index as u8, steps });
                self.reached.push(pos);
            }
        }
    }

    /// Every tile on the way from the start of the last search to `end`.
    fn way_to(&self, end: Pos) -> Vec<Pos> {
        let mut pos = end;
        let mut moves_made = Vec::new();
        while let Some(arrival) = self.arrivals[pos]
            && arrival.steps > 0
        {
            moves_made.push(&self.moves[usize::from(arrival.move_index)][..arrival.steps.into()]);
            pos = arrival.from;
        }
        let mut way = vec![pos];
        for &step in moves_made.into_iter().rev().flatten() {
            pos = stepped(pos, step);
            way.push(pos);
        }
        way
    }

    fn is_standing(&self, pos: Pos) -> bool {
        self.solid.get(pos + Pos::new(0, 1)) == Some(&true)
    }

    fn goal_column(&self) -> i32 {
        self.solid.width() as i32 - 1
    }
}

/// The steps from each point of a jump to the next. `facing` is 1 for right and -1 for left.
fn steps_of_arc(arc: &[(i32, i32)], facing: i32) -> Vec<Pos> {
    let mut steps = Vec::with_capacity(arc.len());
    let mut previous = Pos::new(0, 0);
    for &(forward, up) in arc {
        // A file may hold any number, and a step that wraps round only leaves the level.
        let point = Pos::new(forward.wrapping_mul(facing), up.wrapping_neg());
        steps.push(point - previous);
        previous = point;
    }
    steps
}

/// The column or row that `at` means, where -1 is the last of `length`.
fn count_from_either_end(field: &str, at: i32, length: u32) -> Result<i32, InvalidField> {
    let length = length as i32;
    InvalidField::check(field, at, -length..=length - 1)?;
    Ok(if at < 0 { length + at } else { at })
}

/// A step that would leave the top of the level ends in its top row.
#[inline]
fn stepped(pos: Pos, step: Pos) -> Pos {
    let to = pos + step;
    Pos::new(to.x, to.y.max(0))
}
