//! How a player gets through a side-scrolling level.

use serde::{Deserialize, Serialize};

use crate::{
    common::check::InvalidField,
    generators::settings,
    grid::{Area, Grid, Pos},
};

const MAX_ARCS: usize = 64;
const MAX_ARC_LENGTH: usize = 64;
/// A search may go this many columns back from where it starts.
const WAY_BACK: u32 = 24;

settings! {
    /// How the player moves, who fills one tile. Standing on a solid, they walk either way or start
    /// an arc, which goes on while its next tile is free. With no solid below, in mid-arc too, they
    /// may fall by (0, 1), (±1, 1) or (±1, 2). In the bottom row there are no moves.
    ///
    /// The default is the Video Game Level Corpus's, which clears a gap of 9 and a wall of 4.
    pub struct Movement {
        /// The column and the row, from the top left. A negative number counts from the other end.
        pub start: (i32, i32),
        /// The side whose last column wins.
        pub goal: Side,
        /// Each jump's points as (forward, up) from the take-off tile. It is made either way.
        pub arcs: Vec<Vec<(i32, i32)>>,
    }
}

/// A side of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Side {
    Right,
    Left,
}

impl Default for Movement {
    fn default() -> Self {
        let long = |peak| {
            vec![
                (1, 1),
                (1, 2),
                (2, 2),
                (2, 3),
                (3, 3),
                (3, 4),
                (4, 4),
                (5, peak),
                (6, 3),
                (7, 3),
                (8, 2),
                (8, 1),
            ]
        };
        let short = [
            [(0, 1), (0, 2), (1, 3), (1, 4), (0, 4)],
            [(0, 1), (0, 2), (0, 3), (0, 4), (1, 4)],
            [(1, 1), (1, 2), (1, 3), (1, 4), (2, 4)],
        ];
        Self {
            start: (2, 2),
            goal: Side::Right,
            arcs: short.map(Vec::from).into_iter().chain([long(3), long(4)]).collect(),
        }
    }
}

/// Finds routes. It sees the level mirrored where need be, so that the goal is on the right.
pub(super) struct Explorer {
    pub start: Pos,
    is_mirrored: bool,
    pub solid: Grid<bool>,
    /// Each way to move on from a solid, as its steps; then each way to fall.
    moves: Vec<Vec<Pos>>,
    first_fall: usize,
    /// For each tile reached: where its move began, which move it was, and how many steps of it.
    came_by: Grid<Option<(Pos, u8, u8)>>,
    reached: Vec<Pos>,
}

impl Explorer {
    pub fn new(movement: &Movement, level: Area) -> Result<Self, InvalidField> {
        InvalidField::check("the number of arcs", movement.arcs.len(), 0..=MAX_ARCS)?;
        let mut moves = vec![vec![Pos::new(1, 0)], vec![Pos::new(-1, 0)]];
        for arc in &movement.arcs {
            InvalidField::check("the length of an arc", arc.len(), 1..=MAX_ARC_LENGTH)?;
            let points: Vec<_> = [(0, 0)]
                .iter()
                .chain(arc)
                .map(|&(forward, up)| Pos::new(forward, up.wrapping_neg()))
                .collect();
            let steps = |facing: i32| {
                points
                    .array_windows()
                    .map(|&[from, to]| to - from)
                    .map(|step| Pos::new(step.x.wrapping_mul(facing), step.y))
                    .collect()
            };
            moves.extend([steps(1), steps(-1)]);
        }
        let first_fall = moves.len();
        moves.extend([(0, 1), (1, 1), (-1, 1), (1, 2), (-1, 2)].map(|step| vec![step.into()]));

        let from_either_end = |field: &str, at: i32, length: u32| {
            let length = length as i32;
            InvalidField::check(field, at, -length..=length - 1).map(|()| at.rem_euclid(length))
        };
        let start = Pos::new(
            from_either_end("start.0", movement.start.0, level.width)?,
            from_either_end("start.1", movement.start.1, level.height)?,
        );
        let solid = Grid::unchecked(level.width, level.height, false);
        let mut explorer = Self {
            start,
            is_mirrored: movement.goal == Side::Left,
            came_by: solid.map(|_| None),
            solid,
            moves,
            first_fall,
            reached: Vec::new(),
        };
        explorer.start = explorer.mirrored(start);
        Ok(explorer)
    }

    /// Takes a position of the level to the explorer's, and back.
    pub fn mirrored(&self, pos: Pos) -> Pos {
        if self.is_mirrored { Pos::new(self.solid.width() as i32 - 1 - pos.x, pos.y) } else { pos }
    }

    pub fn is_standing(&self, pos: Pos) -> bool {
        self.solid.get(pos + Pos::new(0, 1)) == Some(&true)
    }

    /// Extends `route` to the goal, or else to the furthest place where the player can stand. It
    /// says whether that was the goal.
    pub fn extend(&mut self, route: &mut Vec<Pos>) -> bool {
        let from = route.last().copied().unwrap_or(self.start);
        self.reached.drain(..).for_each(|pos| self.came_by[pos] = None);
        if self.solid[from] {
            return false;
        }
        let (bounds, leftmost) = (self.solid.bounds(), from.x - WAY_BACK as i32);
        self.came_by[from] = Some((from, 0, 0));
        self.reached.push(from);
        let (mut next, mut best) = (0, from);
        while let Some(&here) = self.reached.get(next).filter(|_| best.x + 1 < bounds.right()) {
            next += 1;
            let is_standing = self.is_standing(here);
            if here.x + 1 == bounds.right() || (is_standing && here.x > best.x) {
                best = here;
            }
            for number in
                if is_standing { 0..self.first_fall } else { self.first_fall..self.moves.len() }
            {
                let mut pos = here;
                for (count, &step) in (1..).zip(&self.moves[number]) {
                    let is_in_bottom_row = pos.y + 1 == bounds.bottom();
                    pos = stepped(pos, step);
                    if is_in_bottom_row || pos.x < leftmost || self.solid.get(pos) != Some(&false) {
                        break;
                    }
                    if self.came_by[pos].is_none() {
                        self.came_by[pos] = Some((here, number as u8, count));
                        self.reached.push(pos);
                    }
                }
            }
        }
        route.pop();
        self.write_way(best, route);
        best.x + 1 == bounds.right()
    }

    /// Adds every tile on the way from the search's start to `end`.
    fn write_way(&self, mut end: Pos, route: &mut Vec<Pos>) {
        let first = route.len();
        while let Some((from, number, count @ 1..)) = self.came_by[end] {
            let steps = self.moves[usize::from(number)][..count.into()].iter();
            let tiles: Vec<_> = steps
                .scan(from, |pos, &step| {
                    *pos = stepped(*pos, step);
                    Some(*pos)
                })
                .collect();
            route.extend(tiles.into_iter().rev());
            end = from;
        }
        route.push(end);
        route[first..].reverse();
    }
}

/// A step that would leave the top of the level ends in its top row.
#[inline]
fn stepped(pos: Pos, step: Pos) -> Pos {
    let to = pos + step;
    Pos::new(to.x, to.y.max(0))
}
