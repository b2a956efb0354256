//! Placing things under constraints, by narrowing candidates and backtracking.

use super::{GeneratorError, retry};
use crate::{
    common::{
        bounds::Bounds,
        check::{Check, Checked, InvalidField, check_each},
        seed::SeedRng,
    },
    grid::{Pos, Ripple, Selection, Shuffled},
};

/// An attempt may take this many steps for each cell, and at least the second number.
const STEPS_PER_CELL: u64 = 24;
const LEAST_STEPS: u64 = 100_000;
const ATTEMPTS: u32 = 12;

/// One sort of thing to place.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// Its name, for constraints and errors.
    pub name: String,
    /// How many, exactly.
    pub count: u32,
    /// The cells where it may stand.
    pub on: Selection,
    /// Whether it cannot be walked over. It is then never put where it would block a way.
    pub blocks: bool,
}

/// The walking distance between each of one sort of thing and each of another, or of the same.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Apart {
    /// The names of the two sorts.
    pub between: (String, String),
    /// The least and the most steps.
    pub steps: Bounds,
}

impl Check for Apart {
    fn check(&self) -> Checked {
        self.steps.check("steps")
    }
}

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
        if let Some((thing, cells)) =
            self.things.iter().zip(&candidates).find(|(thing, cells)| cells.len() < thing.count)
        {
            let reason = format!(
                "{} are asked for, but only {} cells are allowed",
                thing.count,
                cells.len()
            );
            Err(GeneratorError::Unplaceable { name: thing.name.clone(), reason })?;
        }
        // Distances hold both ways, and it is easier to keep many from a few than a few from many.
        let mut order: Vec<_> = (0..self.things.len()).collect();
        order.sort_by_key(|&sort| self.things[sort].count);
        let sorts: Vec<_> = order
            .iter()
            .flat_map(|&sort| std::iter::repeat_n(sort, self.things[sort].count as usize))
            .collect();

        let mut setbacks = vec![0_u64; self.things.len()];
        let found = retry(ATTEMPTS, open.bounds().size(), || {
            let mut search = Search {
                things: &self.things,
                rules: &rules,
                open: open.clone(),
                left: candidates.iter().map(Selection::len).collect(),
                candidates: candidates.clone(),
                missing: self.things.iter().map(|thing| thing.count).collect(),
                ripple: Ripple::new(open),
                placed: Vec::new(),
                struck: Vec::new(),
                steps_left: LEAST_STEPS.max(STEPS_PER_CELL * u64::from(open.bounds().size()))
                    as i64,
            };
            if search.run(&sorts, &mut setbacks, rng) { Ok(search.placed) } else { Err(()) }
        });
        let placed = found.map_err(|()| {
            let worst = (0..setbacks.len()).max_by_key(|&sort| setbacks[sort]).unwrap_or(0);
            self.explain(worst, &rules)
        })?;
        let places_of = |sort| placed.iter().filter(move |own| own.sort == sort).map(|own| own.pos);
        Ok((0..self.things.len()).map(|sort| places_of(sort).collect()).collect())
    }

    /// Each distance from both its ends: a sort, the other sort, and the bounds.
    fn rules(&self) -> Result<Vec<(usize, usize, Bounds)>, InvalidField> {
        let find = |name: &String| {
            let names = || self.things.iter().map(|thing| thing.name.as_str());
            let allowed =
                || format!("one of the things placed: {}", names().collect::<Vec<_>>().join(", "));
            names()
                .position(|own| crate::common::names::same_name(own, name))
                .ok_or_else(|| InvalidField::new("apart", format!("`{name}`"), allowed()))
        };
        let mut rules = Vec::new();
        check_each("apart", &self.apart)?;
        for Apart { between: (one, other), steps } in &self.apart {
            rules.extend([(find(one)?, find(other)?, *steps), (find(other)?, find(one)?, *steps)]);
        }
        rules.dedup();
        Ok(rules)
    }

    fn explain(&self, sort: usize, rules: &[(usize, usize, Bounds)]) -> GeneratorError {
        let thing = &self.things[sort];
        let own = rules.iter().filter(|rule| rule.0 == sort);
        let mut needs: Vec<_> = own
            .map(|(_, other, steps)| {
                format!("{steps} steps from every `{}`", self.things[*other].name)
            })
            .collect();
        needs.extend(thing.blocks.then(|| "out of the way".into()));
        needs.push("on free cells".into());
        GeneratorError::Unplaceable {
            name: thing.name.clone(),
            reason: format!("found no way to put {} of it {}", thing.count, needs.join(" and ")),
        }
    }
}

struct Search<'a> {
    things: &'a [Thing],
    rules: &'a [(usize, usize, Bounds)],
    open: Selection,
    /// For each sort: the cells that it may still take, their number, and how many it still needs.
    candidates: Vec<Selection>,
    left: Vec<u32>,
    missing: Vec<u32>,
    ripple: Ripple,
    placed: Vec<Placed>,
    /// Each candidate that was struck out, to be put back on backtracking.
    struck: Vec<(u32, Pos)>,
    steps_left: i64,
}

struct Placed {
    sort: usize,
    pos: Pos,
    /// The cells not yet tried in its place.
    untried: Shuffled,
    struck_before: usize,
}

impl Search<'_> {
    fn run(&mut self, sorts: &[usize], setbacks: &mut [u64], rng: &mut SeedRng) -> bool {
        let mut resumed = None;
        while self.steps_left > 0 {
            let Some(&sort) = sorts.get(self.placed.len()) else {
                let Some(sort) = self.too_far_apart() else { return true };
                setbacks[sort] += 1;
                resumed = self.take_back();
                continue;
            };
            // Things of one sort share one order of cells, so no arrangement is tried twice.
            let continued =
                self.placed.last().filter(|last| last.sort == sort).map(|last| last.untried);
            let mut untried = resumed
                .take()
                .or(continued)
                .unwrap_or_else(|| Shuffled::new(self.open.bounds(), rng));
            let found = untried.find(|&pos| {
                self.steps_left -= 1;
                self.candidates[sort].contains(pos)
                    && (!self.things[sort].blocks || self.open.can_spare(pos))
            });
            let starved = match found {
                Some(pos) => self.place(sort, pos, untried),
                None => Some(sort),
            };
            if let Some(starved) = starved {
                setbacks[starved] += 1;
                resumed = self.take_back();
                if resumed.is_none() {
                    return false;
                }
            }
        }
        false
    }

    /// Places a thing and narrows the candidates. It names a sort that is left with too few.
    fn place(&mut self, sort: usize, pos: Pos, untried: Shuffled) -> Option<usize> {
        self.placed.push(Placed { sort, pos, untried, struck_before: self.struck.len() });
        self.missing[sort] -= 1;
        if self.things[sort].blocks {
            self.open.remove(pos);
        }
        let (mut measured, words) = (0, self.open.bounds().size() as usize / 64);
        let mut strike = |sort: usize,
                          cells: &mut dyn Iterator<Item = Pos>,
                          candidates: &mut Selection| {
            for pos in cells.inspect(|_| self.steps_left -= 1).filter(|&pos| candidates.remove(pos))
            {
                self.left[sort] -= 1;
                self.struck.push((sort as u32, pos));
            }
        };
        for (other, candidates) in
            self.candidates.iter_mut().enumerate().filter(|&(other, _)| self.missing[other] > 0)
        {
            let keeps_clear = self.things[sort].blocks || self.things[other].blocks;
            strike(
                other,
                &mut pos.sides().into_iter().filter(|_| keeps_clear).chain([pos]),
                candidates,
            );
            for (_, _, steps) in self.rules.iter().filter(|rule| (rule.0, rule.1) == (sort, other))
            {
                if let Some(too_near) = steps.least.checked_sub(1) {
                    strike(
                        other,
                        &mut self.ripple.spread(&self.open, pos, too_near).iter().copied(),
                        candidates,
                    );
                }
                if let Some(most) = steps.most {
                    measured += self.ripple.spread(&self.open, pos, most).len() + words;
                    strike(
                        other,
                        &mut candidates.clone().without(self.ripple.reached()).iter(),
                        candidates,
                    );
                }
            }
        }
        self.steps_left -= measured as i64;
        (0..self.things.len()).find(|&sort| self.left[sort] < self.missing[sort])
    }

    /// Removes the last thing, and gives the cells still to try for it.
    fn take_back(&mut self) -> Option<Shuffled> {
        let last = self.placed.pop()?;
        self.missing[last.sort] += 1;
        self.open.insert(last.pos);
        for (sort, pos) in self.struck.drain(last.struck_before..) {
            self.candidates[sort as usize].insert(pos);
            self.left[sort as usize] += 1;
        }
        Some(last.untried)
    }

    /// An obstacle can lengthen a way that was measured before it stood there.
    fn too_far_apart(&mut self) -> Option<usize> {
        for &(sort, other, steps) in self.rules {
            let Some(most) = steps.most else { continue };
            for from in self.placed.iter().filter(|placed| placed.sort == sort) {
                self.steps_left -= self.ripple.spread(&self.open, from.pos, most).len() as i64;
                if self
                    .placed
                    .iter()
                    .any(|to| to.sort == other && !self.ripple.reached().contains(to.pos))
                {
                    return Some(sort);
                }
            }
        }
        None
    }
}
