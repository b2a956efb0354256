//! Sets of a junction's four sides, and random choices among them.

use crate::common::seed::SeedRng;

/// Some of the sides 0 to 3, which are north, east, south and west, with a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Sides(u8);

impl Sides {
    #[inline]
    pub fn matching(has: impl Fn(usize) -> bool) -> Self {
        let bit = |side: usize| u8::from(has(side)) << side;
        Self(bit(0) | bit(1) | bit(2) | bit(3))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has_several(self) -> bool {
        let without_lowest = self.0 & self.0.wrapping_sub(1);
        without_lowest != 0
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// One of them, with a draw of its own. There must be one.
    pub fn pick(self, rng: &mut SeedRng) -> usize {
        rng.pick_bit(self.0.into())
    }
}

/// What has become of a junction. The numbers are for [`Around::new`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// Outside the maze, in a room, or waiting in Prim's frontier.
    Taken = 0,
    Free = 0b0000_0001,
    Carved = 0b0001_0000,
}

/// The sides of a junction on which the next one is free, and those on which it is carved.
pub(super) struct Around {
    pub free: Sides,
    pub carved: Sides,
}

impl Around {
    /// A maze asks this at every step. Shifting each state by its side sorts all four without a
    /// comparison: the free ones land in the low half of a byte, and the carved in the high half.
    #[inline]
    pub fn new(states: [State; 4]) -> Self {
        let shifted = |side: usize| (states[side] as u8) << side;
        let both = shifted(0) | shifted(1) | shifted(2) | shifted(3);
        Self { free: Sides(both & 0b1111), carved: Sides(both >> 4) }
    }
}

/// Twelve faces divide evenly among one, two, three or four sides.
const FACES: usize = 12;
/// So few rolls from 64 bits leave a bias of less than one in a billion.
const ROLLS_PER_DRAW: u32 = 8;

/// For each set of sides, the side that each face means. Counting through the set at each step of
/// a maze would be a loop whose length the processor cannot predict.
static SIDE_FOR_FACE: [[u8; FACES]; 16] = {
    let mut table = [[0; FACES]; 16];
    let mut sides = 1;
    while sides < 16 {
        table[sides] = deal_faces(sides);
        sides += 1;
    }
    table
};

/// Deals the faces out to the members of `sides` in turn.
const fn deal_faces(sides: usize) -> [u8; FACES] {
    let mut dealt = [0; FACES];
    let (mut face, mut side) = (0, 0);
    while face < FACES {
        if sides & (1 << side) != 0 {
            dealt[face] = side;
            face += 1;
        }
        side = (side + 1) % 4;
    }
    dealt
}

/// Many choices of a side from one random draw, since a maze makes one for every junction.
#[derive(Default)]
pub(super) struct Dice {
    /// A random fraction of 2 to the 64th. The rolls are its digits in base twelve.
    fraction: u64,
    rolls_left: u32,
}

impl Dice {
    /// One of `sides`, each equally likely. There must be one.
    #[inline]
    pub fn pick(&mut self, sides: Sides, rng: &mut SeedRng) -> usize {
        SIDE_FOR_FACE[usize::from(sides.0)][self.roll(rng)].into()
    }

    #[inline]
    fn roll(&mut self, rng: &mut SeedRng) -> usize {
        if self.rolls_left == 0 {
            self.fraction = rng.bits();
            self.rolls_left = ROLLS_PER_DRAW;
        }
        self.rolls_left -= 1;
        let scaled = u128::from(self.fraction) * FACES as u128;
        self.fraction = scaled as u64;
        (scaled >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::{bits::Bits, seed::Seed};

    #[test]
    fn shifting_sorts_the_sides_as_comparing_does() {
        let all = [State::Taken, State::Free, State::Carved];
        for number in 0..81 {
            let states = [1, 3, 9, 27].map(|place| all[number / place % 3]);
            let around = Around::new(states);
            assert_eq!(around.free.0, Sides::matching(|side| states[side] == State::Free).0);
            assert_eq!(around.carved.0, Sides::matching(|side| states[side] == State::Carved).0);
        }
    }

    #[test]
    fn the_table_counts_through_each_set() {
        for sides in 1..16_u8 {
            let members: Vec<_> = Bits(sides.into()).collect();
            assert_eq!(Sides(sides).has_several(), members.len() > 1);
            for (face, &side) in SIDE_FOR_FACE[usize::from(sides)].iter().enumerate() {
                assert_eq!(usize::from(side), members[face % members.len()]);
            }
        }
    }

    #[test]
    fn eight_rolls_are_the_digits_of_one_draw() {
        let (mut rng, mut twin) = (Seed(1).rng(), Seed(1).rng());
        let mut dice = Dice::default();
        for _ in 0..100 {
            let number = (0..8).fold(0, |number, _| 12 * number + dice.roll(&mut rng) as u128);
            assert_eq!(number, (u128::from(twin.bits()) * 12_u128.pow(8)) >> 64);
        }
    }
}
