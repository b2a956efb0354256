//! The rows of each kind, and its fixed rows. The search only ever tries what a row allows.

use super::{Conflict, Guides, Inspection, Layer, Rule, RuleModule, Violation};
use crate::map::config::{KindConfig, MapConfig, Row, RowSpan};

pub(super) struct Rows;

/// The rule that fixes `row` to `kind`, if it is fixed.
pub(super) fn fixed_row_rule(layer: &Layer, kind: usize, row: usize) -> Option<Rule> {
    layer.rows[row].is_fixed.then(|| Rule::FixedRow(layer.kinds[kind].kind(), row as u32))
}

/// The rule that keeps `kind` to some rows, unless it may be in all.
pub(super) fn rows_rule(kind: &KindConfig) -> Option<Rule> {
    (!kind.rows.contains(&RowSpan::default())).then(|| Rule::Rows(kind.kind()))
}

impl RuleModule for Rows {
    fn words(&self, rule: &Rule) -> Option<String> {
        Some(match rule {
            Rule::KnownKinds => "every room and edge is of a listed kind".into(),
            Rule::FixedRow(kind, row) => format!("row {row} is all `{kind}`"),
            Rule::Rows(kind) => format!("`{kind}` keeps to its rows"),
            _ => return None,
        })
    }

    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>) {
        rules.extend(config.all_kinds().filter_map(rows_rule));
        for layer in Layer::all(config, config.height) {
            for (row, plan) in layer.rows.iter().enumerate() {
                rules.extend(
                    plan.allowed.iter().next().and_then(|kind| fixed_row_rule(&layer, kind, row)),
                );
            }
        }
    }

    fn leave_out(&self, rule: &Rule, config: &mut MapConfig) {
        match rule {
            Rule::Rows(name) => {
                for kind in config.all_kinds_mut().filter(|kind| kind.kind() == *name) {
                    kind.rows = vec![RowSpan::default()];
                }
            }
            &Rule::FixedRow(ref name, row) => {
                let layers = [
                    (&mut config.kinds, config.height),
                    (&mut config.edge_kinds, config.height + 1),
                ];
                for (kinds, height) in layers {
                    if kinds.iter().any(|kind| kind.kind() == *name) {
                        kinds.iter_mut().for_each(|kind| unfix(kind, row, height));
                    }
                }
            }
            _ => {}
        }
    }

    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>) {
        for layer in &map.layers {
            for (place, row) in layer.places() {
                let (kind, plan) = (layer.kinds[place], layer.plan.rows[row]);
                let rule = if kind.is_empty() {
                    Rule::KnownKinds
                } else if kind.meets(plan.allowed) {
                    continue;
                } else if plan.is_fixed {
                    Rule::FixedRow(layer.name(plan.allowed), row as u32)
                } else {
                    Rule::Rows(layer.name(kind))
                };
                broken.push(layer.violation_at(rule, place));
            }
        }
    }

    fn guide(&self, _: &Layer, _: &mut Guides) {}

    fn find_conflict(&self, layer: &Layer) -> Result<(), Conflict> {
        let Some(row) = layer.rows.iter().position(|row| row.allowed.is_empty()) else {
            return Ok(());
        };
        let kind = if layer.is_of_edges { "kind of edge" } else { "kind" };
        let explanation = format!("row {row} is neither fixed nor among the `rows` of any {kind}");
        Err(Conflict { rules: layer.kinds.iter().filter_map(rows_rule).collect(), explanation })
    }
}

/// Lets other kinds into one of `kind`'s fixed rows. It may still be there itself.
fn unfix(kind: &mut KindConfig, row: u32, height: u32) {
    let fixed: Vec<_> = kind.fixed_rows.iter().flat_map(|own| own.within(height)).collect();
    if fixed.contains(&(row as usize)) {
        let others = fixed.into_iter().filter(|&own| own != row as usize);
        kind.fixed_rows = others.map(|own| Row::FromStart(own as u32)).collect();
        kind.rows.push(RowSpan { from: Row::FromStart(row), to: Row::FromStart(row) });
    }
}
