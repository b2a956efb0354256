//! The built-in recipes.

crate::presets::presets! {
    /// A built-in recipe. Each gives a furnished, enclosed and connected level with a start and an
    /// exit, at any size from 16 x 16 up.
    LevelPreset.recipe() -> super::Recipe, ".level.ron" {
        /// Rooms wall to wall, with a door in each dividing wall.
        Bsp = "bsp",
        /// One ragged cavern.
        Drunk = "drunk",
        /// Rooms and hallways.
        Rooms = "rooms",
        /// Smooth caves with pools.
        Caves = "caves",
        /// A maze of long, winding passages.
        Maze = "maze",
        /// A maze of many short branches.
        Prim = "prim",
        /// Rooms joined by what is left of a maze.
        RoomsAndMazes = "rooms-and-mazes",
        /// Islands and causeways in a lake.
        Islands = "islands",
        /// Rooms drawn by hand, joined by corridors.
        Vaults = "vaults",
    }
}
