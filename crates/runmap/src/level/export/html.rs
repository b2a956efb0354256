//! A replay as one web page.

use std::ops::Range;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::png::encode;
use crate::{
    common::markup::escape,
    level::{Level, legend::Tile, places::Spot, replay::Replay},
};

/// The pictures of a page show at most this many tiles in all. Past it, frames share a picture.
const MOST_TILES: u64 = 16_000_000;
const MOST_PICTURES: u64 = 1500;

const STYLE: &str = "body{margin:2rem;background:#16141e;color:#ddd6c8;font:14px/1.4 system-ui,sans-serif}\
    main{display:grid;grid-template-columns:repeat(auto-fill,minmax(260px,1fr));gap:1.5rem}\
    figure{margin:0}img{width:100%;max-height:70vh;object-fit:contain;image-rendering:pixelated;background:#26232f}\
    p{margin:.3em 0}b{color:#f4c84a}";

impl Replay {
    /// One self-contained page with a little picture of each step, in which what changed is red.
    /// Each links to that state in Gridmapper, wherever [`Level::to_gridmapper`] can give a link.
    ///
    /// ```
    /// let mut replay = runmap::level::LevelPreset::Bsp.recipe().sized(20, 20).record(1)?;
    /// assert_eq!(replay.to_html().matches("<figure>").count(), replay.frame_count() - 1);
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn to_html(&mut self) -> String {
        let seed = self.level().seed();
        let frame_count = self.frame_count();
        let tiles = u64::from(self.level().bounds().size());
        let most_pictures = (MOST_TILES / tiles).clamp(1, MOST_PICTURES);
        let frames_per_picture = frame_count.div_ceil(most_pictures as usize);
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Level {seed}, step by step</title>\n\
             <style>{STYLE}</style>\n<h1>Level {seed}, step by step</h1>\n\
             <p>What a step changed is red. Click a picture to open that state in Gridmapper.</p>\n<main>\n"
        );
        let mut scripts = vec![Some(String::new()); self.level().floor_count() as usize];
        for first in (1..frame_count).step_by(frames_per_picture) {
            page += &self.figure(first..frame_count.min(first + frames_per_picture), &mut scripts);
        }
        page + "</main></html>\n"
    }

    /// One picture of what `frames` did, with their captions. `scripts` has each floor's Gridmapper
    /// script, if it has one, from one figure to the next.
    fn figure(&mut self, frames: Range<usize>, scripts: &mut [Option<String>]) -> String {
        let last = frames.end - 1;
        let is_finished = frames.end == self.frame_count();
        let floor = self.floor(last);
        let mut changes = Vec::new();
        let mut captions = String::new();
        for frame in frames {
            changes.extend(self.changes(frame).iter().map(|&(spot, _)| spot));
            let caption = escape(self.caption(frame));
            captions += &format!("<p><b>{frame}</b> Floor {}: {caption}</p>", self.floor(frame));
        }

        let level = self.seek(last);
        for (number, script) in (0..).zip(scripts.iter_mut()) {
            if is_finished || changes.iter().any(|spot| spot.floor == number) {
                *script = level.gridmapper_script(number).ok();
            }
        }
        let href = match link(level, scripts, floor) {
            Some(link) => format!(" href=\"{link}\""),
            None => String::new(),
        };
        let picture = STANDARD.encode(thumbnail(level, floor, &changes));
        format!(
            "<figure><a{href}><img alt=\"Step {last}\" src=\"data:image/png;base64,{picture}\"></a><figcaption>{captions}</figcaption></figure>\n"
        )
    }
}

/// A Gridmapper link to the whole level, or failing that, to `floor` alone.
fn link(level: &Level, scripts: &[Option<String>], floor: u32) -> Option<String> {
    let all: Option<Vec<String>> = scripts.iter().cloned().collect();
    if let Some(all) = all
        && let Some(whole) = level.gridmapper_link(&all)
    {
        return Some(whole);
    }
    level.gridmapper_link(&[scripts[floor as usize].clone()?])
}

/// One pixel to a tile.
fn thumbnail(level: &Level, floor: u32, changes: &[Spot]) -> Vec<u8> {
    let mut pixels = level.floors[floor as usize].tiles.map(|&tile| match tile {
        Tile::WALL => [38, 35, 47, 255],
        Tile::WATER => [60, 116, 170, 255],
        Tile::STAIRS_UP | Tile::STAIRS_DOWN => [70, 190, 240, 255],
        _ if tile.is_door() => [170, 110, 50, 255],
        _ if level.legend.is_feature(tile) => [80, 150, 90, 255],
        _ if level.legend.is_walkable(tile) => [214, 202, 176, 255],
        _ => [110, 96, 84, 255],
    });
    for spot in changes.iter().filter(|spot| spot.floor == floor) {
        pixels.set(spot.pos(), [240, 70, 60, 255]);
    }
    encode(level.width(), level.height(), [pixels.cells().as_flattened()])
}
