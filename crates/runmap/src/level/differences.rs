//! Comparing layers of tiles.

use super::legend::Tile;

/// How many tiles are compared at a time.
const STRETCH: usize = 32;

/// The indexes at which two slices of one length differ. Layers are alike nearly everywhere, so
/// whole stretches are compared first, which the compiler does in a few instructions.
pub(super) fn differences(one: &[Tile], other: &[Tile]) -> impl Iterator<Item = usize> {
    let stretches = one.chunks(STRETCH).zip(other.chunks(STRETCH)).enumerate();
    stretches.filter(|(_, (one, other))| one != other).flat_map(|(number, (one, other))| {
        (0..one.len()).filter(move |&at| one[at] != other[at]).map(move |at| number * STRETCH + at)
    })
}

#[cfg(test)]
mod tests {
    use super::{Tile, differences};

    #[test]
    fn finds_what_a_look_at_every_tile_finds() {
        let walls = [Tile::WALL; 100];
        for changed in [&[][..], &[0], &[31, 32], &[5, 6, 70, 99]] {
            let mut other = walls;
            for &index in changed {
                other[index] = Tile::DOOR;
            }
            assert_eq!(differences(&walls, &other).collect::<Vec<_>>(), changed);
        }
    }
}
