//! Following the edits of a level.

use runmap::{
    grid::Grid,
    level::{Level, Spot, Tile},
};

fn hall() -> Level {
    Grid::new(300, 300, Tile::FLOOR).unwrap().into()
}

#[test]
fn each_follower_gets_the_spots_since_its_own_revision() {
    let mut level = hall();
    level.set_exit((5, 5));
    let first = level.revision();
    level.set((1, 2), Tile::CHEST);
    level.set((-1, 2), Tile::CHEST);
    let second = level.revision();
    level.remove_feature((1, 2));
    level.set_exit((6, 6));
    let spots = [(1, 2), (1, 2), (5, 5), (6, 6)].map(Spot::from);
    assert_eq!(level.edits_since(&first), Some(&spots[..]));
    assert_eq!(level.edits_since(&second), Some(&spots[1..]));
    assert_eq!(level.edits_since(&level.revision()), Some(&[][..]));
}

#[test]
fn what_cannot_be_listed_is_never_passed_off_as_a_list() {
    let changes: [fn(&mut Level); 4] = [
        |level| *level = level.clone(),
        |level| *level = hall(),
        |level| _ = level.edit_floor(0, |tiles| tiles.set((0, 0), Tile::WALL)),
        |level| level.bounds().cells().for_each(|pos| _ = level.set(pos, Tile::WALL)),
    ];
    for change in changes {
        let mut level = hall();
        let before = level.revision();
        change(&mut level);
        assert_eq!(level.edits_since(&before), None);
    }
}

#[test]
fn a_follower_that_keeps_up_is_never_dropped() {
    let mut level = hall();
    let mut seen = level.revision();
    for pos in level.bounds().cells() {
        level.set(pos, Tile::WALL);
        assert_eq!(level.edits_since(&seen), Some(&[pos.into()][..]));
        seen = level.revision();
    }
}
