//! Expanding and shrinking a selection.

use super::{
    geometry::{Area, Neighbours, Pos},
    selection::Selection,
    words::add_shifted,
};

impl Selection {
    /// With all cells within `distance` steps of it. With eight neighbours, a step may be diagonal.
    ///
    /// ```
    /// # use runmap::grid::{Grid, Neighbours};
    /// let mut grid: Grid<char> = "...~...".parse()?;
    /// grid.select('~').expand(2, Neighbours::Four).fill(&mut grid, '~');
    /// assert_eq!(grid.to_string(), ".~~~~~.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn expand(mut self, distance: u32, neighbours: Neighbours) -> Self {
        let distance = distance.min(self.bounds().width + self.bounds().height);
        let mut reached = 0;
        while reached < distance {
            // What has grown thick can leap several steps and leave no gap, so a long distance
            // takes few passes. A longer leap than this would skip cells beside the grid's edge.
            let leap = (reached / 2 + 1).min(distance - reached);
            let [north, east, south, west] = Pos::SIDES.map(|side| side * leap as i32);
            match neighbours {
                Neighbours::Four => self.add_moved(&[north, east, south, west]),
                Neighbours::Eight => {
                    self.add_moved(&[north, south]);
                    self.add_moved(&[east, west]);
                }
            }
            reached += leap;
        }
        self
    }

    /// Without the cells within `distance` steps of one that is not selected, or is outside the
    /// grid.
    ///
    /// ```
    /// # use runmap::grid::{Grid, Neighbours};
    /// let all = Grid::new(5, 4, '.')?.select_all();
    /// assert_eq!(all.shrink(1, Neighbours::Eight).len(), 3 * 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shrink(self, distance: u32, neighbours: Neighbours) -> Self {
        let inside = self.bounds().shrunk(distance);
        self.invert().expand(distance, neighbours).invert().within(inside)
    }

    /// Adds a copy of itself for each of `offsets`, moved that far.
    fn add_moved(&mut self, offsets: &[Pos]) {
        let (bounds, original) = (self.bounds(), self.clone());
        let bits_per_row = 64 * self.stride as i64;
        for offset in offsets {
            // Without what would leave the grid, all rows can move as one long string of bits.
            let staying = original.clone().within(Area { x: -offset.x, y: -offset.y, ..bounds });
            let shift = i64::from(offset.y) * bits_per_row + i64::from(offset.x);
            add_shifted(&mut self.words, &staying.words, shift);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaps_reach_what_single_steps_reach() {
        for neighbours in [Neighbours::Four, Neighbours::Eight] {
            for (height, start) in [(1, (0, 0)), (3, (69, 1)), (30, (2, 29)), (30, (40, 12))] {
                let mut cell = Selection::empty(70, height);
                cell.insert(start);
                let mut stepped = cell.clone();
                for distance in 1..100 {
                    stepped = stepped.expand(1, neighbours);
                    assert_eq!(cell.clone().expand(distance, neighbours), stepped);
                }
            }
        }
    }
}
