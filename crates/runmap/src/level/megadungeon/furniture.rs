//! Placing features where they make sense and are not in the way.

use super::{
    Site,
    floor::WALKABLE,
    growth::{Anchor, Growth, Placed},
};
use crate::{
    grid::{Area, Pos},
    level::Tile,
};

impl Growth<'_> {
    pub fn place_feature(
        &mut self,
        tile: Tile,
        site: Site,
        floor: usize,
        anchor: Anchor,
    ) -> Option<Placed> {
        let blocks = !self.legend.is_walkable(tile);
        let area = match anchor {
            Anchor::Room(room) => room,
            Anchor::Corridor { first, last, .. } if !blocks => Area::spanning(first, last),
            _ => return None,
        };
        // Each tile once, from a random one on.
        let first = self.tile_of(area);
        let next = |&Pos { x, y }: &Pos| match (x + 1 < area.right(), y + 1 < area.bottom()) {
            (true, _) => Some(Pos::new(x + 1, y)),
            (_, true) => Some(Pos::new(area.x, y + 1)),
            _ => Some(area.corner()),
        };
        let mut tiles = std::iter::successors(Some(first), next).take(area.size() as usize);
        let pos = tiles.find(|&pos| self.can_stand(floor, pos, area, site, blocks))?;
        self.set(floor, pos, tile);
        Some(Placed::at(floor, Anchor::Room(Area::spanning(pos, pos))))
    }

    /// Whether a thing can stand at `pos`, a `site` of `room`, beside no other thing or door.
    #[inline]
    pub fn can_stand(&self, floor: usize, pos: Pos, room: Area, site: Site, blocks: bool) -> bool {
        let floor = &self.floors[floor];
        let walls = pos.sides().into_iter().filter(|&side| !room.contains(side)).count();
        let is_at_site = match site {
            Site::Anywhere => true,
            Site::Middle => walls == 0,
            Site::Wall => walls == 1,
            Site::Corner => walls >= 2,
        };
        let leaves_nook = |side: Pos| {
            self.plan.table.no_dead_ends && floor.is(side, WALKABLE) && floor.ways_from(side) <= 2
        };
        let is_in_the_way = || !floor.can_spare(pos) || pos.sides().into_iter().any(leaves_nook);
        is_at_site && floor.is_clear(pos) && !(blocks && is_in_the_way())
    }
}
