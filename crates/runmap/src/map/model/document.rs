//! A map as it is stored: lists of rooms and edges that outside programs can read.

use serde::{Deserialize, Serialize};

use super::{Cell, EditError, MapBuilder, RunMap, kind_table::KindEntry};
use crate::common::{
    check::{InvalidField, require},
    format::Version,
    kind::Kind,
    migration::Migrated,
    seed::Seed,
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
    /// One for each of `edges`, or none at all. An edge with no kind has an empty name.
    #[serde(default)]
    edge_kinds: Vec<Kind>,
    /// The kinds that edges may have.
    #[serde(default)]
    edge_legend: Vec<KindEntry>,
    /// Indices into `edges`.
    #[serde(default)]
    edge_tags: Vec<(u32, String)>,
    #[serde(default)]
    two_way: Vec<u32>,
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
        Self {
            version: Version,
            seed,
            width,
            height,
            kinds,
            rooms,
            edges,
            tags,
            follows_run_seed: false,
            edge_kinds: Vec::new(),
            edge_legend: Vec::new(),
            edge_tags: Vec::new(),
            two_way: Vec::new(),
        }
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
        let room = |cell: Cell| {
            Some(RoomEntry { row: cell.row, column: cell.column, kind: map.kind(cell)?.clone() })
        };
        let links = &map.graph.links;
        let edge_kind = |link| map.edges.entry(link).map_or("".into(), |entry| entry.name.clone());
        let with_kinds = if map.edge_kinds().len() > 0 { links.len() } else { 0 };
        let owned = |(place, tag): (u32, &str)| (place, tag.to_owned());
        Self {
            version: Version,
            seed: map.seed,
            width: map.width(),
            height: map.height(),
            kinds: map.rooms.table.entries.to_vec(),
            rooms: map.rooms().filter_map(room).collect(),
            edges: links.iter().map(|link| (link.from, link.to)).collect(),
            tags: map.rooms.tags.iter().map(owned).collect(),
            follows_run_seed: map.follows_run_seed,
            edge_kinds: (0..with_kinds).map(edge_kind).collect(),
            edge_legend: map.edges.table.entries.to_vec(),
            edge_tags: map.edges.tags.iter().map(owned).collect(),
            two_way: (0..)
                .zip(links)
                .filter(|(_, link)| link.is_two_way)
                .map(|(at, _)| at)
                .collect(),
        }
    }
}

impl TryFrom<StoredMap> for RunMap {
    type Error = EditError;

    fn try_from(stored: StoredMap) -> Result<Self, EditError> {
        let document = stored.into_newest();
        let mut map = document.shape()?;
        map.follows_run_seed = document.follows_run_seed;
        document.label(&mut map)?;
        Ok(map)
    }
}

impl MapDocument {
    fn room(&self, field: &str, index: u32) -> Result<Cell, InvalidField> {
        let allowed = format_args!("an index into the {} rooms", self.rooms.len());
        let room = self.rooms.get(index as usize);
        room.map(RoomEntry::cell).ok_or_else(|| InvalidField::new(field, index, allowed))
    }

    fn edge(&self, field: &str, index: u32) -> Result<(Cell, Cell), InvalidField> {
        let allowed = format_args!("an index into the {} edges", self.edges.len());
        let edge = self.edges.get(index as usize);
        let &(from, to) = edge.ok_or_else(|| InvalidField::new(field, index, allowed))?;
        Ok((self.room("edges", from)?, self.room("edges", to)?))
    }

    /// The map's rooms with their kinds, and its edges.
    fn shape(&self) -> Result<RunMap, EditError> {
        let mut builder = MapBuilder::new(self.width, self.height).seed(self.seed);
        for entry in &self.kinds {
            builder = builder.kind(&entry.name, entry.glyph);
        }
        for room in self.rooms.iter().filter(|room| room.row != -1) {
            builder = if i64::from(room.row) == i64::from(self.height) + 1 {
                builder.sink(room.column, &room.kind)
            } else {
                builder.room(room.cell(), &room.kind)
            };
        }
        for index in 0..self.edges.len() as u32 {
            let (from, to) = self.edge("edges", index)?;
            builder = builder.edge(from, to);
        }
        for &index in &self.two_way {
            let (from, to) = self.edge("two_way", index)?;
            builder = builder.two_way(from, to);
        }
        builder.build_as_given()
    }

    fn label(&self, map: &mut RunMap) -> Result<(), EditError> {
        let mut sources = self.rooms.iter().filter(|room| room.row == -1);
        let source = sources.next().ok_or(EditError::NoRoom(map.source()))?;
        map.set_kind(source.cell(), &source.kind)?;
        if let Some(another) = sources.next() {
            return Err(EditError::Occupied(another.cell()));
        }
        for (index, tag) in &self.tags {
            map.tag(self.room("tags", *index)?, tag)?;
        }

        for entry in &self.edge_legend {
            map.edges.table.add(&entry.name, Some(entry.glyph))?;
        }
        let (kinds, edges) = (self.edge_kinds.len(), self.edges.len());
        let (value, allowed) = (format_args!("a list of {kinds}"), "empty, or as long as `edges`");
        require(kinds == 0 || kinds == edges, "edge_kinds", value, allowed)?;
        for (index, kind) in (0..).zip(&self.edge_kinds).filter(|(_, kind)| !kind.is_empty()) {
            let (from, to) = self.edge("edge_kinds", index)?;
            map.add_edge_kind(kind)?;
            map.set_edge_kind(from, to, kind)?;
        }
        for (index, tag) in &self.edge_tags {
            let (from, to) = self.edge("edge_tags", *index)?;
            map.tag_edge(from, to, tag)?;
        }
        Ok(())
    }
}
