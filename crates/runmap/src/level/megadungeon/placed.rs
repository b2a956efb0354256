//! What placing an element leaves for the next ones to grow from.

use crate::grid::{Area, Pos};

/// What an element grows from.
#[derive(Clone, Copy)]
pub(super) enum GrowthPoint {
    /// A room, or the one tile of a feature.
    Room(Area),
    /// From its first tile to its last.
    Corridor { first: Pos, last: Pos, heading: Pos },
    /// A stair that is not built until its far end is.
    Stair { from_floor: usize, pos: Pos },
}

/// An element that was placed: where, and what grows from it.
pub(super) struct PlacedElement {
    pub floor: usize,
    pub point: GrowthPoint,
    /// A cluster's rooms before its last.
    pub earlier_rooms: Vec<GrowthPoint>,
    /// If its rolls are not made, why not.
    pub ends_because: Option<&'static str>,
}

impl PlacedElement {
    pub fn at(floor: usize, point: GrowthPoint) -> Self {
        Self { floor, point, earlier_rooms: Vec::new(), ends_because: None }
    }
}
