//! How one figure is spread over many maps.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::common::seed::Seed;

/// Values are kept as whole numbers of this many parts, so that sums do not depend on their order.
const PARTS: u64 = 10_000;

/// How one figure is spread over many maps. Of seeds that give one value, the lowest is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// The width of a bin, in parts.
    step: u64,
    bins: BTreeMap<u64, Bin>,
    sum: u128,
    least: Option<(u64, Seed)>,
    most: Option<(u64, Reverse<Seed>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bin {
    maps: u64,
    seed: Seed,
}

/// The least or the greatest value, and a seed that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extreme {
    /// The value.
    pub value: f64,
    /// The seed.
    pub seed: Seed,
}

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bar {
    /// The lowest value that it covers.
    pub from: f64,
    /// The lowest value past it.
    pub until: f64,
    /// How many maps it holds.
    pub maps: u64,
    /// The seed of one of them.
    pub seed: Option<Seed>,
}

impl Distribution {
    pub(super) fn of_counts() -> Self {
        Self { step: PARTS, bins: BTreeMap::new(), sum: 0, least: None, most: None }
    }

    pub(super) fn of_fractions() -> Self {
        Self { step: PARTS / 4, ..Self::of_counts() }
    }

    pub(super) fn record(&mut self, seed: Seed, value: impl Into<f64>) {
        let parts = (value.into() * PARTS as f64 + 0.5) as u64;
        self.add_bin(parts / self.step, Bin { maps: 1, seed });
        self.add_totals(parts.into(), Some((parts, seed)), Some((parts, Reverse(seed))));
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.bins.into_iter().for_each(|(index, bin)| self.add_bin(index, bin));
        self.add_totals(other.sum, other.least, other.most);
    }

    fn add_bin(&mut self, index: u64, bin: Bin) {
        let own = self.bins.entry(index).or_insert(Bin { maps: 0, ..bin });
        *own = Bin { maps: own.maps + bin.maps, seed: own.seed.min(bin.seed) };
    }

    fn add_totals(
        &mut self,
        sum: u128,
        least: Option<(u64, Seed)>,
        most: Option<(u64, Reverse<Seed>)>,
    ) {
        self.sum += sum;
        self.least = self.least.into_iter().chain(least).min();
        self.most = self.most.max(most);
    }

    /// The mean, unless no seed gave a map.
    pub fn mean(&self) -> Option<f64> {
        let maps: u64 = self.bins.values().map(|bin| bin.maps).sum();
        (maps > 0).then(|| self.sum as f64 / (maps as f64 * PARTS as f64))
    }

    /// The least value.
    pub fn least(&self) -> Option<Extreme> {
        self.least.map(|(parts, seed)| Extreme { value: from_parts(parts), seed })
    }

    /// The greatest value.
    pub fn most(&self) -> Option<Extreme> {
        self.most.map(|(parts, Reverse(seed))| Extreme { value: from_parts(parts), seed })
    }

    /// Bars of equal width from the least value to the greatest, at most `most_bars` of them.
    pub fn histogram(&self, most_bars: u32) -> Vec<Bar> {
        let (Some(&first), Some(&last)) = (self.bins.keys().next(), self.bins.keys().next_back())
        else {
            return Vec::new();
        };
        let bins_per_bar = (last - first + 1).div_ceil(most_bars.max(1).into());
        let bar = |start: u64| {
            let bins = || self.bins.range(start..start + bins_per_bar).map(|(_, bin)| bin);
            Bar {
                from: from_parts(start * self.step),
                until: from_parts((start + bins_per_bar) * self.step),
                maps: bins().map(|bin| bin.maps).sum(),
                seed: bins().map(|bin| bin.seed).min(),
            }
        };
        (first..=last).step_by(bins_per_bar as usize).map(bar).collect()
    }
}

fn from_parts(parts: u64) -> f64 {
    parts as f64 / PARTS as f64
}

impl Serialize for Distribution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Distribution", 4)?;
        fields.serialize_field("mean", &self.mean())?;
        fields.serialize_field("least", &self.least())?;
        fields.serialize_field("most", &self.most())?;
        fields.serialize_field("histogram", &self.histogram(200))?;
        fields.end()
    }
}
