//! What depends on each cell's neighbours, for sixty-four cells at a time.

use super::{Area, Grid, Neighbours, Pos, Selection};
use crate::common::{bounds::Bounds, seed::SeedRng};

impl Selection {
    /// Only the cells with `count` neighbours in `matching`, such as `3..` or `..=1`. What lies
    /// outside the grid does not count.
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

    /// With all cells within `distance` steps of it. With eight neighbours, a step may be diagonal.
    pub fn expand(mut self, distance: u32, neighbours: Neighbours) -> Self {
        let distance = distance.min(self.bounds().width + self.bounds().height);
        let mut reached = 0;
        while reached < distance {
            // A longer stride would skip cells beside the grid's edge.
            let stride = (reached / 2 + 1).min(distance - reached);
            let [north, east, south, west] = Pos::SIDES.map(|side| side * stride as i32);
            match neighbours {
                Neighbours::Four => self.add_moved(&[north, east, south, west]),
                Neighbours::Eight => {
                    [[north, south], [east, west]].iter().for_each(|steps| self.add_moved(steps));
                }
            }
            reached += stride;
        }
        self
    }

    /// Without the cells within `distance` steps of one that is not selected, or is outside the grid.
    pub fn shrink(self, distance: u32, neighbours: Neighbours) -> Self {
        let inside = self.bounds().shrunk(distance);
        self.invert().expand(distance, neighbours).invert().within(inside)
    }

    /// Turns selected cells of `grid` into `value`, each with a chance of one in ten for each of its
    /// eight neighbours that held `value` before.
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
        let all_if = |flag: bool| u64::from(flag).wrapping_neg();
        let (born, survives, corners) =
            (born.map(all_if), survives.map(all_if), all_if(neighbours == Neighbours::Eight));
        self.map_around(|own, [n, ne, e, se, s, sw, w, nw]| {
            // The count of each cell's neighbours, in binary, with one word for each digit.
            let (ones_a, twos_a) = add(n, e, s);
            let (ones_b, twos_b) = add(ne & corners, se & corners, sw & corners);
            let (ones_c, twos_c) = add(ones_a, ones_b, w);
            let (ones, twos_d) = add(ones_c, nw & corners, 0);
            let (twos_e, fours_a) = add(twos_a, twos_b, twos_c);
            let (twos, fours_b) = add(twos_e, twos_d, 0);
            let (fours, eights) = add(fours_a, fours_b, 0);

            let at = |count: usize| choose(own, survives[count], born[count]);
            let pair = |from: usize| choose(ones, at(from + 1), at(from));
            let quad = |from: usize| choose(twos, pair(from + 2), pair(from));
            choose(eights, at(8), choose(fours, quad(4), quad(0)))
        })
    }

    /// What `rule` makes of each word and of its eight neighbours, clockwise from north.
    #[inline]
    fn map_around(&self, rule: impl Fn(u64, [u64; 8]) -> u64) -> Self {
        let (len, stride) = (self.words.len(), self.stride);
        let mut padded = vec![0; len + 2 * stride + 2];
        padded[stride + 1..][..len].copy_from_slice(&self.words);
        let row = |start: usize| {
            [&padded[start..][..len], &padded[start + 1..][..len], &padded[start + 2..][..len]]
        };
        let (above, level, below) = (row(0), row(stride), row(2 * stride));

        let mut result = self.cleared();
        for (index, word) in result.words[..len].iter_mut().enumerate() {
            let west_own_east = |[before, own, after]: [&[u64]; 3]| {
                (
                    own[index] << 1 | before[index] >> 63,
                    own[index],
                    own[index] >> 1 | after[index] << 63,
                )
            };
            let ((nw, n, ne), (w, own, e), (sw, s, se)) =
                (west_own_east(above), west_own_east(level), west_own_east(below));
            *word = rule(own, [n, ne, e, se, s, sw, w, nw]);
        }
        result.trimmed()
    }

    /// Adds a copy of itself for each of `steps`, moved that far.
    fn add_moved(&mut self, steps: &[Pos]) {
        let (bounds, original) = (self.bounds(), self.clone());
        for step in steps {
            // Without what would leave the grid, all rows can move as one long string of bits.
            let staying = original.clone().within(Area { x: -step.x, y: -step.y, ..bounds }).words;
            let bits = 64 * self.stride as i64 * i64::from(step.y) + i64::from(step.x);
            let (words, bits) = (bits.div_euclid(64), bits.rem_euclid(64) as u32);
            let mut add = |words: i64, shifted: fn(u64, u32) -> u64| {
                let (to, from) = (words.max(0) as usize, (-words).max(0) as usize);
                let pairs = self.words.iter_mut().skip(to).zip(staying.iter().skip(from));
                pairs.for_each(|(word, &moved)| *word |= shifted(moved, bits));
            };
            add(words, |word, bits| word << bits);
            add(words + 1, |word, bits| word.unbounded_shr(64 - bits));
        }
    }

    /// Whether taking the cell at `pos` out leaves all that it joined still joined, as its
    /// neighbours alone show.
    pub(crate) fn can_spare(&self, pos: Pos) -> bool {
        can_spare(Pos::RING.map(|step| self.contains(pos + step)))
    }
}

/// The same, given which cells of the [ring](Pos::RING) round one are open.
#[inline]
pub(crate) fn can_spare(ring: [bool; 8]) -> bool {
    // An open side begins a group of its own unless the corner and the side before it are open.
    let begins = |side: usize| ring[side] & !(ring[(side + 7) % 8] & ring[(side + 6) % 8]);
    let groups: u8 = [0, 2, 4, 6].into_iter().map(|side| u8::from(begins(side))).sum();
    (groups <= 1) & (ring[0] | ring[2] | ring[4] | ring[6])
}

/// The sum and the carry of three bits.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

#[inline]
fn choose(condition: u64, if_set: u64, if_clear: u64) -> u64 {
    if_clear ^ (condition & (if_set ^ if_clear))
}
