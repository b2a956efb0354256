//! Shares and counts.

use super::{Search, pick_among};
use crate::{
    common::bits::{Bits, bit, has, prefer, when},
    map::solver::{
        Culprit,
        plan::{KindSet, Plan},
    },
};

/// How many rooms may be tried in vain before the board is shaken.
const PATIENCE: usize = 32;

/// Each kind's number outside the fixed rows, and what it must come to.
pub(super) struct Quotas {
    /// The last counts the rooms with no kind, so that no change needs a branch.
    counts: [i32; 65],
    least_and_most: Vec<(i32, i32)>,
}

/// How the kinds stand against their quotas.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The kinds that have too few rooms.
    short: KindSet,
    /// Those that may lose one.
    spare: KindSet,
    /// Those that may not gain one.
    full: KindSet,
    /// Those that have too many.
    over: KindSet,
}

impl Quotas {
    pub fn new(plan: &Plan, rooms: u32) -> Self {
        let capped = |count: u32| count.min(rooms + 1) as i32;
        let quotas = plan.config.kinds.iter().map(|kind| kind.quota(rooms));
        let least_and_most = quotas.map(|quota| (capped(quota.least), capped(quota.most_or_max())));
        Self { counts: [0; 65], least_and_most: least_and_most.collect() }
    }

    /// Counts a room's change from `old` to `new`, either of which may be none.
    #[inline]
    pub fn exchange(&mut self, old: KindSet, new: KindSet) {
        self.counts[old.trailing_zeros() as usize] -= 1;
        self.counts[new.trailing_zeros() as usize] += 1;
    }

    /// How many rooms each kind still needs.
    #[inline]
    pub fn shortfalls(&self) -> impl Iterator<Item = u32> + Clone {
        self.least_and_most
            .iter()
            .zip(&self.counts)
            .map(|((least, _), count)| (least - count).max(0) as u32)
    }

    pub fn is_over(&self, kind: usize) -> bool {
        self.counts[kind] > self.least_and_most[kind].1
    }

    /// Brings `standing` up to date for `kinds`.
    #[inline]
    fn review(&self, standing: &mut Standing, kinds: KindSet) {
        for kind in Bits(kinds) {
            let (count, (least, most)) = (self.counts[kind], self.least_and_most[kind]);
            let note =
                |set: &mut KindSet, holds: bool| *set = *set & !bit(kind) | when(holds, bit(kind));
            note(&mut standing.short, count < least);
            note(&mut standing.spare, count > least);
            note(&mut standing.full, count >= most);
            note(&mut standing.over, count > most);
        }
    }
}

impl Search<'_> {
    /// Changes random rooms until every quota is met, and says whether any had to change.
    pub(super) fn meet_quotas(&mut self) -> Result<bool, Culprit> {
        let mut standing = Standing { spare: u64::MAX, ..Standing::default() };
        self.quotas.review(&mut standing, self.plan.counted);
        if standing.short | standing.over == 0 {
            return Ok(false);
        }
        let mut rooms = self.unpinned_rooms(standing.spare);
        let (mut fruitless, mut has_all_rooms) = (0, false);
        while let Some(unmet) = Bits(standing.short | standing.over).next() {
            self.steps += 1;
            let room = self.rng.pick(&rooms).filter(|_| self.steps <= self.budget);
            let &(row, column) = room.ok_or(Culprit::Quota(unmet))?;
            let (row, column) = (row.into(), column.into());
            let old = self.board.get(row, column);
            let options = self.plan.rows[row].allowed & !self.board.clashes(row, column) & !old;

            let mut new = self.better_kind(standing, old, options);
            fruitless = if new.is_some() { 0 } else { fruitless + 1 };
            if fruitless > PATIENCE {
                if !std::mem::replace(&mut has_all_rooms, true) {
                    rooms = self.unpinned_rooms(u64::MAX);
                }
                new = self.shake(standing, old, options, fruitless > rooms.len());
            }
            if let Some(new) = new {
                self.put(row, column, new);
                self.quotas.review(&mut standing, old | new);
            }
        }
        Ok(true)
    }

    /// One of `options` that brings the quotas nearer than `old`.
    #[inline]
    fn better_kind(
        &mut self,
        standing: Standing,
        old: KindSet,
        options: KindSet,
    ) -> Option<KindSet> {
        if when(old & standing.spare != 0, options & standing.short) != 0 {
            return pick_among(options, self.quotas.shortfalls(), self.rng);
        }
        let roomy = when(old & standing.over != 0, options & !standing.full);
        if roomy & self.plan.weighted != 0 {
            return self.pick_by_weight(roomy & self.plan.weighted);
        }
        (roomy != 0 && self.is_last_resort()).then(|| bit(self.rng.pick_bit(roomy)))
    }

    /// A change that hands a shortfall or an excess on to another kind, which may have an easier
    /// way out. When even that is `stuck`, now and then any change at all.
    #[cold]
    fn shake(
        &mut self,
        standing: Standing,
        old: KindSet,
        options: KindSet,
        stuck: bool,
    ) -> Option<KindSet> {
        let options = options & (self.plan.weighted | self.plan.counted);
        let harmless = match (old & standing.over != 0, old & standing.spare != 0) {
            (true, _) => options,
            (_, true) => options & !standing.full,
            _ => options & standing.short,
        };
        let is_reckless = stuck && self.rng.chance(1, self.shape.len() as u32 + 8);
        let changes = if is_reckless { prefer(options, harmless) } else { harmless };
        (changes != 0).then(|| bit(self.rng.pick_bit(changes)))
    }

    /// The row and column of each unpinned room that has one of `kinds`.
    fn unpinned_rooms(&self, kinds: KindSet) -> Vec<(u16, u8)> {
        let width = self.plan.config.width as usize;
        let mut rooms = vec![(0, 0); self.shape.len() * width];
        let mut count = 0;
        for (row, &unpinned) in self.unpinned.iter().enumerate() {
            for (column, kind) in self.board.row(row).iter().enumerate() {
                rooms[count] = (row as u16, column as u8);
                count += usize::from(has(unpinned, column) & (kind & kinds != 0));
            }
        }
        rooms.truncate(count);
        rooms
    }
}
