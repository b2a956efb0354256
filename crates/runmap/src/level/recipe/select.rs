//! Selections as data.

use serde::{Deserialize, Serialize};

use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked, InvalidField, check_percent},
        seed::SeedRng,
    },
    grid::{Area, Neighbours, Selection},
    level::Level,
};

/// One link of a chain that starts with every cell of a floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect), reflect(no_field_bounds))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Select {
    /// Keeps the cells that can be walked on.
    Walkable,
    /// Keeps the cells with this tile.
    Tile(String),
    /// Keeps the cells in rooms.
    Rooms,
    /// Keeps the cells in rooms of this kind.
    RoomsOf(String),
    /// Keeps the cells in this rectangle.
    Within(Area),
    /// Keeps the cells at least this far from the floor's edge.
    Margin(u32),
    /// Keeps the cells that are joined to the one at this x and y.
    RegionAt(i32, i32),
    /// Keeps the cells with so many neighbours of one tile.
    Beside {
        /// The tile.
        tile: String,
        /// Which cells are neighbours.
        #[serde(default)]
        of: Neighbours,
        /// The least and the most.
        count: Bounds,
    },
    /// Keeps exactly this percentage of the cells, at random.
    Percent(#[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))] f32),
    /// Keeps exactly this many, or all if there are no more.
    Count(u32),
    /// Adds the cells within this many steps.
    Expand(u32, Neighbours),
    /// Drops the cells within this many steps of the selection's edge.
    Shrink(u32, Neighbours),
    /// Swaps what is selected and what is not.
    Invert,
    /// Adds the cells of another chain.
    Add(Vec<Select>),
    /// Drops the cells of another chain.
    Remove(Vec<Select>),
    /// Keeps only the cells of another chain.
    Intersect(Vec<Select>),
}

impl Check for Select {
    fn check(&self) -> Checked {
        match self {
            Self::Percent(percent) => check_percent("Percent", *percent),
            Self::Beside { count, .. } => count.check("count"),
            _ => Ok(()),
        }
    }
}

/// Every link of `chains`, and then those of the chains nested in them.
pub(super) fn all_links<'a>(chains: &[&'a [Select]]) -> Vec<&'a Select> {
    let mut links: Vec<_> = chains.iter().copied().flatten().collect();
    let mut next = 0;
    while let Some(&link) = links.get(next) {
        if let Select::Add(chain) | Select::Remove(chain) | Select::Intersect(chain) = link {
            links.extend(chain);
        }
        next += 1;
    }
    links
}

impl Level {
    /// The cells of `floor` in rooms of `kind`, or in any room.
    pub(super) fn in_rooms(&self, floor: u32, kind: Option<&str>) -> Selection {
        let mut cells = self.floors[0].tiles.select_none();
        for room in self.rooms_on(floor) {
            if kind.is_none_or(|kind| room.kind.is(kind)) {
                cells.insert_area(room.area());
            }
        }
        cells
    }

    /// The cells of `floor` that a chain selects.
    ///
    /// ```
    /// use runmap::{Seed, level::{Level, Select}};
    ///
    /// let level: Level = "#....~~#".parse()?;
    /// let chain = [Select::Tile("floor".into()), Select::Percent(50.0)];
    /// assert_eq!(level.select(0, &chain, &mut Seed(1).rng())?.len(), 2);
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn select(
        &self,
        floor: u32,
        chain: &[Select],
        rng: &mut SeedRng,
    ) -> Result<Selection, InvalidField> {
        InvalidField::check("floor", floor, 0..=self.floor_count() - 1)?;
        let tiles = &self.floors[floor as usize].tiles;
        let mut cells = tiles.select_all();
        for link in chain {
            link.check()?;
            cells = match link {
                Select::Walkable => cells.intersect(&self.walkable(floor)),
                Select::Tile(name) => cells.with_value(tiles, self.legend.find(name)?),
                Select::Rooms => cells.intersect(&self.in_rooms(floor, None)),
                Select::RoomsOf(kind) => cells.intersect(&self.in_rooms(floor, Some(kind))),
                Select::Within(area) => cells.within(*area),
                Select::Margin(margin) => cells.within(self.bounds().shrunk(*margin)),
                Select::RegionAt(x, y) => cells.region_at((*x, *y)),
                Select::Beside { tile, of, count } => {
                    cells.with_neighbours(&tiles.select(self.legend.find(tile)?), *of, *count)
                }
                Select::Percent(percent) => cells.percent(*percent, rng),
                Select::Count(count) => cells.take(*count, rng),
                Select::Expand(steps, neighbours) => cells.expand(*steps, *neighbours),
                Select::Shrink(steps, neighbours) => cells.shrink(*steps, *neighbours),
                Select::Invert => cells.invert(),
                Select::Add(other) => cells.union(&self.select(floor, other, rng)?),
                Select::Remove(other) => cells.without(&self.select(floor, other, rng)?),
                Select::Intersect(other) => cells.intersect(&self.select(floor, other, rng)?),
            };
        }
        Ok(cells)
    }
}
