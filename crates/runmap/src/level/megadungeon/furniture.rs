//! Placing features where they make sense and are not in the way.

use super::{
    dice::random_tile,
    growth::Growth,
    marks::TileMarks,
    placed::{GrowthPoint, PlacedElement},
    table::Site,
};
use crate::{
    grid::{Area, Pos},
    level::legend::Tile,
};

impl Growth<'_> {
    pub fn place_feature(
        &mut self,
        tile: Tile,
        site: Site,
        floor: usize,
        point: GrowthPoint,
    ) -> Option<PlacedElement> {
        let blocks = !self.legend.is_walkable(tile);
        let area = match point {
            GrowthPoint::Room(room) => room,
            GrowthPoint::Corridor { first, last, .. } if !blocks => Area::spanning(first, last),
            _ => return None,
        };
        // Each tile once, from a random one on.
        let mut pos = random_tile(area, self.rng);
        for _ in 0..area.size() {
            if self.can_stand(floor, pos, area, site, blocks) {
                self.set(floor, pos, tile);
                return Some(PlacedElement::at(floor, GrowthPoint::Room(Area::spanning(pos, pos))));
            }
            pos = next_tile(area, pos);
        }
        None
    }

    /// Whether a thing can stand at `pos`, a `site` of `room`, beside no other thing or door.
    #[inline]
    pub fn can_stand(&self, floor: usize, pos: Pos, room: Area, site: Site, blocks: bool) -> bool {
        is_at_site(pos, room, site)
            && self.floors[floor].is_clear(pos)
            && !(blocks && self.is_in_the_way(floor, pos))
    }

    /// Whether blocking `pos` would cut the floor in two, or leave a dead end that is not allowed.
    fn is_in_the_way(&self, floor: usize, pos: Pos) -> bool {
        let floor = &self.floors[floor];
        let becomes_dead_end =
            |side| floor.is(side, TileMarks::WALKABLE) && floor.ways_from(side) <= 2;
        !floor.can_spare(pos)
            || (self.table.settings.no_dead_ends && pos.sides().into_iter().any(becomes_dead_end))
    }
}

#[inline]
fn is_at_site(pos: Pos, room: Area, site: Site) -> bool {
    let walls = pos.sides().into_iter().filter(|&side| !room.contains(side)).count();
    match site {
        Site::Anywhere => true,
        Site::Middle => walls == 0,
        Site::Wall => walls == 1,
        Site::Corner => walls >= 2,
    }
}

/// The tile after `pos`, row by row. After the last comes the first.
fn next_tile(area: Area, pos: Pos) -> Pos {
    if pos.x + 1 < area.right() {
        Pos::new(pos.x + 1, pos.y)
    } else if pos.y + 1 < area.bottom() {
        Pos::new(area.x, pos.y + 1)
    } else {
        area.corner()
    }
}
