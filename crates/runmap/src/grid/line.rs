//! Straight lines of cells.

use super::geometry::{Area, Pos};

/// A straight line. It has both its ends, and the same cells whichever end is named first.
///
/// ```
/// # use runmap::grid::{Grid, Line};
/// let mut grid = Grid::new(3, 3, '.')?;
/// grid.draw_line(Line::new((0, 0), (2, 2)).staggered(), '#');
/// assert_eq!(grid.to_string(), "##.\n.##\n..#\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(super) fn brush_strokes(self, bounds: Area) -> impl Iterator<Item = Area> {
        let thickness = self.thickness.min(2 * bounds.width.max(bounds.height));
        let overhang = thickness.saturating_sub(1) / 2;
        self.cells_near(bounds.grown(thickness)).map(move |cell| {
            let x = cell.x.saturating_sub_unsigned(overhang);
            let y = cell.y.saturating_sub_unsigned(overhang);
            Area::new(x, y, thickness, thickness)
        })
    }

    /// Its cells, without those before and after `reach`, of which there may be billions.
    fn cells_near(self, reach: Area) -> impl Iterator<Item = Pos> {
        let [one, other] = self.ends;
        let is_steep = one.y.abs_diff(other.y) > one.x.abs_diff(other.x);
        // A steep line is worked out with x and y swapped, so that it has a cell for every x.
        let swap = move |pos: Pos| if is_steep { Pos::new(pos.y, pos.x) } else { pos };
        let (left, right) = (swap(one).min(swap(other)), swap(one).max(swap(other)));
        let first = left.x.max(swap(reach.corner()).x);
        let last = right.x.min(swap(Pos::new(reach.right(), reach.bottom())).x);

        let column = move |x: i32| {
            let has_step = self.is_staggered && x > left.x;
            let step = has_step.then(|| Pos::new(x, y_at(left, right, x - 1)));
            step.into_iter().chain([Pos::new(x, y_at(left, right, x))])
        };
        (first..=last).flat_map(column).map(swap)
    }
}

/// Where the line from `left` to `right` crosses column `x`, rounded half up. It is worked out in
/// whole numbers, wide enough for any ends, so that every platform draws the same cells.
fn y_at(left: Pos, right: Pos, x: i32) -> i32 {
    let run = i128::from(right.x) - i128::from(left.x);
    if run == 0 {
        return left.y;
    }
    let rise = i128::from(right.y) - i128::from(left.y);
    let along = i128::from(x) - i128::from(left.x);
    let risen = (2 * rise * along + run).div_euclid(2 * run);
    (i128::from(left.y) + risen) as i32
}
