//! Runs in a game's save.

use runmap::{MapBuilder, MapPreset, Run, RunEvent, RunMap, from_ron, to_ron};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::runs::{finish_act, line, step};

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct GameSave {
    run: Run,
    gold: u32,
}

/// Held in the second room of its second act, with a tag, an edit, closures and jumps to come.
fn played_run() -> Run {
    let tutorial = MapBuilder::new(1, 1).seed(u64::MAX).room((0, 0), "lesson").build().unwrap();
    let mut run = Run::from_map(tutorial).holding().with_act(MapPreset::Fair).unwrap();
    finish_act(&mut run);
    run.next_act().unwrap();
    step(&mut run);
    let room = step(&mut run).id;
    run.tag(room, "burning \"hot\"").unwrap();
    run.set_kind(room, "elite").unwrap();
    run.set_jumps(2);
    run.close(run.path()[0]).unwrap();
    run.close_edge(run.path()[0], room).unwrap();
    run
}

#[test]
fn a_run_loads_back_exactly_from_any_format() {
    let save = GameSave { run: played_run(), gold: 7 };
    let loads: [GameSave; 4] = [
        from_ron(to_ron(&save).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&save).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
    ];
    for mut loaded in loads {
        assert_eq!(loaded, save);
        assert_eq!(loaded.run.take_events(), [RunEvent::Resumed(save.run.current_room().unwrap())]);
    }
}

#[test]
fn a_resumed_room_says_how_the_player_came_back_to_it() {
    let mut run = Run::from_map(line());
    run.move_to((0, 0)).unwrap();
    run.move_to((1, 0)).unwrap();
    let entered = run.move_to((0, 0)).unwrap();
    run.hold();
    let mut loaded: Run = from_ron(to_ron(&run).unwrap()).unwrap();
    assert_eq!(loaded.take_events(), [RunEvent::Resumed(entered)]);
    finish_act(&mut loaded);
    assert_eq!(loaded.path().len(), 6);
}

#[test]
fn loading_between_rooms_announces_nothing() {
    let mut run = played_run();
    run.release();
    assert_eq!(from_ron::<Run>(to_ron(&run).unwrap()).unwrap().take_events(), []);
}

#[test]
fn a_version_1_save_opens_whole() {
    let text = include_str!("../fixtures/run-v1.ron").replace("\r\n", "\n");
    let run: Run = from_ron(&text).unwrap();
    assert_eq!((run.seed().0, run.act(), run.path().len(), run.jumps()), (u64::MAX, 1, 2, 2));
    assert!(run.is_held() && run.map().has_tag(run.position(), "burning \"hot\""));
    assert_eq!(run.current_room().unwrap().kind, "elite");
    let fields = |text: &str| serde_json::to_value(ron::from_str::<ron::Value>(text).unwrap());
    assert_holds_all_of(&fields(&to_ron(&run).unwrap()).unwrap(), &fields(&text).unwrap());
}

/// Asserts that `now` has all that `then` had, but for versions.
#[track_caller]
fn assert_holds_all_of(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(name, _)| *name != "version");
            kept.for_each(|(name, then)| assert_holds_all_of(&now[name], then));
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(at, then)| assert_holds_all_of(&now[at], then));
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn version_1_opens_whole_from_json_and_from_a_binary_format() {
    let text = include_str!("../fixtures/three-acts-v1.json");
    let bytes = include_bytes!("../fixtures/three-acts-v1.postcard");
    let (mut run, gold): (Run, u32) = postcard::from_bytes(bytes).unwrap();
    assert_eq!((&run, gold), (&serde_json::from_str(text).unwrap(), 99));
    let [now, then] = [&serde_json::to_string(&run).unwrap(), text].map(serde_json::from_str);
    assert_holds_all_of(&now.unwrap(), &then.unwrap());

    let finale: RunMap = from_ron(include_str!("../fixtures/map-v1.ron")).unwrap();
    run.set_seed(5).unwrap();
    assert_eq!(run.map_of(2), Some(&finale), "a stored hand-made act keeps its seed");
}

#[test]
fn a_cut_off_save_is_an_error() {
    let text = to_ron(&played_run()).unwrap();
    for end in (0..text.len() - 2).step_by(97) {
        assert!(from_ron::<Run>(&text[..end]).is_err());
    }
    let bytes = postcard::to_allocvec(&played_run()).unwrap();
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Run>(&bytes[..end]).is_err()));
}

#[test]
fn a_damaged_save_is_an_error_or_a_run_that_plays() {
    let bytes = postcard::to_allocvec(&played_run()).unwrap();
    for (at, flip) in (0..bytes.len()).flat_map(|at| [(at, 1), (at, 0xC2)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= flip;
        if let Ok(mut run) = postcard::from_bytes::<Run>(&damaged) {
            let can_finish = run.can_reach_sink();
            finish_act(&mut run);
            assert_eq!(run.is_at_sink(), can_finish);
            crate::checker::Graph::of(run.map()).assert_well_formed();
        }
    }
}

#[test]
fn an_inconsistent_or_newer_save_says_what_is_wrong() {
    let changes = [
        ("/version", json!(3), "version 3 is newer"),
        ("/act", json!(2), "`act` is 2"),
        ("/act", json!(0), "has not begun"),
        ("/acts", json!([]), "number of acts, 0"),
        ("/acts/0/path", json!([]), "the act is over"),
        ("/acts/1/path/1/column", json!(99), "acts[1].path"),
        ("/acts/1/closed/rooms/0/column", json!(99), "`acts[1].closed`: there is no room"),
        ("/acts/1/closed/edges/0/1/row", json!(5), "`acts[1].closed`: there is no edge"),
        ("/acts/1/map/width", json!(1_000_000), "from 1 to 64"),
        ("/acts/1/map/edges/9/1", json!(9999), "an index into"),
        ("/acts/1/map/edges", json!([]), "no edge leaves"),
        ("/acts/1/map/rooms/0/column", json!(0), "no room at row -1"),
    ];
    for (pointer, value, expected) in changes {
        let mut save: Value = serde_json::to_value(played_run()).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Run>(save).unwrap_err().to_string();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}
