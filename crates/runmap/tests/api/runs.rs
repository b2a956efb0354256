//! Moving through a run.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::Index};
use runmap::{Cell, MapConfig, MapPreset, MoveError, RoomState, Run, RunEvent};

pub fn step(run: &mut Run) -> runmap::Room {
    run.release();
    run.move_to(run.open_rooms()[0]).unwrap()
}

pub fn finish_act(run: &mut Run) {
    while !run.is_at_sink() {
        step(run);
    }
}

proptest! {
    #![proptest_config(crate::cases(40))]

    #[test]
    fn only_edges_are_moves_and_states_follow(seed: u64, picks: [Index; 16]) {
        let mut run = Run::from_seed(seed);
        let map = run.map().clone();
        let mut trail = vec![map.source()];
        for pick in picks {
            let here = run.position();
            let open: Vec<_> = map.edges().filter(|edge| edge.0 == here).map(|edge| edge.1).collect();
            let mut ahead = BTreeSet::from([here]);
            for (from, to) in map.edges() {
                if ahead.contains(&from) {
                    ahead.insert(to);
                }
            }
            for room in map.rooms() {
                let expected = match room {
                    _ if room == here => RoomState::Current,
                    _ if trail.contains(&room) => RoomState::Visited,
                    _ if open.contains(&room) => RoomState::Open,
                    _ if ahead.contains(&room) => RoomState::Ahead,
                    _ => RoomState::OutOfReach,
                };
                prop_assert_eq!(run.progress().state(room), expected);
                prop_assert_eq!(map.leading_to(room).contains(here), ahead.contains(&room));
                if !open.contains(&room) {
                    prop_assert_eq!(run.move_to(room), Err(MoveError::NoWay(here, room)));
                }
            }
            prop_assert_eq!(run.ahead().count() + 1, ahead.len());
            trail.push(run.move_to(*pick.get(&open)).unwrap().id.cell());
        }
        prop_assert!(run.is_finished());
        prop_assert_eq!(run.path(), &trail[1..]);
    }
}

#[test]
fn a_holding_run_waits_for_release() {
    let mut run = Run::from_seed(1).holding();
    let room = step(&mut run).id.cell();
    let next = run.map().next(room).next().unwrap();
    assert_eq!((run.open_rooms(), run.move_to(next)), (vec![], Err(MoveError::Held(room))));
    run.release();
    assert!(run.move_to(next).is_ok());
}

#[test]
fn jumps_open_the_next_row_and_are_spent_only_off_the_edges() {
    let mut run = Run::from_seed(1);
    run.set_jumps(1);
    let first = step(&mut run).id.cell();
    assert_eq!((run.jumps(), run.open_rooms()), (1, run.map().row(1).collect()));
    let aside = run.map().row(1).find(|&room| !run.map().has_edge(first, room)).unwrap();
    run.move_to(aside).unwrap();
    assert_eq!((run.jumps(), run.open_rooms()), (0, run.map().next(aside).collect()));

    assert!(run.jump_to(first).is_err());
    assert!(run.jump_to(run.map().sink()).unwrap().is_sink);
}

#[test]
fn acts_are_the_same_whenever_they_are_added() {
    let early = Run::from_seed(9).with_act(MapPreset::Default).unwrap();
    let mut late = Run::from_seed(9);
    assert_eq!(late.next_act(), Err(MoveError::NotAtSink(Cell::new(-1, 3))));
    finish_act(&mut late);
    assert_eq!(late.next_act(), Err(MoveError::NoNextAct(1)));
    late.add_act(MapPreset::Default).unwrap();
    late.next_act().unwrap();

    let maps: Vec<_> = late.maps().collect();
    assert!(early.maps().eq(late.maps()) && maps[0] != maps[1]);
    assert_eq!(maps[0], &MapConfig::default().generate(9).unwrap());
    assert_eq!((late.act(), late.path()), (1, &[][..]));
    assert_eq!(late.take_events().last(), Some(&RunEvent::ActStarted(1)));
}

#[test]
fn a_new_seed_or_config_restarts_the_act_and_a_bad_one_changes_nothing() {
    let mut run = Run::from_seed(1).with_act(MapPreset::Fair).unwrap();
    step(&mut run);
    let before = run.clone();
    assert!(run.set_config(MapConfig { width: 0, ..MapConfig::default() }).is_err());
    assert_eq!(run, before);

    run.set_seed(2).unwrap();
    assert_eq!(run, Run::from_seed(2).with_act(MapPreset::Fair).unwrap());
    step(&mut run);
    run.set_config(MapPreset::Spire).unwrap();
    assert_eq!(run, Run::new(2, MapPreset::Spire).unwrap().with_act(MapPreset::Fair).unwrap());
}
