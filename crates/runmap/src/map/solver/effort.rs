//! How long a search may take, and how much of the config's walks and chances it uses.

use std::iter::successors;

use crate::map::config::MapConfig;

/// A budget of steps. A step is about one guide's look at one stop, so it is the same on any machine.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    steps: u64,
    steps_per_cell: u64,
}

impl Effort {
    /// A seed's own search. If that fails, its search at the density of the proofs, and its wandering.
    pub const SEED: Self = Self { steps: 70_000, steps_per_cell: 600 };
    pub const THINNER: Self = Self { steps: 20_000, steps_per_cell: 150 };
    pub const WANDER: Self = Self { steps: 30_000, steps_per_cell: 100 };
    /// The rounds of a check, each of which is shared among all densities on a small map.
    pub const ROUNDS: [Self; 3] =
        [Self::round(400_000), Self::round(1_500_000), Self::round(7_000_000)];

    const fn round(steps: u64) -> Self {
        Self { steps, ..Self::SEED }
    }

    pub fn steps(self, config: &MapConfig) -> u64 {
        self.share(config, Density::full(config), 1)
    }

    /// The steps for one of so many `densities`.
    pub fn share(self, config: &MapConfig, density: Density, densities: usize) -> u64 {
        let cells = config.width.min(2 * density.walks) * config.height;
        (self.steps / densities as u64).max(self.steps_per_cell * u64::from(cells))
    }
}

/// How much of what the config offers a sketch starts with. Less makes a plainer shape, which meets
/// most rules more easily.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Density {
    pub walks: u32,
    /// Of the chances of side trails, side ways and skips, in percent.
    pub extras: u32,
    /// Whether walks mostly shun each other's rooms, but for a few rows where they all meet.
    pub keeps_apart: bool,
}

impl Density {
    pub fn full(config: &MapConfig) -> Self {
        Self { walks: config.walks, extras: 100, keeps_apart: false }
    }

    /// From the full density down to `least_walks` and no extras.
    pub fn ladder(config: &MapConfig, least_walks: u32) -> Vec<Self> {
        let has_extras = config.side_trails + config.side_ways + config.skips > 0;
        let thinner = |&last: &Self| {
            let fewer =
                (last.walks * 4 / 5).min(config.width).max(least_walks.clamp(1, last.walks));
            let (walks, extras) = match last.extras {
                100 if has_extras => (last.walks, 50),
                _ if has_extras => (fewer, 0),
                all => (fewer, all),
            };
            Some(Self { walks, extras, ..last }).filter(|&next| next != last)
        };
        successors(Some(Self::full(config)), thinner).collect()
    }
}
