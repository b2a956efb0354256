//! Turning a 1024 x 1024 level into entities, beside `bevy_ecs_tilemap` with the same tiles.
//!
//! Each is measured in a process of its own, so that neither reuses memory that the other freed.

use std::{process::Command, time::Instant};

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_runmap::prelude::*;

use crate::report::Report;

/// Names the side that this process is to measure.
pub const MEASURE: &str = "RUNMAP_BENCH_MEASURE";
const JOB: &str = "game: 1024 x 1024 level into entities";
const PEER: &str = "bevy_ecs_tilemap";
const RUNS: usize = 5;

pub fn run(report: &mut Report) {
    if report.wants(JOB) {
        let [theirs, ours] = [PEER, "runmap"].map(|which| {
            let mut runs = [(); RUNS].map(|()| in_a_process(which));
            runs.sort_by(|a, b| a.0.total_cmp(&b.0));
            runs[RUNS / 2]
        });
        report.compare(JOB, PEER, 10.0, || (theirs.0, ours.0));
        report.compare_memory(
            "game: its memory, the level included",
            PEER,
            10.0,
            (theirs.1, ours.1),
        );
    }
}

fn in_a_process(which: &str) -> (f64, f64) {
    let output = Command::new(std::env::current_exe().expect("the benchmark has a path"))
        .env(MEASURE, which)
        .output();
    let text = String::from_utf8(output.expect("it runs").stdout).expect("it prints text");
    let figure = |index: usize| {
        text.split_whitespace()
            .nth(index)
            .and_then(|word| word.parse().ok())
            .expect("it prints two figures")
    };
    (figure(0), figure(1))
}

/// Prints the seconds from the spawn to the end of that frame, and the bytes that were added.
pub fn measure(which: &str) {
    let level = LevelPreset::Caves.recipe().sized(1024, 1024).generate(1).expect("presets work");
    let sprites = if which == PEER { level.sprites(0, level.bounds()) } else { Vec::new() };
    let mut app = crate::game::app();
    // The first level pays for code that is loaded and tables that are made only once.
    app.world_mut().spawn(LevelPlan::new(LevelPreset::Caves, 1));
    (0..3).for_each(|_| app.update());

    let resident =
        || memory_stats::memory_stats().expect("the system reports memory").physical_mem as f64;
    let (before, start) = (resident(), Instant::now());
    let mut level_bytes = 0.0;
    if which == PEER {
        let size = TilemapSize { x: level.width(), y: level.height() };
        let world = app.world_mut();
        let (map, mut storage) = (world.spawn_empty().id(), TileStorage::empty(size));
        let positions =
            || (0..size.x * size.y).map(|index| TilePos { x: index % size.x, y: index / size.x });
        let tiles = positions().zip(&sprites).map(|(position, cell)| {
            let texture_index = TileTextureIndex(cell.over.unwrap_or(cell.ground).into());
            TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() }
        });
        positions()
            .zip(world.spawn_batch(tiles))
            .for_each(|(position, tile)| storage.set(&position, tile));
        world.entity_mut(map).insert((size, storage));
    } else {
        level_bytes = (2 * size_of_val(level.floor(0).expect("there is a floor").cells())) as f64;
        app.world_mut().spawn(level.clone());
    }
    app.update();
    println!("{} {}", start.elapsed().as_secs_f64(), resident() - before + level_bytes);
}
