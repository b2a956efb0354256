//! Rules that no map can meet together, found without a search.

use super::{MapError, Rule};
use crate::{
    common::bits::{bit, has},
    map::config::{KindConfig, MapConfig, RowPlan},
};

type Checked = Result<(), MapError>;

/// Refuses `config` if its rules are sure to conflict. What passes may still fail in the search.
pub(crate) fn find_conflict(config: &MapConfig, rows: &[RowPlan]) -> Checked {
    check_shape(config)?;
    if let Some(row) = rows.iter().position(|row| row.allowed == 0) {
        let rules = config.kinds.iter().map(|kind| Rule::Rows(kind.kind())).collect();
        let explanation = format!("row {row} is neither fixed nor among the `rows` of any kind");
        return Err(MapError::Conflict { rules, explanation });
    }
    for (index, kind) in config.kinds.iter().enumerate() {
        let rows = KindRows { kind, index, rows };
        rows.check_certain_rooms()?;
        rows.check_route_minimum()?;
        rows.check_quota(config)?;
    }
    check_totals(config, rows)
}

/// `rules` cannot all hold, because the first is at odds with `fact`.
fn conflict(rules: Vec<Rule>, fact: impl AsRef<str>) -> Checked {
    let explanation = format!("{}, but {}", rules[0], fact.as_ref());
    Err(MapError::Conflict { rules, explanation })
}

fn check_shape(config: &MapConfig) -> Checked {
    let size = Rule::Size(config.width, config.height);
    if let Some(bounds) = config.first_rooms {
        if bounds.least > config.width {
            return conflict(
                vec![Rule::FirstRooms(bounds), size],
                format!("`width` is {}", config.width),
            );
        }
        if bounds.least > config.walks {
            let fact = format!("each needs a walk and `walks` is {}", config.walks);
            return conflict(vec![Rule::FirstRooms(bounds)], fact);
        }
    }
    match config.most_forced_moves.filter(|&most| most < config.height - 1) {
        Some(most) if config.width == 1 => conflict(
            vec![Rule::ForcedMoves(most), size],
            "a `width` of 1 leaves no room for a fork",
        ),
        Some(most) if config.walks == 1 && !config.steer && config.side_trails == 0 => conflict(
            vec![Rule::ForcedMoves(most)],
            "one walk never forks; add walks or set `steer`",
        ),
        _ => Ok(()),
    }
}

struct KindRows<'a> {
    kind: &'a KindConfig,
    index: usize,
    rows: &'a [RowPlan],
}

impl KindRows<'_> {
    fn rows_where(&self, keep: impl Fn(&RowPlan) -> bool) -> Vec<usize> {
        let kept = |&row: &usize| has(self.rows[row].allowed, self.index) && keep(&self.rows[row]);
        (0..self.rows.len()).filter(kept).collect()
    }

    /// Rows that allow no other kind put this one on every route.
    fn check_certain_rooms(&self) -> Checked {
        let certain = self.rows_where(|row| row.allowed == bit(self.index));
        let refuse = |rule: Rule, rows: &[usize]| {
            let fixed = rows.iter().filter(|&&row| self.rows[row].is_fixed);
            let fixed = fixed.map(|&row| Rule::FixedRow(self.kind.kind(), row as u32));
            let fact = format!("{} can hold nothing else", name_rows(rows));
            conflict([rule].into_iter().chain(fixed).collect(), fact)
        };
        let mut streaks = certain.chunk_by(|row, next| row + 1 == *next);
        if let Some(streak) = streaks.find(|rows| rows.len() as u32 > self.kind.longest_streak()) {
            return refuse(self.kind.streak_rule(), streak);
        }
        if certain.len() as u32 > self.kind.on_every_route.most_or_max() {
            return refuse(self.kind.route_rule(), &certain);
        }
        Ok(())
    }

    fn check_route_minimum(&self) -> Checked {
        let (kind, least) = (self.kind, self.kind.on_every_route.least);
        let allowed = self.rows_where(|_| true);
        let mut rules = vec![kind.route_rule(), Rule::Rows(kind.kind())];
        if (allowed.len() as u32) < least {
            return match allowed[..] {
                [] => conflict(rules, "no row allows one"),
                [row] => conflict(rules, format!("only row {row} allows one")),
                _ => conflict(rules, format!("only {} allow one", name_rows(&allowed))),
            };
        }
        // A route through neighbouring rows must skip one after each longest streak.
        let period = kind.longest_streak().saturating_add(1);
        let stretches =
            allowed.chunk_by(|row, next| row + 1 == *next).map(|rows| rows.len() as u32);
        let fit: u32 = stretches.map(|rows| rows - rows / period).sum();
        if fit < least {
            rules.push(kind.streak_rule());
            let fact =
                format!("only {fit} fit in {}, since {}", name_rows(&allowed), kind.streak_rule());
            return conflict(rules, fact);
        }
        Ok(())
    }

    fn check_quota(&self, config: &MapConfig) -> Checked {
        let kind = self.kind;
        let free = self.rows_where(|row| !row.is_fixed);
        let (fewest_rooms, widest) = (config.height, widest_row(config));
        let space = free.len() as u32 * widest;
        if kind.quota(fewest_rooms).least > space {
            let fact = match space {
                0 => "no row outside the fixed ones allows one".into(),
                _ => format!("{} can hold only {space}", name_rows(&free)),
            };
            return conflict(vec![kind.quota_rule(), Rule::Rows(kind.kind())], fact);
        }
        let fixed = self.rows_where(|row| row.is_fixed).len() as u32;
        let most = kind.quota(widest * config.height).most_or_max();
        if kind.on_every_route.least.saturating_sub(fixed) > most {
            return conflict(
                vec![kind.route_rule(), kind.quota_rule()],
                kind.quota_rule().to_string(),
            );
        }
        Ok(())
    }
}

fn widest_row(config: &MapConfig) -> u32 {
    let has_trails = config.steer || config.side_trails > 0;
    if has_trails { config.width } else { config.width.min(config.walks) }
}

/// Checks the rules of all kinds together against the rooms that there are.
fn check_totals(config: &MapConfig, rows: &[RowPlan]) -> Checked {
    let kinds = || config.kinds.iter();
    let refuse = |rules: Vec<Rule>, fact: String| {
        let listed = rules.iter().map(Rule::to_string).collect::<Vec<_>>().join("; ");
        Err(MapError::Conflict { rules, explanation: format!("{fact} ({listed})") })
    };
    let route_rules = || {
        kinds().filter(|kind| !kind.on_every_route.is_open()).map(KindConfig::route_rule).collect()
    };
    let height = u64::from(config.height);

    let least: u64 = kinds().map(|kind| u64::from(kind.on_every_route.least)).sum();
    if least > height {
        return refuse(route_rules(), format!("routes need {least} rooms, but have only {height}"));
    }
    let most: u64 = kinds().map(|kind| u64::from(kind.on_every_route.most_or_max())).sum();
    if most < height {
        return refuse(
            route_rules(),
            format!("routes have {height} rooms, but kinds for only {most}"),
        );
    }

    let quota_rules = || {
        kinds().filter(|kind| kind.quota(u32::MAX).least > 0).map(KindConfig::quota_rule).collect()
    };
    let percent: f32 = kinds().filter_map(|kind| kind.share).sum();
    if percent > 100.001 {
        return refuse(
            quota_rules(),
            format!("the shares add up to {percent}%, more than all the rooms"),
        );
    }
    let space =
        rows.iter().filter(|row| !row.is_fixed).count() as u64 * u64::from(widest_row(config));
    let needed: u64 = kinds().map(|kind| u64::from(kind.quota(config.height).least)).sum();
    if needed > space {
        return refuse(
            quota_rules(),
            format!("{needed} rooms are needed, but only {space} can be free"),
        );
    }
    Ok(())
}

/// "row 3", or "rows 3, 5 to 7".
fn name_rows(rows: &[usize]) -> String {
    let stretches = rows.chunk_by(|row, next| row + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!("{first} to {last}"),
        _ => stretch[0].to_string(),
    });
    let noun = if rows.len() == 1 { "row" } else { "rows" };
    format!("{noun} {}", stretches.collect::<Vec<_>>().join(", "))
}
