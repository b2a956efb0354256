//! The least and the most of one kind on every route.

mod guide;

use super::{
    Conflict, Guides, Inspection, Layer, Rule, RuleModule, Violation,
    error::name_rows,
    in_a_row::in_a_row_rule,
    rows::{fixed_row_rule, rows_rule},
};
use crate::{
    common::bounds::Bounds,
    map::config::{KindConfig, MapConfig},
};

pub(super) struct OnEveryRoute;

pub(super) fn route_rule(kind: &KindConfig) -> Option<Rule> {
    (!kind.on_every_route.is_open()).then(|| Rule::OnEveryRoute(kind.kind(), kind.on_every_route))
}

/// Each kind with such a rule, and its index.
fn bounded<'a>(layer: &Layer<'a>) -> impl Iterator<Item = (usize, &'a KindConfig)> {
    layer.kinds.iter().enumerate().filter(|(_, kind)| !kind.on_every_route.is_open())
}

impl RuleModule for OnEveryRoute {
    fn words(&self, rule: &Rule) -> Option<String> {
        let Rule::OnEveryRoute(kind, bounds) = rule else { return None };
        Some(match bounds.most {
            None => format!("every route needs {} `{kind}`", bounds.least),
            Some(_) => format!("every route has {bounds} `{kind}`"),
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(route_rule));
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        for kind in config.all_kinds_mut().filter(|kind| route_rule(kind).as_ref() == Some(rule)) {
            kind.on_every_route = Bounds::default();
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (index, kind) in bounded(&layer.plan) {
                let (least, most) =
                    layer.routes.count_range(|place| layer.kinds[place].contains(index));
                let wrong =
                    [least, most].into_iter().find(|&found| !kind.on_every_route.contains(found));
                broken.extend(
                    route_rule(kind)
                        .zip(wrong)
                        .map(|(rule, found)| Violation::counted(rule, found)),
                );
            }
        }
    }

    fn guide(&self, layer: &Layer, guides: &mut Guides) {
        for (index, _) in bounded(layer) {
            guides.of_kinds.push(Box::new(guide::Guide::new(layer, index)));
        }
    }

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        for (index, kind) in bounded(layer) {
            check_most(layer, index, kind)?;
            check_least(layer, index, kind)?;
        }
        check_totals(layer)
    }
}

fn check_most(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let certain = layer.rows_of_only(index);
    if certain.len() as u32 <= kind.on_every_route.most_or_max() {
        return Ok(());
    }
    let fixed = certain.iter().filter_map(|&row| fixed_row_rule(layer, index, row));
    let rules = route_rule(kind).into_iter().chain(fixed).collect();
    Err(Conflict::with_fact(rules, format!("{} can hold nothing else", name_rows(&certain))))
}

fn check_least(layer: &Layer, index: usize, kind: &KindConfig) -> Result<(), Conflict> {
    let (least, allowed) = (kind.on_every_route.least, layer.rows_with(index, |_| true));
    let rules = || route_rule(kind).into_iter().chain(rows_rule(kind));
    if (allowed.len() as u32) < least {
        let fact = match allowed[..] {
            [] => "no row allows one".into(),
            [row] => format!("only row {row} allows one"),
            _ => format!("only {} allow one", name_rows(&allowed)),
        };
        return Err(Conflict::with_fact(rules().collect(), fact));
    }
    let Some(most_in_a_row) = kind.most_in_a_row else { return Ok(()) };
    // A route through neighbouring rows must leave one out after each longest run.
    let stretches = allowed.chunk_by(|row, next| row + 1 == *next).map(|rows| rows.len() as u32);
    let fit: u32 = stretches.map(|rows| rows - rows / most_in_a_row.saturating_add(1)).sum();
    if let Some(in_a_row) = in_a_row_rule(kind).filter(|_| fit < least) {
        let fact = format!("only {fit} fit in {}, since {in_a_row}", name_rows(&allowed));
        return Err(Conflict::with_fact(rules().chain([in_a_row]).collect(), fact));
    }
    Ok(())
}

fn check_totals(layer: &Layer) -> Result<(), Conflict> {
    let (length, noun) = (layer.rows.len() as u64, layer.noun());
    let bounds = layer.kinds.iter().map(|kind| kind.on_every_route);
    let least: u64 = bounds.clone().map(|own| u64::from(own.least)).sum();
    let most: u64 = bounds.map(|own| u64::from(own.most_or_max())).sum();
    let fact = if least > length {
        format!("routes need {least} {noun}, but have only {length}")
    } else if most < length {
        format!("routes have {length} {noun}, but kinds for only {most}")
    } else {
        return Ok(());
    };
    Err(Conflict::in_total(layer.kinds.iter().filter_map(route_rule).collect(), fact))
}
