//! A map's rooms and its edges are two layers, which get their kinds by the same rules.

use crate::{
    common::names::find_by_name,
    map::{
        config::{KindConfig, MapConfig},
        sets::KindSet,
    },
};

/// The rooms or the edges, as a config has them.
pub(crate) struct Layer<'a> {
    pub config: &'a MapConfig,
    pub is_of_edges: bool,
    pub kinds: &'a [KindConfig],
    pub rows: Vec<RowPlan>,
}

/// What one row may hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowPlan {
    pub allowed: KindSet,
    /// Whether it is among the `fixed_rows` of its one kind.
    pub is_fixed: bool,
}

impl<'a> Layer<'a> {
    /// The rooms of a map of `height` rows, and its edges if the config has kinds for them.
    pub fn all(config: &'a MapConfig, height: u32) -> impl Iterator<Item = Self> {
        let edges = (!config.edge_kinds.is_empty()).then(|| Self::new(config, true, height + 1));
        [Self::new(config, false, height)].into_iter().chain(edges)
    }

    fn new(config: &'a MapConfig, is_of_edges: bool, height: u32) -> Self {
        let kinds = if is_of_edges { &config.edge_kinds } else { &config.kinds };
        let mut rows = vec![RowPlan::default(); height as usize];
        for (index, kind) in kinds.iter().enumerate() {
            for row in kind.rows.iter().flat_map(|span| span.within(height)) {
                rows[row].allowed |= KindSet::of(index);
            }
        }
        // Last first, since the first kind to fix a row has it.
        for (index, kind) in kinds.iter().enumerate().rev() {
            for row in kind.fixed_rows.iter().flat_map(|row| row.within(height)) {
                rows[row] = RowPlan { allowed: KindSet::of(index), is_fixed: true };
            }
        }
        Self { config, is_of_edges, kinds, rows }
    }

    /// What it is of, in the plural.
    pub(super) fn noun(&self) -> &'static str {
        if self.is_of_edges { "edges" } else { "rooms" }
    }

    /// The kind of this name, if there is one.
    pub fn kind_named(&self, name: &str) -> KindSet {
        let names = self.kinds.iter().map(|kind| &kind.name);
        find_by_name(names.zip(0..), name).map_or(KindSet::NONE, KindSet::of)
    }

    /// The kinds for which `keep` holds.
    pub fn kinds_where(&self, keep: impl Fn(&KindConfig) -> bool) -> KindSet {
        (0..self.kinds.len()).filter(|&index| keep(&self.kinds[index])).collect()
    }

    /// The rows that allow a kind and for which `keep` holds.
    pub(super) fn rows_with(&self, kind: usize, keep: impl Fn(&RowPlan) -> bool) -> Vec<usize> {
        let is_kept = |&row: &usize| self.rows[row].allowed.contains(kind) && keep(&self.rows[row]);
        (0..self.rows.len()).filter(is_kept).collect()
    }

    /// The rows that allow no other kind, and so put this one on every route that skips none.
    pub(super) fn rows_of_only(&self, kind: usize) -> Vec<usize> {
        self.rows_with(kind, |row| row.allowed == KindSet::of(kind))
    }

    /// No row has more rooms, or edges into it, than this.
    pub(super) fn widest_row(&self) -> u32 {
        let config = self.config;
        let has_trails = config.steer || config.side_trails > 0;
        let rooms = if has_trails { config.width } else { config.width.min(config.walks) };
        // Three from the row before, three skips and a side way.
        if self.is_of_edges { 7 * rooms + config.sinks } else { rooms }
    }
}
