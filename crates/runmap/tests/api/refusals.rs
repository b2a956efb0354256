//! Configs that cannot work are refused in a designer's words.

use runmap::{ForkRule, KindConfig, MapConfig, MapError, MapPreset, Row, Rule};

fn refusal(preset: MapPreset, edit: impl FnOnce(&mut MapConfig)) -> MapError {
    let mut config = preset.config();
    edit(&mut config);
    config.generate(0).unwrap_err()
}

#[track_caller]
fn assert_says(edit: impl FnOnce(&mut MapConfig), message: &str) {
    assert_eq!(refusal(MapPreset::Fair, edit).to_string(), message);
}

#[test]
fn values_past_the_limits_name_the_limit() {
    assert_says(|c| c.width = 65, "`width` is 65, but must be from 1 to 64");
    assert_says(|c| c.height = u32::MAX, "`height` is 4294967295, but must be from 1 to 1024");
    assert_says(|c| c.walks = 0, "`walks` is 0, but must be from 1 to 1024");
    assert_says(|c| c.kinds.clear(), "`kinds` is a list of 0, but must be a list of 1 to 64");
    assert_says(
        |c| c.kinds[1].share = Some(f32::NAN),
        "`kinds[1].share` is NaN, but must be from 0 to 100",
    );
    assert_says(
        |c| c.kinds[1].name = "Fight".into(),
        "`kinds[1].name` is \"Fight\", but must be unlike every other kind's",
    );
    assert_says(
        |c| c.kinds[1].fixed_rows.push(Row::FromStart(15)),
        "`kinds[1].fixed_rows` is FromStart(15), but must be within the 15 rows of the map",
    );
    assert_says(
        |c| c.kinds[4].on_every_route.least = 4,
        "`kinds[4].on_every_route` is 4 to 3, but must be a least that is not above its most",
    );
}

#[test]
fn conflicts_are_explained() {
    assert_says(
        |c| c.kinds[3].rows.clear(),
        "every route needs 2 `rest`, but only row 14 allows one",
    );
    assert_says(
        |c| c.walks = 1,
        "first rooms number at least 2, but each needs a walk and `walks` is 1",
    );
    assert_says(|c| c.width = 1, "first rooms number at least 2, but `width` is 1");
    assert_says(
        |c| c.kinds[3].on_every_route.least = 6,
        "every route needs 6 `rest`, but only 5 fit in rows 5 to 7, 9 to 12, 14, since `rest` never follows itself",
    );
    assert_says(
        |c| c.kinds[3].fixed_rows.push(Row::FromEnd(1)),
        "`rest` never follows itself, but rows 13 to 14 can hold nothing else",
    );
    assert_says(
        |c| c.kinds[5].count.least = 1,
        "the map needs at least 1 `treasure`, but no row outside the fixed ones allows one \
         (given that row 8 is all `treasure`)",
    );
    assert_says(
        |c| c.kinds[4].count.most = Some(0),
        "every route has 1 to 3 `shop`, but the map needs exactly 0 `shop`",
    );
    assert_says(
        |c| c.kinds = vec![KindConfig::new("a").rows(Row::FromStart(1), Row::FromEnd(0))],
        "row 0 is neither fixed nor among the `rows` of any kind",
    );
}

#[test]
fn a_conflict_lists_no_more_rules_than_are_at_odds() {
    let error = refusal(MapPreset::Spire, |config| config.kinds[1].share = Some(90.0));
    let MapError::Conflict { rules, .. } = error else { panic!("{error}") };
    assert!(rules.contains(&Rule::Share("event".into(), 90.0)) && rules.len() <= 3, "{rules:?}");
}

#[test]
fn a_search_that_fails_names_the_rules_at_odds() {
    let at_odds = |edit: fn(&mut MapConfig)| match refusal(MapPreset::Default, edit) {
        MapError::NotFound { rules, .. } => rules,
        other => panic!("{other}"),
    };
    let rules = at_odds(|c| c.most_forced_moves = Some(0));
    assert!(rules.contains(&Rule::ForcedMoves(0)) && rules.len() <= 2, "{rules:?}");
    let rules = at_odds(|c| {
        (c.kinds, c.most_forced_moves) = (vec![KindConfig::new("a")], Some(5));
    });
    assert_eq!(rules, [Rule::Forks(ForkRule::NotAllSame), Rule::ForcedMoves(5)]);
}

#[test]
fn one_kind_works_on_a_shape_with_no_fork() {
    let config = MapConfig { kinds: vec![KindConfig::new("a")], walks: 40, ..MapConfig::default() };
    assert_eq!(config.generate(0).unwrap().stats().longest_forced_run, 14);
}
