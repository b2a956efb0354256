//! How a rule takes part in the search.

use std::{fmt::Debug, sync::Arc};

use super::RowPlan;
use crate::{
    common::seed::SeedRng,
    map::{
        model::{Cell, Graph, Routes},
        sets::{KindSet, RowShape},
    },
};

/// The guides of one layer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides {
    pub of_shape: Vec<Arc<dyn ShapeGuide>>,
    pub of_kinds: Vec<Box<dyn KindGuide>>,
}

/// Keeps a rule about where rooms and edges are.
pub(crate) trait ShapeGuide: Debug + Send + Sync {
    /// Whether walks may go on from the last of `rows`, whose edges they have just drawn.
    fn allows(&self, rows: &[RowShape]) -> bool;

    /// Adds a cell near each fault of a whole shape.
    fn find_faults(&self, graph: &Graph, routes: &Routes, faults: &mut Vec<Cell>);
}

/// Keeps a rule about kinds. A sweep visits each stop in turn, asks every guide what it makes of
/// each kind there, and picks one.
///
/// A sweep with no fault must leave the rule met. So a guide either forbids a kind at the last stop
/// that a fault has a part in, or counts the fault when the sweep ends.
pub(crate) trait KindGuide: CloneGuide + Debug + Send + Sync {
    /// Prepares for a sweep.
    fn begin(&mut self, _board: &Board, _rng: &mut SeedRng) {}

    /// Gives its view of the kinds at `stop`. Earlier stops have their new kinds, and later ones
    /// their old kinds, or none yet.
    fn judge(&mut self, board: &Board, stop: usize, verdict: &mut Verdict, rng: &mut SeedRng);

    /// Takes note of the kind that `stop` has just got in place of `old`.
    fn record(&mut self, _board: &Board, _stop: usize, _old: KindSet) {}

    /// Counts the faults that belong to no one stop.
    fn count_faults(&self, _board: &Board) -> u32 {
        0
    }
}

pub(crate) trait CloneGuide {
    fn clone_guide(&self) -> Box<dyn KindGuide>;
}

impl<G: KindGuide + Clone + 'static> CloneGuide for G {
    fn clone_guide(&self) -> Box<dyn KindGuide> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn KindGuide> {
    fn clone(&self) -> Self {
        self.as_ref().clone_guide()
    }
}

/// One layer of a map while it gets its kinds.
pub(crate) struct Board<'a> {
    pub routes: &'a Routes,
    pub rows: &'a [RowPlan],
    /// The kind of each place. The start and the ends have none.
    pub kinds: &'a mut [KindSet],
    /// How many sweeps it has had.
    pub sweeps: u32,
}

impl Board<'_> {
    #[inline]
    pub fn kind(&self, stop: usize) -> KindSet {
        self.kinds[self.routes.stops[stop].place as usize]
    }

    /// All the kinds of some stops.
    #[inline]
    pub fn kinds_of(&self, stops: &[u32]) -> KindSet {
        stops.iter().fold(KindSet::NONE, |kinds, &stop| kinds | self.kind(stop as usize))
    }

    /// The row of an inner stop.
    #[inline]
    pub fn row(&self, stop: usize) -> RowPlan {
        self.rows[self.routes.stops[stop].row as usize]
    }

    /// Whether a stop is neither an end nor in a fixed row.
    #[inline]
    pub fn is_free(&self, stop: usize) -> bool {
        self.rows.get(self.routes.stops[stop].row as usize).is_some_and(|row| !row.is_fixed)
    }
}

/// What the guides make of the kinds at one stop, from the strongest word to the weakest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    pub forbidden_twice: KindSet,
    pub forbidden: KindSet,
    /// One of these is to come here even if that breaks another rule, which must then give way.
    pub pressed: KindSet,
    /// A rule will be broken unless one of these comes here or soon after.
    pub needed: KindSet,
    pub wished: KindSet,
    pub avoided: KindSet,
}

impl Verdict {
    /// Says that any of `kinds` would break a rule here.
    #[inline]
    pub fn forbid(&mut self, kinds: KindSet) {
        self.forbidden_twice |= self.forbidden & kinds;
        self.forbidden |= kinds;
    }
}

/// What is wrong with a map that is being searched for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    pub count: u32,
    /// Where the trouble is, as far as that can be told.
    pub near: Vec<Cell>,
}
