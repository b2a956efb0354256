//! Moving through a run.

use std::collections::BTreeSet;

use proptest::{prelude::*, sample::Index};
use runmap::{
    Cell, EditError, MapBuilder, MapConfig, MapPreset, MoveError, RoomId, RoomState, Run, RunEvent,
    RunMap, Seed, from_ron, to_ron,
};

pub fn step(run: &mut Run) -> runmap::Room {
    run.release();
    run.move_to(run.open_rooms()[0]).unwrap()
}

/// Takes a shortest way to a sink, so it ends where one can go back too. It stops where it is if
/// no sink can be reached.
pub fn finish_act(run: &mut Run) {
    let moves_left = |run: &Run| match run.is_at_sink() {
        true => Some(0),
        false => run.ahead().find(|(_, room)| room.is_sink).map(|(moves, _)| moves),
    };
    for left in (0..moves_left(run).unwrap_or(0)).rev() {
        run.release();
        let mut choices = run.open_rooms().into_iter().map(|room| {
            let mut moved = run.clone();
            moved.move_to(room).unwrap();
            moved
        });
        *run = choices.find(|moved| moves_left(moved) == Some(left)).unwrap();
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

#[test]
fn an_id_is_looked_up_and_edited_in_the_act_that_it_names() {
    let column = MapConfig { width: 1, height: 3, ..MapConfig::default() };
    let mut run = Run::new(1, column.clone()).unwrap().with_act(column).unwrap();
    let (cell, first_map) = (Cell::new(0, 0), run.map().clone());
    let later = RoomId::new(1, cell);

    run.tag(later, "burning").unwrap();
    run.add_kind_to(1, "shrine", '&').unwrap();
    run.set_kind(later, "shrine").unwrap();
    assert_eq!(run.map(), &first_map);
    assert!(run.has_tag(later, "burning") && !run.has_tag(cell, "burning"));
    let room = run.room(later).unwrap();
    assert_eq!((room.id, &*room.kind), (later, "shrine"));
    assert_eq!(room.seed, run.map_of(1).unwrap().room_seed(cell));
    assert_eq!((run.moves_to(cell), run.moves_to(later)), (1, 5));
    assert_eq!(run.progress().state(later), RoomState::OutOfReach);
    assert_eq!(run.progress_of(1).unwrap().state(later), RoomState::Ahead);

    let refusal = Err(MoveError::OtherAct { room: later, current: 0 });
    assert_eq!((run.move_to(later), run.jump_to(later)), (refusal.clone(), refusal));
    assert_eq!(run.path(), []);

    finish_act(&mut run);
    run.next_act().unwrap();
    let earlier = RoomId::new(0, cell);
    assert!(run.move_to(earlier).is_err() && !run.untag(earlier, "burning"));
    assert_eq!(run.progress_of(0).unwrap().state(first_map.sink()), RoomState::Visited);
    assert_eq!((run.moves_to(earlier), run.path_of(0).unwrap().len()), (0, 4));
    assert!(run.untag(later, "burning"));

    let nowhere = RoomId::new(2, cell);
    assert_eq!((run.room(nowhere), run.tag(nowhere, "x")), (None, Err(EditError::NoAct(2))));
}

#[test]
fn a_hand_made_act_follows_the_runs_seed_unless_it_has_its_own() {
    let finale = || MapBuilder::new(1, 1).room((0, 0), "fight");
    let stored = |run: &Run| from_ron::<Run>(to_ron(run).unwrap()).unwrap();
    let run_with = |seed: u64, finale: MapBuilder| {
        let mut run = Run::from_seed(seed);
        run.add_map(from_ron(to_ron(&finale.build().unwrap()).unwrap()).unwrap());
        run
    };
    let room_seed = |run: &Run| run.room(RoomId::new(1, (0, 0))).unwrap().seed;

    assert_ne!(room_seed(&run_with(1, finale())), room_seed(&run_with(2, finale())));
    for own in [0, 7] {
        let expected = finale().seed(own).build().unwrap().room_seed((0, 0));
        let mut run = stored(&run_with(1, finale().seed(own)));
        run.set_seed(2).unwrap();
        assert_eq!(room_seed(&run), expected);
    }
    let mut reseeded = stored(&run_with(1, finale()));
    reseeded.set_seed(2).unwrap();
    assert_eq!(reseeded, run_with(2, finale()));

    let mut tutorial = Run::from_map(finale().build().unwrap());
    tutorial.set_seed(9).unwrap();
    assert_eq!(tutorial.map().seed(), Seed(9));
}

/// Three rooms in a line, with a way back from the second to the first.
pub fn line() -> RunMap {
    let rooms = (0..3).fold(MapBuilder::new(1, 3), |map, row| map.room((row, 0), "fight"));
    rooms.two_way((0, 0), (1, 0)).edge((1, 0), (2, 0)).build().unwrap()
}

#[test]
fn moves_to_a_room_out_of_reach_are_counted_in_rows() {
    let mut run = Run::from_seed(1).with_act(MapPreset::Default).unwrap();
    step(&mut run);
    step(&mut run);
    let progress = run.progress();
    assert!(run.map().row(2).any(|room| progress.moves_to(room).is_none()));
    for room in run.map().rooms() {
        assert_eq!(run.moves_to(room) as i32, (room.row.min(15) - 1).max(0));
    }
    assert_eq!((run.moves_to((5, 99)), run.moves_to(RoomId::new(u32::MAX, (0, 0)))), (4, 31));
}

#[test]
fn an_edit_that_does_not_fit_the_run_changes_nothing() {
    let mut run = Run::from_map(line());
    run.add_map(line());
    run.add_map(line());
    finish_act(&mut run);
    run.next_act().unwrap();
    let [first, second, third, sink] = [0, 1, 2, 4].map(|row| Cell::new(row, 0));
    run.close(RoomId::new(2, third)).unwrap();
    run.close_edge(second, third).unwrap();
    let before = run.clone();

    let short = MapBuilder::new(1, 1).room(first, "fight").build().unwrap();
    let mut shorten = |act| run.edit_map(act, |map| *map = short.clone()).unwrap_err();
    assert_eq!(shorten(0), EditError::NoRoom(second));
    assert_eq!(shorten(1), EditError::NoEdge(second, third));
    assert_eq!(shorten(3), EditError::NoAct(3));
    assert_eq!(run.set_path_of(0, [first]), Err(EditError::ActUnfinished { act: 0, end: first }));
    assert_eq!(run.set_path_of(1, [third, second]), Err(EditError::NoEdge(third, second)));
    assert_eq!(run.set_path_of(2, [first]), Err(EditError::ActNotBegun(2)));
    assert_eq!(run.close((3, 0)), Err(EditError::NoRoom(Cell::new(3, 0))));
    assert_eq!(run.close_edge(third, second), Err(EditError::NoEdge(third, second)));
    assert!(run.close_edge(first, RoomId::new(2, second)).is_err());
    let shorter = MapBuilder::new(1, 3).room(first, "fight").edge(first, sink).build().unwrap();
    assert_eq!(run.edit_map(2, |map| *map = shorter), Err(EditError::NoRoom(third)));
    assert_eq!(run, before);

    run.set_path_of(0, [first, second, first, sink]).unwrap();
    run.set_path_of(1, [first, second]).unwrap();
    assert_eq!((run.path_of(0).unwrap().len(), run.open_rooms()), (4, vec![first]));
    run.set_path_of(1, []).unwrap();
    assert_eq!(run.current_room(), None);
}

#[test]
fn an_act_keeps_its_config_until_its_map_is_replaced() {
    let mut run = Run::from_seed(1).with_act(MapPreset::Default).unwrap();
    run.edit_map(1, |map| map.set_kind(map.sink(), "lich")).unwrap().unwrap();
    let map = run.map_of(1).unwrap();
    assert!(map.kind(map.sink()).unwrap() == "lich" && run.config_of(1).is_some());

    run.edit_map(1, |map| *map = line()).unwrap();
    let mut expected = Run::from_seed(1);
    expected.add_map(line());
    assert_eq!(run, expected);
}

#[test]
fn regenerating_an_act_opens_all_of_it() {
    let fresh = |seed| Run::from_seed(seed).with_act(MapPreset::Default).unwrap();
    let mut run = fresh(1);
    let sink = run.map().sink();
    run.close(sink).unwrap();
    run.close(RoomId::new(1, sink)).unwrap();
    run.set_config(MapPreset::Default).unwrap();
    assert!(!run.is_closed(sink) && run.is_closed(RoomId::new(1, sink)));
    run.set_seed(2).unwrap();
    assert_eq!(run, fresh(2));
}

#[test]
fn sinks_from_a_pool_do_not_repeat_across_acts() {
    let pool = ["dragon", "hydra", "lich"];
    let config = MapConfig { sink_pool: pool.map(String::from).into(), ..MapConfig::default() };
    let three_acts = |seed: u64| {
        let run = Run::new(seed, config.clone()).unwrap();
        run.with_act(config.clone()).unwrap().with_act(config.clone()).unwrap()
    };
    let assert_no_repeat = |run: &Run| {
        let sinks: BTreeSet<_> = run.maps().map(|map| &**map.kind(map.sink()).unwrap()).collect();
        assert_eq!(sinks, BTreeSet::from(pool));
    };
    for seed in 0..10 {
        let mut run = three_acts(seed);
        assert_no_repeat(&run);
        run.set_seed(seed + 100).unwrap();
        assert_eq!(run, three_acts(seed + 100));
        run.set_config_of(1, MapConfig { height: 10, ..config.clone() }).unwrap();
        assert_no_repeat(&run);
        finish_act(&mut run);
        run.next_act().unwrap();
        run.set_seed(seed + 200).unwrap();
        assert_no_repeat(&run);
    }
}
