//! Why a config has no map: rules that have none together, but have one if any is left out.

use super::{
    checker::{Checker, OutOfSteps},
    effort::Effort,
    plan::Plan,
};
use crate::map::{
    config::MapConfig,
    rules::{Conflict, MapError, Rule},
};

/// `conflict` is what can be seen to be wrong without a search.
pub(super) fn explain(
    config: &MapConfig,
    conflict: Option<Conflict>,
    checker: &mut Checker,
) -> Result<MapError, OutOfSteps> {
    let named = conflict.as_ref().map_or(&[][..], |conflict| &conflict.rules);
    let mut rules = config.rules();
    // The first are left out first. A fixed row also exempts its rooms from other rules, so it is
    // left out late, and what a conflict names last.
    rules.sort_by_key(|rule| (named.contains(rule), matches!(rule, Rule::FixedRow(..))));
    let whole = Cause { config: config.clone(), rules };

    // Short searches make a guess, and a whole one bears it out. If not, longer ones guess again.
    let mut rounds = 1;
    let Cause { config: reduced, mut rules } = loop {
        let guess = whole.least(checker, &Effort::ROUNDS[..rounds])?;
        let is_sure = rounds == Effort::ROUNDS.len() || guess.rules.len() == whole.rules.len();
        if is_sure || checker.has_given_up() || !checker.has_map(&guess.config, &Effort::ROUNDS)? {
            break guess;
        }
        rounds += 1;
    };
    rules.reverse();

    // A conflict is told in the config's own terms, unless it names rules that it can do without.
    let fits = |conflict: &Conflict| conflict.rules.iter().all(|rule| rules.contains(rule));
    Ok(match conflict.filter(fits).or_else(|| Plan::new(&reduced).err().filter(fits)) {
        Some(conflict) => conflict.into_error(rules),
        None => {
            let size = Rule::Size(config.width, config.height);
            MapError::NotFound { rule: rules.first().cloned().unwrap_or(size), rules }
        }
    })
}

/// A config with no map, and the rules that it still has.
struct Cause {
    config: MapConfig,
    rules: Vec<Rule>,
}

impl Cause {
    /// With no rule that it can do without.
    fn least(&self, checker: &mut Checker, rounds: &[Effort]) -> Result<Self, OutOfSteps> {
        let mut least = Self { config: self.config.clone(), rules: Vec::new() };
        // Rules are tried many at a time, and in halves where some are needed.
        let mut batches = vec![&self.rules[..]];
        while let Some(batch) = batches.pop() {
            let without =
                batch.iter().fold(least.config.clone(), |config, rule| config.without(rule));
            let may_have_map = match checker.has_given_up() {
                true => Plan::new(&without).is_ok(),
                false => checker.has_map(&without, rounds)?,
            };
            if !may_have_map {
                least.config = without;
            } else if batch.len() <= 1 {
                least.rules.extend_from_slice(batch);
            } else {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        // To free a row brings it under other rules, which may make some of those kept needless.
        let is_freed =
            |rule: &Rule| matches!(rule, Rule::FixedRow(..)) && !least.rules.contains(rule);
        if self.rules.iter().any(is_freed) { least.least(checker, rounds) } else { Ok(least) }
    }
}
