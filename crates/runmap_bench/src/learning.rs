//! Levels learned from examples: the corpus in `RUNMAP_CORPUS`, or else the platformer's samples.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use ghx_proc_gen::{
    generator::{
        RngMode,
        builder::GeneratorBuilder,
        model::ModelCollection,
        rules::{Rules, RulesBuilder},
        socket::{SocketCollection, SocketsCartesian2D},
    },
    ghx_grid::cartesian::{coordinates::Cartesian2D, grid::CartesianGrid},
};
use runmap::{
    grid::{Grid, Pos},
    level::{Examples, LevelPreset, Step},
};

use crate::{
    maps::FRAME,
    report::{Report, time},
};

pub fn run(report: &mut Report) {
    let (texts, solid) = examples();
    let read = || {
        let mut examples = Examples::default();
        texts.iter().for_each(|text| examples.add_text(text).expect("the examples are levels"));
        examples
    };
    let learn = |width| read().recipe(Some(solid)).expect("they have solids").sized(width, 14);
    let time_at = |width| {
        let recipe = learn(width);
        time(|seed| recipe.generate(seed).expect("levels can be finished"))
    };

    let job = format!("learned from {}: 200 x 14, finishable", texts.len());
    report.compare(&job, "ghx_proc_gen", 20.0, || {
        let rules = Arc::new(tile_pairs(&read().levels()[0]));
        let theirs = time(|seed| {
            let builder = GeneratorBuilder::new()
                .with_shared_rules(rules.clone())
                .with_grid(CartesianGrid::new_cartesian_2d(200, 14, false, false))
                .with_rng(RngMode::Seeded(seed));
            builder.build().expect("the rules are sound").generate_grid().ok()
        });
        (theirs, time_at(200))
    });
    report.compare("learned: reading, learning and the first level", "a frame", 1.0, || {
        (FRAME, time(|seed| learn(200).generate(seed)))
    });
    report.note("learned: 20,000 x 14", || time_at(20_000));
}

/// The texts of the examples, and their solid glyphs.
fn examples() -> (Vec<String>, &'static str) {
    let Some(corpus) = std::env::var_os("RUNMAP_CORPUS") else {
        let Step::Markov { chain } = LevelPreset::Platformer.recipe().steps.remove(0) else {
            unreachable!("the platformer is one chain")
        };
        return (chain.examples.iter().map(|rows| rows.join("\n")).collect(), "#%X=");
    };
    let files = Path::new(&corpus).join("smb").read_dir().expect("the corpus has smb");
    let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    (paths.iter().flat_map(std::fs::read_to_string).collect(), "XSQ?<>[]Bb")
}

/// The peer's rules: which tiles lie side by side in `level`, and how common each is.
fn tile_pairs(level: &Grid<char>) -> Rules<Cartesian2D> {
    let (mut sockets, mut models) = (SocketCollection::new(), ModelCollection::new());
    let mut tiles = BTreeMap::new();
    for &glyph in level.cells() {
        tiles.entry(glyph).or_insert_with(|| ([(); 4].map(|()| sockets.create()), 0.0)).1 += 1.0;
    }
    for &([x_pos, x_neg, y_pos, y_neg], count) in tiles.values() {
        models.create(SocketsCartesian2D::Simple { x_pos, x_neg, y_pos, y_neg }).with_weight(count);
    }
    for (pos, glyph) in level.iter() {
        for (step, side) in [(Pos::new(1, 0), 0), (Pos::new(0, -1), 2)] {
            if let Some(next) = level.get(pos + step) {
                sockets.add_connection(tiles[glyph].0[side], vec![tiles[next].0[side + 1]]);
            }
        }
    }
    RulesBuilder::new_cartesian_2d(models, sockets).build().expect("there are tiles")
}
