//! What a seed gives must never change by accident.

use runmap::{Layout, MapPreset, Run, Seed, level::LevelPreset};

/// FNV-1a.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

fn results() -> Vec<(String, u64)> {
    let mut results = Vec::new();
    for preset in MapPreset::ALL {
        let maps = (0..50).map(|seed| preset.config().generate(seed).unwrap().to_string());
        results.push((preset.to_string(), hash(&maps.collect::<String>())));
    }

    for preset in LevelPreset::ALL {
        let levels = (0..5)
            .map(|seed| serde_json::to_string(&preset.recipe().generate(seed).unwrap()).unwrap());
        results.push((preset.to_string(), hash(&levels.collect::<String>())));
    }

    let run = Run::from_seed("golden").with_act(MapPreset::Fair).unwrap();
    let map = run.maps().last().unwrap();
    let layout = Layout::new(map);
    let curves: Vec<_> = map.edges().map(|(from, to)| layout.curve(from, to)).collect();
    results.push(("second act's layout".into(), hash(&format!("{curves:?}"))));
    let seeds: Vec<_> = map.rooms().map(|room| map.room_seed(room).0).collect();
    results.push(("room seeds".into(), hash(&format!("{seeds:?}"))));

    let mut rng = Seed(42).named("loot").numbered(3).rng();
    let mut deck: Vec<u32> = (0..20).collect();
    rng.shuffle(&mut deck);
    let draws = (
        rng.range(-500..500),
        rng.pick(&deck),
        rng.pick_weighted(&deck, |&card| card),
        rng.chance(1, 2),
    );
    results.push(("sampling".into(), hash(&format!("{deck:?} {draws:?}"))));
    results
}

#[test]
fn seeds_give_what_they_gave() {
    let found: String =
        results().iter().map(|(name, hash)| format!("{hash:016x} {name}\n")).collect();
    assert!(
        found.lines().eq(include_str!("../fixtures/golden.txt").lines()),
        "A seed gives something else, which breaks games. If that is meant, say so in CHANGELOG.md \
         and put this in tests/fixtures/golden.txt:\n{found}"
    );
}
