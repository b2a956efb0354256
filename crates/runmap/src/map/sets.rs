//! Sets of kinds and of columns. There are at most 64 of either, so a set is one word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::common::{bits::Bits, seed::SeedRng};

macro_rules! small_set {
    ($(#[$docs:meta])* $set:ident) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $set(u64);

        impl $set {
            pub const NONE: Self = Self(0);

            /// The set of one member.
            #[inline]
            pub fn of(member: usize) -> Self {
                Self(1 << member)
            }

            #[inline]
            pub fn contains(self, member: usize) -> bool {
                self.0 >> member & 1 != 0
            }

            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
            pub fn len(self) -> u32 {
                self.0.count_ones()
            }

            /// The members, lowest first.
            #[inline]
            pub fn iter(self) -> Bits {
                Bits(self.0)
            }

            /// The members that are `preferred`, or all if none is.
            #[inline]
            pub fn prefer(self, preferred: Self) -> Self {
                if (self & preferred).is_empty() { self } else { self & preferred }
            }

            /// The members that are not `shunned`, or all if each is.
            #[inline]
            pub fn shun(self, shunned: Self) -> Self {
                self.prefer(self - shunned)
            }

            /// Any member, each as likely. There must be one.
            #[inline]
            pub fn pick(self, rng: &mut SeedRng) -> usize {
                rng.pick_bit(self.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl FromIterator<usize> for $set {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::of(member))
            }
        }
    };
}

small_set! {
    /// Kinds, by their index in the config. A room's own kind is a set of one, or of none so far.
    KindSet
}

small_set! {
    /// Columns of one row.
    Columns
}

impl KindSet {
    pub const ALL: Self = Self(u64::MAX);

    /// Whether the two have a kind in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }
}

impl Columns {
    /// The columns from 0 to `count - 1`, for a count from 1 to 64.
    pub fn first(count: usize) -> Self {
        Self(u64::MAX >> (64 - count))
    }

    /// Each column's neighbour on the left.
    #[inline]
    pub fn left(self) -> Self {
        Self(self.0 >> 1)
    }

    /// Each column's neighbour on the right, which may lie past the grid.
    #[inline]
    pub fn right(self) -> Self {
        Self(self.0 << 1)
    }

    /// How many of the columns are left of `column`.
    #[inline]
    pub fn rank(self, column: usize) -> usize {
        (self.0 & ((1 << column) - 1)).count_ones() as usize
    }

    /// The columns and their neighbours.
    #[inline]
    pub fn widened(self) -> Self {
        self.left() | self | self.right()
    }
}

/// One row as walks draw it: its rooms, and those of them with an edge each way to the next row.
///
/// ```text
///    . o o .     the next row
///     \|/
///    . o . .     this room is in `left`, `straight` and `right`
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowShape {
    pub rooms: Columns,
    pub left: Columns,
    pub straight: Columns,
    pub right: Columns,
}

impl RowShape {
    /// The columns of the next row that the rooms `from` lead to.
    #[inline]
    pub fn next(&self, from: Columns) -> Columns {
        (from & self.left).left() | (from & self.straight) | (from & self.right).right()
    }

    /// The rooms with a way on.
    #[inline]
    pub fn with_exit(&self) -> Columns {
        self.left | self.straight | self.right
    }

    /// The rooms with two or three ways on.
    #[inline]
    pub fn forks(&self) -> Columns {
        (self.left & self.straight) | (self.straight & self.right) | (self.left & self.right)
    }

    /// Adds the edge from column `from` to column `to` of the next row, at most one away.
    #[inline]
    pub fn link(&mut self, from: usize, to: usize) {
        let (from, to) = (Columns::of(from), Columns::of(to));
        self.left |= from & to.right();
        self.straight |= from & to;
        self.right |= from & to.left();
    }

    /// The columns of the next row that an edge from `from` can go to and cross none of this row's.
    #[inline]
    pub fn uncrossed(&self, from: usize) -> Columns {
        let from = Columns::of(from);
        (from - self.right.right()).left() | from | (from - self.left.left()).right()
    }
}

#[cfg(test)]
mod tests {
    use super::{Columns, RowShape};

    #[test]
    fn a_row_knows_where_its_rooms_lead_and_what_would_cross() {
        let set = |columns: &[usize]| columns.iter().copied().collect::<Columns>();
        let mut row = RowShape { rooms: set(&[1, 2, 3]), ..RowShape::default() };
        [(1, 2), (3, 2), (3, 3)].into_iter().for_each(|(from, to)| row.link(from, to));
        assert_eq!((row.next(set(&[3])), row.next(set(&[1, 2]))), (set(&[2, 3]), set(&[2])));
        assert_eq!((row.forks(), row.with_exit()), (set(&[3]), set(&[1, 3])));
        assert_eq!((row.uncrossed(2), row.uncrossed(0)), (set(&[2]), set(&[0, 1])));
    }
}
