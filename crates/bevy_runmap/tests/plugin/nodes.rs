//! Views in UI nodes, however many and however large.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    prelude::*,
};
use bevy_runmap::{ShownMap, prelude::*};

use crate::game::{Game, still};

fn view_in(game: &mut Game, node: impl Bundle) -> Entity {
    let area = ViewArea::Node(game.world_mut().spawn(node).id());
    game.spawn((Run::from_seed(42), RunMapView { area, ..default() }, still()))
}

fn own_cameras(game: &mut Game) -> Vec<Entity> {
    game.all::<(With<Camera>, With<ChildOf>)>()
}

#[test]
fn each_of_many_views_has_a_layer_of_its_own() {
    let mut game = Game::new();
    for _ in 0..20 {
        view_in(&mut game, Node { width: px(50), height: px(50), ..default() });
    }
    let cameras = own_cameras(&mut game);
    let layers = cameras.iter().flat_map(|&camera| game.get::<RenderLayers>(camera).iter());
    assert_eq!(layers.collect::<std::collections::BTreeSet<_>>().len(), 20);
}

#[test]
fn a_very_tall_node_is_drawn_sharply_where_it_is_on_screen() {
    let mut game = Game::new();
    let node = Node {
        position_type: PositionType::Absolute,
        width: px(900),
        height: px(20_000),
        ..default()
    };
    let view = view_in(&mut game, node);
    let (ViewArea::Node(node), camera) =
        (game.get::<RunMapView>(view).area, own_cameras(&mut game)[0])
    else {
        unreachable!()
    };
    let picture = game.get::<RenderTarget>(camera).as_image().unwrap();
    assert_eq!(
        game.world().resource::<Assets<Image>>().get(picture).unwrap().size(),
        UVec2::new(900, 720)
    );

    let cell = game.open_rooms(view)[0];
    let top = 300.0 - game.first_open(view).y.round();
    game.edit(node, |node: &mut Node| node.top = px(top));
    let room = game.get::<ShownMap>(view).entity(cell).unwrap();
    let room = game.get::<GlobalTransform>(room).translation();
    let drawn = game.get::<Camera>(camera).world_to_viewport(game.get(camera), room).unwrap();
    assert!(drawn.abs_diff_eq(game.first_open(view), 0.5), "{drawn}");
    game.click(drawn);
    assert_eq!(game.log(), ["entered 0"]);
}

#[test]
fn a_view_gets_its_camera_and_its_picture_back() {
    let mut game = Game::new();
    let view = view_in(&mut game, Node { width: px(900), height: px(700), ..default() });
    let before = game.all::<()>().len();
    let camera = own_cameras(&mut game)[0];
    game.despawn(camera);
    assert_eq!((own_cameras(&mut game).len(), game.all::<()>().len()), (1, before));
    let picture = game.all::<(With<Node>, With<ChildOf>)>()[0];
    game.despawn(picture);
    game.click(game.first_open(view));
    assert_eq!(game.log(), ["entered 0"]);
}
