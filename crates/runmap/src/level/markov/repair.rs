//! Resampling sections of a level until its counts hold and it can be finished.

use super::{filling::Filling, movement::Explorer};
use crate::{
    common::{bounds::Bounds, check::InvalidField},
    generators::GeneratorError,
    grid::{Area, Pos},
    level::{Legend, Tile},
};

/// How many sections are resampled at one spot, or without any count improving, before giving up.
const ATTEMPTS: u32 = 1500;
/// A section reaches up to this many columns either way at first, and further if that does not help.
const FIRST_REACH: u32 = 6;
const MOST_REACH: u32 = 40;

/// A bound on one tile's count, and the count as it stands.
struct Quota {
    glyph: char,
    tile: Tile,
    bounds: Bounds,
    count: u32,
}

impl Quota {
    fn miss(&self, count: u32) -> u32 {
        self.bounds.least.saturating_sub(count).max(count.saturating_sub(self.bounds.most_or_max()))
    }
}

impl Filling<'_> {
    /// Gives the route that finishes the level, if there is a movement model.
    pub fn repair(
        &mut self,
        explorer: Option<Explorer>,
        legend: &Legend,
    ) -> Result<Vec<Pos>, GeneratorError> {
        let quota = |&(glyph, bounds): &(char, Bounds)| {
            let tile = legend.shown_as(glyph).ok_or_else(|| {
                InvalidField::new("counts", format_args!("{glyph:?}"), "a glyph of the legend")
            })?;
            Ok(Quota { glyph, tile, bounds, count: self.count(tile, self.canvas.level) })
        };
        let mut quotas =
            self.chain.counts.iter().map(quota).collect::<Result<Vec<_>, InvalidField>>()?;
        self.meet_counts(&mut quotas)?;
        explorer
            .map_or(Ok(Vec::new()), |explorer| self.make_finishable(explorer, legend, &mut quotas))
    }

    fn meet_counts(&mut self, quotas: &mut [Quota]) -> Result<(), GeneratorError> {
        let mut attempts = 0;
        // Sections are tried in turn, so that the last few tiles of a wide level are found.
        let (width, mut column) =
            (self.canvas.level.width, self.rng.below(self.canvas.level.width));
        while let Some(&Quota { glyph, tile, bounds, count }) =
            quotas.iter().find(|quota| quota.miss(quota.count) > 0)
        {
            column = (column + 1 + self.rng.below(4 * FIRST_REACH)) % width;
            let section = self.section(column as i32, 0);
            let can_help = count < bounds.least || self.count(tile, section) > 0;
            if can_help && self.resample(section, quotas, true) {
                attempts = 0;
                self.note(|| {
                    format!(
                        "Columns {} to {} are resampled for the count of {glyph:?}",
                        section.x,
                        section.right() - 1
                    )
                });
            } else if attempts > ATTEMPTS + width {
                let reason =
                    format!("the level needs {bounds}, and resampling gets no nearer than {count}");
                return Err(GeneratorError::Unplaceable { name: glyph.into(), reason });
            }
            attempts += 1;
        }
        Ok(())
    }

    fn make_finishable(
        &mut self,
        mut explorer: Explorer,
        legend: &Legend,
        quotas: &mut [Quota],
    ) -> Result<Vec<Pos>, GeneratorError> {
        let is_solid: Vec<_> = legend.tiles().map(|(_, def)| !def.walkable).collect();
        let (mut route, mut changed) = (Vec::new(), Some(self.canvas.level));
        // For each step of the route, the furthest column up to it.
        let mut reaches: Vec<i32> = Vec::new();
        let (mut furthest, mut attempts) = (0, 0);
        loop {
            for pos in changed.into_iter().flat_map(Area::cells) {
                let own = explorer.mirrored(pos);
                explorer.solid[own] = is_solid[self.canvas.tile(pos).index()];
            }
            if changed.is_some() && explorer.extend(&mut route) {
                return Ok(route.into_iter().map(|pos| explorer.mirrored(pos)).collect());
            }

            for pos in &route[reaches.len()..] {
                reaches.push(pos.x.max(reaches.last().copied().unwrap_or(0)));
            }
            let stuck = route.last().copied().unwrap_or(explorer.start);
            attempts = if stuck.x > furthest { 0 } else { attempts + 1 };
            furthest = furthest.max(stuck.x);
            let column = explorer.mirrored(stuck).x;
            if attempts > ATTEMPTS {
                let reason = format!(
                    "the player gets no further than column {column}; check the solid tiles and the `movement`"
                );
                return Err(GeneratorError::Unplaceable { name: "route".into(), reason });
            }
            // What stops the player lies ahead.
            let section = self.section(explorer.mirrored(stuck + Pos::new(3, 0)).x, attempts);
            changed = self.resample(section, quotas, false).then_some(section);
            if changed.is_some() {
                self.note(|| {
                    format!(
                        "The player is stuck at column {column}, so columns {} to {} are resampled",
                        section.x,
                        section.right() - 1
                    )
                });
                // The route holds up to the last footing before it first entered the section.
                let first = [section.x, section.right() - 1]
                    .map(|x| explorer.mirrored(Pos::new(x, 0)).x)
                    .into_iter()
                    .min()
                    .unwrap_or(0);
                route.truncate(reaches.partition_point(|&reach| reach < first));
                route.truncate(
                    route
                        .iter()
                        .rposition(|&pos| explorer.is_standing(pos))
                        .map_or(0, |last| last + 1),
                );
                reaches.truncate(route.len());
            }
        }
    }

    /// All rows of some columns round `column`.
    fn section(&mut self, column: i32, attempts: u32) -> Area {
        let reach = (FIRST_REACH + attempts / 2).min(MOST_REACH);
        let [before, after] = [(); 2].map(|()| 2 + self.rng.below(reach));
        let level = self.canvas.level;
        Area::new(
            column.clamp(0, level.right() - 1) - before as i32,
            0,
            before + 1 + after,
            level.height,
        )
        .intersection(level)
    }

    /// Refills `section`, unless that takes the counts further from their bounds, or no `nearer`.
    fn resample(&mut self, section: Area, quotas: &mut [Quota], nearer: bool) -> bool {
        let outside: Vec<_> =
            quotas.iter().map(|quota| quota.count - self.count(quota.tile, section)).collect();
        self.refill(section, |filling| {
            let counts: Vec<_> = quotas
                .iter()
                .zip(outside)
                .map(|(quota, outside)| outside + filling.count(quota.tile, section))
                .collect();
            let misses = |counts: &mut dyn Iterator<Item = u32>| {
                quotas
                    .iter()
                    .zip(counts)
                    .map(|(quota, count)| u64::from(quota.miss(count)))
                    .sum::<u64>()
            };
            let is_accepted = misses(&mut counts.iter().copied()) + u64::from(nearer)
                <= misses(&mut quotas.iter().map(|quota| quota.count));
            quotas
                .iter_mut()
                .zip(counts)
                .filter(|_| is_accepted)
                .for_each(|(quota, count)| quota.count = count);
            is_accepted
        })
    }

    fn count(&self, tile: Tile, area: Area) -> u32 {
        area.cells().filter(|&pos| self.canvas.tile(pos) == tile).count() as u32
    }
}
