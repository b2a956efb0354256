//! Levels changed, saved and exported.

use std::fs;

use runmap::{
    from_ron,
    grid::Area,
    level::{Legend, Level, LevelPreset, Recipe, Tile, TileDef},
    to_ron,
};
use serde_json::json;

/// Two floors with stairs, a tile of its own, a feature on water and a room.
fn changed_level() -> Level {
    let legend =
        Legend::with(&[TileDef::new("<boat> & \"oars\"", 'B').feature().walkable()]).unwrap();
    let boat = legend.shown_as('B').unwrap();
    let mut level = Level::new(5, 3, 2, legend).unwrap();
    (0..2).for_each(|floor| {
        _ = level.edit_floor(floor, |grid| grid.fill_area(Area::new(1, 1, 3, 1), Tile::FLOOR));
    });
    for (spot, tile) in [
        ((2, 1, 0), Tile::WATER),
        ((2, 1, 0), boat),
        ((3, 1, 0), Tile::STAIRS_DOWN),
        ((3, 1, 1), Tile::STAIRS_UP),
    ] {
        assert!(level.set(spot, tile));
    }
    level.set_start((1, 1));
    level.set_exit((1, 1, 1));
    level.add_room("<hall>", 1, Area::new(1, 1, 3, 1));
    level
}

#[test]
fn a_feature_does_not_erase_its_terrain() {
    let mut level = changed_level();
    assert_eq!(
        (level.distances_from((1, 1)).get((1, 1, 1)), level.is_connected()),
        (Some(5), true)
    );
    assert!(level.remove_feature((2, 1)).is_some());
    assert_eq!((level.tile((2, 1)), level.is_connected()), (Some(Tile::WATER), false));
}

#[test]
fn json_has_the_documented_fields() {
    let document = serde_json::to_value(changed_level()).unwrap();
    assert_eq!(
        document["floors"],
        json!([["#####", "#.B>#", "#####"], ["#####", "#..<#", "#####"]])
    );
    assert_eq!(
        [&document["seed"], &document["start"], &document["exit"]],
        [&json!("0"), &json!([1, 1, 0]), &json!([1, 1, 1])]
    );
    assert_eq!(
        [&document["legend"]["#"]["name"], &document["legend"]["#"]["walkable"]],
        [&json!("wall"), &json!(false)]
    );
    assert_eq!(
        document["rooms"],
        json!([{"kind": "<hall>", "floor": 1, "x": 1, "y": 1, "width": 3, "height": 1}])
    );
    assert_eq!(serde_json::to_value("#".parse::<Level>().unwrap()).unwrap()["start"], json!(null));
}

#[test]
fn a_level_loads_back_exactly_and_so_does_version_1() {
    let level = changed_level();
    assert_eq!(from_ron(to_ron(&level).unwrap()).as_ref(), Ok(&level));
    assert_eq!(from_ron(include_str!("../fixtures/level-v1.ron")).as_ref(), Ok(&level));
    assert_eq!(
        serde_json::from_value::<Level>(serde_json::to_value(&level).unwrap()).unwrap(),
        level
    );
    assert_eq!(
        postcard::from_bytes::<Level>(&postcard::to_allocvec(&level).unwrap()).unwrap(),
        level
    );
}

#[test]
fn an_inconsistent_or_newer_level_says_what_is_wrong() {
    for (pointer, value, expected) in [
        ("/version", json!(2), "newer"),
        ("/width", json!(6), "`floors[0]` is 5 x 3"),
        ("/width", json!(16_000_000), "from 1 to 16777216"),
        ("/floors/1/1", json!("#?.<#"), "(1, 1)` is '?'"),
        ("/floors/1/1", json!("#"), "line 2 has 1 cells"),
        ("/exit/2", json!(2), "`exit`"),
        ("/under/0/1", json!("B"), "`under`"),
        ("/rooms/0/width", json!(9), "`rooms`"),
    ] {
        let mut document = serde_json::to_value(changed_level()).unwrap();
        *document.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Level>(document).unwrap_err().to_string();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}

#[test]
fn the_tiled_crate_reads_back_every_tile() {
    let folder = tempfile::tempdir().unwrap();
    for level in
        [changed_level(), Recipe { floors: 2, ..LevelPreset::Vaults.recipe() }.generate(1).unwrap()]
    {
        fs::write(folder.path().join("map.tmx"), level.to_tmx("a&b.png")).unwrap();
        let map = tiled::Loader::new().load_tmx_map(folder.path().join("map.tmx")).unwrap();
        assert_eq!(map.tilesets()[0].image.as_ref().unwrap().source, folder.path().join("a&b.png"));
        for (floor, tiles) in level.floors().enumerate() {
            let layer = |offset| map.get_layer(3 * floor + offset).unwrap();
            for (pos, &tile) in tiles.iter() {
                let name_in = |offset| {
                    Some(
                        layer(offset)
                            .as_tile_layer()?
                            .get_tile(pos.x, pos.y)?
                            .get_tile()?
                            .user_type
                            .clone(),
                    )
                };
                assert_eq!(
                    name_in(usize::from(level.legend().is_feature(tile))).unwrap(),
                    level.legend().name(tile)
                );
            }
            let rooms = level
                .rooms()
                .iter()
                .filter(|room| room.floor as usize == floor)
                .map(|room| room.kind.to_string());
            let objects: Vec<_> = layer(2)
                .as_object_layer()
                .unwrap()
                .objects()
                .map(|object| object.name.clone())
                .collect();
            assert_eq!(objects, rooms.chain([["start", "exit"][floor].into()]).collect::<Vec<_>>());
        }
    }
}

#[test]
fn tiled_is_told_the_first_free_ids() {
    let vaults = Recipe { floors: 3, ..LevelPreset::Vaults.recipe() }.generate(1).unwrap();
    for level in [changed_level(), vaults, "#".parse().unwrap()] {
        let text = level.to_tmx("tiles.png");
        let map = roxmltree::Document::parse(&text).unwrap();
        let number = |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<u32>();
        for (next, tags) in
            [("nextlayerid", &["layer", "objectgroup"][..]), ("nextobjectid", &["object"])]
        {
            let nodes = map.descendants().filter(|node| tags.contains(&node.tag_name().name()));
            let ids: Vec<_> = nodes.map(|node| number(node, "id").unwrap()).collect();
            assert_eq!(ids, Vec::from_iter(1..number(map.root_element(), next).unwrap()));
        }
    }
}

#[test]
fn a_tileset_with_a_colon_is_not_named_like_a_url() {
    for (image, source) in [
        ("act:1.png", "./act:1.png"),
        (":1.png", "./:1.png"),
        ("act:1/tiles.png", "./act:1/tiles.png"),
        ("art/act:1.png", "art/act:1.png"),
        ("C:/art/tiles.png", "C:/art/tiles.png"),
        ("C:\\art\\tiles.png", "C:\\art\\tiles.png"),
    ] {
        let text = changed_level().to_tmx(image);
        assert!(text.contains(&format!("<image source=\"{source}\"")), "{image}");
    }
}

#[test]
fn every_tile_has_a_sprite_of_its_own() {
    let legend =
        Legend::with(&[TileDef::new("lava", 'L'), TileDef::new("imp", '界').feature()]).unwrap();
    let glyphs: String = legend.tiles().map(|(_, def)| def.glyph).collect();
    let level = Level::from_glyphs(&glyphs.parse().unwrap(), legend).unwrap();
    let tileset = level.tileset();
    let picture = |sprite| {
        tileset.area_of(sprite).cells().map(|pos| tileset.pixels()[pos]).collect::<Vec<_>>()
    };
    let pictures: std::collections::BTreeSet<_> = level
        .sprites(0, level.bounds())
        .iter()
        .map(|cell| picture(cell.over.unwrap_or(cell.ground)))
        .collect();
    assert!(
        pictures.len() == 18
            && pictures
                .iter()
                .all(|pixels| pixels.iter().filter(|pixel| pixel[3] == 255).count() > 20)
    );

    let header = png::Decoder::new(std::io::Cursor::new(level.to_png())).read_info().unwrap();
    assert_eq!(header.info().size(), (18 * 16, 16));
}
