//! Prefab rooms.

use super::{Amount, GeneratorError, Watcher, join_regions, retry};
use crate::{
    common::seed::SeedRng,
    grid::{Area, Grid, Pos, Shuffled},
};

/// Cells between a prefab and the next, or the grid's edge, so that a corridor can always pass.
const GAP: u32 = 1;
/// How often the whole arrangement is tried.
const ATTEMPTS: u32 = 30;

/// A ready-made room, walls and all.
#[derive(Clone, Debug, PartialEq)]
pub struct Prefab<T> {
    /// Its name, for errors and for the rooms that it becomes.
    pub name: String,
    /// Its cells. `None` leaves the grid's own, and may be tunnelled through.
    pub cells: Grid<Option<T>>,
    /// Its door sites: cells of its outline, through which it is joined to the rest.
    pub doors: Vec<Pos>,
    /// How many are placed, exactly.
    pub count: Amount,
    /// Whether it may be rotated and mirrored.
    pub turns: bool,
}

/// Where a prefab went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedPrefab {
    /// Its place in the list of prefabs.
    pub prefab: usize,
    /// Its rectangle, walls included.
    pub area: Area,
}

impl<T: Copy> Prefab<T> {
    /// One copy of a room written as text, which may be turned. `tile` says what each glyph is; a
    /// space is no part of the room, and each tile of its outline that `is_door` is a door site.
    pub fn from_text(
        name: &str,
        text: &str,
        tile: impl Fn(char) -> Option<T>,
        is_door: impl Fn(T) -> bool,
    ) -> Result<Self, GeneratorError> {
        let refuse = |reason: String| GeneratorError::Unplaceable { name: name.into(), reason };
        let glyphs: Grid<char> = text.parse().map_err(|error| refuse(format!("{error}")))?;
        if let Some((pos, glyph)) =
            glyphs.iter().find(|&(_, &glyph)| glyph != ' ' && tile(glyph).is_none())
        {
            return Err(refuse(format!("its glyph {glyph:?} at {pos} is no tile's")));
        }
        let cells = glyphs.map(|&glyph| tile(glyph).filter(|_| glyph != ' '));
        let is_outside = |pos: Pos| cells.get(pos).is_none_or(Option::is_none);
        let doors = cells.select_where(|cell| cell.is_some_and(&is_door));
        let doors = doors.iter().filter(|pos| pos.sides().into_iter().any(is_outside)).collect();
        Ok(Self { name: name.into(), cells, doors, count: Amount::Exactly(1), turns: true })
    }

    /// Each way that it may lie, with its door sites marked.
    fn poses(&self) -> Vec<Grid<(Option<T>, bool)>> {
        let mut upright = self.cells.map(|&cell| (cell, false));
        for &door in &self.doors {
            upright.set(door, (self.cells.get(door).copied().flatten(), true));
        }
        let turns = (0..if self.turns { 4 } else { 1 }).map(|turns| upright.rotated(turns));
        turns
            .flat_map(|pose| [self.turns.then(|| pose.clone().flipped_horizontally()), Some(pose)])
            .flatten()
            .collect()
    }
}

/// Stamps `prefabs` in random places and joins their door sites by corridors of `corridor`.
/// `is_open` says which tiles can be walked on, so that whatever is open already is joined too.
pub fn place_prefabs<T: Copy>(
    grid: &mut Grid<T>,
    prefabs: &[Prefab<T>],
    corridor: T,
    is_open: impl Fn(&T) -> bool,
    rng: &mut SeedRng,
) -> Result<Vec<PlacedPrefab>, GeneratorError> {
    place_prefabs_watched(grid, prefabs, corridor, is_open, rng, &mut ())
}

pub(crate) fn place_prefabs_watched<T: Copy>(
    grid: &mut Grid<T>,
    prefabs: &[Prefab<T>],
    corridor: T,
    is_open: impl Fn(&T) -> bool,
    rng: &mut SeedRng,
    watcher: &mut impl Watcher<T>,
) -> Result<Vec<PlacedPrefab>, GeneratorError> {
    let poses: Vec<_> = prefabs
        .iter()
        .map(|prefab| usable_poses(prefab, grid, &is_open))
        .collect::<Result<_, _>>()?;
    let copies = retry(ATTEMPTS, grid.size(), || arrange(grid, prefabs, &poses, rng))?;

    let (mut stamped, mut diggable) = (grid.clone(), grid.select_all());
    let (mut placed, mut porches) = (Vec::new(), Vec::new());
    for &(prefab, pose, area) in &copies {
        let pose = &poses[prefab][pose];
        for (pos, &(cell, is_door)) in pose.iter() {
            let Some(tile) = cell else { continue };
            stamped[area.corner() + pos] = tile;
            diggable.remove(area.corner() + pos);
            let outwards = pos
                .sides()
                .into_iter()
                .filter(|&side| is_door && pose.get(side).is_none_or(|cell| cell.0.is_none()));
            porches.extend(outwards.map(|side| area.corner() + side));
        }
        placed.push(PlacedPrefab { prefab, area });
        watcher.progress(&stamped, placed.len(), copies.len());
    }
    porches.into_iter().for_each(|porch| stamped[porch] = corridor);
    join_regions(&stamped.select_where(&is_open), &diggable)?.fill(&mut stamped, corridor);
    *grid = stamped;
    Ok(placed)
}

type Pose<T> = Grid<(Option<T>, bool)>;

fn usable_poses<T: Copy>(
    prefab: &Prefab<T>,
    grid: &Grid<T>,
    is_open: impl Fn(&T) -> bool,
) -> Result<Vec<Pose<T>>, GeneratorError> {
    let refuse =
        |reason: String| Err(GeneratorError::Unplaceable { name: prefab.name.clone(), reason });
    let open = prefab.cells.select_where(|cell| cell.as_ref().is_some_and(&is_open));
    let by_door = open.distances(prefab.doors.iter().copied());
    if let Some(pos) = open.iter().find(|&pos| by_door.get(pos).is_none()) {
        return refuse(format!("no door site in its outline leads to its cell at {pos}"));
    }
    let (mut poses, inside) = (prefab.poses(), grid.bounds().shrunk(1 + GAP));
    poses.retain(|pose| pose.width() <= inside.width && pose.height() <= inside.height);
    if poses.is_empty() && prefab.count.of(grid.size()) > 0 {
        let (width, height) = (prefab.cells.width(), prefab.cells.height());
        return refuse(format!(
            "it is {width} x {height}, and the grid has room for {} x {}",
            inside.width, inside.height
        ));
    }
    Ok(poses)
}

/// For each copy: its prefab, its pose and its place.
fn arrange<T>(
    grid: &Grid<T>,
    prefabs: &[Prefab<T>],
    poses: &[Vec<Pose<T>>],
    rng: &mut SeedRng,
) -> Result<Vec<(usize, usize, Area)>, GeneratorError> {
    let inside = grid.bounds().shrunk(1 + GAP);
    let mut order: Vec<_> = (0..prefabs.len()).collect();
    order.sort_by_key(|&prefab| std::cmp::Reverse(prefabs[prefab].cells.size()));
    let (mut taken, mut copies) = (grid.select_none(), Vec::new());
    for prefab in order {
        let (wanted, mut corners) =
            (prefabs[prefab].count.of(grid.size()), Shuffled::new(grid.bounds(), rng));
        for done in 0..wanted {
            let found = corners.find_map(|corner| {
                let pose = rng.index(poses[prefab].len());
                let area = Area::new(
                    corner.x,
                    corner.y,
                    poses[prefab][pose].width(),
                    poses[prefab][pose].height(),
                );
                (area.intersection(inside) == area && !taken.touches(area))
                    .then_some((prefab, pose, area))
            });
            let reason = || {
                format!(
                    "only {done} of {wanted} fit beside the larger prefabs; ask for fewer, or use a larger size"
                )
            };
            let copy = found.ok_or_else(|| GeneratorError::Unplaceable {
                name: prefabs[prefab].name.clone(),
                reason: reason(),
            })?;
            taken.insert_area(copy.2.grown(GAP));
            copies.push(copy);
        }
    }
    Ok(copies)
}
