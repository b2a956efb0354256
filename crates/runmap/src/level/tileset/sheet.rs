//! Where each sprite lies in the built-in sheet.

/// Walls and water have one sprite for each set of sides that face something else. The set is the
/// sum of these, and is added to the number of the family's first sprite.
pub const NORTH: u16 = 1;
pub const EAST: u16 = 2;
pub const SOUTH: u16 = 4;
pub const WEST: u16 = 8;
pub const SETS_OF_SIDES: u16 = 16;

/// How many sorts of paving there are.
pub const PAVINGS: u16 = 4;

pub const WALLS: u16 = 0;
pub const WATERS: u16 = 16;
/// Each sort of paving, and then each in a wall's shadow.
pub const FLOORS: u16 = 32;
/// Wall with only wall round it.
pub const ROCK: u16 = 40;
pub const START: u16 = 41;
pub const EXIT: u16 = 42;
/// Doors in a wall that runs north to south.
pub const SIDE_DOORS: u16 = 44;
/// Then one for each tile of the legend, in order.
pub const TILES: u16 = 48;
