//! A map as it is stored: lists of rooms and edges that outside programs can read.

use serde::{Deserialize, Serialize};

use super::{Cell, EditError, MapBuilder, RunMap, kind_table::KindEntry};
use crate::common::{
    check::InvalidField, format::Version, kind::Kind, migration::Migrated, seed::Seed,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "RunMap", deny_unknown_fields)]
pub(super) struct MapDocument {
    #[serde(default)]
    version: Version<2>,
    seed: Seed,
    width: u32,
    height: u32,
    #[serde(default)]
    kinds: Vec<KindEntry>,
    rooms: Vec<RoomEntry>,
    /// Indices into `rooms`.
    edges: Vec<(u32, u32)>,
    #[serde(default)]
    tags: Vec<(u32, String)>,
    #[serde(default)]
    follows_run_seed: bool,
}

pub(super) type StoredMap = Migrated<FirstVersion, MapDocument>;

/// The fields of version 1, in their order.
#[derive(Deserialize)]
pub(super) struct FirstVersion(
    Version<1>,
    Seed,
    u32,
    u32,
    Vec<KindEntry>,
    Vec<RoomEntry>,
    Vec<(u32, u32)>,
    Vec<(u32, String)>,
);

impl From<FirstVersion> for MapDocument {
    fn from(old: FirstVersion) -> Self {
        let FirstVersion(_, seed, width, height, kinds, rooms, edges, tags) = old;
        let follows_run_seed = false;
        Self { version: Version, seed, width, height, kinds, rooms, edges, tags, follows_run_seed }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomEntry {
    row: i32,
    column: i32,
    kind: Kind,
}

impl RoomEntry {
    fn cell(&self) -> Cell {
        Cell::new(self.row, self.column)
    }
}

impl From<RunMap> for MapDocument {
    fn from(map: RunMap) -> Self {
        let cells: Vec<Cell> = map.rooms().collect();
        let index = |cell: Cell| cells.partition_point(|&other| other < cell) as u32;
        let entry = |&cell: &Cell| {
            Some(RoomEntry { row: cell.row, column: cell.column, kind: map.kind(cell)?.clone() })
        };
        let tags = (map.tags.iter())
            .flat_map(|(&cell, tags)| tags.iter().map(move |tag| (index(cell), tag.clone())));
        Self {
            version: Version,
            seed: map.seed,
            width: map.width(),
            height: map.height(),
            kinds: map.legend.entries.clone(),
            rooms: cells.iter().filter_map(entry).collect(),
            edges: map.edges().map(|(from, to)| (index(from), index(to))).collect(),
            tags: tags.collect(),
            follows_run_seed: map.follows_run_seed,
        }
    }
}

impl TryFrom<StoredMap> for RunMap {
    type Error = EditError;

    fn try_from(stored: StoredMap) -> Result<Self, EditError> {
        let MapDocument {
            seed, width, height, kinds, rooms, edges, tags, follows_run_seed, ..
        } = stored.into_newest();
        let cell = |field: &str, index: u32| {
            let allowed = format_args!("an index into the {} rooms", rooms.len());
            let room = rooms.get(index as usize);
            room.map(RoomEntry::cell).ok_or_else(|| InvalidField::new(field, index, allowed))
        };
        let is_end = |cell: Cell| cell.row == -1 || i64::from(cell.row) == i64::from(height) + 1;

        let mut builder = MapBuilder::new(width, height).seed(seed);
        for entry in &kinds {
            builder = builder.kind(&entry.name, entry.glyph);
        }
        for room in rooms.iter().filter(|room| !is_end(room.cell())) {
            builder = builder.room(room.cell(), &room.kind);
        }
        let mut end_edges = Vec::new();
        for &(from, to) in &edges {
            let (from, to) = (cell("edges", from)?, cell("edges", to)?);
            if is_end(from) || is_end(to) {
                end_edges.push((from, to));
            } else {
                builder = builder.edge(from, to);
            }
        }
        let mut map = RunMap { follows_run_seed, ..builder.build()? };

        let ends: Vec<_> = rooms.iter().filter(|room| is_end(room.cell())).collect();
        name_ends(&mut map, &ends)?;
        check_end_edges(&map, &end_edges)?;
        for (index, tag) in tags {
            map.tag(cell("tags", index)?, &tag)?;
        }
        Ok(map)
    }
}

fn name_ends(map: &mut RunMap, ends: &[&RoomEntry]) -> Result<(), EditError> {
    for cell in [map.source(), map.sink()] {
        match ends.iter().filter(|end| end.cell() == cell).count() {
            0 => return Err(EditError::NoRoom(cell)),
            1 => {}
            _ => return Err(EditError::Occupied(cell)),
        }
    }
    ends.iter().try_for_each(|end| map.set_kind(end.cell(), &end.kind))
}

/// The edges of the source and the sink follow from the rooms, so the stored ones must agree.
fn check_end_edges(map: &RunMap, stored: &[(Cell, Cell)]) -> Result<(), EditError> {
    if let Some(&(from, to)) = stored.iter().find(|&&(from, to)| !map.has_edge(from, to)) {
        return Err(EditError::IllegalStep(from, to));
    }
    if let Some(first) = map.row(0).find(|&first| !stored.contains(&(map.source(), first))) {
        return Err(EditError::Unreachable(first));
    }
    let mut last_row = map.row(map.height() as i32 - 1);
    last_row
        .find(|&last| !stored.contains(&(last, map.sink())))
        .map(EditError::DeadEnd)
        .map_or(Ok(()), Err)
}
