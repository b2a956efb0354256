//! A config worked out for its height, in the form that the search reads.

use crate::{
    KindConfig, MapConfig,
    bits::{bit, has},
};

/// A set of kinds: one bit for each, by its index in the config.
pub(crate) type KindSet = u64;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub config: MapConfig,
    pub rows: Vec<RowPlan>,
    /// The weight of each kind: 0 for one with a share.
    pub weights: Vec<u32>,
    /// The kinds that chance may pick.
    pub weighted: KindSet,
    /// The kinds with a share or a count.
    pub counted: KindSet,
    /// The kinds that never follow themselves.
    pub unrepeated: KindSet,
    /// The rules that depend on more than a room's neighbours.
    pub routes: Vec<RoutePlan>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RowPlan {
    pub allowed: KindSet,
    pub is_fixed: bool,
}

/// What routes must have of one kind.
#[derive(Clone, Debug)]
pub(super) struct RoutePlan {
    pub kind: usize,
    pub least: i16,
    pub most: i16,
    pub longest_streak: i16,
    pub rows: Vec<RouteRow>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RouteRow {
    /// How many later rows allow this kind alone.
    pub certain_later: i16,
    /// How many of those follow this row without a gap.
    pub certain_next: i16,
    /// How many rows up to this one may or may not have the kind.
    pub chances_so_far: i16,
}

impl Plan {
    pub fn new(config: &MapConfig) -> Self {
        let rows = plan_rows(config);
        let kinds = || config.kinds.iter().enumerate();
        let kinds_where = |keep: fn(&KindConfig) -> bool| -> KindSet {
            kinds().filter(|(_, kind)| keep(kind)).map(|(index, _)| bit(index)).sum()
        };
        let follows_routes = |kind: &KindConfig| {
            !kind.on_every_route.is_open() || (2..config.height).contains(&kind.longest_streak())
        };
        Self {
            config: config.clone(),
            weights: config.kinds.iter().map(chance_weight).collect(),
            weighted: kinds_where(|kind| chance_weight(kind) > 0),
            counted: kinds_where(|kind| kind.share.is_some() || !kind.count.is_open()),
            unrepeated: kinds_where(|kind| kind.longest_streak() == 1),
            routes: kinds()
                .filter(|(_, kind)| follows_routes(kind))
                .map(|(index, kind)| RoutePlan::new(index, kind, &rows))
                .collect(),
            rows,
        }
    }
}

fn chance_weight(kind: &KindConfig) -> u32 {
    if kind.share.is_some() { 0 } else { kind.weight }
}

fn plan_rows(config: &MapConfig) -> Vec<RowPlan> {
    let mut allowed = vec![0; config.height as usize];
    for (index, kind) in config.kinds.iter().enumerate() {
        for (kinds, is_allowed) in allowed.iter_mut().zip(kind.allowed_rows(config.height)) {
            *kinds |= u64::from(is_allowed) << index;
        }
    }
    let rows = config.fixed_kinds(config.height).into_iter().zip(allowed);
    rows.map(|(fixed, allowed)| RowPlan {
        allowed: fixed.map_or(allowed, bit),
        is_fixed: fixed.is_some(),
    })
    .collect()
}

impl RoutePlan {
    fn new(index: usize, kind: &KindConfig, plans: &[RowPlan]) -> Self {
        let is_certain = |row: usize| plans[row].allowed == bit(index);
        let mut rows = vec![RouteRow::default(); plans.len()];
        for row in (1..plans.len()).rev() {
            let certain = i16::from(is_certain(row));
            rows[row - 1].certain_later = rows[row].certain_later + certain;
            rows[row - 1].certain_next = (rows[row].certain_next + 1) * certain;
        }
        let mut chances = 0;
        for (row, plan) in plans.iter().enumerate() {
            chances += i16::from(has(plan.allowed, index) && !is_certain(row));
            rows[row].chances_so_far = chances;
        }
        // Past twice the height a limit never binds, and sums of limits stay far from overflow.
        let capped = |limit: u32| limit.min(2 * plans.len() as u32 + 1) as i16;
        Self {
            kind: index,
            least: capped(kind.on_every_route.least),
            most: capped(kind.on_every_route.most_or_max()),
            longest_streak: capped(kind.longest_streak()),
            rows,
        }
    }
}
