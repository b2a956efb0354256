//! Levels learned from examples: the corpus in `RUNMAP_CORPUS`, or else the platformer's samples.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use ghx_proc_gen::{
    generator::{
        RngMode,
        builder::GeneratorBuilder,
        model::ModelCollection,
        rules::{Rules, RulesBuilder},
        socket::{Socket, SocketCollection, SocketsCartesian2D},
    },
    ghx_grid::cartesian::{coordinates::Cartesian2D, grid::CartesianGrid},
};
use runmap::{
    grid::{Grid, Pos},
    level::{Examples, LevelPreset, Step},
};

use crate::report::{Report, time};

pub fn run(report: &mut Report) {
    let (texts, solid) = examples();
    let read = || {
        let mut examples = Examples::default();
        for text in &texts {
            examples.add_text(text).expect("the examples are levels");
        }
        examples
    };
    let learn = |width| read().recipe(Some(solid)).expect("they have solids").sized(width, 14);
    let time_at = |width| {
        let recipe = learn(width);
        time(|seed| recipe.generate(seed).expect("levels can be finished"))
    };

    let job = format!("learned from {}: 200 x 14, finishable", texts.len());
    report.note(&job, || time_at(200));
    report.note("learned: reading, learning and the first level", || {
        time(|seed| learn(200).generate(seed).expect("levels can be finished"))
    });
    report.note("learned: 20,000 x 14", || time_at(20_000));
    note_tile_pairs(report, &read().levels()[0]);
}

/// Times `ghx_proc_gen` at the same size, and counts its failures. It does other work: it matches
/// pairs of tiles from one example, and makes no level finishable. So it is no peer, and has no ratio.
fn note_tile_pairs(report: &mut Report, example: &Grid<char>) {
    let (mut tries, mut failures) = (0, 0);
    report.note("learned: 200 x 14, tile pairs by ghx_proc_gen", || {
        let rules = Arc::new(tile_pairs(example));
        time(|seed| {
            let builder = GeneratorBuilder::new()
                .with_shared_rules(rules.clone())
                .with_grid(CartesianGrid::new_cartesian_2d(200, 14, false, false))
                .with_rng(RngMode::Seeded(seed));
            let result = builder.build().expect("the rules are sound").generate_grid();
            tries += 1;
            if result.is_err() {
                failures += 1;
            }
            result
        })
    });
    if tries > 0 {
        println!("  it failed on {failures} of {tries} seeds");
    }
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
    let mut paths: Vec<_> =
        files.map(|file| file.expect("the corpus can be listed").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let read = |path| std::fs::read_to_string(path).expect("the corpus can be read");
    (paths.iter().map(read).collect(), "XSQ?<>[]Bb")
}

/// A glyph's sockets on its four sides, and how often the example has it.
struct GlyphSockets {
    right: Socket,
    left: Socket,
    up: Socket,
    down: Socket,
    count: f32,
}

/// Rules for `ghx_proc_gen`: which tiles lie side by side in `level`, and how common each is.
fn tile_pairs(level: &Grid<char>) -> Rules<Cartesian2D> {
    let mut sockets = SocketCollection::new();
    let mut glyphs = BTreeMap::new();
    for &glyph in level.cells() {
        let own = glyphs.entry(glyph).or_insert_with(|| GlyphSockets {
            right: sockets.create(),
            left: sockets.create(),
            up: sockets.create(),
            down: sockets.create(),
            count: 0.0,
        });
        own.count += 1.0;
    }
    let mut models = ModelCollection::new();
    for &GlyphSockets { right, left, up, down, count } in glyphs.values() {
        let sides =
            SocketsCartesian2D::Simple { x_pos: right, x_neg: left, y_pos: up, y_neg: down };
        models.create(sides).with_weight(count);
    }
    for (pos, glyph) in level.iter() {
        if let Some(beside) = level.get(pos + Pos::new(1, 0)) {
            sockets.add_connection(glyphs[glyph].right, vec![glyphs[beside].left]);
        }
        if let Some(above) = level.get(pos + Pos::new(0, -1)) {
            sockets.add_connection(glyphs[glyph].up, vec![glyphs[above].down]);
        }
    }
    RulesBuilder::new_cartesian_2d(models, sockets).build().expect("there are tiles")
}
