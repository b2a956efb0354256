//! How a player gets through a side-scrolling level.

use serde::{Deserialize, Serialize};

use crate::generators::settings;

settings! {
    /// How the player moves, who fills one tile. Standing on a solid, they walk either way or start
    /// an arc, which goes on while its next tile is free. With no solid below, in mid-arc too, they
    /// may fall by (0, 1), (±1, 1) or (±1, 2). In the bottom row there are no moves.
    ///
    /// The default is the Video Game Level Corpus's, which clears a gap of 9 and a wall of 4.
    ///
    /// ```
    /// use runmap::level::{LevelPreset, Movement, Side, Step};
    ///
    /// // From the third column from the right, to the left edge.
    /// let movement = Movement { start: (-3, 2), goal: Side::Left, ..Movement::default() };
    /// let mut recipe = LevelPreset::Platformer.recipe().sized(60, 14);
    /// if let Step::Markov { chain } = &mut recipe.steps[0] {
    ///     chain.movement = Some(movement);
    /// }
    /// let level = recipe.generate(1)?;
    /// assert_eq!(level.start().map(|spot| spot.x), Some(57));
    /// assert_eq!(level.exit().map(|spot| spot.x), Some(0));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub struct Movement {
        /// The column and the row, from the top left. A negative number counts from the other end.
        pub start: (i32, i32),
        /// The side whose last column wins.
        pub goal: Side,
        /// Each jump's points as (forward, up) from the take-off tile. It is made either way.
        pub arcs: Vec<Vec<(i32, i32)>>,
    }
}

/// A side of a level. [`Movement`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Side {
    Right,
    Left,
}

impl Default for Movement {
    fn default() -> Self {
        let long_jump = |height_at_fifth_column| {
            let rise = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)];
            let descent = [(5, height_at_fifth_column), (6, 3), (7, 3), (8, 2), (8, 1)];
            [&rise[..], &descent[..]].concat()
        };
        Self {
            start: (2, 2),
            goal: Side::Right,
            arcs: vec![
                vec![(0, 1), (0, 2), (1, 3), (1, 4), (0, 4)],
                vec![(0, 1), (0, 2), (0, 3), (0, 4), (1, 4)],
                vec![(1, 1), (1, 2), (1, 3), (1, 4), (2, 4)],
                long_jump(3),
                long_jump(4),
            ],
        }
    }
}
