//! The largest inputs that are accepted. Anything past them is refused before it is allocated.

/// The most columns of a run map.
pub const MAX_WIDTH: u32 = 64;
/// The most rows of a run map, the source and the sink aside.
pub const MAX_HEIGHT: u32 = 1024;
/// The most walks of a run map.
pub const MAX_WALKS: u32 = 1024;
/// The most kinds of a run map, the source's and the sink's aside.
pub const MAX_KINDS: u32 = 64;
/// The greatest weight of a kind.
pub const MAX_WEIGHT: u32 = 1_000_000;
/// The largest text file that is read, in bytes.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;
/// The most cells of a grid, and the most tiles of a level over all its floors.
pub const MAX_TILES: u32 = 1 << 24;
/// The most floors of a level.
pub const MAX_FLOORS: u32 = 64;
/// The most tiles that a recipe adds to its legend, or that a picture may have.
pub const MAX_TILE_KINDS: u32 = 4096;
/// The most pixels of a picture that is read or written.
pub const MAX_PIXELS: u64 = 64_000_000;
/// The greatest side of one tile's picture, in pixels.
pub const MAX_TILE_SIDE: u32 = 128;
