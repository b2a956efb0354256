//! Levels as links to Gridmapper, whose maps are rows of keystrokes.

use crate::{
    grid::Pos,
    level::{Level, legend::Tile, places::Spot},
};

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
    ///
    /// ```
    /// let level: runmap::level::Level = "..+$".parse()?;
    /// let links = level.to_gridmapper()?;
    /// assert_eq!(links, ["https://campaignwiki.org/gridmapper.svg?(2,0)%20(0,0,0)ffdfc%20"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_gridmapper(&self) -> Result<Vec<String>, GridmapperError> {
        let scripts = (0..self.floor_count())
            .map(|floor| self.gridmapper_script(floor))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(whole) = self.gridmapper_link(&scripts) {
            return Ok(vec![whole]);
        }
        let mut links = Vec::new();
        for (floor, script) in (0..).zip(scripts) {
            links.push(self.gridmapper_link(&[script]).ok_or(GridmapperError::TooLong(floor))?);
        }
        Ok(links)
    }

    /// The link with a floor for each of `scripts`, unless it is too long.
    pub(super) fn gridmapper_link(&self, scripts: &[String]) -> Option<String> {
        // Only a step enlarges the canvas, so the link starts with one into the far corner.
        let mut link =
            format!("{ADDRESS}({},{}){STEP}", self.width().saturating_sub(2), self.height() - 1);
        for (floor, script) in scripts.iter().enumerate() {
            link += &format!("(0,0,{floor}){script}");
        }
        (link.len() <= LONGEST_LINK).then_some(link)
    }

    /// The keystrokes that draw one floor.
    pub(super) fn gridmapper_script(&self, floor: u32) -> Result<String, GridmapperError> {
        let mut script = String::new();
        let mut cursor = Pos::new(0, 0);
        for (pos, &tile) in self.floors[floor as usize].tiles.iter() {
            if tile == Tile::WALL {
                continue;
            }
            move_cursor(&mut script, cursor, pos);
            self.draw_cell(&mut script, Spot::new(pos, floor), tile)?;
            cursor = pos + Pos::new(1, 0);
            if script.len() > LONGEST_LINK {
                return Err(GridmapperError::TooLong(floor));
            }
        }
        Ok(script)
    }

    /// Draws the cell under the cursor, and leaves the cursor one cell east.
    fn draw_cell(
        &self,
        script: &mut String,
        spot: Spot,
        tile: Tile,
    ) -> Result<(), GridmapperError> {
        let Some((edge, item)) = keys(tile) else {
            return Err(GridmapperError::OwnTile(self.legend.name(tile).into()));
        };
        // A door hangs on its cell's west edge, or with its first key pressed twice, on the north.
        let runs_north =
            self.is_walkable(spot.offset((0, -1))) && self.is_walkable(spot.offset((0, 1)));
        if runs_north && let Some(first_key) = edge.chars().next() {
            script.push(first_key);
        }
        script.push_str(edge);
        if Some(spot) == self.start {
            script.push_str("%22S%22");
        } else if Some(spot) == self.exit {
            script.push_str("%22X%22");
        }
        script.push_str(item);
        // Only the key for plain floor steps on by itself.
        if item != "f" {
            script.push_str(STEP);
        }
        Ok(())
    }
}

/// Steps over a short gap in a row, and jumps over any other.
fn move_cursor(script: &mut String, from: Pos, to: Pos) {
    let gap = to.x - from.x;
    if to.y == from.y && (0..=2).contains(&gap) {
        script.push_str(&STEP.repeat(gap as usize));
    } else {
        script.push_str(&format!("({},{})", to.x, to.y));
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
