//! Levels from Markov chains: in style, and finishable.

use std::collections::{BTreeMap, BTreeSet};

use runmap::level::{Corner, Examples, Level, LevelPreset, Markov, Movement, Recipe, Side, Step};

type Rows = Vec<Vec<char>>;

pub fn rows(text: &str) -> Rows {
    text.lines().map(|line| line.chars().collect()).collect()
}

fn windows(level: &Rows) -> impl Iterator<Item = [char; 4]> {
    level.windows(2).flat_map(|pair| {
        (1..pair[0].len()).map(move |x| [pair[0][x - 1], pair[0][x], pair[1][x - 1], pair[1][x]])
    })
}

pub fn chain(recipe: &mut Recipe) -> &mut Markov {
    let Step::Markov { chain } = &mut recipe.steps[0] else { unreachable!() };
    chain
}

fn examples_of(recipe: &Recipe) -> Vec<Rows> {
    chain(&mut recipe.clone()).examples.iter().map(|example| rows(&example.join("\n"))).collect()
}

/// Follows the route under a plain reading of the movement model, with each arc's state in hand.
fn assert_route_finishes(level: &Level, solid: &str, goal_column: i32) {
    let (tiles, arcs) = (rows(&level.to_string()), Movement::default().arcs);
    let is_solid = |(x, y): (i32, i32)| {
        tiles
            .get(y as usize)
            .and_then(|row| row.get(x as usize))
            .map(|glyph| solid.contains(*glyph))
    };
    let route: Vec<_> = level.route().iter().map(|spot| (spot.x, spot.y)).collect();
    assert!(
        route[0].1 == 2
            && route.last().unwrap().0 == goal_column
            && route.iter().all(|&tile| is_solid(tile) == Some(false))
    );

    let mut in_flight: Vec<(usize, usize, i32)> = Vec::new();
    for &[(x, y), to] in route.array_windows() {
        let is_standing = is_solid((x, y + 1)) == Some(true);
        in_flight.extend(
            (0..arcs.len()).flat_map(|arc| [(arc, 0, 1), (arc, 0, -1)]).filter(|_| is_standing),
        );
        in_flight.retain_mut(|(arc, step, facing)| {
            let Some(point) = arcs[*arc].get(*step) else { return false };
            let before = step.checked_sub(1).map_or((0, 0), |step| arcs[*arc][step]);
            *step += 1;
            to == (x + *facing * (point.0 - before.0), (y - (point.1 - before.1)).max(0))
        });
        let plain: &[_] = if is_standing {
            &[(1, 0), (-1, 0)]
        } else {
            &[(0, 1), (1, 1), (-1, 1), (1, 2), (-1, 2)]
        };
        let is_move = plain.contains(&(to.0 - x, to.1 - y)) || !in_flight.is_empty();
        assert!(
            is_move && y + 1 < tiles.len() as i32,
            "seed {}: ({x}, {y}) to {to:?}\n{level}",
            level.seed()
        );
    }
}

const SOLID: &str = "#%X=";

#[test]
fn the_platformer_has_ground_and_sky_and_only_windows_that_were_seen() {
    let recipe = LevelPreset::Platformer.recipe();
    let seen: BTreeSet<_> = examples_of(&recipe)
        .iter()
        .flat_map(|example| windows(example).collect::<Vec<_>>())
        .collect();
    for level in (0..200).map(|seed| recipe.generate(seed).unwrap()) {
        assert_route_finishes(&level, SOLID, 99);
        let tiles = rows(&level.to_string());
        assert!(
            windows(&tiles).all(|window| seen.contains(&window)),
            "seed {}\n{level}",
            level.seed()
        );
        assert!(
            tiles[13][0] == '%' && tiles[13].iter().filter(|&&glyph| glyph == '%').count() > 40
        );
        assert!(
            tiles[..2].iter().flatten().all(|glyph| !SOLID.contains(*glyph)),
            "ground in the sky\n{level}"
        );
    }
}

#[test]
fn every_corner_direction_neighbourhood_and_size_decides_every_tile() {
    let corners = [Corner::BottomLeft, Corner::BottomRight, Corner::TopLeft, Corner::TopRight];
    let neighbourhoods = [
        vec![(0, -1), (-1, 0), (-1, -1)],
        vec![(0, -1), (-1, 0), (-1, -1), (1, -1), (-2, 0)],
        vec![(0, -1)],
    ];
    for (number, (width, height)) in
        [(100, 14), (37, 22), (60, 9), (9, 14)].into_iter().cycle().take(48).enumerate()
    {
        let mut recipe = LevelPreset::Platformer.recipe().sized(width, height);
        let settings = chain(&mut recipe);
        (settings.corner, settings.by_columns) = (corners[number / 4 % 4], number % 3 == 1);
        (settings.neighbours, settings.bands) =
            (neighbourhoods[number / 16].clone(), (number % 5 == 4).then_some(4));
        (settings.look_ahead, settings.retries) = (number as u32 % 4, number as u32 % 7);
        let level =
            recipe.generate(number as u64).unwrap_or_else(|error| panic!("{number}: {error}"));
        assert_route_finishes(&level, SOLID, width as i32 - 1);
        assert!(
            level.floor(0).unwrap().cells().iter().all(|tile| !tile.is_built_in()),
            "{number}\n{level}"
        );
    }
}

#[test]
fn filling_starts_from_the_examples_own_corner() {
    let mut examples = Examples::default();
    examples.add_text("a----b\n------\n------\nc----d").unwrap();
    for (corner, (x, y), glyph) in [
        (Corner::TopLeft, (0, 0), 'a'),
        (Corner::TopRight, (29, 0), 'b'),
        (Corner::BottomLeft, (0, 7), 'c'),
    ] {
        let mut recipe = examples.recipe(None).unwrap().sized(30, 8);
        chain(&mut recipe).corner = corner;
        assert_eq!(rows(&recipe.generate(1).unwrap().to_string())[y][x], glyph);
    }
}

#[test]
fn counts_are_bounded_and_the_goal_may_be_on_the_left() {
    let mut recipe = LevelPreset::Platformer.recipe();
    chain(&mut recipe).counts = vec![('e', (..=1).into()), ('o', (14..=16).into())];
    chain(&mut recipe).movement =
        Some(Movement { start: (-3, 2), goal: Side::Left, ..Movement::default() });
    for level in (0..20).map(|seed| recipe.generate(seed).unwrap()) {
        assert_route_finishes(&level, SOLID, 0);
        let text = level.to_string();
        assert!(text.matches('e').count() <= 1 && (14..=16).contains(&text.matches('o').count()));
    }
    chain(&mut recipe).counts = vec![('^', (1000..).into())];
    assert!(
        recipe
            .generate(1)
            .unwrap_err()
            .to_string()
            .contains("`^` cannot be placed: the level needs at least 1000")
    );
}

#[test]
fn examples_that_cannot_be_finished_still_teach_levels_that_can() {
    let mut examples = Examples::default();
    let wall = "-------------#------------\n".repeat(7);
    examples.add_text(format!("{wall}#####--###################")).unwrap();
    examples
        .add_text(format!("{}###------------######", "---------------------\n".repeat(5)))
        .unwrap();
    let recipe = examples.recipe(Some("#")).unwrap().sized(5000, 8);
    assert_route_finishes(&recipe.generate(1).unwrap(), "#", 4999);

    let mut sealed = Examples::default();
    sealed.add_text("#####\n#####\n#####\n#####").unwrap();
    assert!(
        sealed
            .recipe(Some("#"))
            .unwrap()
            .generate(1)
            .unwrap_err()
            .to_string()
            .contains("no further than column 2")
    );
}

#[test]
fn a_replay_shows_the_steps_back() {
    let recipe = LevelPreset::Platformer.recipe();
    let captions: BTreeSet<String> = (0..30)
        .map(|seed| recipe.record(seed).unwrap())
        .flat_map(|replay| {
            (0..replay.frame_count()).map(move |frame| replay.caption(frame).to_owned())
        })
        .collect();
    for wanted in ["a step back along the line", "a step back diagonally", "The player is stuck"] {
        assert!(captions.iter().any(|caption| caption.contains(wanted)), "{wanted}");
    }
}

/// The longest run of columns that `level` shares with `example`.
fn longest_copy(level: &Rows, example: &Rows) -> usize {
    let columns = |level: &Rows| {
        (0..level[0].len())
            .map(|x| level.iter().map(|row| row[x]).collect())
            .collect::<Vec<String>>()
    };
    let (theirs, mut runs, mut longest) = (columns(example), vec![0; example[0].len() + 1], 0);
    for column in columns(level) {
        (0..theirs.len())
            .rev()
            .for_each(|x| runs[x + 1] = if theirs[x] == column { runs[x] + 1 } else { 0 });
        longest = longest.max(*runs.iter().max().unwrap());
    }
    longest
}

#[test]
#[ignore = "needs the corpus, in the folder that RUNMAP_CORPUS names"]
fn levels_learned_from_the_corpus_are_finishable_and_in_style() {
    let (solid, corpus) = ("XSQ?<>[]Bb", crate::learning::corpus("smb"));
    let recipe = corpus.recipe(Some(solid)).unwrap().sized(200, 14);
    let (examples, levels): (_, Vec<_>) =
        (examples_of(&recipe), (0..1000).map(|seed| recipe.generate(seed).unwrap()).collect());
    levels.iter().for_each(|level| assert_route_finishes(level, solid, 199));
    let levels: Vec<_> = levels.iter().map(|level| rows(&level.to_string())).collect();
    assert_eq!(examples.len(), 15);

    for (seed, level) in levels.iter().enumerate() {
        let at =
            |x: usize, y: usize| level.get(y).and_then(|row| row.get(x)).copied().unwrap_or(' ');
        let is_whole = |(x, y): (usize, usize)| match at(x, y) {
            '<' => at(x + 1, y) == '>',
            '[' => at(x + 1, y) == ']' && "<[".contains(at(x, y.wrapping_sub(1))),
            '>' => at(x.wrapping_sub(1), y) == '<',
            ']' => at(x.wrapping_sub(1), y) == '[',
            _ => true,
        };
        assert!(
            (0..2800).map(|cell| (cell % 200, cell / 200)).all(is_whole),
            "seed {seed} has a broken pipe"
        );
    }
    let seen: BTreeSet<_> =
        examples.iter().flat_map(|example| windows(example).collect::<Vec<_>>()).collect();
    let unseen = levels.iter().flat_map(windows).filter(|window| !seen.contains(window)).count()
        as f64
        / (1000.0 * 199.0 * 13.0);
    let shares = |levels: &[Rows]| {
        let (mut shares, all) =
            (BTreeMap::<char, f64>::new(), levels.iter().flatten().flatten().count() as f64);
        levels
            .iter()
            .flatten()
            .flatten()
            .for_each(|&glyph| *shares.entry(glyph).or_default() += 1.0 / all);
        shares
    };
    let ours = shares(&levels);
    let drift: Vec<_> = shares(&examples)
        .into_iter()
        .filter(|share| share.1 >= 0.005)
        .map(|(glyph, share)| (glyph, ours[&glyph] / share))
        .collect();
    let with_pit = levels
        .iter()
        .filter(|level| (0..200).any(|x| level.iter().all(|row| !solid.contains(row[x]))))
        .count();
    let copied = levels
        .iter()
        .map(|level| examples.iter().map(|example| longest_copy(level, example)).max().unwrap())
        .sum::<usize>() as f64
        / 1000.0;
    println!("unseen {unseen}, shares {drift:?}, with a pit {with_pit}, copied {copied}");
    assert!(
        unseen < 0.001
            && drift.iter().all(|share| (share.1 - 1.0).abs() <= 0.25)
            && with_pit >= 900
            && copied < 25.0
    );
}
