//! Maps of any shape: side ways, skips, going back, closures, kinds of edge, badges and sinks.

use bevy::prelude::*;
use bevy_runmap::{
    Cell, Closed, EdgeCurve, EdgeKind, EdgeSeed, EdgeState, Fog, KindStyle, MapEdge, RoomSight,
    ShownMap, Sink, TwoWay, ViewCursor, ViewScreen, ViewScroll, prelude::*, runmap::MapBuilder,
};

use crate::{
    drawing::{count, painting, vertices},
    game::{Game, still},
};

type Place = (i32, i32);

/// Three columns of four rooms, and two sinks. The left column's first edge is two-way, the middle
/// one has a skip, and row 1 has a side way of each sort.
fn crossroads() -> MapBuilder {
    columns(4)
        .sink(0, "dragon")
        .sink(2, "lich")
        .two_way((0, 0), (1, 0))
        .two_way((1, 0), (1, 1))
        .edge((1, 2), (1, 1))
        .edge((0, 1), (2, 1))
        .edge_kind((0, 0), (1, 0), "ambush")
        .edge_kind((1, 2), (2, 2), "ford")
}

fn columns(height: i32) -> MapBuilder {
    let mut map = MapBuilder::new(3, height as u32).seed(1);
    for (row, column) in (0..height).flat_map(|row| (0..3).map(move |column| (row, column))) {
        map = map.room((row, column), "fight");
        if row > 0 {
            map = map.edge((row - 1, column), (row, column));
        }
    }
    map
}

fn show(map: MapBuilder) -> (Game, Entity) {
    let mut game = Game::new();
    let mut theme = still();
    theme.colors.highlight = LinearRgba::GREEN.into();
    theme.colors.path = LinearRgba::BLUE.into();
    let view = game.spawn((Run::from_map(map.build().unwrap()), RunMapView::default(), theme));
    (game, view)
}

fn walk(game: &mut Game, view: Entity, rooms: &[Place]) {
    for &room in rooms {
        game.edit(view, |run: &mut Run| run.move_to(room).unwrap());
    }
}

fn edge(game: &mut Game, from: Place, to: Place) -> Entity {
    let ends = MapEdge { from: RoomId::new(0, from), to: RoomId::new(0, to) };
    game.all::<With<MapEdge>>()
        .into_iter()
        .find(|&edge| *game.get::<MapEdge>(edge) == ends)
        .unwrap()
}

fn state(game: &mut Game, from: Place, to: Place) -> EdgeState {
    let edge = edge(game, from, to);
    *game.get(edge)
}

/// The middle of an edge's longest piece, on screen.
fn middle(game: &Game, view: Entity, from: Place, to: Place) -> Vec2 {
    let length = |piece: &EdgeCurve| piece.from.distance(piece.to);
    let path = game.get::<ShownMap>(view).path(from, to).into_iter();
    let piece = path.max_by(|a, b| length(a).total_cmp(&length(b))).unwrap();
    game.get::<ViewScreen>(view).to_screen(piece.point(0.5)).unwrap()
}

/// How many corners of this colour are painted near the middle of an edge.
fn ink_on(game: &mut Game, view: Entity, (from, to): (Place, Place), color: LinearRgba) -> usize {
    let at = (middle(game, view, from, to) - Vec2::new(640.0, 360.0)) * Vec2::new(1.0, -1.0);
    let corners = painting(game).into_iter().flat_map(|mesh| mesh.1.into_iter().zip(mesh.2));
    corners
        .filter(|&(place, own)| {
            own == color.to_f32_array() && Vec3::from(place).xy().distance(at) < 10.0
        })
        .count()
}

#[test]
fn entering_says_from_where_by_which_edge_and_whether_for_the_first_time() {
    #[derive(Resource, Default)]
    struct Arrivals(Vec<(i32, Option<String>, bool)>);
    let (mut game, view) = show(crossroads());
    game.init_resource::<Arrivals>();
    game.add_observer(|entered: On<RoomEntered>, mut arrivals: ResMut<Arrivals>| {
        let kind = entered.edge.as_ref().map(|edge| edge.kind.as_deref().unwrap_or("plain").into());
        arrivals.0.push((entered.from.row, kind, entered.is_first_visit));
    });
    game.edit(view, |run: &mut Run| {
        for room in [(0, 0), (1, 0), (0, 0)] {
            run.move_to(room).unwrap();
        }
        run.jump_to((3, 2)).unwrap()
    });
    let by = |kind: &str| Some(kind.to_owned());
    assert_eq!(
        game.world().resource::<Arrivals>().0,
        [
            (-1, by("plain"), true),
            (0, by("ambush"), true),
            (1, by("ambush"), false),
            (0, None, true)
        ]
    );
}

#[test]
fn edges_and_rooms_have_components_that_follow_edits() {
    let (mut game, view) = show(crossroads());
    let (ambush, plain) = (edge(&mut game, (0, 0), (1, 0)), edge(&mut game, (2, 0), (3, 0)));
    let seed = game.get::<Run>(view).map().edge((0, 0), (1, 0)).unwrap().seed;
    assert_eq!(
        (game.get::<EdgeKind>(ambush).as_str(), **game.get::<EdgeSeed>(ambush)),
        ("ambush", seed)
    );
    assert_eq!(game.all::<With<TwoWay>>().len(), 2);
    assert_eq!((game.all::<With<EdgeKind>>().len(), game.all::<With<Sink>>().len()), (2, 2));

    game.edit(view, |run: &mut Run| {
        run.edit_map(0, |map| map.set_edge_kind((2, 0), (3, 0), "ford")).unwrap().unwrap();
        run.close((2, 2)).unwrap();
        run.close_edge((1, 0), (0, 0)).unwrap();
    });
    let room = game.get::<ShownMap>(view).entity((2, 2)).unwrap();
    assert_eq!(game.get::<EdgeKind>(plain).as_str(), "ford");
    assert_eq!((game.all::<With<Closed>>(), *game.get(ambush)), (vec![room], EdgeState::Closed));

    let second = game.spawn(RunMapView::of(view));
    assert_eq!(game.all::<With<Closed>>().len(), 2);
    game.despawn(second);
    game.edit(view, |run: &mut Run| {
        run.open((2, 2)).unwrap();
        run.open_edge((0, 0), (1, 0)).unwrap();
    });
    assert_eq!((game.all::<With<Closed>>(), *game.get(ambush)), (vec![], EdgeState::Ahead));
}

#[test]
fn edge_states_follow_side_ways_skips_going_back_and_closed_rooms() {
    let (mut game, view) = show(crossroads());
    walk(&mut game, view, &[(0, 1), (1, 1)]);
    assert_eq!(state(&mut game, (1, 0), (1, 1)), EdgeState::Open, "from its other end");
    assert_eq!(state(&mut game, (1, 2), (1, 1)), EdgeState::OutOfReach);
    assert_eq!(state(&mut game, (0, 0), (1, 0)), EdgeState::Ahead, "by going back");
    game.edit(view, |run: &mut Run| run.close((2, 0)));
    assert_eq!(state(&mut game, (1, 0), (2, 0)), EdgeState::OutOfReach);

    walk(&mut game, view, &[(1, 0), (1, 1), (2, 1)]);
    assert_eq!(state(&mut game, (1, 0), (1, 1)), EdgeState::Taken);
    assert_eq!(state(&mut game, (0, 1), (2, 1)), EdgeState::OutOfReach, "both ends are visited");
    assert!(ink_on(&mut game, view, ((1, 0), (1, 1)), LinearRgba::BLUE) > 0);
    assert_eq!(ink_on(&mut game, view, ((0, 1), (2, 1)), LinearRgba::BLUE), 0);
}

#[test]
fn the_ways_to_a_room_are_lit_but_not_through_what_is_closed() {
    let (mut game, view) = show(crossroads());
    let lit = |game: &mut Game, room: Place, edges: [(Place, Place); 3]| {
        game.point(game.on_screen(view, room.into()));
        edges.map(|edge| ink_on(game, view, edge, LinearRgba::GREEN) > 0)
    };
    let edges = [((0, 1), (2, 1)), ((0, 2), (1, 2)), ((1, 0), (2, 0))];
    assert_eq!(lit(&mut game, (2, 1), edges), [true, true, false]);
    game.edit(view, |run: &mut Run| run.close_edge((1, 2), (1, 1)));
    assert_eq!(lit(&mut game, (2, 1), edges), [true, false, false]);

    walk(&mut game, view, &[(0, 1), (1, 1)]);
    let edges = [((1, 0), (1, 1)), ((1, 1), (2, 1)), ((1, 0), (2, 0))];
    assert_eq!(lit(&mut game, (0, 0), edges), [true, false, false], "the way back");
}

#[test]
fn in_the_fog_a_skip_is_one_move_and_visited_rooms_stay_clear() {
    let (mut game, view) = show(crossroads().two_way((1, 0), (2, 0)));
    game.edit(view, |theme: &mut Theme| theme.fog = Fog::Rooms(1));
    let seen = |game: &Game, rooms: [Place; 2]| {
        rooms.map(|room| game.get::<ShownMap>(view).sight(room) == RoomSight::Clear)
    };
    walk(&mut game, view, &[(0, 1)]);
    assert_eq!(seen(&game, [(2, 1), (2, 0)]), [true, false]);
    assert_eq!(state(&mut game, (0, 1), (2, 1)), EdgeState::Open);
    walk(&mut game, view, &[(1, 1), (1, 0), (2, 0), (1, 0), (0, 0)]);
    assert_eq!(seen(&game, [(2, 1), (2, 0)]), [false, true]);
}

#[test]
fn the_fog_hides_kinds_of_edge_and_badges() {
    let (mut game, view) = show(crossroads().tag((3, 0), "gold"));
    game.edit(view, |theme: &mut Theme| theme.fog = Fog::Kinds(1));
    game.point(middle(&game, view, (1, 2), (2, 2)));
    let before = (painting(&mut game), game.texts());
    game.edit(view, |run: &mut Run| {
        run.edit_map(0, |map| map.set_edge_kind((1, 2), (2, 2), "ambush")).unwrap().unwrap();
        run.tag((2, 2), "gold").unwrap();
    });
    game.frames(2);
    assert!(before == (painting(&mut game), game.texts()));
}

#[test]
fn a_long_edge_is_drawn_where_neither_end_is_in_sight() {
    let (mut game, view) = show(columns(60).edge((0, 0), (59, 2)));
    walk(&mut game, view, &[(0, 0), (59, 2)]);
    assert!(game.get::<ShownMap>(view).path((0, 0), (59, 2)).len() > 1);
    game.edit(view, |scroll: &mut ViewScroll| scroll.show_room((28, 1)));
    assert!(ink_on(&mut game, view, ((0, 0), (59, 2)), LinearRgba::BLUE) > 0);
}

#[test]
fn each_sink_is_picked_and_keys_reach_side_ways_and_the_way_back() {
    let (mut game, view) = show(crossroads());
    walk(&mut game, view, &[(0, 0), (1, 0)]);
    let mut chosen = Vec::new();
    for _ in 0..3 {
        game.tap_keys(&[KeyCode::ArrowRight]);
        chosen.extend(game.get::<ViewCursor>(view).chosen);
    }
    assert_eq!(chosen, [(0, 0), (2, 0), (1, 1)].map(Cell::from));
    game.tap_keys(&[KeyCode::Enter]);
    walk(&mut game, view, &[(2, 1), (3, 1)]);
    for sink in [(5, 0), (5, 2)].map(Cell::from) {
        game.point(game.on_screen(view, sink));
        assert_eq!(game.get::<ViewCursor>(view).hovered, Some(sink));
    }
    game.click(game.on_screen(view, Cell::new(5, 2)));
    assert_eq!(game.get::<Run>(view).current_room().unwrap().kind, "lich");
}

#[test]
fn kinds_of_edge_and_badges_are_in_the_legend_and_in_tooltips() {
    let (mut game, view) = show(crossroads().tag((1, 0), "gold").tag((1, 0), "quest"));
    let counts = |game: &mut Game, texts: [&str; 3]| texts.map(|text| count(game, text));
    assert_eq!(counts(&mut game, ["Ambush", "Gold", "Quest"]), [1, 1, 0]);
    assert_eq!(count(&mut game, "F"), 2, "the ford's glyph, on the map and in the legend");

    game.point(middle(&game, view, (0, 0), (1, 0)));
    assert_eq!(counts(&mut game, ["Ambush", "Enemies lie in wait.", "Closed."]), [2, 1, 0]);
    walk(&mut game, view, &[(0, 0)]);
    game.point(game.on_screen(view, Cell::new(1, 0)));
    assert_eq!(
        counts(&mut game, ["Way there: Ambush", "Gold: A purse of coin.", "Quest"]),
        [1, 1, 0]
    );

    let fourth_entry = Vec2::new(1200.0, 195.0);
    game.point(fourth_entry);
    assert_eq!(game.get::<ViewCursor>(view).hovered_tag.as_deref(), Some("gold"));
}

#[test]
fn a_theme_styles_kinds_of_edge_and_badges() {
    let (mut game, view) =
        show(crossroads().tag((1, 0), "quest").edge_kind((2, 0), (3, 0), "road"));
    let text = r##"(
        animate: false,
        edge_kinds: {"Road": (label: "Highway", pattern: Solid, ink: "#ff0000")},
        badges: {"quest": (image: Icon(Gem), label: "Errand")},
    )"##;
    game.insert(view, runmap::from_ron::<Theme>(text).unwrap());
    assert_eq!([count(&mut game, "Highway"), count(&mut game, "Errand")], [1, 1]);
    walk(&mut game, view, &[(0, 0), (1, 0), (2, 0)]);
    assert!(ink_on(&mut game, view, ((2, 0), (3, 0)), LinearRgba::RED) > 0);
}

#[test]
fn a_tag_that_is_data_or_that_a_theme_styles_gets_no_badge() {
    let (mut game, view) = show(columns(2));
    game.edit(view, |theme: &mut Theme| theme.tags.insert("burning".into(), KindStyle::default()));
    let before = vertices(&mut game).len();
    for (tag, has_badge) in [("quest", false), ("burning", false), ("gold", true)] {
        game.edit(view, |run: &mut Run| run.tag((1, 1), tag));
        assert_eq!(vertices(&mut game).len() != before, has_badge, "{tag}");
    }
}

#[test]
fn only_a_one_way_side_way_has_an_arrowhead() {
    let textures = |map| painting(&mut show(map).0).len();
    let (left, right) = ((1, 0), (1, 1));
    assert_eq!(
        textures(columns(3).edge(right, left)),
        textures(columns(3).two_way(left, right)) + 1
    );
}

#[test]
fn a_theme_of_version_1_opens() {
    let theme: Theme = runmap::from_ron(include_str!("../fixtures/dark-v1.theme.ron")).unwrap();
    assert_eq!((theme.colors.paper, theme.kinds.len()), (Theme::dark().colors.paper, 6));
    assert_eq!(theme.kinds["boss"], Theme::dark().kinds["boss"]);
}
