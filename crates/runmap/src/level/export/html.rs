//! A replay as one web page.

use std::fmt::Write;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::png::encode;
use crate::{
    common::markup::escape,
    level::{Level, Replay, Spot, Tile},
};

/// The pictures of a page show at most this many tiles in all. Past it, steps share a picture.
const MOST_TILES: u64 = 16_000_000;
const MOST_PICTURES: u64 = 1500;

const STYLE: &str = "body{margin:2rem;background:#16141e;color:#ddd6c8;font:14px/1.4 system-ui,sans-serif}\
    main{display:grid;grid-template-columns:repeat(auto-fill,minmax(260px,1fr));gap:1.5rem}\
    figure{margin:0}img{width:100%;max-height:70vh;object-fit:contain;image-rendering:pixelated;background:#26232f}\
    p{margin:.3em 0}b{color:#f4c84a}";

impl Replay {
    /// One self-contained page with a little picture of each step, in which what changed is red.
    /// Each links to that state in Gridmapper, wherever [`Level::to_gridmapper`] can give a link.
    pub fn to_html(&mut self) -> String {
        let (seed, frames, tiles) =
            (self.level().seed(), self.frame_count(), self.level().bounds().size());
        let stride = (frames as u64)
            .div_ceil((MOST_TILES / u64::from(tiles)).clamp(1, MOST_PICTURES))
            as usize;
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Level {seed}, step by step</title>\n\
             <style>{STYLE}</style>\n<h1>Level {seed}, step by step</h1>\n\
             <p>What a step changed is red. Click a picture to open that state in Gridmapper.</p>\n<main>\n"
        );
        let mut scripts = vec![Some(String::new()); self.level().floor_count() as usize];
        for first in (1..frames).step_by(stride) {
            let steps = first..frames.min(first + stride);
            let (last, floor) = (steps.end - 1, self.floor(steps.end - 1));
            let changes: Vec<_> =
                steps.clone().flat_map(|step| self.changes(step)).map(|change| change.0).collect();
            let mut captions = String::new();
            for step in steps {
                let _ = write!(
                    captions,
                    "<p><b>{step}</b> Floor {}: {}</p>",
                    self.floor(step),
                    escape(self.caption(step))
                );
            }

            let level = self.seek(last);
            for (number, script) in (0..).zip(&mut scripts) {
                if last + 1 == frames || changes.iter().any(|spot| spot.floor == number) {
                    *script = level.gridmapper_script(number).ok();
                }
            }
            let whole = scripts
                .iter()
                .cloned()
                .collect::<Option<Vec<_>>>()
                .and_then(|scripts| level.gridmapper_link(&scripts));
            let link = whole.or_else(|| level.gridmapper_link(&[scripts[floor as usize].clone()?]));
            let (picture, link) = (
                STANDARD.encode(thumbnail(level, floor, &changes)),
                link.map(|link| format!(" href=\"{link}\"")).unwrap_or_default(),
            );
            let _ = writeln!(
                page,
                "<figure><a{link}><img alt=\"Step {last}\" src=\"data:image/png;base64,{picture}\"></a><figcaption>{captions}</figcaption></figure>"
            );
        }
        page + "</main></html>\n"
    }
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
    changes
        .iter()
        .filter(|spot| spot.floor == floor)
        .for_each(|spot| _ = pixels.set(spot.pos(), [240, 70, 60, 255]));
    encode(level.width(), level.height(), [pixels.cells().as_flattened()].into_iter())
}
