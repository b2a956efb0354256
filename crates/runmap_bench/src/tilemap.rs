//! Turning a 1024 x 1024 level into entities, beside Bevy's `TilemapChunk` and `bevy_ecs_tilemap`.
//!
//! Each is measured in a process of its own, so that none reuses memory that another freed.

use std::{process::Command, time::Instant};

use bevy::{
    prelude::*,
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
};
use bevy_ecs_tilemap::prelude::*;
use bevy_runmap::prelude::*;
use runmap::grid::Area;

use crate::report::Report;

/// Names the side that this process is to measure.
pub const MEASURE: &str = "RUNMAP_BENCH_MEASURE";
const JOB: &str = "game: 1024 x 1024 level into entities";
const CHUNKS: &str = "TilemapChunk";
const ENTITIES: &str = "bevy_ecs_tilemap";
const SIDE: u32 = 1024;
const CHUNK: u32 = 64;
const RUNS: usize = 5;

pub fn run(report: &mut Report) {
    if report.wants(JOB) {
        let [chunks, entities, ours] = [CHUNKS, ENTITIES, "runmap"].map(|which| {
            let mut runs = [(); RUNS].map(|()| in_a_process(which));
            runs.sort_by(|a, b| a.0.total_cmp(&b.0));
            runs[RUNS / 2]
        });
        report.compare(JOB, CHUNKS, 1.0, || (chunks.0, ours.0));
        report.note_beside("  beside an entity for each tile", ENTITIES, (entities.0, ours.0));
        report.note_memory("  its memory", CHUNKS, (chunks.1, ours.1));
        report.note_memory("  its memory", ENTITIES, (entities.1, ours.1));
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
    let level = LevelPreset::Caves.recipe().sized(SIDE, SIDE).generate(1).expect("presets work");
    // The peers are handed their sprites, one for each cell. We choose ours, and spawn features too.
    let sprites = level.sprites(0, level.bounds());
    let sprites: Vec<u16> = sprites.iter().map(|cell| cell.over.unwrap_or(cell.ground)).collect();
    let mut app = crate::game::app();
    // The first level pays for code that is loaded and tables that are made only once.
    app.world_mut().spawn(LevelPlan::new(LevelPreset::Caves, 1));
    (0..3).for_each(|_| app.update());

    let resident =
        || memory_stats::memory_stats().expect("the system reports memory").physical_mem as f64;
    let (before, start) = (resident(), Instant::now());
    match which {
        CHUNKS => fill_chunks(app.world_mut(), &sprites),
        ENTITIES => spawn_tiles(app.world_mut(), &sprites),
        _ => _ = app.world_mut().spawn(level.clone()),
    }
    app.update();
    println!("{} {}", start.elapsed().as_secs_f64(), resident() - before);
}

fn fill_chunks(world: &mut World, sprites: &[u16]) {
    for chunk in Area::new(0, 0, SIDE / CHUNK, SIDE / CHUNK).cells() {
        let corner = chunk * CHUNK as i32;
        let cells = Area::new(corner.x, corner.y, CHUNK, CHUNK).cells();
        let tiles = cells.map(|pos| sprites[(pos.y * SIDE as i32 + pos.x) as usize]);
        let tiles = tiles.map(|sprite| Some(TileData::from_tileset_index(sprite))).collect();
        let chunk = TilemapChunk {
            chunk_size: UVec2::splat(CHUNK),
            tile_display_size: UVec2::splat(16),
            tileset: default(),
            alpha_mode: AlphaMode2d::Blend,
        };
        let place = Transform::from_xyz(16.0 * corner.x as f32, -16.0 * corner.y as f32, 0.0);
        world.spawn((chunk, TilemapChunkTileData(tiles), place));
    }
}

fn spawn_tiles(world: &mut World, sprites: &[u16]) {
    let size = TilemapSize { x: SIDE, y: SIDE };
    let (map, mut storage) = (world.spawn_empty().id(), TileStorage::empty(size));
    let positions = || (0..SIDE * SIDE).map(|index| TilePos { x: index % SIDE, y: index / SIDE });
    let tiles = positions().zip(sprites).map(|(position, &sprite)| {
        let texture_index = TileTextureIndex(sprite.into());
        TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() }
    });
    for (position, tile) in positions().zip(world.spawn_batch(tiles)) {
        storage.set(&position, tile);
    }
    world.entity_mut(map).insert((size, storage));
}
