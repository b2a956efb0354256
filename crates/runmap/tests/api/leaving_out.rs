//! The rules that a refusal names, and configs that have only some rules.

use runmap::{Bounds, ForkRule, KindConfig, MapConfig, MapError, Row, RowSpan, Rule};

use crate::checker::fixed_kind;

/// The rules that `error` says are at odds, but for those that cannot be left out.
pub fn rules_at_odds(error: &MapError) -> Vec<Rule> {
    let rules = match error {
        MapError::Conflict { rules, .. } | MapError::NotFound { rules, .. } => rules,
        other => panic!("this refusal lists no rules: {other}"),
    };
    rules
        .iter()
        .filter(|rule| !matches!(rule, Rule::Size(..) | Rule::KnownKinds))
        .cloned()
        .collect()
}

/// `rules` with each left out in turn, and the one that is.
pub fn each_left_out(rules: &[Rule]) -> impl Iterator<Item = (&Rule, Vec<Rule>)> {
    rules.iter().map(|out| (out, rules.iter().filter(|&rule| rule != out).cloned().collect()))
}

/// `config` with its size, its kinds and `rules`, which must be its own, and no other rule.
pub fn with_only(config: &MapConfig, rules: &[Rule]) -> MapConfig {
    let mut bare = MapConfig {
        crossings: true,
        first_rooms: Some((1..).into()),
        most_forced_moves: None,
        forks: ForkRule::Any,
        ..config.clone()
    };
    for kind in &mut bare.kinds {
        (kind.rows, kind.fixed_rows) = (vec![RowSpan::default()], Vec::new());
        (kind.share, kind.count) = (None, Bounds::default());
        (kind.most_in_a_row, kind.on_every_route) = (None, Bounds::default());
    }
    for rule in rules {
        assert!(restore(rule, config, &mut bare), "\"{rule}\" is no rule of {config:?}");
    }
    bare
}

/// Copies `rule` from `config` to `bare`, and says whether `config` has it as it is worded.
fn restore(rule: &Rule, config: &MapConfig, bare: &mut MapConfig) -> bool {
    match rule {
        Rule::NoCrossings => {
            bare.crossings = false;
            !config.crossings
        }
        Rule::FirstRooms(bounds) => {
            bare.first_rooms = config.first_rooms;
            // With none stated, there are two.
            config.first_rooms.unwrap_or((2..).into()) == *bounds
        }
        Rule::ForcedMoves(most) => {
            bare.most_forced_moves = config.most_forced_moves;
            config.most_forced_moves == Some(*most)
        }
        Rule::Forks(forks) => {
            bare.forks = config.forks;
            config.forks == *forks
        }
        Rule::FixedRow(name, row) => {
            let (index, height) = (index_of(config, name), config.height as i32);
            bare.kinds[index].fixed_rows.push(Row::FromStart(*row));
            fixed_kind(&config.kinds, *row as i32, height) == Some(index)
        }
        Rule::Rows(name)
        | Rule::Share(name, _)
        | Rule::Count(name, _)
        | Rule::InARow(name, _)
        | Rule::OnEveryRoute(name, _) => {
            let index = index_of(config, name);
            restore_to_kind(rule, &config.kinds[index], &mut bare.kinds[index])
        }
        other => panic!("there is no way to leave out \"{other}\""),
    }
}

fn restore_to_kind(rule: &Rule, kind: &KindConfig, bare: &mut KindConfig) -> bool {
    match *rule {
        Rule::Share(_, percent) => {
            bare.share = kind.share;
            kind.share == Some(percent)
        }
        Rule::Count(_, bounds) => {
            bare.count = kind.count;
            kind.count == bounds
        }
        Rule::InARow(_, most) => {
            bare.most_in_a_row = kind.most_in_a_row;
            kind.most_in_a_row == Some(most)
        }
        Rule::OnEveryRoute(_, bounds) => {
            bare.on_every_route = kind.on_every_route;
            kind.on_every_route == bounds
        }
        _ => {
            // A row that is no longer fixed to the kind still allows it.
            let own_rows = kind.fixed_rows.iter().map(|&row| RowSpan { from: row, to: row });
            bare.rows = kind.rows.iter().copied().chain(own_rows).collect();
            true
        }
    }
}

fn index_of(config: &MapConfig, name: &str) -> usize {
    config.kinds.iter().position(|kind| kind.name == name).unwrap()
}
