//! The recipes that learn from examples.

use super::{Examples, census::GlyphTally, error::LearnError};
use crate::{
    common::check::InvalidField,
    level::{
        legend::{Legend, TileDef},
        markov::{Markov, Movement},
        recipe::{Recipe, Step},
    },
};

/// The colour of the commonest glyph of a text, which is nearly always the sky.
const SKY: (u8, u8, u8) = (34, 44, 68);

impl Examples {
    /// A recipe for levels in their style, of their median width and height. Given the `solid`
    /// glyphs, every level that it makes can be finished under the default [`Movement`].
    ///
    /// ```
    /// let mut examples = runmap::level::Examples::default();
    /// examples.add_text("--------\n--------\n--------\n---##---\n########")?;
    ///
    /// let level = examples.recipe(Some("#"))?.generate(1)?;
    /// assert_eq!((level.width(), level.height()), (8, 5));
    /// assert!(!level.route().is_empty());
    /// assert!(examples.recipe(None)?.generate(1)?.route().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recipe(&self, solid: Option<&str>) -> Result<Recipe, LearnError> {
        let tiles = self.tile_defs(solid)?;
        let movement =
            solid.map(|solid| Movement { start: self.free_start(solid), ..Movement::default() });
        Ok(self.recipe_with(tiles, movement))
    }

    /// A recipe for levels that are seen from above. Tunnels of the commonest glyph that is not
    /// `solid` make each one connected, and it gets a start and an exit.
    ///
    /// ```
    /// let mut examples = runmap::level::Examples::default();
    /// examples.add_text("########\n#..#...#\n#......#\n#..#...#\n########")?;
    ///
    /// let level = examples.top_down_recipe("#")?.sized(30, 12).generate(1)?;
    /// assert!(level.walkable(0).is_connected());
    /// assert!(level.start().is_some() && level.exit().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn top_down_recipe(&self, solid: &str) -> Result<Recipe, LearnError> {
        let tiles = self.tile_defs(Some(solid))?;
        let ground = tiles.iter().find(|tile| tile.walkable).ok_or_else(|| {
            InvalidField::new("solid", format_args!("{solid:?}"), "short of some glyph to walk on")
        })?;
        let join = Step::Join { tile: ground.name.clone() };
        let mut recipe = self.recipe_with(tiles, None);
        recipe.steps.extend([join, Step::Ends]);
        Ok(recipe)
    }

    /// A recipe whose one step is the chain.
    fn recipe_with(&self, tiles: Vec<TileDef>, movement: Option<Movement>) -> Recipe {
        let examples =
            self.levels.iter().map(|level| level.rows().map(String::from_iter).collect()).collect();
        let chain = Markov { examples, movement, ..Markov::default() };
        let (width, height) = self.median_size();
        Recipe { width, height, tiles, steps: vec![Step::Markov { chain }], ..Recipe::default() }
    }

    /// A tile for each glyph, the commonest first.
    fn tile_defs(&self, solid: Option<&str>) -> Result<Vec<TileDef>, InvalidField> {
        InvalidField::check("the number of examples", self.levels.len(), 1..=u16::MAX.into())?;
        let census = self.census();
        if let Some(solid) = solid
            && !census.iter().any(|tally| solid.contains(tally.glyph))
        {
            let glyphs: String = census.iter().map(|tally| tally.glyph).collect();
            let allowed = format_args!("some of the examples' glyphs, {glyphs:?}");
            return Err(InvalidField::new("solid", format_args!("{solid:?}"), allowed));
        }

        let mut tiles = Vec::new();
        for (rank, GlyphTally { glyph, .. }) in census.into_iter().enumerate() {
            let mut tile = TileDef::new(format!("tile {rank}"), glyph);
            tile.walkable = !solid.is_some_and(|solid| solid.contains(glyph));
            tile.picture = self.pictures.get(&glyph).cloned();
            if rank == 0 && tile.picture.is_none() {
                tile.color = Some(SKY);
            }
            tiles.push(tile);
        }
        // Tiles that make no legend are refused now, and not when the recipe is run.
        Legend::with(&tiles)?;
        Ok(tiles)
    }

    /// The default start, moved up until it is free in some example. Low examples have their ground
    /// where the player would start.
    fn free_start(&self, solid: &str) -> (i32, i32) {
        let (width, height) = self.median_size();
        let (default_x, default_y) = Movement::default().start;
        let x = default_x.min(width as i32 - 1);
        let lowest = default_y.min(height as i32 - 1);
        let is_free = |&y: &i32| {
            let mut glyphs = self.levels.iter().filter_map(|level| level.get((x, y)));
            glyphs.any(|&glyph| !solid.contains(glyph))
        };
        (x, (0..=lowest).rfind(is_free).unwrap_or(0))
    }
}
