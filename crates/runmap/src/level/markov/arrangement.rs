//! The tiles of a cell's neighbours, which decide its own.

use super::MAX_NEIGHBOURS;
use crate::level::legend::Tile;

const BITS_PER_TILE: u32 = u16::BITS;
const _: () = assert!(MAX_NEIGHBOURS as u32 * BITS_PER_TILE <= u128::BITS);

/// A list of tiles in one number, the first lowest. One is looked up for every tile that is tried,
/// and a number is hashed and compared at once, with nothing allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Arrangement(u128);

impl Arrangement {
    #[inline]
    pub fn of(tiles: impl DoubleEndedIterator<Item = Tile>) -> Self {
        let mut packed = 0;
        for tile in tiles.rev() {
            packed = (packed << BITS_PER_TILE) | u128::from(tile.0);
        }
        Self(packed)
    }

    /// The arrangement of only the first `count` neighbours.
    pub fn first(self, count: usize) -> Self {
        let later_tiles = u128::MAX.unbounded_shl(BITS_PER_TILE * count as u32);
        Self(self.0 & !later_tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILES: [u16; MAX_NEIGHBOURS] = [3, u16::MAX, 0, 1, 256, 7, 7, u16::MAX];

    fn arrangement(tiles: &[u16]) -> Arrangement {
        Arrangement::of(tiles.iter().map(|&tile| Tile(tile)))
    }

    #[test]
    fn the_first_neighbours_are_those_of_a_shorter_list() {
        for count in 0..=MAX_NEIGHBOURS {
            assert_eq!(arrangement(&TILES).first(count), arrangement(&TILES[..count]));
        }
    }

    #[test]
    fn every_bit_of_every_neighbour_counts() {
        for neighbour in 0..MAX_NEIGHBOURS {
            for bit in 0..BITS_PER_TILE {
                let mut other = TILES;
                other[neighbour] ^= 1 << bit;
                assert_ne!(arrangement(&other), arrangement(&TILES));
            }
        }
    }
}
