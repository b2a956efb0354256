//! From a candidate with no fault to a map, with its sinks' kinds and its tags.

use std::sync::Arc;

use super::{
    candidate::{Candidate, Labelling},
    plan::{LayerPlan, Plan},
};
use crate::{
    common::{kind::Kind, seed::Seed},
    map::{
        config::{MapConfig, TagConfig},
        model::{Labels, NO_KIND, RunMap, Tags},
        rules::{TagTargets, weighted_group},
        sets::KindSet,
    },
};

/// `other_sinks` are those of a run's other acts.
pub(super) fn finish(
    config: &MapConfig,
    plan: &Plan,
    seed: Seed,
    found: Candidate,
    other_sinks: &[Kind],
) -> RunMap {
    let links = found.graph.links.len();
    let edges = match (&plan.edges, &found.edges) {
        (Some(plan), Some(edges)) => labels(plan, edges, links),
        _ => Labels { kinds: vec![NO_KIND; links], ..Labels::default() },
    };
    let mut map = RunMap {
        seed,
        follows_run_seed: false,
        source_kind: plan.source.clone(),
        sink_kinds: draw_sinks(&plan.sink_pool, config.sinks, seed, other_sinks),
        rooms: labels(&plan.rooms, &found.rooms, found.graph.cells.len()),
        edges,
        graph: found.graph,
    };
    for tag in &config.tags {
        if tag.weight.is_some() {
            deal_group(config, tag, &mut map);
        } else {
            scatter(config, tag, &mut map);
        }
    }
    map
}

fn labels(plan: &LayerPlan, layer: &Labelling, places: usize) -> Labels {
    let index = |kind: &KindSet| kind.iter().next().map_or(NO_KIND, |index| index as u8);
    let kinds = layer.kinds[..places].iter().map(index).collect();
    Labels { table: plan.table.clone(), kinds, tags: Tags::default() }
}

/// Kinds that this map lacks come first, and among them those that the other acts have had least.
fn draw_sinks(pool: &[Kind], count: u32, seed: Seed, other_sinks: &[Kind]) -> Vec<Kind> {
    if let [only] = pool {
        return vec![only.clone(); count as usize];
    }
    let mut order: Vec<&Kind> = pool.iter().collect();
    seed.named("sinks").rng().shuffle(&mut order);
    let mut sinks: Vec<Kind> = Vec::new();
    for _ in 0..count {
        let uses = |kinds: &[Kind], kind: &Kind| kinds.iter().filter(|own| own.is(kind)).count();
        let least_used =
            order.iter().min_by_key(|kind| (uses(&sinks, kind), uses(other_sinks, kind)));
        sinks.extend(least_used.map(|&kind| kind.clone()));
    }
    sinks
}

/// Each tag and each group has a stream of its own, so that adding one moves no other.
fn stream(map: &RunMap, name: &str) -> Seed {
    map.seed().named("tags").named(name)
}

fn tags_mut(map: &mut RunMap, of_edges: bool) -> &mut Tags {
    if of_edges { &mut map.edges.tags } else { &mut map.rooms.tags }
}

/// Gives a tag by its count or its chance, or else to all that it fits.
fn scatter(config: &MapConfig, tag: &TagConfig, map: &mut RunMap) {
    let TagTargets { are_edges, mut places } = TagTargets::new(config, tag, map);
    let mut rng = stream(map, &tag.name).rng();
    if let Some(percent) = tag.chance {
        places.retain(|_| rng.chance(percent, 100));
    } else if !tag.count.is_open() {
        let most = tag.count.most.unwrap_or(tag.count.least).min(places.len() as u32);
        let count = tag.count.least + rng.below(most.saturating_sub(tag.count.least) + 1);
        rng.shuffle(&mut places);
        places.truncate(count as usize);
    }
    let name: Arc<str> = tag.name.trim().into();
    places.into_iter().for_each(|place| tags_mut(map, are_edges).insert(place, name.clone()));
}

/// If `tag` is the first of its group, gives one of the group to each place that any of them fits.
fn deal_group(config: &MapConfig, tag: &TagConfig, map: &mut RunMap) {
    let group = weighted_group(config, tag);
    if group.first() != Some(&tag) {
        return;
    }
    let member = |own: &&TagConfig| {
        (Arc::from(own.name.trim()), own.weight.unwrap_or(0), TagTargets::new(config, own, map))
    };
    let members: Vec<(Arc<str>, u32, TagTargets)> = group.iter().map(member).collect();
    let are_edges = config.is_on_edges(tag);
    let mut rng = stream(map, tag.group.as_deref().unwrap_or("")).rng();
    for place in 0..if are_edges { map.graph.links.len() } else { map.graph.cells.len() } {
        let weight = |(_, weight, targets): &(_, u32, TagTargets)| {
            if targets.contains(place) { *weight } else { 0 }
        };
        if let Some((name, ..)) = rng.pick_weighted(&members, weight) {
            tags_mut(map, are_edges).insert(place, name.clone());
        }
    }
}
