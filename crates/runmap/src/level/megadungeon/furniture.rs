//! Placing features where they make sense and are not in the way.

use super::{
    Site,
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
        let skipped = self.rng.index(area.size() as usize);
        let pos = area
            .cells()
            .skip(skipped)
            .chain(area.cells().take(skipped))
            .find(|&pos| self.can_stand(floor, pos, area, site, blocks))?;
        self.set(floor, pos, tile);
        Some(Placed::at(floor, Anchor::Room(Area::spanning(pos, pos))))
    }

    /// Whether a thing can stand at `pos`, a `site` of `room`, beside no other thing or door.
    pub fn can_stand(&self, floor: usize, pos: Pos, room: Area, site: Site, blocks: bool) -> bool {
        let floor = &self.floors[floor];
        let walls = pos.sides().into_iter().filter(|&side| !room.contains(side)).count();
        let is_at_site = match site {
            Site::Anywhere => true,
            Site::Middle => walls == 0,
            Site::Wall => walls == 1,
            Site::Corner => walls >= 2,
        };
        let is_clear = |pos: Pos| {
            (floor.is_bare(pos) || !floor.open.contains(pos)) && !floor.reserved.contains(pos)
        };
        let leaves_nook = |side: Pos| {
            self.plan.table.no_dead_ends
                && floor.walkable.contains(side)
                && floor.ways_from(side) <= 2
        };
        let is_in_the_way =
            || !floor.walkable.can_spare(pos) || pos.sides().into_iter().any(leaves_nook);
        is_at_site
            && floor.is_bare(pos)
            && is_clear(pos)
            && pos.sides().into_iter().all(is_clear)
            && !(blocks && is_in_the_way())
    }
}
