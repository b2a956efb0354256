//! The rules of a config. Each is one module, which says how it is put in words, how a map is
//! checked against it, and how it guides the search.

mod check;
mod error;
mod forced_moves;
mod forks;
mod guide;
mod in_a_row;
mod layer;
mod never_after;
mod on_every_route;
mod outline;
mod quotas;
mod row_widths;
mod rows;
mod tags;
mod twins;

use std::fmt;

use crate::{
    common::{bounds::Bounds, kind::Kind},
    map::config::{ForkRule, MapConfig, RowWidth},
};

use check::Inspection;
pub use check::Violation;
pub(crate) use error::Conflict;
pub use error::MapError;
pub(crate) use forced_moves::forced_run_ends;
pub(crate) use guide::{Board, Faults, Guides, KindGuide, ShapeGuide, Verdict};
pub(crate) use layer::{Layer, RowPlan};
pub(crate) use row_widths::row_bounds;
pub(crate) use tags::{TagTargets, weighted_group};

/// Every rule's module.
pub(crate) const MODULES: [&dyn RuleModule; 11] = [
    &outline::Outline,
    &row_widths::RowWidths,
    &forced_moves::ForcedMoves,
    &rows::Rows,
    &forks::Forks,
    &in_a_row::InARow,
    &never_after::NeverAfter,
    &on_every_route::OnEveryRoute,
    &quotas::Quotas,
    &twins::Twins,
    &tags::Tags,
];

/// One hard rule of a [`MapConfig`]. It displays in a designer's words.
///
/// ```
/// let rule = runmap::Rule::OnEveryRoute("shop".into(), (1..=3).into());
/// assert_eq!(rule.to_string(), "every route has 1 to 3 `shop`");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rule {
    /// `width` and `height`, in that order.
    Size(u32, u32),
    /// Every room is of one of the `kinds`, and every edge of one of any `edge_kinds`.
    KnownKinds,
    /// `crossings: false`.
    NoCrossings,
    /// `first_rooms`.
    FirstRooms(Bounds),
    /// `most_forced_moves`.
    ForcedMoves(u32),
    /// `forks`.
    Forks(ForkRule),
    /// One of a kind's `fixed_rows`.
    FixedRow(Kind, u32),
    /// A kind's `rows`.
    Rows(Kind),
    /// A kind's `share`.
    Share(Kind, f32),
    /// A kind's `count`.
    Count(Kind, Bounds),
    /// A kind's `most_in_a_row`.
    InARow(Kind, u32),
    /// A kind's `on_every_route`.
    OnEveryRoute(Kind, Bounds),
    /// A kind, and one of its `never_after`.
    NeverAfter(Kind, Kind),
    /// One of `row_widths`.
    RowWidth(RowWidth),
    /// `twins: false`.
    NoTwins,
    /// `sinks`, and the pool that their kinds are from.
    Sinks(u32),
    /// A tag's `count`.
    TagCount(Kind, Bounds),
    /// A tag is only on what it fits, and on all of that which must have it or one of its group.
    Tagged(Kind),
}

/// All that there is to know about one sort of rule. It ignores the rules of other modules.
pub(crate) trait RuleModule {
    /// A rule in a designer's words.
    fn words(&self, rule: &Rule) -> Option<String>;

    /// Adds the rules that `config` states, and that a designer could leave out.
    fn stated(&self, config: &MapConfig, rules: &mut Vec<Rule>);

    /// Changes `config` so that it does without `rule`.
    fn leave_out(&self, rule: &Rule, config: &mut MapConfig);

    /// Adds the rules that a finished map breaks.
    fn check(&self, map: &Inspection, broken: &mut Vec<Violation>);

    /// Adds what keeps the search to its rules, for the rooms or the edges.
    fn guide(&self, layer: &Layer, guides: &mut Guides);

    /// Refuses what can be seen to have no map without a search.
    fn find_conflict(&self, _layer: &Layer) -> Result<(), Conflict> {
        Ok(())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&MODULES.iter().find_map(|module| module.words(self)).ok_or(fmt::Error)?)
    }
}

impl MapConfig {
    /// The rules that it states.
    pub(crate) fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for module in MODULES {
            module.stated(self, &mut rules);
        }
        rules
    }

    /// The config without one of its rules.
    pub(crate) fn without(&self, rule: &Rule) -> Self {
        let mut config = self.clone();
        for module in MODULES {
            module.leave_out(rule, &mut config);
        }
        config
    }
}
