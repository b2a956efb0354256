//! The number of a kind on the whole map: its `share` or its `count`.

mod guide;

use super::{
    Conflict, Guides, Inspection, Layer, Rule, RuleModule, Violation, error::name_rows,
    on_every_route::route_rule, rows::rows_rule,
};
use crate::{
    common::bounds::Bounds,
    map::config::{KindConfig, MapConfig},
};

pub(super) use guide::at_least;
use guide::{Guide, Quota};

pub(super) struct Quotas;

fn quota_rule(kind: &KindConfig) -> Option<Rule> {
    match kind.share {
        Some(percent) => Some(Rule::Share(kind.kind(), percent)),
        None => (!kind.count.is_open()).then(|| Rule::Count(kind.kind(), kind.count)),
    }
}

/// Each kind with a quota, and its index.
fn counted<'a>(layer: &Layer<'a>) -> impl Iterator<Item = (usize, &'a KindConfig)> {
    layer.kinds.iter().enumerate().filter(|(_, kind)| kind.share.is_some() || !kind.count.is_open())
}

impl RuleModule for Quotas {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::Share(kind, percent) => format!("exactly {percent}% are `{kind}`"),
            Rule::Count(kind, bounds) => format!("the map needs {bounds} `{kind}`"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(quota_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        for kind in config.all_kinds_mut().filter(|kind| quota_rule(kind).as_ref() == Some(rule)) {
            (kind.share, kind.count, kind.even_count) = (None, Bounds::default(), false);
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind) in counted(&layer.plan) {
                let free = layer.places().filter(|&(_, row)| !layer.plan.rows[row].is_fixed);
                let count =
                    free.filter(|&(place, _)| layer.kinds[place].contains(index)).count() as u32;
                if !kind.quota(layer.places().count() as u32).contains(count) {
                    broken.extend(quota_rule(kind).map(|rule| Violation::counted(rule, count)));
                }
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        let quotas: Vec<_> = counted(layer).map(|(index, kind)| Quota::of(index, kind)).collect();
        if !quotas.is_empty() {
            guides.of_kinds.push(Box::new(Guide(quotas)));
        }
    }

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        counted(layer).try_for_each(|(index, kind)| check_space(layer, index, kind))?;
        check_totals(layer)
    }
}

fn check_space(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let (rows, widest) = (layer.rows.len() as u32, layer.widest_row());
    let free = layer.rows_with(index, |row| !row.is_fixed);
    let space = free.len() as u32 * widest;
    if kind.quota(rows).least > space {
        let fact = match space {
            0 => "no row outside the fixed ones allows one".into(),
            _ => format!("{} can hold only {space}", name_rows(&free)),
        };
        return Err(Conflict::with_fact(
            quota_rule(kind).into_iter().chain(rows_rule(kind)).collect(),
            fact,
        ));
    }
    let fixed = layer.rows.iter().filter(|row| row.is_fixed && row.allowed.contains(index)).count();
    let most = kind.quota(widest * rows).most_or_max();
    if kind.on_every_route.least.saturating_sub(fixed as u32) > most
        && let Some((route, quota)) = route_rule(kind).zip(quota_rule(kind))
    {
        let fact = quota.to_string();
        return Err(Conflict::with_fact(vec![route, quota], fact));
    }
    Ok(())
}

fn check_totals(layer: &Layer) -> Result<(), Conflict> {
    let (rows, widest, noun) = (layer.rows.len() as u32, layer.widest_row(), layer.noun());
    let needed = |places: u32| -> u64 {
        counted(layer).map(|(_, kind)| u64::from(kind.quota(places).least)).sum()
    };
    let percent: f32 = layer.kinds.iter().filter_map(|kind| kind.share).sum();
    let space = layer.rows.iter().filter(|row| !row.is_fixed).count() as u64 * u64::from(widest);
    // On a small map, shares past 100% may still round down far enough.
    let fact = if percent > 100.001 && (rows..=rows * widest).all(|all| needed(all) > all.into()) {
        format!("the shares add up to {percent}%, more than all the {noun}")
    } else if needed(rows) > space {
        format!("{} {noun} are needed, but only {space} can be free", needed(rows))
    } else {
        return Ok(());
    };
    let needing = layer.kinds.iter().filter(|kind| kind.quota(u32::MAX).least > 0);
    Err(Conflict::in_total(needing.filter_map(quota_rule).collect(), fact))
}
