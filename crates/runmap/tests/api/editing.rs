//! Maps made and changed by hand.

use runmap::{Cell, EditError, MapBuilder, MapConfig, Rule, Run};

fn column() -> MapBuilder {
    MapBuilder::new(3, 2).room((0, 0), "fight").room((1, 0), "rest")
}

#[test]
fn a_hand_made_map_is_validated() {
    let error = |builder: MapBuilder| builder.build().unwrap_err();
    let joined = || column().edge((0, 0), (1, 0));
    assert_eq!(error(column()), EditError::DeadEnd(Cell::new(0, 0)));
    assert_eq!(error(joined().room((1, 2), "shop")), EditError::Unreachable(Cell::new(1, 2)));
    assert_eq!(error(joined().room((1, 3), "shop")), EditError::OffGrid(Cell::new(1, 3)));
    assert_eq!(error(joined().room((1, 0), "shop")), EditError::Occupied(Cell::new(1, 0)));
    assert_eq!(error(joined().edge((0, 0), (1, 1))), EditError::NoRoom(Cell::new(1, 1)));
    let back = joined().edge((1, 0), (0, 0));
    assert_eq!(error(back), EditError::IllegalStep(Cell::new(1, 0), Cell::new(0, 0)));
    assert_eq!(error(MapBuilder::new(3, 1)), EditError::EmptyRow(0));
    assert!(matches!(error(MapBuilder::new(u32::MAX, 1).room((0, 0), "a")), EditError::Invalid(_)));
    crate::checker::Graph::of(&joined().build().unwrap()).assert_well_formed();
}

#[test]
fn a_misspelt_kind_is_an_error_that_names_it() {
    let mut run = Run::from_seed(1);
    let room = run.open_rooms()[0];
    let error = run.set_kind(room, "shpo").unwrap_err().to_string();
    assert_eq!(
        error,
        "there is no kind `shpo`; the kinds are fight, event, elite, rest, shop, treasure"
    );

    run.add_kind("portal", 'O').unwrap();
    run.set_kind(room, "Portal").unwrap();
    assert_eq!(run.map().kind(room).unwrap(), "portal");
    let broken = MapConfig::default().check(run.map());
    assert_eq!((&broken[0].rule, broken[0].room), (&Rule::KnownKinds, Some(room)));
}

#[test]
fn kinds_parse_into_a_games_enum() {
    #[derive(serde::Deserialize, Debug, PartialEq)]
    enum Encounter {
        Fight,
        Rest,
        Boss,
    }
    let mut run = Run::from_map(column().edge((0, 0), (1, 0)).build().unwrap());
    assert_eq!(run.check_kinds::<Encounter>(), Ok(()));
    assert_eq!(run.move_to((0, 0)).unwrap().kind.parse(), Ok(Encounter::Fight));

    run.add_act(MapConfig::default()).unwrap();
    let error = run.check_kinds::<Encounter>().unwrap_err();
    assert!(error.to_string().starts_with("kind `event` is not a `Encounter`"), "{error}");
}

#[test]
fn cells_far_off_the_map_hold_nothing() {
    let mut run = Run::from_seed(1);
    for cell in [(i32::MIN, 0), (0, i32::MIN), (i32::MAX, i32::MAX), (15, 3), (3, 64), (-1, 0)] {
        assert!(run.room(cell).is_none() && run.map().next(cell).next().is_none());
        assert!(run.jump_to(cell).is_err() && run.tag(cell, "x").is_err());
        assert_eq!(run.map().leading_to(cell).iter().count(), 0);
        assert_eq!(run.progress().state(cell), runmap::RoomState::OutOfReach);
    }
}
