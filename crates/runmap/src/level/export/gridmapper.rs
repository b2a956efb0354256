//! Levels as links to Gridmapper, whose maps are rows of keystrokes.

use std::fmt::Write;

use crate::level::{Level, Spot, Tile};

const ADDRESS: &str = "https://campaignwiki.org/gridmapper.svg?";
/// What Gridmapper's server takes.
const LONGEST_LINK: usize = 32_000;
/// A space, which steps one cell east.
const STEP: &str = "%20";

/// Why a level has no link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridmapperError {
    /// The level has a tile of a recipe's own.
    #[error("Gridmapper has no picture for the tile `{0}`; only built-in tiles can be exported")]
    OwnTile(String),
    /// One floor alone is too much.
    #[error("floor {0} alone passes the {LONGEST_LINK} characters of a link; use a smaller size")]
    TooLong(u32),
}

impl Level {
    /// One Gridmapper link for the level, or one for each floor if that would pass 32,000
    /// characters. The start and the exit are labelled `S` and `X`.
    pub fn to_gridmapper(&self) -> Result<Vec<String>, GridmapperError> {
        let scripts = (0..self.floor_count())
            .map(|floor| self.gridmapper_script(floor))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(whole) = self.gridmapper_link(&scripts) {
            return Ok(vec![whole]);
        }
        (0..)
            .zip(scripts.chunks(1))
            .map(|(floor, script)| {
                self.gridmapper_link(script).ok_or(GridmapperError::TooLong(floor))
            })
            .collect()
    }

    /// The link with a floor for each of `scripts`, unless it is too long.
    pub(super) fn gridmapper_link(&self, scripts: &[String]) -> Option<String> {
        // Only a step enlarges the canvas, so the link starts with one into the far corner.
        let mut link =
            format!("{ADDRESS}({},{}){STEP}", self.width().saturating_sub(2), self.height() - 1);
        link.extend(
            scripts.iter().enumerate().map(|(floor, script)| format!("(0,0,{floor}){script}")),
        );
        (link.len() <= LONGEST_LINK).then_some(link)
    }

    pub(super) fn gridmapper_script(&self, floor: u32) -> Result<String, GridmapperError> {
        let (mut script, mut cursor) = (String::new(), Spot::new((0, 0), floor));
        for (pos, &tile) in
            self.floors[floor as usize].tiles.iter().filter(|&(_, &tile)| tile != Tile::WALL)
        {
            let spot = Spot::new(pos, floor);
            match pos.x - cursor.x {
                gap @ 0..=2 if pos.y == cursor.y => {
                    script.extend(std::iter::repeat_n(STEP, gap as usize));
                }
                _ => _ = write!(script, "({},{})", pos.x, pos.y),
            }
            let (edge, item) = keys(tile)
                .ok_or_else(|| GridmapperError::OwnTile(self.legend.name(tile).into()))?;
            // A door hangs on its cell's west edge, or with its first key pressed twice, on the north.
            let runs_north =
                self.is_walkable(spot.offset((0, -1))) && self.is_walkable(spot.offset((0, 1)));
            let label = if Some(spot) == self.start {
                "%22S%22"
            } else if Some(spot) == self.exit {
                "%22X%22"
            } else {
                ""
            };
            let turn = edge.get(..1).filter(|_| runs_north).unwrap_or_default();
            script.extend([turn, edge, label, item, if item == "f" { "" } else { STEP }]);
            cursor = spot.offset((1, 0));
            if script.len() > LONGEST_LINK {
                return Err(GridmapperError::TooLong(floor));
            }
        }
        Ok(script)
    }
}

/// The keys that draw a tile: on an edge of its cell, and on its floor.
fn keys(tile: Tile) -> Option<(&'static str, &'static str)> {
    Some(match tile {
        Tile::FLOOR => ("", "f"),
        Tile::WATER => ("", "fvv"),
        Tile::DOOR => ("d", "f"),
        Tile::SECRET_DOOR => ("dv", "f"),
        Tile::ARCHWAY => ("dvvvv", "f"),
        Tile::PORTCULLIS => ("wvv", "f"),
        Tile::STAIRS_DOWN => ("", "o"),
        Tile::STAIRS_UP => ("", "ov"),
        Tile::STATUE => ("", "b"),
        Tile::ALTAR => ("", "pv"),
        Tile::CHEST => ("", "c"),
        Tile::BED => ("", "cv"),
        Tile::TABLE => ("", "cvv"),
        Tile::TRAP => ("", "t"),
        Tile::PIT => ("", "tv"),
        _ => return None,
    })
}
