//! Positions, rectangles and lines.

use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

use serde::{Deserialize, Serialize};

/// A cell's place: `x` to the right and `y` down. Wherever one is asked for, `(x, y)` does too.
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
            ((i64::from(at) - i64::from(first)) as u64) < u64::from(length)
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

/// A straight line. It has both its ends, and the same cells whichever end is named first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Line {
    ends: [Pos; 2],
    thickness: u32,
    is_staggered: bool,
}

impl Line {
    /// A line one cell thick.
    pub fn new(from: impl Into<Pos>, to: impl Into<Pos>) -> Self {
        Self { ends: [from.into(), to.into()], thickness: 1, is_staggered: false }
    }

    /// Draws it with a square brush this many cells wide.
    pub fn thickness(self, thickness: u32) -> Self {
        Self { thickness, ..self }
    }

    /// Fills in each diagonal step, so that the line can be walked north, east, south and west.
    pub fn staggered(self) -> Self {
        Self { is_staggered: true, ..self }
    }

    /// The squares that the brush covers, as far as they may touch `bounds`.
    pub(crate) fn brush_strokes(self, bounds: Area) -> impl Iterator<Item = Area> {
        let [one, other] = self.ends;
        let is_steep = one.y.abs_diff(other.y) > one.x.abs_diff(other.x);
        // From here on the line is taken to run along x, from left to right.
        let flip = move |pos: Pos| if is_steep { Pos::new(pos.y, pos.x) } else { pos };
        let (from, to) = (flip(one).min(flip(other)), flip(one).max(flip(other)));
        let (run, rise) =
            (i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y));
        let y_at = move |x: i32| {
            let risen =
                (2 * rise * (i128::from(x) - i128::from(from.x)) + run).checked_div_euclid(2 * run);
            (i128::from(from.y) + risen.unwrap_or(0)) as i32
        };

        let thickness = self.thickness.min(2 * bounds.width.max(bounds.height));
        let reach = bounds.grown(thickness);
        let (first, past) =
            (flip(reach.corner()).x, flip(Pos::new(reach.right(), reach.bottom())).x);
        let cells = (from.x.max(first)..=to.x.min(past)).flat_map(move |x| {
            let corner = (self.is_staggered && x > from.x).then(|| Pos::new(x, y_at(x - 1)));
            corner.into_iter().chain([Pos::new(x, y_at(x))])
        });
        let back = move |at: i32| at.saturating_sub_unsigned(thickness.saturating_sub(1) / 2);
        cells.map(flip).map(move |cell| Area::new(back(cell.x), back(cell.y), thickness, thickness))
    }
}
