//! Facts about all routes, each from one pass over the rows. No route is ever listed.

use super::{ForcedRuns, RunMap};
use crate::common::{
    bits::{Bits, bit},
    kind::Kind,
};

/// What a map offers, over all its routes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapStats {
    /// The number of rooms, the source and the sink aside.
    pub rooms: u32,
    /// The base-2 logarithm of the number of routes, which can pass any number type.
    pub routes_log2: f64,
    /// The mean number of real choices met by a player who picks at random, the first room aside.
    pub real_choices: f64,
    /// The most forced moves in a row on any route.
    pub longest_forced_run: u32,
    /// The figures of each of the map's [`kinds`](RunMap::kinds).
    pub kinds: Vec<KindStats>,
}

/// What a map offers of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindStats {
    /// The kind.
    pub kind: Kind,
    /// Its rooms on the whole map.
    pub count: u32,
    /// The least on any route.
    pub least_on_a_route: u32,
    /// The most on any route.
    pub most_on_a_route: u32,
    /// The most in a row on any route.
    pub most_in_a_row: u32,
}

impl RunMap {
    /// Measures the map.
    pub fn stats(&self) -> MapStats {
        let mut forced = ForcedRuns::new();
        let (routes_log2, real_choices) = self.routes_and_choices();
        MapStats {
            rooms: self.room_count(),
            routes_log2,
            real_choices,
            longest_forced_run: self.rows.iter().map(|row| forced.advance(row)).max().unwrap_or(0),
            kinds: self.kind_stats(),
        }
    }

    fn routes_and_choices(&self) -> (f64, f64) {
        /// Route counts are scaled down by 2 to this power whenever they pass it.
        const SCALE_LOG2: i32 = 100;
        let scale = libm::scalbn(1.0, SCALE_LOG2);

        // For each room of a row: the routes that reach it, and the chance that the player does.
        let first_chance = 1.0 / f64::from(self.rows[0].rooms.count_ones());
        let mut here = vec![(1.0, first_chance); self.width];
        let mut above = here.clone();
        let (mut scaled_log2, mut choices) = (0, 0.0);
        for (row, shape) in self.rows[..self.rows.len() - 1].iter().enumerate() {
            above.fill((0.0, 0.0));
            for column in Bits(shape.rooms) {
                let (routes, chance) = here[column];
                let next = shape.next(bit(column));
                let share = chance / f64::from(next.count_ones());
                let mut kinds = 0_u64;
                for next in Bits(next) {
                    above[next] = (above[next].0 + routes, above[next].1 + share);
                    kinds |= bit(self.kind_index(row + 1, next));
                }
                choices += if kinds.is_power_of_two() { 0.0 } else { chance };
            }
            if above.iter().any(|&(routes, _)| routes > scale) {
                above.iter_mut().for_each(|(routes, _)| *routes /= scale);
                scaled_log2 += SCALE_LOG2;
            }
            std::mem::swap(&mut here, &mut above);
        }
        let last_row = Bits(self.rows[self.rows.len() - 1].rooms);
        let routes: f64 = last_row.map(|column| here[column].0).sum();
        (libm::log2(routes) + f64::from(scaled_log2), choices)
    }

    fn kind_stats(&self) -> Vec<KindStats> {
        let kinds: Vec<_> = self.kinds().map(|(kind, _)| kind).collect();
        let chunks = kinds.chunks(LANES).zip((0..).step_by(LANES));
        let stats = chunks.flat_map(|(kinds, first)| {
            let (counts, all) = self.tally_lanes(first);
            kinds.iter().enumerate().map(move |(lane, &kind)| KindStats {
                kind: kind.clone(),
                count: counts[lane],
                least_on_a_route: all.least[lane] as u32,
                most_on_a_route: all.most[lane] as u32,
                most_in_a_row: all.streak[lane] as u32,
            })
        });
        stats.collect()
    }

    /// The count of each of the kinds from `first` on, and their extremes over whole routes.
    fn tally_lanes(&self, first: usize) -> ([u32; LANES], Lanes) {
        let mut counts = [0; LANES];
        let mut all = Lanes::UNREACHED;
        let mut here = vec![Lanes::default(); self.width];
        let mut above = here.clone();
        for (row, shape) in self.rows.iter().enumerate() {
            above.fill(Lanes::UNREACHED);
            for column in Bits(shape.rooms) {
                let own = self.kind_index(row, column).wrapping_sub(first);
                let lanes = here[column].enter(own);
                if let Some(count) = counts.get_mut(own) {
                    *count += 1;
                    all.streak[own] = all.streak[own].max(lanes.streak[own]);
                }
                Bits(shape.next(bit(column))).for_each(|next| above[next].merge(&lanes));
                if row + 1 == self.rows.len() {
                    all.merge(&lanes);
                }
            }
            std::mem::swap(&mut here, &mut above);
        }
        (counts, all)
    }
}

/// Kinds are followed this many at a time, side by side in one vector register.
const LANES: usize = 8;

/// The extremes of some kinds over the routes to one room.
#[derive(Clone, Copy, Default)]
struct Lanes {
    least: [i16; LANES],
    most: [i16; LANES],
    streak: [i16; LANES],
}

impl Lanes {
    const UNREACHED: Self = Self { least: [i16::MAX; LANES], most: [0; LANES], streak: [0; LANES] };

    fn enter(mut self, own: usize) -> Self {
        let own = own.min(LANES) as i16;
        for lane in 0..LANES {
            let gain = i16::from(lane as i16 == own);
            self.least[lane] += gain;
            self.most[lane] += gain;
            self.streak[lane] = (self.streak[lane] + 1) * gain;
        }
        self
    }

    fn merge(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.least[lane] = self.least[lane].min(other.least[lane]);
            self.most[lane] = self.most[lane].max(other.most[lane]);
            self.streak[lane] = self.streak[lane].max(other.streak[lane]);
        }
    }
}
