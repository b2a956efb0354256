//! Maps made and changed by hand.

use std::collections::BTreeSet;

use runmap::{Cell, EditError, MapBuilder, MapConfig, Rule, Run, RunMap, from_ron, to_ron};

use crate::{
    checker::{Graph, Layer, Move},
    random_graphs::{build, list_routes, longest_run, random_graph, random_maps},
};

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
    Graph::of(&joined().build().unwrap()).assert_well_formed();
}

#[test]
fn side_ways_sinks_and_labels_are_validated() {
    let error = |builder: MapBuilder| builder.build().unwrap_err();
    let joined = || column().edge((0, 0), (1, 0));
    let [source, first, last, sink] = [(-1, 1), (0, 0), (1, 0), (3, 1)].map(Cell::from);
    let [middle, right] = [(1, 1), (1, 2)].map(Cell::from);

    let full_row = joined().room(middle, "shop").room(right, "shop").edge(first, middle);
    assert_eq!(error(full_row.edge(last, right)), EditError::IllegalStep(last, right));
    assert_eq!(error(joined().edge(last, last)), EditError::IllegalStep(last, last));
    assert_eq!(error(joined().edge(sink, (3, 2))), EditError::IllegalStep(sink, Cell::new(3, 2)));
    assert_eq!(error(joined().two_way(first, source)), EditError::TwoWayEnd(source, first));
    assert_eq!(error(joined().two_way(last, sink)), EditError::TwoWayEnd(last, sink));
    let alcove = joined().room(middle, "shop").two_way(last, middle).edge(last, sink);
    assert_eq!(error(alcove), EditError::OffRoute(middle));

    let two_sinks = || joined().sink(1, "lich").sink(2, "dragon");
    assert_eq!(error(two_sinks().sink(3, "hydra")), EditError::OffGrid(Cell::new(3, 3)));
    assert_eq!(error(two_sinks().sink(1, "hydra")), EditError::Occupied(sink));
    assert_eq!(error(two_sinks().edge(last, sink)), EditError::Unreachable(Cell::new(3, 2)));
    assert!(matches!(error(joined().sink(0, "")), EditError::Invalid(_)));
    assert_eq!(error(MapBuilder::new(3, 2).room(first, "fight")), EditError::EmptyRow(1));

    assert_eq!(error(joined().tag(right, "gold")), EditError::NoRoom(right));
    assert_eq!(error(joined().tag_edge(last, first, "gold")), EditError::NoEdge(last, first));
    assert_eq!(error(joined().edge_kind(first, sink, "road")), EditError::NoEdge(first, sink));
    assert!(matches!(error(joined().edge_kind(first, last, "")), EditError::Invalid(_)));
}

#[test]
fn the_builder_takes_just_the_graphs_with_every_room_on_a_route() {
    let mut built = 0;
    for graph in (0..2000).map(random_graph) {
        let routes = list_routes(&graph);
        let passed: BTreeSet<_> =
            routes.iter().flatten().flat_map(|step| [step.from, step.to]).collect();
        assert_eq!(graph.rooms_on_a_route(), passed);
        let map = build(&graph);
        assert_eq!(map.is_ok(), passed.len() == graph.rooms.len(), "{graph:?}");
        if let Ok(map) = map {
            assert_eq!(Graph::of(&map), graph);
            graph.assert_well_formed();
            built += 1;
        }
    }
    assert!((1000..1900).contains(&built), "{built} of 2000 were built");
}

#[test]
fn a_map_of_any_shape_is_stored_whole() {
    for map in random_maps(500) {
        assert_eq!(from_ron::<RunMap>(to_ron(&map).unwrap()).unwrap(), map);
        let json = serde_json::to_vec(&map).unwrap();
        assert_eq!(serde_json::from_slice::<RunMap>(&json).unwrap(), map);
        let bytes = postcard::to_allocvec(&map).unwrap();
        assert_eq!(postcard::from_bytes::<RunMap>(&bytes).unwrap(), map);
    }
}

/// The mean number of real choices from move `made` on, of routes that are alike until then.
fn real_choices(graph: &Graph, routes: &[&Vec<Move>], made: usize) -> f64 {
    let ways: BTreeSet<Move> = routes.iter().filter_map(|route| route.get(made).copied()).collect();
    let kinds: BTreeSet<_> = ways.iter().map(|&way| graph.kind_met(Layer::Rooms, way)).collect();
    let mut choices = f64::from(made > 0 && kinds.len() > 1);
    for way in &ways {
        let taking: Vec<_> = routes.iter().copied().filter(|route| route[made] == *way).collect();
        choices += real_choices(graph, &taking, made + 1) / ways.len() as f64;
    }
    choices
}

#[test]
fn the_figures_of_any_shape_agree_with_listing_its_routes() {
    for map in random_maps(1500) {
        let (graph, stats) = (Graph::of(&map), map.stats());
        let routes = list_routes(&graph);
        assert!((stats.routes_log2 - (routes.len() as f64).log2()).abs() < 1e-9, "{graph:?}");
        let choices = real_choices(&graph, &Vec::from_iter(&routes), 0);
        assert!((stats.real_choices - choices).abs() < 1e-9, "{graph:?}");
        assert_eq!(stats.longest_forced_run, graph.longest_forced_run(), "{graph:?}");

        let row = |room: usize| graph.rooms[room].row.min(graph.height);
        let rises = || graph.edges.iter().map(|&(from, to)| row(to) - row(from));
        assert_eq!(stats.side_ways as usize, rises().filter(|&rows| rows == 0).count());
        assert_eq!(stats.skips as usize, rises().filter(|&rows| rows > 1).count());

        for (layer, kinds) in [(Layer::Rooms, &stats.kinds), (Layer::Edges, &stats.edge_kinds)] {
            let places = graph.places(layer);
            assert_eq!(kinds.iter().map(|kind| kind.count as usize).sum::<usize>(), places.len());
            for kind in kinds {
                let name = kind.kind.as_str();
                let is_own = |step: Move| graph.kind_met(layer, step) == Some(name);
                let count = |route: &Vec<Move>| route.iter().filter(|&&step| is_own(step)).count();
                let listed = [
                    places.iter().filter(|(_, own)| *own == name).count() as u32,
                    routes.iter().map(count).min().unwrap() as u32,
                    routes.iter().map(count).max().unwrap() as u32,
                    longest_run(&routes, is_own),
                ];
                let figures =
                    [kind.count, kind.least_on_a_route, kind.most_on_a_route, kind.most_in_a_row];
                assert_eq!(figures, listed, "{name} in {graph:?}");
            }
        }
    }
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
