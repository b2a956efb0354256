//! Positions and rectangles.

use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

use serde::{Deserialize, Serialize};

/// A cell's place: `x` to the right and `y` down. Wherever one is asked for, `(x, y)` does too.
///
/// ```
/// # use runmap::grid::Pos;
/// let pos = Pos::new(2, 3);
/// assert_eq!(pos + Pos::SIDES[0], Pos::new(2, 2));
/// assert_eq!(pos.steps_to(Pos::new(0, 0)), 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// One step north, east, south and west.
    pub const SIDES: [Self; 4] =
        [Self::new(0, -1), Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0)];
    /// One step to each of the eight cells round one, clockwise from north.
    pub const RING: [Self; 8] = [
        Self::new(0, -1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(-1, -1),
    ];

    /// The cell at `x` and `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The four cells beside this one, clockwise from north.
    #[inline]
    pub fn sides(self) -> [Self; 4] {
        Self::SIDES.map(|side| self + side)
    }

    /// The number of steps to `other` with nothing in the way.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// `x` and `y` as indices. A negative one becomes too large for any grid, so one comparison
    /// checks both of its bounds.
    #[inline]
    pub(super) fn unsigned(self) -> (usize, usize) {
        (self.x as u32 as usize, self.y as u32 as usize)
    }
}

impl From<(i32, i32)> for Pos {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Pos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl Mul<i32> for Pos {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x.wrapping_mul(times), self.y.wrapping_mul(times))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Which cells count as a cell's neighbours.
///
/// ```
/// # use runmap::grid::{Grid, Neighbours};
/// let centre = "...\n.x.\n...".parse::<Grid<char>>()?.select('x');
/// assert_eq!(centre.clone().expand(1, Neighbours::Four).len(), 5);
/// assert_eq!(centre.expand(1, Neighbours::Eight).len(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
pub enum Neighbours {
    /// North, east, south and west.
    Four,
    /// Those and the diagonals.
    #[default]
    Eight,
}

/// A rectangle of cells.
///
/// ```
/// # use runmap::grid::Area;
/// let room = Area::new(2, 1, 4, 3);
/// assert!(room.contains((5, 3)) && !room.contains((6, 3)));
/// assert_eq!(room.grown(1), Area::new(1, 0, 6, 5));
/// assert_eq!(room.intersection(Area::new(0, 0, 3, 3)), Area::new(2, 1, 1, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// Its leftmost column.
    pub x: i32,
    /// Its top row.
    pub y: i32,
    /// Its number of columns.
    pub width: u32,
    /// Its number of rows.
    pub height: u32,
}

impl Area {
    /// The rectangle with its top left at `x` and `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle with both cells.
    #[inline]
    pub fn spanning(one: Pos, other: Pos) -> Self {
        let length = |a: i32, b: i32| a.abs_diff(b).saturating_add(1);
        Self::new(
            one.x.min(other.x),
            one.y.min(other.y),
            length(one.x, other.x),
            length(one.y, other.y),
        )
    }

    /// Its top left cell.
    pub fn corner(self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// The first column past it.
    #[inline]
    pub fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past it.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Its middle cell.
    pub fn centre(self) -> Pos {
        Pos::new(
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        )
    }

    /// Its number of cells.
    pub fn size(self) -> u32 {
        self.width.saturating_mul(self.height)
    }

    /// Whether it has the cell at `pos`.
    #[inline]
    pub fn contains(self, pos: impl Into<Pos>) -> bool {
        let pos = pos.into();
        let is_within = |at: i32, first: i32, length: u32| {
            (0..i64::from(length)).contains(&(i64::from(at) - i64::from(first)))
        };
        is_within(pos.x, self.x, self.width) & is_within(pos.y, self.y, self.height)
    }

    /// The cells that it shares with `other`.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        if x < right && y < bottom {
            Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
        } else {
            Self::default()
        }
    }

    /// Without `margin` cells on each side.
    #[must_use]
    pub fn shrunk(self, margin: u32) -> Self {
        let less = |length: u32| length.saturating_sub(margin.saturating_mul(2));
        let (x, y) =
            (self.x.saturating_add_unsigned(margin), self.y.saturating_add_unsigned(margin));
        Self::new(x, y, less(self.width), less(self.height))
    }

    /// With `margin` more cells on each side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        let more = |length: u32| length.saturating_add(margin.saturating_mul(2));
        let (x, y) =
            (self.x.saturating_sub_unsigned(margin), self.y.saturating_sub_unsigned(margin));
        Self::new(x, y, more(self.width), more(self.height))
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Pos::new(x, y)))
    }
}
