//! Which rules a given map breaks.

use std::fmt;

use super::Rule;
use crate::{
    common::bits::Bits,
    map::{
        config::{ForkRule, KindConfig, MapConfig},
        model::{Cell, MapStats, RunMap},
    },
};

/// A rule that a map breaks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The room that breaks it, for a rule about single rooms.
    pub room: Option<Cell>,
    /// The number that breaks it, for a rule about a number.
    pub found: Option<u32>,
}

impl Violation {
    fn at(rule: Rule, room: Cell) -> Self {
        Self { rule, room: Some(room), found: None }
    }

    fn counted(rule: Rule, found: u32) -> Self {
        Self { rule, room: None, found: Some(found) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" is broken", self.rule)?;
        self.room.map_or(Ok(()), |room| write!(f, " at {room}"))?;
        self.found.map_or(Ok(()), |found| write!(f, ": found {found}"))
    }
}

impl MapConfig {
    /// The rules that `map` breaks: none for a map that this config generated.
    ///
    /// ```
    /// use runmap::{MapPreset, Rule};
    ///
    /// let config = MapPreset::Fair.config();
    /// let mut map = config.generate(7)?;
    /// assert_eq!(config.check(&map), []);
    ///
    /// let first = map.row(0).next().unwrap();
    /// map.set_kind(first, "event")?;
    /// assert_eq!(config.check(&map)[0].rule, Rule::FixedRow("fight".into(), 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, map: &RunMap) -> Vec<Violation> {
        let mut checker = Checker {
            config: self,
            map,
            stats: map.stats(),
            fixed: self.fixed_kinds(map.height()),
            broken: Vec::new(),
        };
        checker.check_shape();
        checker.check_rooms();
        checker.check_forks();
        self.kinds.iter().for_each(|kind| checker.check_numbers(kind));
        checker.broken
    }
}

struct Checker<'a> {
    config: &'a MapConfig,
    map: &'a RunMap,
    stats: MapStats,
    fixed: Vec<Option<usize>>,
    broken: Vec<Violation>,
}

impl Checker<'_> {
    fn check_shape(&mut self) {
        let (config, map) = (self.config, self.map);
        if (map.width(), map.height()) != (config.width, config.height) {
            let rule = Rule::Size(config.width, config.height);
            self.broken.push(Violation { rule, room: None, found: None });
        }
        let first_rooms = map.row(0).count() as u32;
        if let Some(bounds) = config.first_rooms.filter(|bounds| !bounds.contains(first_rooms)) {
            self.broken.push(Violation::counted(Rule::FirstRooms(bounds), first_rooms));
        }
        let forced = self.stats.longest_forced_run;
        if let Some(most) = config.most_forced_moves.filter(|&most| forced > most) {
            self.broken.push(Violation::counted(Rule::ForcedMoves(most), forced));
        }
        for (row, shape) in map.row_shapes().iter().enumerate().filter(|_| !config.crossings) {
            let crossing = |column| Violation::at(Rule::NoCrossings, Cell::at(row, column));
            self.broken.extend(Bits(shape.crossings()).map(crossing));
        }
    }

    fn check_rooms(&mut self) {
        let (kinds, map) = (&self.config.kinds, self.map);
        let allowed: Vec<_> = kinds.iter().map(|kind| kind.allowed_rows(map.height())).collect();
        let in_config: Vec<_> =
            map.kinds().map(|(own, _)| kinds.iter().position(|kind| own.is(&kind.name))).collect();
        for (row, shape) in map.row_shapes().iter().enumerate() {
            for column in Bits(shape.rooms) {
                let rule = match (self.fixed[row], in_config[map.kind_index(row, column)]) {
                    (_, None) => Rule::KnownKinds,
                    (Some(fixed), Some(own)) if fixed != own => {
                        Rule::FixedRow(kinds[fixed].kind(), row as u32)
                    }
                    (None, Some(own)) if !allowed[own][row] => Rule::Rows(kinds[own].kind()),
                    _ => continue,
                };
                self.broken.push(Violation::at(rule, Cell::at(row, column)));
            }
        }
    }

    fn check_forks(&mut self) {
        let (rule, map) = (self.config.forks, self.map);
        for (row, shape) in map.row_shapes().iter().enumerate() {
            for column in Bits(shape.forks()).filter(|_| self.fixed[row + 1].is_none()) {
                let next = shape.next(1 << column);
                let kinds =
                    Bits(next).fold(0_u64, |set, next| set | 1 << map.kind_index(row + 1, next));
                let least_kinds = match rule {
                    ForkRule::Any => 1,
                    ForkRule::NotAllSame => 2,
                    ForkRule::AllDifferent => next.count_ones(),
                };
                if kinds.count_ones() < least_kinds {
                    self.broken.push(Violation::at(Rule::Forks(rule), Cell::at(row, column)));
                }
            }
        }
    }

    fn check_numbers(&mut self, kind: &KindConfig) {
        let index = self.stats.kinds.iter().position(|stats| stats.kind.is(&kind.name));
        let free_rows = self
            .map
            .row_shapes()
            .into_iter()
            .enumerate()
            .filter(|&(row, _)| self.fixed[row].is_none());
        let count = free_rows
            .flat_map(|(row, shape)| Bits(shape.rooms).map(move |column| (row, column)))
            .filter(|&(row, column)| Some(self.map.kind_index(row, column)) == index)
            .count() as u32;
        if !kind.quota(self.stats.rooms).contains(count) {
            self.broken.push(Violation::counted(kind.quota_rule(), count));
        }

        let (least, most, streak) =
            index.map(|index| &self.stats.kinds[index]).map_or((0, 0, 0), |stats| {
                (stats.least_on_a_route, stats.most_on_a_route, stats.most_in_a_row)
            });
        if let Some(found) =
            [least, most].into_iter().find(|&found| !kind.on_every_route.contains(found))
        {
            self.broken.push(Violation::counted(kind.route_rule(), found));
        }
        if streak > kind.longest_streak() {
            self.broken.push(Violation::counted(kind.streak_rule(), streak));
        }
    }
}
