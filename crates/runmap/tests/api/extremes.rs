//! Any file gives a result or a clear error: each number at its extremes, each list emptied, and
//! bytes changed at random.

use std::panic::catch_unwind;

use runmap::{
    MapConfig, MapPreset, Run, RunMap, Seed, from_ron,
    level::{Examples, Level, LevelPreset, Recipe},
    to_ron,
};

const EXTREMES: [&str; 12] = [
    "0",
    "1",
    "2",
    "-1",
    "101",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "NaN",
    "1e30",
    "-1e30",
];

/// `text` with one number at an extreme, or with one list emptied, in every way.
fn at_extremes(text: &str) -> Vec<String> {
    let mut spans = Vec::new();
    let (mut lists, mut is_quoted, mut after) = (Vec::new(), false, 0);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted || at < after => {}
            '[' => lists.push(at + 1),
            ']' => spans.extend(lists.pop().map(|first| (first..at, &[""][..]))),
            '0'..='9' => {
                after = at + text[at..].find(|next| !matches!(next, '0'..='9' | '.')).unwrap();
                spans.push((at..after, &EXTREMES[..]));
            }
            _ => {}
        }
    }
    let changed = spans.into_iter().flat_map(|(span, values)| {
        values.iter().map(move |value| [&text[..span.start], value, &text[span.end..]].concat())
    });
    changed.collect()
}

/// Gives how many of `texts` were accepted.
fn count_accepted(texts: impl IntoIterator<Item = String>, read: fn(&str) -> Option<()>) -> usize {
    let is_accepted = |text: &String| {
        catch_unwind(|| read(text)).unwrap_or_else(|_| panic!("this panics:\n{text}")).is_some()
    };
    texts.into_iter().filter(is_accepted).count()
}

fn use_config(text: &str) -> Option<()> {
    let config: MapConfig = from_ron(text).ok()?;
    let map = config.generate(1).ok()?;
    assert_eq!(from_ron::<RunMap>(to_ron(&map).unwrap()), Ok(map));
    Some(())
}

fn use_recipe(text: &str) -> Option<()> {
    // Sizes have tests of their own, and a large one is slow and no more.
    let recipe = from_ron::<Recipe>(text)
        .ok()
        .filter(|recipe| u64::from(recipe.width) * u64::from(recipe.height) < 5000)?;
    let level = recipe.generate(1).ok()?;
    assert_eq!((level.width(), level.height()), (recipe.width, recipe.height));
    assert_eq!(from_ron::<Level>(to_ron(&level).unwrap()), Ok(level));
    Some(())
}

fn use_level(text: &str) -> Option<()> {
    let level: Level = from_ron(text).ok()?;
    assert!(level.to_tmx("tiles.png").contains("<layer"));
    _ = (level.is_connected(), level.to_gridmapper());
    Some(())
}

fn use_run(text: &str) -> Option<()> {
    let mut run: Run = from_ron(text).ok()?;
    assert!(run.map().to_svg().contains("<svg"));
    run.release();
    run.open_rooms().first().into_iter().for_each(|&room| _ = run.move_to(room).unwrap());
    Some(())
}

fn use_text(text: &str) -> Option<()> {
    assert_eq!(Seed::from_text(&Seed::from_text(text).to_string()), Seed::from_text(text));
    _ = text.parse::<Level>().map(|level| level.is_connected());
    let mut examples = Examples::default();
    examples.add_text(text).ok()?;
    examples.recipe(Some("#")).ok()?.generate(1).ok().map(drop)
}

fn configs() -> Vec<String> {
    MapPreset::ALL.map(|preset| to_ron(&preset.config()).unwrap()).into()
}

fn recipes() -> Vec<String> {
    LevelPreset::ALL.map(|preset| to_ron(&preset.recipe().sized(24, 18)).unwrap()).into()
}

fn saved_level() -> String {
    to_ron(&Recipe { floors: 2, ..LevelPreset::Rooms.recipe().sized(18, 16) }.generate(1).unwrap())
        .unwrap()
}

fn saved_run() -> String {
    let mut run =
        Run::new(1, MapConfig { width: 3, height: 3, walks: 2, ..MapConfig::default() }).unwrap();
    run.move_to(run.open_rooms()[0]).unwrap();
    to_ron(&run).unwrap()
}

#[test]
fn configs_at_their_extremes() {
    configs().iter().for_each(|text| assert!(count_accepted(at_extremes(text), use_config) > 10));
}

#[test]
fn recipes_at_their_extremes() {
    recipes().iter().for_each(|text| assert!(count_accepted(at_extremes(text), use_recipe) > 10));
}

#[test]
fn saves_at_their_extremes() {
    assert!(count_accepted(at_extremes(&saved_level()), use_level) > 10);
    assert!(count_accepted(at_extremes(&saved_run()), use_run) > 10);
}

/// `RUNMAP_FUZZ_CASES` makes a long run of it.
#[test]
fn files_with_random_changes() {
    let cases = std::env::var("RUNMAP_FUZZ_CASES").map_or(400, |cases| cases.parse().unwrap());
    let example = "--------\n--------\n--------\n---##---\n##-#####\n".to_owned();
    let readers: [(_, fn(&str) -> _); 5] = [
        (configs(), use_config),
        (recipes(), use_recipe),
        (vec![saved_level()], use_level),
        (vec![saved_run()], use_run),
        (vec![example, "18446744073709551615\n".into()], use_text),
    ];
    let (mut rng, strangers) =
        (Seed(cases).rng(), ['0', '1', '9', '-', '#', '\n', '\r', ' ', 'é', '\u{feff}', '\0', '"']);
    for (texts, read) in readers {
        let changed = (0..cases).map(|_| {
            let mut letters: Vec<_> = rng.pick(&texts).unwrap().chars().collect();
            for _ in 0..=rng.below(3) {
                let [at, other] = [(); 2].map(|()| rng.below(letters.len() as u32) as usize);
                // Most changes to a name are refused at once, so digits get more than their share.
                let digit = letters[at..]
                    .iter()
                    .position(char::is_ascii_digit)
                    .map_or(at, |more| at + more);
                match rng.below(6) {
                    0 => letters[at] = *rng.pick(&strangers).unwrap(),
                    1 => letters[at] = letters[other],
                    2 => _ = letters.remove(at),
                    3 => letters.insert(digit, char::from_digit(rng.below(10), 10).unwrap()),
                    _ => letters[digit] = char::from_digit(rng.below(10), 10).unwrap(),
                }
            }
            String::from_iter(letters)
        });
        assert!(count_accepted(changed, read) > 0);
    }
}
