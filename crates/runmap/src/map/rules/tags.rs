//! Tags by rule. They are given once the kinds are settled, so the search need only leave enough
//! of the kinds that a counted tag goes on.

use super::{Guides, Inspection, Layer, Rule, RuleModule, Violation, quotas::at_least};
use crate::{
    common::{kind::Kind, names::same_name},
    map::{
        config::{MapConfig, TagConfig},
        model::RunMap,
        sets::KindSet,
    },
};

pub(super) struct Tags;

/// The rooms or the edges of a map that a tag fits.
pub(crate) struct TagTargets {
    pub are_edges: bool,
    /// In rising order.
    pub places: Vec<usize>,
}

impl TagTargets {
    pub fn new(config: &MapConfig, tag: &TagConfig, map: &RunMap) -> Self {
        let are_edges = config.is_on_edges(tag);
        let labels = if are_edges { &map.edges } else { &map.rooms };
        let is_named = |kind: &Kind| tag.on.iter().any(|name| kind.is(name));
        let entries = labels.table.entries.iter();
        let fits: Vec<_> =
            entries.map(|entry| tag.on.is_empty() || is_named(&entry.name)).collect();
        let fits = |&place: &usize| fits.get(usize::from(labels.kinds[place])) == Some(&true);
        let mut places: Vec<_> = (0..labels.kinds.len()).filter(fits).collect();
        if !are_edges {
            let sinks = map.graph.sinks().zip(&map.sink_kinds);
            places.extend(sinks.filter(|(_, kind)| is_named(kind)).map(|(sink, _)| sink));
        }
        Self { are_edges, places }
    }

    pub fn contains(&self, place: usize) -> bool {
        self.places.binary_search(&place).is_ok()
    }
}

/// The tags of which each room or edge gets just one, if `tag` is among them. Those of rooms and
/// those of edges are apart.
pub(crate) fn weighted_group<'a>(config: &'a MapConfig, tag: &'a TagConfig) -> Vec<&'a TagConfig> {
    let key = |tag: &'a TagConfig| {
        (tag.weight? > 0).then(|| (tag.group.as_deref().unwrap_or(""), config.is_on_edges(tag)))
    };
    let Some((group, is_on_edges)) = key(tag) else { return Vec::new() };
    let is_fellow = |(own, edges): (&str, bool)| same_name(own, group) && edges == is_on_edges;
    config.tags.iter().filter(|other| key(other).is_some_and(is_fellow)).collect()
}

fn count_rule(tag: &TagConfig) -> Option<Rule> {
    (!tag.count.is_open()).then(|| Rule::TagCount(tag.name.as_str().into(), tag.count))
}

/// The targets that must have `tag`, or one of its group, and have none or several.
fn places_without_just_one<'a>(
    config: &'a MapConfig,
    tag: &'a TagConfig,
    targets: &TagTargets,
    map: &RunMap,
) -> impl Iterator<Item = usize> {
    let mut one_of = weighted_group(config, tag);
    if tag.weight.is_none() && tag.chance.is_none() && tag.count.is_open() {
        one_of.push(tag);
    }
    let tags = if targets.are_edges { &map.edges.tags } else { &map.rooms.tags };
    let has = move |place: usize, tag: &TagConfig| {
        tags.of(Some(place)).any(|own| same_name(own, &tag.name))
    };
    let is_wrong = move |&place: &usize| {
        !one_of.is_empty() && one_of.iter().filter(|own| has(place, own)).count() != 1
    };
    targets.places.iter().copied().filter(is_wrong)
}

impl RuleModule for Tags {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::TagCount(tag, bounds) => format!("the tag `{tag}` is on {bounds} of its kinds"),
            Rule::Tagged(tag) => format!("the tag `{tag}` is where its rule puts it"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.tags.iter().filter_map(count_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        config.tags.retain(|tag| count_rule(tag).as_ref() != Some(rule));
    }

    fn check(&self, &Inspection { config, map, .. }: &Inspection, broken: &mut Vec<Violation>) {
        for tag in &config.tags {
            let targets = TagTargets::new(config, tag, map);
            let of_rooms = map.rooms.tags.iter().map(|entry| (false, entry));
            let all = of_rooms.chain(map.edges.tags.iter().map(|entry| (true, entry)));
            let tagged = all.filter(|(_, (_, own))| same_name(own, &tag.name));
            let tagged: Vec<_> =
                tagged.map(|(is_edge, (place, _))| (is_edge, place as usize)).collect();
            let count = tagged.len() as u32;
            if !tag.count.contains(count) {
                broken.extend(count_rule(tag).map(|rule| Violation::counted(rule, count)));
            }

            let fits = |&(is_edge, place): &(bool, usize)| {
                is_edge == targets.are_edges && targets.contains(place)
            };
            let misplaced = tagged.into_iter().filter(|tagged| !fits(tagged));
            let lacking = places_without_just_one(config, tag, &targets, map);
            for (is_edge, place) in misplaced.chain(lacking.map(|place| (targets.are_edges, place)))
            {
                let mut violation = Violation::of(Rule::Tagged(tag.name.as_str().into()));
                if is_edge {
                    violation.edge = Some(map.graph.ends(place));
                } else {
                    violation.room = Some(map.graph.cells[place]);
                }
                broken.push(violation);
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        let config = layer.config;
        for tag in config.tags.iter().filter(|tag| config.is_on_edges(tag) == layer.is_of_edges) {
            let is_named = |name: &String| tag.on.iter().any(|own| same_name(own, name));
            let fits_any_sink = !layer.is_of_edges && config.sink_names().iter().all(is_named);
            let least =
                tag.count.least.saturating_sub(if fits_any_sink { config.sinks } else { 0 });
            let kinds: KindSet =
                layer.kinds_where(|kind| tag.on.is_empty() || is_named(&kind.name));
            if least > 0 {
                guides.of_kinds.push(at_least(least, kinds));
            }
        }
    }
}
