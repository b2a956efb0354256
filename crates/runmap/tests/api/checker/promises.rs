//! What generated maps promise besides the rules, and a map made by hand need not keep.

use std::collections::BTreeSet;

use runmap::MapConfig;

use super::{
    Graph,
    rows::{fixed_kind, least_first_rooms, widths_of},
    rules::{Checks, broken},
    tags::sink_names,
};

impl Graph {
    /// The fields of `config` that could not have led to this map.
    pub fn broken_promises(&self, config: &MapConfig) -> BTreeSet<&'static str> {
        let is_only_walked = !config.steer && config.side_trails == 0;
        let mut checks = vec![
            ("first_rooms", self.row(0).count() >= least_first_rooms(config)),
            ("walks", !is_only_walked || self.can_be_drawn_by(config.walks as usize)),
            ("edge_kinds", self.edge_kinds.is_empty() == config.edge_kinds.is_empty()),
        ];
        self.check_ends(config, &mut checks);
        self.check_inner_edges(config, &mut checks);
        self.check_drawn_tags(config, &mut checks);
        broken(checks)
    }

    fn check_ends(&self, config: &MapConfig, checks: &mut Checks) {
        checks.push(("source", self.rooms[0].kind == config.source));
        checks.push(("source", self.next[0].len() == self.row(0).count()));
        for &(from, to) in &self.edges {
            checks.push(("source", from != 0 || self.rooms[to].row == 0));
            checks.push(("sinks", !self.is_sink(to) || self.rooms[from].row == self.height - 1));
        }
        for (room, _) in self.grid().filter(|(_, room)| room.row == self.height - 1) {
            checks.push(("sinks", self.next[room].iter().any(|&next| self.is_sink(next))));
        }
        let pool = sink_names(config);
        let drawn: BTreeSet<_> = self.row(self.height + 1).map(|sink| sink.kind.clone()).collect();
        checks.push(("sink_pool", drawn.is_subset(&pool)));
        checks.push(("sink_pool", drawn.len() == pool.len().min(config.sinks as usize)));
    }

    fn check_inner_edges(&self, config: &MapConfig, checks: &mut Checks) {
        let is_free = |row| fixed_kind(&config.kinds, row, self.height).is_none();
        let is_a_meeting = |row| widths_of(config, row).any(|rooms| rooms.most == Some(1));
        for (edge, from, to) in self.inner_edges() {
            checks.push(("go_back", self.two_way.contains(&edge) == config.go_back));
            let passed = from.row + 1;
            checks.push(match to.row - from.row {
                0 => ("side_ways", config.side_ways > 0 && is_free(from.row)),
                1 => ("walks", from.column.abs_diff(to.column) <= 1),
                2 => ("skips", config.skips > 0 && is_free(passed) && !is_a_meeting(passed)),
                _ => ("skips", false),
            });
        }
    }
}
