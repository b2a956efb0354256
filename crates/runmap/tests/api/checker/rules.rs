//! The rules that any map can be held to, one made by hand too.

use std::collections::BTreeSet;

use runmap::{Bounds, ForkRule, KindConfig, MapConfig};

use super::{
    Graph, Layer,
    rows::{allows_row, fixed_kind, widths_of},
    within,
};

/// Fields of a config, each with whether it holds in one place.
pub type Checks = Vec<(&'static str, bool)>;

pub fn broken(checks: Checks) -> BTreeSet<&'static str> {
    checks.into_iter().filter(|(_, holds)| !holds).map(|(field, _)| field).collect()
}

/// The number of `kind` outside the fixed rows, on a map with `all` rooms or edges.
pub fn quota(kind: &KindConfig, all: usize) -> Bounds {
    let Some(percent) = kind.share else { return kind.count };
    let count = (f64::from(percent) * all as f64 / 100.0 + 0.5001) as u32;
    (count..=count).into()
}

impl Graph {
    /// The fields of `config` that the map breaks.
    pub fn broken_rules(&self, config: &MapConfig) -> BTreeSet<&'static str> {
        let mut checks = vec![("twins", config.twins || !self.has_twins())];
        self.check_forks(config, &mut checks);
        self.check_kinds(Layer::Rooms, &config.kinds, self.height, &mut checks);
        if !config.edge_kinds.is_empty() {
            self.check_kinds(Layer::Edges, &config.edge_kinds, self.height + 1, &mut checks);
        }
        self.check_tags(config, &mut checks);
        &broken(checks) | &self.broken_shape_rules(config)
    }

    /// Those of them that no choice of kinds can mend.
    pub fn broken_shape_rules(&self, config: &MapConfig) -> BTreeSet<&'static str> {
        let first_rooms = self.row(0).count();
        let mut checks = vec![
            ("crossings", config.crossings || !self.has_crossing()),
            ("first_rooms", config.first_rooms.is_none_or(|bounds| within(bounds, first_rooms))),
            (
                "most_forced_moves",
                config.most_forced_moves.is_none_or(|most| self.longest_forced_run() <= most),
            ),
            ("sinks", self.row(self.height + 1).count() == config.sinks as usize),
        ];
        for row in 0..self.height {
            for rooms in widths_of(config, row) {
                checks.push(("row_widths", within(rooms, self.row(row).count())));
            }
        }
        broken(checks)
    }

    /// The next rooms of `room` that the fork rule looks at.
    pub fn free_next_rooms(&self, config: &MapConfig, room: usize) -> Vec<usize> {
        let is_free = |&next: &usize| {
            let fixed = fixed_kind(&config.kinds, self.rooms[next].row, self.height);
            !self.is_sink(next) && fixed.is_none()
        };
        self.next[room].iter().copied().filter(is_free).collect()
    }

    fn check_forks(&self, config: &MapConfig, checks: &mut Checks) {
        for (room, _) in self.grid() {
            let next = self.free_next_rooms(config, room);
            let kinds: BTreeSet<_> = next.iter().map(|&next| &self.rooms[next].kind).collect();
            let holds = match config.forks {
                ForkRule::Any => true,
                ForkRule::NotAllSame => kinds.len() > 1,
                ForkRule::AllDifferent => kinds.len() == next.len(),
                _ => unreachable!(),
            };
            checks.push(("forks", next.len() < 2 || holds));
        }
    }

    fn check_kinds(&self, layer: Layer, kinds: &[KindConfig], rows: i32, checks: &mut Checks) {
        let places = self.places(layer);
        let mut free = Vec::new();
        for &(row, name) in &places {
            let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
                checks.push(("kinds", false));
                continue;
            };
            if let Some(fixed) = fixed_kind(kinds, row, rows) {
                checks.push(("fixed_rows", kinds[fixed].name == name));
            } else {
                checks.push(("rows", allows_row(kind, row, rows)));
                free.push(name);
            }
        }
        for kind in kinds {
            let count = free.iter().filter(|&&name| name == kind.name).count();
            let field = if kind.share.is_some() { "share" } else { "count" };
            checks.push((field, within(quota(kind, places.len()), count)));
            if let Some(most) = kind.most_in_a_row {
                checks.push(("most_in_a_row", self.longest_streak_in(layer, &kind.name) <= most));
            }
            if kind.on_every_route != Bounds::default() {
                for count in self.counts_in(layer, &kind.name) {
                    checks.push(("on_every_route", within(kind.on_every_route, count as usize)));
                }
            }
            for earlier in &kind.never_after {
                checks.push(("never_after", !self.has_in_order(layer, earlier, &kind.name)));
            }
        }
    }
}
