//! The built-in recipes.

crate::common::presets::presets! {
    /// A built-in recipe. Each gives a connected or finishable level with a start and an exit, at any size from
    /// 16 x 16 up unless it says otherwise.
    LevelPreset.recipe() -> super::recipe::Recipe, ".level.ron" {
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
        /// Prefab rooms, joined by corridors.
        Vaults = "vaults",
        /// A furnished dungeon of four evenly filled floors, with loops. It needs 32 x 32.
        Megadungeon = "megadungeon",
        /// Alex Schroeder's table of chances: as many rooms and floors as happen to grow.
        MegadungeonClassic = "megadungeon-classic",
        /// A side-scrolling level of one floor, learned from samples, which can always be finished.
        Platformer = "platformer",
    }
}
