//! Random tiles, headings and rooms. Growth draws many more of these than it uses, so each takes as
//! few random words as it can.

use crate::{
    common::seed::SeedRng,
    grid::{Area, Pos},
};

/// An open tile, and the heading in which to dig from it.
#[derive(Clone, Copy)]
pub(super) struct WayOut {
    pub from: Pos,
    pub heading: Pos,
}

#[inline]
pub(super) fn random_tile(area: Area, rng: &mut SeedRng) -> Pos {
    tile_for_word(area, rng.word())
}

/// Reads `word` as a fraction of the way through `area`, column by column. Multiplied by the width,
/// its whole part is the column, and what is left over chooses the row. That spares a second word,
/// and a division.
#[inline]
fn tile_for_word(area: Area, word: u32) -> Pos {
    let scale = |fraction: u32, length: u32| {
        let product = u64::from(fraction) * u64::from(length);
        ((product >> 32) as i32, product as u32)
    };
    let (column, left_over) = scale(word, area.width);
    let (row, _) = scale(left_over, area.height);
    area.corner() + Pos::new(column, row)
}

/// `heading` turned to the left or the right.
#[inline]
pub(super) fn random_turn(heading: Pos, rng: &mut SeedRng) -> Pos {
    let sign = if rng.word() <= u32::MAX / 2 { 1 } else { -1 };
    Pos::new(heading.y, heading.x) * sign
}

/// A tile of `room` against a wall, and the heading through that wall.
#[inline]
pub(super) fn random_wall(room: Area, rng: &mut SeedRng) -> WayOut {
    let heading = Pos::SIDES[rng.word() as usize % Pos::SIDES.len()];
    let tile = random_tile(room, rng);
    let x = by_step(heading.x, [room.x, tile.x, room.right() - 1]);
    let y = by_step(heading.y, [room.y, tile.y, room.bottom() - 1]);
    WayOut { from: Pos::new(x, y), heading }
}

/// A room of one of the `sizes`, turned either way, that has `pos` in it.
#[inline]
pub(super) fn room_round(sizes: &[(u32, u32)], pos: Pos, rng: &mut SeedRng) -> Area {
    // Each size counts twice: as it is, and turned.
    let choice = rng.index(2 * sizes.len());
    let (one, other) = sizes[choice / 2];
    let (width, height) = if choice.is_multiple_of(2) { (one, other) } else { (other, one) };
    let corner = pos - random_tile(Area::new(0, 0, width, height), rng);
    Area::new(corner.x, corner.y, width, height)
}

/// A room of one of the `sizes` that is entered along `heading`, with `entrance` in its wall.
#[inline]
pub(super) fn room_beyond(
    sizes: &[(u32, u32)],
    entrance: Pos,
    heading: Pos,
    rng: &mut SeedRng,
) -> Area {
    let room = room_round(sizes, entrance, rng);
    let x = by_step(heading.x, [entrance.x - room.width as i32, room.x, entrance.x + 1]);
    let y = by_step(heading.y, [entrance.y - room.height as i32, room.y, entrance.y + 1]);
    Area { x, y, ..room }
}

/// The first of `values` for a `step` of -1, the second for 0 and the third for 1. It is a look-up
/// because a `match` on a random heading is mispredicted.
#[inline]
fn by_step(step: i32, values: [i32; 3]) -> i32 {
    values[(step + 1) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::seed::Seed;

    #[test]
    fn a_word_picks_the_tile_that_a_division_would() {
        let area = Area::new(-3, 5, 7, 11);
        for word in (0..=u32::MAX).step_by(1_000_003).chain([u32::MAX]) {
            let index = ((u64::from(word) * 7 * 11) >> 32) as i32;
            assert_eq!(tile_for_word(area, word), Pos::new(-3 + index / 11, 5 + index % 11));
        }
    }

    #[test]
    fn a_step_picks_the_value_on_its_side() {
        assert_eq!([-1, 0, 1].map(|step| by_step(step, [10, 20, 30])), [10, 20, 30]);
    }

    #[test]
    fn a_room_beyond_a_wall_is_one_tile_from_the_room_before_it() {
        let mut rng = Seed(1).rng();
        let room = Area::new(10, 10, 4, 3);
        for _ in 0..200 {
            let WayOut { from, heading } = random_wall(room, &mut rng);
            let entrance = from + heading;
            assert!(room.contains(from) && !room.contains(entrance));
            let next = room_beyond(&[(2, 5)], entrance, heading, &mut rng);
            assert!(next.contains(entrance + heading) && !next.contains(entrance));
            assert!(matches!((next.width, next.height), (2, 5) | (5, 2)));
        }
    }
}
