//! Reading examples from texts and pictures.

use std::{fs, path::PathBuf};

use png::{BitDepth, ColorType};
use runmap::{
    from_ron,
    level::{Examples, LevelPreset, Recipe, Slicing},
    to_ron,
};

use crate::markov::chain;

fn corpus_folder(game: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RUNMAP_CORPUS").expect("RUNMAP_CORPUS is set")).join(game)
}

pub fn corpus(game: &str) -> Examples {
    let mut files: Vec<_> =
        fs::read_dir(corpus_folder(game)).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut examples = Examples::default();
    files
        .iter()
        .filter(|file| file.extension().unwrap() == "txt")
        .for_each(|file| examples.add_text(fs::read(file).unwrap()).unwrap());
    examples
}

/// A picture whose pixels are dark for `#`, light for `-`, and between for any other.
fn picture(text: &str, color: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(
        &mut file,
        text.find('|').unwrap() as u32,
        text.split('|').count() as u32,
    );
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette((0..=255).flat_map(|grey| [grey; 3]).collect::<Vec<u8>>());
    }
    let greys = text
        .chars()
        .filter(|&glyph| glyph != '|')
        .map(|glyph| [20, 250, 99]["#-".find(glyph).unwrap_or(2)]);
    let samples = greys.flat_map(|grey| match color {
        ColorType::GrayscaleAlpha => vec![grey, 255],
        ColorType::Rgba => vec![grey, grey, grey, 255],
        _ => vec![grey; color.samples()],
    });
    let bytes: Vec<u8> = samples.flat_map(|sample| vec![sample; depth as usize / 8]).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    file
}

fn read(png: &[u8], slicing: Slicing) -> Result<Examples, String> {
    let mut examples = Examples::default();
    examples.add_png(png, slicing).map(|()| examples).map_err(|error| error.to_string())
}

const PAIRS: Slicing = Slicing { tile_size: 2, offset: (0, 0), tolerance: 0.0 };

#[test]
fn every_colour_type_gives_the_same_recipe() {
    use {BitDepth::*, ColorType::*};
    let recipe = |(color, depth)| {
        read(&picture("------|------|##--##|##--##", color, depth), PAIRS)
            .unwrap()
            .recipe(None)
            .unwrap()
    };
    let mut first = recipe((Rgba, Eight));
    assert_eq!(chain(&mut first).examples, [["---", "#-#"]]);
    for format in [
        (Rgb, Eight),
        (Rgb, Sixteen),
        (Indexed, Eight),
        (Grayscale, Eight),
        (Grayscale, Sixteen),
        (GrayscaleAlpha, Eight),
    ] {
        assert_eq!(recipe(format), first);
    }
}

#[test]
fn a_tolerance_merges_near_duplicates_and_an_offset_aligns_the_grid() {
    let png =
        picture("xxxxxxxx|x---o--x|x------x|x##--##x|x##--#ox", ColorType::Rgb, BitDepth::Eight);
    let report =
        |tolerance| read(&png, Slicing { offset: (1, 1), tolerance, ..PAIRS }).unwrap().to_string();
    assert!(report(0.0).contains("3 x 2, with 4 distinct tiles (0 near-duplicates merged)"));
    assert!(report(25.0).contains("with 2 distinct tiles (2 near-duplicates merged)"));
    let error = read(&png, PAIRS).unwrap_err();
    assert_eq!(
        error,
        "a picture of 8 x 5 does not divide into tiles of 2; 8 x 4 would, or a tile size of 1, or give an offset"
    );
    assert!(read(&png[..40], PAIRS).unwrap_err().starts_with("not a readable PNG"));
}

#[test]
fn a_remainder_is_dropped_and_reported() {
    let png = picture("----o|----o|##--o|##--o|ooooo", ColorType::Rgb, BitDepth::Eight);
    let mut examples = Examples::default();
    examples.add_text("ab").unwrap();
    examples.add_cropped_png(&png, PAIRS).unwrap();
    assert_eq!(examples.levels()[1], "--\n#-".parse().unwrap());
    let report = examples.to_string();
    assert!(report.contains("example 2: dropped 1 pixel(s) at the right and 1 at the bottom"));

    let report = |offset| read(&png, Slicing { offset, ..PAIRS }).unwrap().to_string();
    assert!(report((1, 0)).contains("dropped 0 pixel(s) at the right and 1 at the bottom"));
    assert!(report((0, 1)).contains("dropped 1 pixel(s) at the right and 0 at the bottom"));
    assert!(!report((1, 1)).contains("dropped"));

    let too_small = examples.add_cropped_png(&png, Slicing::default()).unwrap_err().to_string();
    assert!(too_small.ends_with("16 x 16 would, or a tile size of 1, 5"), "{too_small}");
}

#[test]
fn a_level_is_drawn_in_its_examples_own_art() {
    let original = LevelPreset::Platformer.recipe().generate(1).unwrap().to_png();
    let recipe = read(&original, Slicing::default()).unwrap().recipe(Some("#")).unwrap();
    let loaded: Recipe = from_ron(to_ron(&recipe).unwrap()).unwrap();
    let level = loaded.generate(2).unwrap();
    assert_eq!((&loaded, from_ron(to_ron(&level).unwrap()).as_ref()), (&recipe, Ok(&level)));

    let mut both = read(&original, Slicing::default()).unwrap();
    both.add_png(&level.to_png(), Slicing::default()).unwrap();
    assert_eq!(both.levels()[1].to_string(), level.to_string());
}

#[test]
fn texts_read_the_same_however_they_were_saved() {
    let recipe = |bytes: &[u8]| {
        let mut examples = Examples::default();
        examples
            .add_text(bytes)
            .and_then(|()| examples.recipe(Some("#")))
            .map_err(|error| error.to_string())
    };
    let windows = "\u{feff}\r\n--é-  \r\n#-##\t\r\n\r\n";
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16, "--é-\r#-##".as_bytes()] {
        assert_eq!(recipe(bytes), Ok(recipe("--é-\n#-##\n".as_bytes()).unwrap()));
    }
    assert_eq!(recipe(b"----\n#-#").unwrap_err(), "line 2 has 3 cells, but the first has 4");
    assert!(recipe(b"----").unwrap_err().contains("some of the examples' glyphs"));
}

#[test]
fn levels_of_different_heights_line_up_at_the_ground() {
    let mut examples = Examples::default();
    for text in
        ["------\n------\n------\n------\n######", "----\n-o--\n####", "-----\n-----\n-----\n#####"]
    {
        examples.add_text(text).unwrap();
    }
    let recipe = examples.recipe(None).unwrap();
    assert_eq!((recipe.width, recipe.height), (5, 4));
    let text = recipe.sized(200, 4).generate(1).unwrap().to_string();
    let lines: Vec<_> = text.lines().collect();
    assert!(
        lines[3] == "#".repeat(200)
            && lines[2].contains('o')
            && !lines[..2].concat().contains(['o', '#']),
        "{text}"
    );
}

#[test]
#[ignore = "needs the corpus, in the folder that RUNMAP_CORPUS names"]
fn the_corpus_picture_and_another_game_are_learned() {
    let png = fs::read(corpus_folder("smb").join("mario-1-1.png")).unwrap();
    assert!(
        read(&png, Slicing::default())
            .unwrap()
            .to_string()
            .contains("202 x 13, with 83 distinct tiles")
    );
    assert!(
        read(&png, Slicing { tolerance: 30.0, ..Slicing::default() })
            .unwrap()
            .recipe(None)
            .unwrap()
            .tiles
            .len()
            < 50
    );

    let recipe = corpus("lode_runner").recipe(None).unwrap();
    for level in (0..50).map(|seed| recipe.generate(seed).unwrap()) {
        assert!(
            (level.width(), level.height()) == (32, 22)
                && level.floor(0).unwrap().cells().iter().all(|tile| !tile.is_built_in())
        );
    }
}

#[test]
fn a_sky_of_spaces_keeps_its_height() {
    let mut examples = Examples::default();
    examples.add_text(" \n        \n        \n   ##   \n########\n\n").unwrap();
    assert_eq!((examples.levels()[0].width(), examples.levels()[0].height()), (8, 4));
}

#[test]
fn the_player_starts_above_the_ground_of_a_low_example() {
    let mut examples = Examples::default();
    examples.add_text("--------\n--------\n########").unwrap();
    let level = examples.recipe(Some("#")).unwrap().generate(1).unwrap();
    assert_eq!(level.start(), Some((2, 1).into()));
}

#[test]
fn a_level_seen_from_above_is_connected() {
    let mut examples = Examples::default();
    let dungeon: runmap::level::Recipe = runmap::from_ron("(steps: [Rooms()])").unwrap();
    examples.add_text(dungeon.generate(1).unwrap().to_string()).unwrap();
    let recipe = examples.top_down_recipe("#").unwrap();
    for level in (0..20).map(|seed| recipe.generate(seed).unwrap()) {
        let plan = crate::level_checker::Plan::of(&level);
        let distance = plan.distances(plan.start.unwrap());
        assert!(plan.places().all(|place| plan.is_open(place) == distance(place).is_some()));
        assert!(distance(plan.exit.unwrap()) > Some(0));
    }
}
