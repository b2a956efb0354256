//! Shares and counts.

use super::{
    super::{
        Culprit,
        plan::{KindSet, Plan},
    },
    Search, pick_among,
};
use crate::bits::{Bits, bit, prefer, when};

/// How each kind's number outside the fixed rows stands against its quota.
pub(super) struct Quotas {
    kinds: Vec<Quota>,
    counted: KindSet,
    /// The kinds that have too few rooms.
    pub short: KindSet,
    /// Those that may lose one.
    spare: KindSet,
    /// Those that may not gain one.
    full: KindSet,
    /// Those that have too many.
    over: KindSet,
}

#[derive(Clone, Copy)]
struct Quota {
    count: u32,
    least: u32,
    most: u32,
}

impl Quotas {
    pub fn new(plan: &Plan, rooms: u32) -> Self {
        let bounds = plan.config.kinds.iter().map(|kind| kind.quota(rooms));
        let kinds = bounds.map(|bounds| Quota {
            count: 0,
            least: bounds.least,
            most: bounds.most_or_max(),
        });
        let mut quotas = Self {
            kinds: kinds.collect(),
            counted: plan.counted,
            short: 0,
            spare: u64::MAX,
            full: 0,
            over: 0,
        };
        Bits(plan.counted).for_each(|kind| quotas.add(kind, 0));
        quotas
    }

    /// Counts a room's change from `old` to `new`, either of which may be none.
    #[inline]
    pub fn exchange(&mut self, old: KindSet, new: KindSet) {
        for (kinds, change) in [(old, -1), (new, 1)] {
            if kinds & self.counted != 0 {
                self.add(kinds.trailing_zeros() as usize, change);
            }
        }
    }

    /// How many rooms each kind still needs.
    #[inline]
    pub fn shortfalls(&self) -> impl Iterator<Item = u32> + Clone {
        self.kinds.iter().map(|quota| quota.least.saturating_sub(quota.count))
    }

    #[inline]
    fn add(&mut self, kind: usize, change: i32) {
        let quota = &mut self.kinds[kind];
        quota.count = quota.count.wrapping_add_signed(change);
        let note =
            |set: &mut KindSet, holds: bool| *set = *set & !bit(kind) | u64::from(holds) << kind;
        note(&mut self.short, quota.count < quota.least);
        note(&mut self.spare, quota.count > quota.least);
        note(&mut self.full, quota.count >= quota.most);
        note(&mut self.over, quota.count > quota.most);
    }

    #[inline]
    fn unmet(&self) -> KindSet {
        self.short | self.over
    }
}

impl Search<'_> {
    /// Changes random rooms until every quota is met, and says whether any had to change.
    pub(super) fn meet_quotas(&mut self) -> Result<bool, Culprit> {
        if self.quotas.unmet() == 0 {
            return Ok(false);
        }
        let rooms = self.free_rooms();
        let mut fruitless = 0;
        while let Some(unmet) = Bits(self.quotas.unmet()).next() {
            self.steps += 1;
            let room = self.rng.pick(&rooms).filter(|_| self.steps <= self.budget);
            let &(row, column) = room.ok_or(Culprit::Quota(unmet))?;
            let (row, column) = (row.into(), column.into());
            let old = self.board.get(row, column);
            let options = self.plan.rows[row].allowed & !self.board.clashes(row, column) & !old;
            if let Some(new) = self.better_kind(old, options) {
                self.put(row, column, new);
                fruitless = 0;
            } else {
                fruitless += 1;
                if fruitless > PATIENCE {
                    self.shake(row, column, old, options, fruitless > rooms.len());
                }
            }
        }
        Ok(true)
    }

    /// One of `options` that brings the quotas nearer than `old`.
    #[inline]
    fn better_kind(&mut self, old: KindSet, options: KindSet) -> Option<KindSet> {
        let quotas = &self.quotas;
        if when(old & quotas.spare != 0, options & quotas.short) != 0 {
            return Some(pick_among(options, quotas.shortfalls(), self.rng));
        }
        let roomy = when(old & quotas.over != 0, options & !quotas.full);
        if roomy & self.plan.weighted != 0 {
            return Some(self.pick_by_weight(roomy & self.plan.weighted));
        }
        (roomy != 0 && self.is_last_resort()).then(|| bit(self.rng.pick_bit(roomy)))
    }

    /// Hands a shortfall or an excess on to another kind, which may have an easier way out. When
    /// even that is `stuck`, now and then makes any change at all.
    #[cold]
    fn shake(&mut self, row: usize, column: usize, old: KindSet, options: KindSet, stuck: bool) {
        let quotas = &self.quotas;
        let options = options & (self.plan.weighted | self.plan.counted);
        let level = options
            & (quotas.short
                | when(old & quotas.over != 0, u64::MAX)
                | when(old & quotas.spare != 0, !quotas.full));
        let changes = if stuck && self.rng.chance(1, self.shape.len() as u32 + 8) {
            prefer(options, level)
        } else {
            level
        };
        if changes != 0 {
            let new = bit(self.rng.pick_bit(changes));
            self.put(row, column, new);
        }
    }

    fn free_rooms(&self) -> Vec<(u16, u8)> {
        let mut rooms = Vec::with_capacity(self.shape.len() * self.plan.config.width as usize);
        for (row, (shape, plan)) in self.shape.iter().zip(&self.plan.rows).enumerate() {
            rooms.extend(
                Bits(when(!plan.is_fixed, shape.rooms)).map(|column| (row as u16, column as u8)),
            );
        }
        rooms
    }
}

/// How many rooms may be tried in vain before the board is shaken.
const PATIENCE: usize = 24;
