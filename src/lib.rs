//! Compiles and runs the snippets of the README and the manual as tests.

#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

#[cfg(doctest)]
pages! {
    readme: "../README.md",
    game: "../docs/game.md",
    grids: "../docs/grids.md",
    learning: "../docs/learning.md",
    levels: "../docs/levels.md",
    levels_in_a_game: "../docs/levels-in-a-game.md",
    recipes: "../docs/recipes.md",
    seeds: "../docs/seeds.md",
}
