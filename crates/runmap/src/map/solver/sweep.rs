//! A sweep: one pass over a layer that gives each stop a kind, or a better one.

use super::plan::LayerPlan;
use crate::{
    common::seed::SeedRng,
    map::{
        rules::{Board, KindGuide, Verdict},
        sets::KindSet,
    },
};

/// Kinds that nothing asks for are first let in after this many sweeps, and more often with each.
const SWEEPS_BEFORE_LAST_RESORT: u32 = 6;
/// After this many, they are let in wherever nothing else fits.
pub(super) const SWEEPS_FOR_LAST_RESORTS: u32 = 20;
const STUCK_SWEEPS: u32 = 40;

/// Gives the number of faults, and tells `trouble` the stops where a guide was overruled.
pub(super) fn sweep(
    plan: &LayerPlan,
    board: &mut Board,
    guides: &mut [Box<dyn KindGuide>],
    rng: &mut SeedRng,
    mut trouble: impl FnMut(usize),
) -> u32 {
    for guide in guides.iter_mut() {
        guide.begin(board, rng);
    }
    let mut faults = 0_u32;
    for stop in board.routes.inner() {
        let mut verdict = Verdict::default();
        for guide in guides.iter_mut() {
            guide.judge(board, stop, &mut verdict, rng);
        }
        let (here, old) = (board.routes.stops[stop], board.kind(stop));
        let kind = choose(plan, here.row as usize, old, verdict, board.sweeps, rng);
        board.kinds[here.place as usize] = kind;
        for guide in guides.iter_mut() {
            guide.record(board, stop, old);
        }

        // A change at a room's second stop may undo what was judged at its first.
        let is_faulty = kind.meets(verdict.forbidden) || (here.is_repeat && kind != old);
        faults += u32::from(is_faulty);
        if is_faulty || (!verdict.needed.is_empty() && !kind.meets(verdict.needed)) {
            trouble(stop);
        }
    }
    guides.iter().fold(faults, |faults, guide| faults.saturating_add(guide.count_faults(board)))
}

/// The kind that the guides object to least. Among equals it is the old one, or else one by weight.
#[inline]
fn choose(
    plan: &LayerPlan,
    row: usize,
    old: KindSet,
    verdict: Verdict,
    sweeps: u32,
    rng: &mut SeedRng,
) -> KindSet {
    let allowed = plan.rows[row].allowed;
    if allowed == old {
        return old;
    }
    let wanted =
        allowed.prefer(plan.wanted[row] | verdict.wished | verdict.needed | verdict.pressed);
    let mut options = wanted | old;
    if (options - verdict.forbidden).is_empty() {
        let eagerness = sweeps.saturating_sub(SWEEPS_BEFORE_LAST_RESORT);
        if wanted.len() == 1
            || rng.chance(eagerness, SWEEPS_FOR_LAST_RESORTS - SWEEPS_BEFORE_LAST_RESORT)
        {
            options = allowed;
        }
    }
    // The least bad kind may be a dead end, so a search that has long been stuck tries the others.
    if sweeps > STUCK_SWEEPS && (options - verdict.forbidden).is_empty() && rng.chance(1, 8) {
        return KindSet::of(allowed.pick(rng));
    }
    options = options.prefer(verdict.pressed).shun(verdict.forbidden_twice).shun(verdict.forbidden);
    options = options.prefer(verdict.needed);
    options = options.prefer(verdict.wished).shun(verdict.avoided).prefer(wanted);

    if options.len() == 1 {
        return options;
    }
    if options.meets(old - verdict.forbidden) {
        return old;
    }
    // Where every option breaks a rule, weights would only make the search go round in circles.
    if options.meets(verdict.forbidden) {
        return KindSet::of(options.pick(rng));
    }
    let weights = plan.weights(row).iter().enumerate();
    let weights = weights.map(|(kind, &weight)| weight * u32::from(options.contains(kind)));
    KindSet::of(rng.weighted_index(weights).unwrap_or_else(|| options.pick(rng)))
}
