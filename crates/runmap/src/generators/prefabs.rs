//! Prefab rooms.

use std::cmp::Reverse;

use super::{amount::Amount, error::GeneratorError, join::join_regions, retry, watcher::Watcher};
use crate::{
    common::seed::SeedRng,
    grid::{Area, Grid, Pos, Shuffled},
};

/// Cells between a prefab and the next, or the grid's edge, so that a corridor can always pass.
const GAP: u32 = 1;
/// How often the whole arrangement is tried.
const ATTEMPTS: u32 = 30;

/// A ready-made room, walls and all.
///
/// ```
/// # use runmap::{generators::Prefab, grid::Pos};
/// let nook = Prefab::from_text("nook", "###\n#.+\n###", Some, |tile| tile == '+')?;
/// assert_eq!(nook.doors, [Pos::new(2, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let cells = glyphs.map(|&glyph| if glyph == ' ' { None } else { tile(glyph) });
        let is_outside = |pos: Pos| cells.get(pos).is_none_or(Option::is_none);
        let doors = cells.select_where(|cell| cell.is_some_and(&is_door));
        let doors = doors.iter().filter(|pos| pos.sides().into_iter().any(is_outside)).collect();
        Ok(Self { name: name.into(), cells, doors, count: Amount::Exactly(1), turns: true })
    }

    /// Each way that it may lie.
    fn poses(&self) -> Vec<Pose<T>> {
        let mut upright = self.cells.map(|&tile| PoseCell { tile, is_door: false });
        for &door in &self.doors {
            if let Some(cell) = upright.get_mut(door) {
                cell.is_door = true;
            }
        }
        if !self.turns {
            return vec![upright];
        }
        let mut poses = Vec::new();
        for quarter_turns in 0..4 {
            let turned = upright.rotated(quarter_turns);
            poses.push(turned.clone().flipped_horizontally());
            poses.push(turned);
        }
        poses
    }

    fn unplaceable(&self, reason: String) -> GeneratorError {
        GeneratorError::Unplaceable { name: self.name.clone(), reason }
    }
}

/// A prefab turned or mirrored. Its cells know the door sites, so that those turn with them.
type Pose<T> = Grid<PoseCell<T>>;

#[derive(Clone, Copy)]
struct PoseCell<T> {
    tile: Option<T>,
    is_door: bool,
}

/// One copy of a prefab, with its place.
struct Stamp<'a, T> {
    prefab: usize,
    pose: &'a Pose<T>,
    area: Area,
}

/// Stamps `prefabs` in random places and joins their door sites by corridors of `corridor`.
/// `is_open` says which tiles can be walked on, so that whatever is open already is joined too.
///
/// ```
/// # use runmap::{Seed, generators::{Prefab, place_prefabs}, grid::Grid};
/// let mut nook = Prefab::from_text("nook", "###\n#.+\n###", Some, |tile| tile == '+')?;
/// nook.count = 4.into();
/// let mut grid = Grid::new(30, 20, '#')?;
/// let is_open = |tile: &char| *tile != '#';
/// let placed = place_prefabs(&mut grid, &[nook], ',', is_open, &mut Seed(1).rng())?;
/// assert_eq!(placed.len(), 4);
/// assert!(grid.select_where(is_open).is_connected());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    let stamps = retry(ATTEMPTS, grid.size(), || arrange(grid, prefabs, &poses, rng))?;

    let (mut stamped, mut diggable) = (grid.clone(), grid.select_all());
    let (mut placed, mut porches) = (Vec::new(), Vec::new());
    for &Stamp { prefab, pose, area } in &stamps {
        let is_outside = |pos: &Pos| pose.get(*pos).is_none_or(|cell| cell.tile.is_none());
        for (pos, cell) in pose.iter() {
            let Some(tile) = cell.tile else { continue };
            stamped[area.corner() + pos] = tile;
            diggable.remove(area.corner() + pos);
            if cell.is_door {
                let outside = pos.sides().into_iter().filter(is_outside);
                porches.extend(outside.map(|side| area.corner() + side));
            }
        }
        placed.push(PlacedPrefab { prefab, area });
        watcher.progress(&stamped, placed.len(), stamps.len());
    }
    // A cell of corridor outside each door site gives the tunnels something to join.
    for porch in porches {
        stamped[porch] = corridor;
    }
    join_regions(&stamped.select_where(&is_open), &diggable)?.fill(&mut stamped, corridor);
    *grid = stamped;
    Ok(placed)
}

/// The poses that fit in `grid`, or why the prefab cannot be used at all.
fn usable_poses<T: Copy>(
    prefab: &Prefab<T>,
    grid: &Grid<T>,
    is_open: impl Fn(&T) -> bool,
) -> Result<Vec<Pose<T>>, GeneratorError> {
    let open = prefab.cells.select_where(|cell| cell.as_ref().is_some_and(&is_open));
    let by_door = open.distances(prefab.doors.iter().copied());
    if let Some(pos) = open.iter().find(|&pos| by_door.get(pos).is_none()) {
        let reason = format!("no door site in its outline leads to its cell at {pos}");
        return Err(prefab.unplaceable(reason));
    }
    let (mut poses, inside) = (prefab.poses(), grid.bounds().shrunk(1 + GAP));
    poses.retain(|pose| pose.width() <= inside.width && pose.height() <= inside.height);
    if poses.is_empty() && prefab.count.of(grid.size()) > 0 {
        let (width, height) = (prefab.cells.width(), prefab.cells.height());
        return Err(prefab.unplaceable(format!(
            "it is {width} x {height}, and the grid has room for {} x {}",
            inside.width, inside.height
        )));
    }
    Ok(poses)
}

/// Finds a place for every copy, those of the largest prefab first.
fn arrange<'a, T: Copy>(
    grid: &Grid<T>,
    prefabs: &[Prefab<T>],
    poses: &'a [Vec<Pose<T>>],
    rng: &mut SeedRng,
) -> Result<Vec<Stamp<'a, T>>, GeneratorError> {
    let inside = grid.bounds().shrunk(1 + GAP);
    let mut order: Vec<_> = (0..prefabs.len()).collect();
    order.sort_by_key(|&prefab| Reverse(prefabs[prefab].cells.size()));
    let mut taken = grid.select_none();
    let mut stamps = Vec::new();
    for prefab in order {
        let wanted = prefabs[prefab].count.of(grid.size());
        let mut corners = Shuffled::new(grid.bounds(), rng);
        let mut done = 0;
        while done < wanted {
            let Some(corner) = corners.next() else {
                return Err(prefabs[prefab].unplaceable(format!(
                    "only {done} of {wanted} fit beside the larger prefabs; ask for fewer, or use \
                     a larger size"
                )));
            };
            let pose = &poses[prefab][rng.index(poses[prefab].len())];
            let area = Area::new(corner.x, corner.y, pose.width(), pose.height());
            if area.intersection(inside) == area && !taken.touches(area) {
                taken.insert_area(area.grown(GAP));
                stamps.push(Stamp { prefab, pose, area });
                done += 1;
            }
        }
    }
    Ok(stamps)
}
