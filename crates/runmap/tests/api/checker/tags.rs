//! The rules of tags.

use std::collections::BTreeSet;

use runmap::{Bounds, MapConfig, TagConfig};

use super::{Graph, Layer, rules::Checks, within};

/// A room or an edge, by its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Room(usize),
    Edge(usize),
}

/// A name that is both a kind of room and a kind of edge means the room.
fn layer_of(config: &MapConfig, tag: &TagConfig) -> Layer {
    let is_of_rooms = |name: &String| {
        config.kinds.iter().any(|kind| kind.name == *name) || sink_names(config).contains(name)
    };
    if tag.on.iter().all(is_of_rooms) { Layer::Rooms } else { Layer::Edges }
}

pub fn sink_names(config: &MapConfig) -> BTreeSet<String> {
    if config.sink_pool.is_empty() {
        return [config.sink.clone()].into();
    }
    config.sink_pool.iter().cloned().collect()
}

impl Graph {
    fn fitted_by(&self, config: &MapConfig, tag: &TagConfig) -> BTreeSet<Place> {
        if tag.on.is_empty() {
            return self.grid().map(|(room, _)| Place::Room(room)).collect();
        }
        match layer_of(config, tag) {
            Layer::Rooms => (1..self.rooms.len())
                .filter(|&room| tag.on.contains(&self.rooms[room].kind))
                .map(Place::Room)
                .collect(),
            Layer::Edges => (0..self.edge_kinds.len())
                .filter(|&edge| tag.on.contains(&self.edge_kinds[edge]))
                .map(Place::Edge)
                .collect(),
        }
    }

    fn tagged_with(&self, tag: &TagConfig) -> BTreeSet<Place> {
        let is_it = |(_, name): &&(usize, String)| *name == tag.name;
        let rooms = self.tags.iter().filter(is_it).map(|(room, _)| Place::Room(*room));
        let edges = self.edge_tags.iter().filter(is_it).map(|(edge, _)| Place::Edge(*edge));
        rooms.chain(edges).collect()
    }

    pub(super) fn check_tags(&self, config: &MapConfig, checks: &mut Checks) {
        for tag in &config.tags {
            let (fitted, tagged) = (self.fitted_by(config, tag), self.tagged_with(tag));
            checks.push(("tags", tagged.is_subset(&fitted)));
            checks.push(("tags.count", within(tag.count, tagged.len())));
            if tag.weight.is_none() && tag.chance.is_none() && tag.count == Bounds::default() {
                checks.push(("tags", fitted.is_subset(&tagged)));
            }
            if tag.weight.is_some_and(|weight| weight > 0) {
                let group: Vec<_> = (config.tags.iter())
                    .filter(|other| other.weight.is_some() && other.group == tag.group)
                    .map(|other| self.tagged_with(other))
                    .collect();
                for place in &fitted {
                    let own = group.iter().filter(|tagged| tagged.contains(place));
                    checks.push(("tags", own.count() == 1));
                }
            }
        }
    }

    /// What is sure of how a generator draws its tags.
    pub(super) fn check_drawn_tags(&self, config: &MapConfig, checks: &mut Checks) {
        for (_, name) in self.tags.iter().chain(&self.edge_tags) {
            checks.push(("tags", config.tags.iter().any(|tag| tag.name == *name)));
        }
        for tag in &config.tags {
            let tagged = self.tagged_with(tag);
            match tag.chance {
                Some(0) => checks.push(("tags.chance", tagged.is_empty())),
                Some(100) => checks.push(("tags.chance", tagged == self.fitted_by(config, tag))),
                _ => {}
            }
            if tag.count.least > 0 && tag.count.most.is_none() {
                checks.push(("tags.count", tagged.len() == tag.count.least as usize));
            }
        }
    }
}
