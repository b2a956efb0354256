//! Placing things under constraints, by narrowing candidates and backtracking.

mod search;
mod things;

use self::search::{DistanceRule, Search};
use super::{error::GeneratorError, retry};
use crate::{
    common::{
        bounds::Bounds,
        check::{InvalidField, check_each},
        names::same_name,
        seed::SeedRng,
    },
    grid::{Pos, Selection},
};

pub use things::{Apart, Thing};

/// How often the search starts afresh.
const ATTEMPTS: u32 = 12;

/// Things to place, and how far apart.
///
/// ```
/// use runmap::{Seed, generators::Placement, grid::Grid};
///
/// let floor = Grid::new(30, 20, '.')?.select_all();
/// let places = Placement::default()
///     .thing("enemy", 8, &floor)
///     .thing("start", 1, &floor)
///     .thing("exit", 1, &floor)
///     .apart("start", "enemy", 12..)
///     .apart("start", "exit", 25..)
///     .solve(&floor, &mut Seed(1).rng())?;
/// assert!(places[0].iter().all(|enemy| enemy.steps_to(places[1][0]) >= 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Placement {
    /// The sorts of thing.
    pub things: Vec<Thing>,
    /// The distances that must hold.
    pub apart: Vec<Apart>,
}

impl Placement {
    /// Adds things that can be walked over.
    pub fn thing(mut self, name: &str, count: u32, on: &Selection) -> Self {
        self.things.push(Thing { name: name.into(), count, on: on.clone(), blocks: false });
        self
    }

    /// Adds things that cannot be walked over.
    pub fn obstacle(mut self, name: &str, count: u32, on: &Selection) -> Self {
        self.things.push(Thing { name: name.into(), count, on: on.clone(), blocks: true });
        self
    }

    /// Bounds the walking distance between two sorts of thing, or within one.
    pub fn apart(mut self, one: &str, other: &str, steps: impl Into<Bounds>) -> Self {
        self.apart.push(Apart { between: (one.into(), other.into()), steps: steps.into() });
        self
    }

    /// The places of each sort, in their order, each on a cell of its own. `open` is where one can
    /// walk; what was connected in it stays so, and no obstacle stands right beside another thing.
    pub fn solve(
        &self,
        open: &Selection,
        rng: &mut SeedRng,
    ) -> Result<Vec<Vec<Pos>>, GeneratorError> {
        let rules = self.rules()?;
        let candidates: Vec<_> =
            self.things.iter().map(|thing| open.clone().intersect(&thing.on)).collect();
        for (thing, cells) in self.things.iter().zip(&candidates) {
            let (wanted, allowed) = (thing.count, cells.len());
            if allowed < wanted {
                let reason =
                    format!("{wanted} are asked for, but only {allowed} cells are allowed");
                return Err(GeneratorError::Unplaceable { name: thing.name.clone(), reason });
            }
        }

        let order = self.order();
        // For each sort, how often it had no place. The error names the worst.
        let mut setbacks = vec![0; self.things.len()];
        let found = retry(ATTEMPTS, open.bounds().size(), || {
            let search = Search::new(&self.things, &rules, open, &candidates);
            search.run(&order, &mut setbacks, rng).ok_or(())
        });
        found.map_err(|()| {
            let worst = (0..setbacks.len()).max_by_key(|&sort| setbacks[sort]).unwrap_or(0);
            self.explain(worst, &rules)
        })
    }

    /// The sort of each single thing, in the order of placing. The rarest come first: distances
    /// hold both ways, and it is easier to keep many from a few than a few from many.
    fn order(&self) -> Vec<usize> {
        let mut sorts: Vec<_> = (0..self.things.len()).collect();
        sorts.sort_by_key(|&sort| self.things[sort].count);
        let copies = |sort: usize| std::iter::repeat_n(sort, self.things[sort].count as usize);
        sorts.into_iter().flat_map(copies).collect()
    }

    /// Each distance, from both its ends.
    fn rules(&self) -> Result<Vec<DistanceRule>, InvalidField> {
        check_each("apart", &self.apart)?;
        let mut rules = Vec::new();
        for Apart { between: (one, other), steps } in &self.apart {
            let (one, other) = (self.sort_named(one)?, self.sort_named(other)?);
            rules.push(DistanceRule { from: one, to: other, steps: *steps });
            rules.push(DistanceRule { from: other, to: one, steps: *steps });
        }
        rules.dedup();
        Ok(rules)
    }

    fn sort_named(&self, name: &str) -> Result<usize, InvalidField> {
        self.things.iter().position(|thing| same_name(&thing.name, name)).ok_or_else(|| {
            let names: Vec<_> = self.things.iter().map(|thing| thing.name.as_str()).collect();
            let allowed = format!("one of the things placed: {}", names.join(", "));
            InvalidField::new("apart", format!("`{name}`"), allowed)
        })
    }

    /// The error for a sort that found no place, with all that was asked of it.
    fn explain(&self, sort: usize, rules: &[DistanceRule]) -> GeneratorError {
        let thing = &self.things[sort];
        let mut needs = Vec::new();
        for rule in rules.iter().filter(|rule| rule.from == sort) {
            needs.push(format!("{} steps from every `{}`", rule.steps, self.things[rule.to].name));
        }
        if thing.blocks {
            needs.push("out of the way".into());
        }
        needs.push("on free cells".into());
        GeneratorError::Unplaceable {
            name: thing.name.clone(),
            reason: format!("found no way to put {} of it {}", thing.count, needs.join(" and ")),
        }
    }
}
