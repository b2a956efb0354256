//! Which rules a given map breaks.

use std::fmt;

use super::{Layer, MODULES, Rule};
use crate::{
    common::kind::Kind,
    map::{
        config::MapConfig,
        model::{Cell, Routes, RunMap},
        sets::KindSet,
    },
};

/// A rule that a map breaks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The room that breaks it, for a rule about single rooms.
    pub room: Option<Cell>,
    /// The ends of the edge that breaks it, for a rule about single edges.
    pub edge: Option<(Cell, Cell)>,
    /// The number that breaks it, for a rule about a number.
    pub found: Option<u32>,
}

impl Violation {
    pub(super) fn of(rule: Rule) -> Self {
        Self { rule, room: None, edge: None, found: None }
    }

    pub(super) fn at(rule: Rule, room: Cell) -> Self {
        Self { room: Some(room), ..Self::of(rule) }
    }

    pub(super) fn counted(rule: Rule, found: u32) -> Self {
        Self { found: Some(found), ..Self::of(rule) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" is broken", self.rule)?;
        if let Some(room) = self.room {
            write!(f, " at {room}")?;
        }
        if let Some((from, to)) = self.edge {
            write!(f, " from {from} to {to}")?;
        }
        self.found.map_or(Ok(()), |found| write!(f, ": found {found}"))
    }
}

impl MapConfig {
    /// The rules that `map` breaks: none for a map that this config generated.
    ///
    /// ```
    /// use runmap::{MapPreset, Rule};
    ///
    /// let config = MapPreset::Fair.config();
    /// let mut map = config.generate(7)?;
    /// assert_eq!(config.check(&map), []);
    ///
    /// let first = map.row(0).next().unwrap();
    /// map.set_kind(first, "event")?;
    /// assert_eq!(config.check(&map)[0].rule, Rule::FixedRow("fight".into(), 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, map: &RunMap) -> Vec<Violation> {
        // A set of kinds holds no more.
        let most = crate::common::limits::MAX_KINDS as usize;
        if self.kinds.len().max(self.edge_kinds.len()) > most {
            return vec![Violation::of(Rule::KnownKinds)];
        }
        let layers = Layer::all(self, map.height()).map(|layer| InspectedLayer::new(layer, map));
        let inspection = Inspection { config: self, map, layers: layers.collect() };
        let mut broken = Vec::new();
        for module in MODULES {
            module.check(&inspection, &mut broken);
        }
        broken
    }
}

/// A finished map beside a config.
pub(crate) struct Inspection<'a> {
    pub config: &'a MapConfig,
    pub map: &'a RunMap,
    /// The rooms, and the edges if the config has kinds for them.
    pub layers: Vec<InspectedLayer<'a>>,
}

pub(crate) struct InspectedLayer<'a> {
    pub plan: Layer<'a>,
    pub routes: Routes,
    /// The kind of each place, if it is one of the config's.
    pub kinds: Vec<KindSet>,
    map: &'a RunMap,
}

impl<'a> Inspection<'a> {
    pub fn rooms(&self) -> &InspectedLayer<'a> {
        &self.layers[0]
    }
}

impl<'a> InspectedLayer<'a> {
    fn new(plan: Layer<'a>, map: &'a RunMap) -> Self {
        let (mut routes, mut labels) = (Routes::of_rooms(&map.graph), &map.rooms);
        if plan.is_of_edges {
            (routes, labels) = (routes.of_edges(&map.graph), &map.edges);
        }
        let entries = labels.table.entries.iter();
        let in_config: Vec<_> = entries.map(|entry| plan.kind_named(&entry.name)).collect();
        let kind = |&own: &u8| in_config.get(usize::from(own)).copied().unwrap_or_default();
        // The last is for the place that stands for no edge.
        let kinds = labels.kinds.iter().map(kind).chain([KindSet::NONE]).collect();
        Self { plan, routes, kinds, map }
    }

    /// Each room of the grid, or each edge, once: its place and its row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let stops = self.routes.stops[self.routes.inner()].iter().filter(|stop| !stop.is_repeat);
        stops.map(|stop| (stop.place as usize, stop.row as usize))
    }

    pub fn kind_at(&self, stop: u32) -> KindSet {
        self.kinds[self.routes.place(stop)]
    }

    /// The name of a kind that is not none.
    pub fn name(&self, kind: KindSet) -> Kind {
        self.plan.kinds[kind.iter().next().unwrap_or(0)].kind()
    }

    pub fn violation_at(&self, rule: Rule, place: usize) -> Violation {
        if self.plan.is_of_edges {
            Violation { edge: Some(self.map.graph.ends(place)), ..Violation::of(rule) }
        } else {
            Violation::at(rule, self.map.graph.cells[place])
        }
    }
}
