//! Configs and recipes that are arbitrary in every field at once give a valid result or an error.

use runmap::{Seed, SeedRng};

use crate::{
    extremes::count_accepted,
    readers::{CONFIGS, RECIPES},
};

/// Each line is a name and its choices. `<name>` stands for one of them, `<name*>` for a list, and
/// `{text}` may be left out. `«` and `»` stand for RON's own braces.
const GRAMMAR: &str = include_str!("../fixtures/arbitrary.txt");

fn expand(pattern: &str, rng: &mut SeedRng) -> String {
    let Some(open) = pattern.find(['<', '{']) else { return pattern.into() };
    let is_optional = pattern[open..].starts_with('{');
    let (inner, rest) =
        pattern[open + 1..].split_once(if is_optional { '}' } else { '>' }).unwrap();
    let middle = match inner.strip_suffix('*') {
        _ if is_optional => expand(if rng.chance(1, 2) { inner } else { "" }, rng),
        Some(item) => (0..rng.below(5)).map(|_| choose(item, rng) + ",").collect(),
        None => choose(inner, rng),
    };
    [&pattern[..open], &middle, &expand(rest, rng)].concat()
}

fn choose(name: &str, rng: &mut SeedRng) -> String {
    let lines = GRAMMAR.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    let choices: Vec<_> = lines.flat_map(|line| line.split(" | ")).collect();
    expand(rng.pick(&choices).unwrap(), rng)
}

/// `RUNMAP_CASES` makes a long run of it.
fn arbitrary(name: &str) -> impl Iterator<Item = Vec<u8>> {
    let cases = std::env::var("RUNMAP_CASES").map_or(3000, |cases| cases.parse().unwrap());
    (0..cases).map(move |seed| {
        choose(name, &mut Seed(seed).rng()).replace('«', "{").replace('»', "}").into()
    })
}

#[test]
fn arbitrary_configs() {
    assert!(count_accepted(arbitrary("config"), &CONFIGS) > 300);
}

#[test]
fn arbitrary_recipes() {
    assert!(count_accepted(arbitrary("recipe"), &RECIPES) > 300);
}
