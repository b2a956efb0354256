//! What depends on each cell's neighbours, for sixty-four cells at a time.

use super::{
    Grid,
    geometry::{Neighbours, Pos},
    selection::Selection,
    words::{Counts, all_if, choose, east_neighbours, west_neighbours},
};
use crate::common::{bounds::Bounds, seed::SeedRng};

impl Selection {
    /// Only the cells with `count` neighbours in `matching`, such as `3..` or `..=1`. What lies
    /// outside the grid does not count.
    ///
    /// ```
    /// # use runmap::grid::{Grid, Neighbours};
    /// let mut grid: Grid<char> = "#.#..#".parse()?;
    /// let walls = grid.select('#');
    /// grid.select('.').with_neighbours(&walls, Neighbours::Four, 2..).fill(&mut grid, '+');
    /// assert_eq!(grid.to_string(), "#+#..#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_neighbours(
        self,
        matching: &Self,
        neighbours: Neighbours,
        count: impl Into<Bounds>,
    ) -> Self {
        let count = count.into();
        let wanted = std::array::from_fn(|number| count.contains(number as u32));
        let kept = self.fitted(matching).next_generation(neighbours, wanted, wanted);
        self.intersect(&kept)
    }

    /// Turns selected cells of `grid` into `value`, each with a chance of one in ten for each of
    /// its eight neighbours that held `value` before.
    pub fn degrade<T: Copy + PartialEq>(self, grid: &mut Grid<T>, value: T, rng: &mut SeedRng) {
        let before = grid.select(value);
        let count =
            |pos: Pos| Pos::RING.iter().filter(|&&step| before.contains(pos + step)).count() as u32;
        self.with_neighbours(&before, Neighbours::Eight, 1..)
            .filter(|pos| rng.chance(count(pos), 10))
            .fill(grid, value);
    }

    /// One pass of a cellular automaton. For each number of selected neighbours, `born` says
    /// whether a cell joins the selection, and `survives` whether it stays.
    pub(crate) fn next_generation(
        &self,
        neighbours: Neighbours,
        born: [bool; 9],
        survives: [bool; 9],
    ) -> Self {
        let (born, survives) = (born.map(all_if), survives.map(all_if));
        let corners = all_if(neighbours == Neighbours::Eight);
        self.map_around(|own, [n, ne, e, se, s, sw, w, nw]| {
            let counts =
                Counts::of([n, e, s, w, ne & corners, se & corners, sw & corners, nw & corners]);
            counts.look_up(|count| choose(own, survives[count], born[count]))
        })
    }

    /// What `rule` makes of each word and of its cells' eight neighbours, clockwise from north.
    #[inline]
    fn map_around(&self, rule: impl Fn(u64, [u64; 8]) -> u64) -> Self {
        // With an empty row and a word more at each end, the grid's edges need no special case.
        let (len, stride) = (self.words.len(), self.stride);
        let mut padded = vec![0; len + 2 * stride + 2];
        padded[stride + 1..][..len].copy_from_slice(&self.words);
        // Slices of one length spare the loop its bounds checks, so it does several words at a
        // time.
        let three_from = |start: usize| {
            [&padded[start..][..len], &padded[start + 1..][..len], &padded[start + 2..][..len]]
        };
        let (above, beside, below) = (three_from(0), three_from(stride), three_from(2 * stride));

        let mut result = self.cleared();
        for (index, word) in result.words[..len].iter_mut().enumerate() {
            let west_to_east = |[previous, middle, next]: [&[u64]; 3]| {
                let middle = middle[index];
                [
                    west_neighbours(previous[index], middle),
                    middle,
                    east_neighbours(middle, next[index]),
                ]
            };
            let [nw, n, ne] = west_to_east(above);
            let [w, own, e] = west_to_east(beside);
            let [sw, s, se] = west_to_east(below);
            *word = rule(own, [n, ne, e, se, s, sw, w, nw]);
        }
        result.trimmed()
    }

    /// Whether taking the cell at `pos` out leaves all that it joined still joined, as its
    /// neighbours alone show.
    pub(crate) fn can_spare(&self, pos: Pos) -> bool {
        can_spare(Pos::RING.map(|step| self.contains(pos + step)))
    }
}

/// [`Selection::can_spare`], given which cells of the [ring](Pos::RING) round one are open: it has
/// open sides, and they are joined to each other within the ring.
///
/// ```text
/// ..#            #.#
/// .x#  spare     .x#  needed
/// ###            ###
/// ```
#[inline]
pub(crate) fn can_spare(ring: [bool; 8]) -> bool {
    let [n, ne, e, se, s, sw, w, nw] = ring;
    let count = |flags: [bool; 4]| flags.into_iter().map(u8::from).sum::<u8>();
    let sides = count([n, e, s, w]);
    let joins = count([n & ne & e, e & se & s, s & sw & w, w & nw & n]);
    // It takes one join fewer than there are sides to hold them all together.
    sides > 0 && joins + 1 >= sides
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::bits::has;

    #[test]
    fn a_cell_is_spare_if_a_flood_fill_joins_its_sides_without_it() {
        let centre = Pos::new(1, 1);
        for pattern in 0..256 {
            let mut open = Selection::empty(3, 3);
            for (index, step) in Pos::RING.into_iter().enumerate() {
                if has(pattern, index) {
                    open.insert(centre + step);
                }
            }
            let sides: Vec<_> =
                centre.sides().into_iter().filter(|&side| open.contains(side)).collect();
            let are_joined = sides.first().is_some_and(|&first| {
                let region = open.clone().region_at(first);
                sides.iter().all(|&side| region.contains(side))
            });
            assert_eq!(open.can_spare(centre), are_joined, "{pattern:08b}");
        }
    }
}
