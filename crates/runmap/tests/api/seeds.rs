//! Seeds and their streams.

use std::collections::BTreeSet;

use rand::RngExt;
use runmap::{Seed, SeedRng};

#[test]
fn typed_text_ignores_case_and_outer_spaces() {
    assert_eq!(Seed::from_text(" 42\r\n"), Seed(42));
    assert_eq!(Seed::from_text("18446744073709551615"), Seed(u64::MAX));
    assert_eq!(Seed::from_text("ÉLAN vital "), Seed::from_text("élan Vital"));
    let others = ["", "-1", "18446744073709551616", "élan  vital", "4 2"].map(Seed::from_text);
    assert_eq!(BTreeSet::from(others).len(), others.len());
}

#[test]
fn toml_gives_a_seed_as_a_number_or_as_text() {
    #[derive(serde::Deserialize)]
    struct Settings {
        seed: Seed,
    }
    let read = |text: &str| toml::from_str::<Settings>(text).map(|settings| settings.seed);
    assert_eq!(read("seed = 42"), Ok(Seed(42)));
    assert_eq!(read("seed = 0"), Ok(Seed(0)));
    assert_eq!(read("seed = 9223372036854775807"), Ok(Seed(u64::MAX / 2)));
    assert_eq!(read("seed = 'ember'"), Ok(Seed::from_text("ember")));
    for error in [
        read("seed = -7").unwrap_err().to_string(),
        runmap::from_ron::<Seed>("-7").unwrap_err().to_string(),
        serde_json::from_str::<Seed>("-7").unwrap_err().to_string(),
    ] {
        assert!(error.contains("`-7`") && error.contains("a whole number from 0 up"), "{error}");
    }
}

#[test]
fn derived_seeds_do_not_collide() {
    let mut seeds = BTreeSet::new();
    for (seed, one, other) in (0..8000).map(|n| (Seed(n / 400), n / 20 % 20, n % 20)) {
        assert!(seeds.insert(seed.numbered(one).numbered(other)));
        assert!(seeds.insert(seed.named(&format!("{one} {other}"))));
    }
}

#[test]
fn a_generator_saves_its_position() {
    let mut rng = Seed(7).rng();
    for drawn in 0..200 {
        let mut from_text: SeedRng =
            serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
        let mut from_bytes: SeedRng =
            postcard::from_bytes(&postcard::to_allocvec(&rng).unwrap()).unwrap();
        let next = rng.range(..);
        assert_eq!([from_text.range(..), from_bytes.range(..)], [next; 2], "after {drawn} draws");
    }
}

#[test]
fn a_generator_works_with_rand() {
    let rolls: BTreeSet<u8> =
        Seed(1).rng().random_iter::<u8>().map(|byte| byte % 6).take(100).collect();
    assert_eq!(rolls.len(), 6);
}

#[test]
fn sampling_covers_exactly_what_is_asked_for() {
    let mut rng = Seed(3).rng();
    let mut drawn =
        |draw: fn(&mut SeedRng) -> i32| (0..300).map(|_| draw(&mut rng)).collect::<BTreeSet<_>>();
    assert_eq!(drawn(|rng| rng.range(-2..=1)), [-2, -1, 0, 1].into());
    assert_eq!(drawn(|rng| rng.range(5..7)), [5, 6].into());
    assert_eq!(drawn(|rng| rng.range(5..5)), [5].into());
    assert_eq!(drawn(|rng| *rng.pick_weighted(&[0, 1, 2], |&n| n as u32).unwrap()), [1, 2].into());
    assert_eq!(
        drawn(|rng| *rng.pick_weighted(&[0, 1, 2], |_| u32::MAX).unwrap()),
        [0, 1, 2].into()
    );
    let orders = drawn(|rng| {
        let mut digits = [1, 2, 3];
        rng.shuffle(&mut digits);
        digits[0] * 100 + digits[1] * 10 + digits[2]
    });
    assert_eq!(orders, [123, 132, 213, 231, 312, 321].into());
    assert_eq!(rng.pick::<u8>(&[]), None);
    assert_eq!(rng.pick_weighted(&[1, 2], |_| 0), None);
}
