//! A config worked out for its height, in the form that the search reads.

use crate::{
    common::bits::{bit, has},
    map::config::{KindConfig, MapConfig, RowPlan},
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
    pub guarantees: Vec<Guarantee>,
    pub ceilings: Vec<Ceiling>,
}

/// A least number of one kind on every route.
#[derive(Clone, Debug)]
pub(super) struct Guarantee {
    pub kind: usize,
    /// How many more each route needs than the fixed rows give.
    pub cuts: usize,
    /// The other rows that allow the kind.
    pub rows: Vec<usize>,
}

/// A greatest number of one kind on any route, or in a row along one.
#[derive(Clone, Debug)]
pub(super) struct Ceiling {
    pub kind: usize,
    pub is_streak: bool,
    pub most: u16,
    /// How many a route should have at most by each row, so that they spread over the map.
    pub pace: Vec<u16>,
}

impl Plan {
    pub fn new(config: &MapConfig) -> Self {
        let rows = config.row_plans();
        let kinds = || config.kinds.iter().enumerate();
        let kinds_where = |keep: fn(&KindConfig) -> bool| -> KindSet {
            kinds().filter(|(_, kind)| keep(kind)).map(|(index, _)| bit(index)).sum()
        };
        Self {
            config: config.clone(),
            weights: config.kinds.iter().map(chance_weight).collect(),
            weighted: kinds_where(|kind| chance_weight(kind) > 0),
            counted: kinds_where(|kind| kind.share.is_some() || !kind.count.is_open()),
            unrepeated: kinds_where(|kind| kind.longest_streak() == 1),
            guarantees: kinds()
                .filter_map(|(index, kind)| Guarantee::of(index, kind, &rows))
                .collect(),
            ceilings: kinds().flat_map(|(index, kind)| Ceiling::of(index, kind, &rows)).collect(),
            rows,
        }
    }
}

fn chance_weight(kind: &KindConfig) -> u32 {
    if kind.share.is_some() { 0 } else { kind.weight }
}

impl Guarantee {
    fn of(index: usize, kind: &KindConfig, rows: &[RowPlan]) -> Option<Self> {
        let fixed = rows.iter().filter(|row| row.is_fixed && has(row.allowed, index)).count();
        let cuts = (kind.on_every_route.least as usize).saturating_sub(fixed);
        let is_free = |&row: &usize| !rows[row].is_fixed && has(rows[row].allowed, index);
        (cuts > 0).then(|| Self {
            kind: index,
            cuts,
            rows: (0..rows.len()).filter(is_free).collect(),
        })
    }
}

impl Ceiling {
    fn of(index: usize, kind: &KindConfig, rows: &[RowPlan]) -> impl Iterator<Item = Self> {
        let (most, streak) =
            (kind.on_every_route.most_or_max() as usize, kind.longest_streak() as usize);
        let on_a_route = (most < rows.len()).then(|| {
            let allows = |row: &RowPlan| usize::from(has(row.allowed, index));
            let all = rows.iter().map(allows).sum::<usize>().max(1);
            let pace = rows.iter().scan(0, |so_far, row| {
                *so_far += allows(row);
                Some((most * *so_far).div_ceil(all) as u16)
            });
            Self { kind: index, is_streak: false, most: most as u16, pace: pace.collect() }
        });
        // The board sees to a streak of 1, which needs only a room's neighbours.
        let in_a_row = (2..rows.len()).contains(&streak).then(|| Self {
            kind: index,
            is_streak: true,
            most: streak as u16,
            pace: vec![u16::MAX; rows.len()],
        });
        on_a_route.into_iter().chain(in_a_row)
    }
}
