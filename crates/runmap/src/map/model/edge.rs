//! A map's edges.

use super::{Cell, RunMap};
use crate::common::{kind::Kind, names::same_name, seed::Seed};

/// An edge of a map. Its tags are in [`RunMap::edge_tags`].
///
/// ```
/// let map = runmap::MapBuilder::new(1, 2)
///     .room((0, 0), "camp")
///     .room((1, 0), "town")
///     .two_way((0, 0), (1, 0))
///     .edge_kind((0, 0), (1, 0), "ford")
///     .build()?;
/// let edge = map.edge((1, 0), (0, 0)).unwrap();
/// assert!(edge.is_two_way && edge.kind.unwrap() == "ford");
/// # Ok::<(), runmap::EditError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The room that it leaves: the lower one, or the left one of a two-way side way.
    pub from: Cell,
    /// The room that it leads to.
    pub to: Cell,
    /// Its kind, if it has one.
    pub kind: Option<Kind>,
    /// Its own seed, for whatever the game puts on it. It is the same either way along it.
    pub seed: Seed,
    /// Whether the player may also take it from `to` to `from`.
    pub is_two_way: bool,
}

impl RunMap {
    /// Every edge once, as its two ends, in the order of [`rooms`](Self::rooms).
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        (0..self.graph.links.len()).map(|link| self.graph.ends(link))
    }

    /// The edge that leads from one room to another. A two-way edge is found from either end.
    pub fn edge(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<Edge> {
        let link = self.link(from.into(), to.into())?;
        let (from, to) = self.graph.ends(link);
        let numbers = [from.row, from.column, to.row, to.column];
        let seed = numbers.iter().fold(self.seed.named("edge"), |seed, &n| seed.numbered(n as u64));
        let kind = self.edges.entry(link).map(|entry| entry.name.clone());
        Some(Edge { from, to, kind, seed, is_two_way: self.graph.links[link].is_two_way })
    }

    /// Whether an edge leads from `from` to `to`, back too if it is two-way.
    pub fn has_edge(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        self.link(from.into(), to.into()).is_some()
    }

    /// The kinds that edges may have and their glyphs, in the config's order.
    pub fn edge_kinds(&self) -> impl ExactSizeIterator<Item = (&Kind, char)> + Clone {
        self.edges.names()
    }

    /// The tags of an edge, in alphabetical order.
    pub fn edge_tags(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> impl Iterator<Item = &str> {
        self.edges.tags.of(self.link(from.into(), to.into()))
    }

    /// Whether an edge has `tag`, ignoring letter case, spaces, `_` and `-`.
    pub fn has_edge_tag(&self, from: impl Into<Cell>, to: impl Into<Cell>, tag: &str) -> bool {
        self.edge_tags(from, to).any(|own| same_name(own, tag))
    }

    pub(crate) fn link(&self, from: Cell, to: Cell) -> Option<usize> {
        self.graph.link_between(self.graph.room_at(from)?, self.graph.room_at(to)?)
    }
}
