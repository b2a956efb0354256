//! Each reader, with what must hold of whatever it accepts. The fuzzer runs these too.

use std::{cmp::Reverse, collections::BTreeMap};

use runmap::{
    Cell, MapConfig, MapGenerator, MapPreset, Run, RunMap, Seed, decode_text, from_ron,
    grid::Grid,
    level::{Examples, Level, LevelPreset, Recipe, Slicing},
    to_ron,
};

/// Sizes have tests of their own, and a large one is slow and no more.
const MOST_TILES: u64 = 2500;

pub struct Reader {
    pub name: &'static str,
    /// Gives `None` for a refusal, and panics at a fault.
    pub read: fn(&[u8]) -> Option<()>,
    /// Files that it accepts.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const CONFIGS: Reader = Reader {
    name: "configs",
    read: use_config,
    samples: || MapPreset::ALL.map(|preset| saved(&preset.config())).into(),
};

pub const RECIPES: Reader = Reader {
    name: "recipes",
    read: use_recipe,
    samples: || {
        let small =
            |recipe: Recipe| Recipe { floors: recipe.floors.min(3), ..recipe.sized(24, 18) };
        LevelPreset::ALL.map(|preset| saved(&small(preset.recipe()))).into()
    },
};

pub const LEVELS: Reader = Reader {
    name: "levels",
    read: |bytes| from_ron(bytes).ok().map(|level| use_level(&level)),
    samples: || {
        let recipe = Recipe { floors: 2, ..LevelPreset::Rooms.recipe().sized(18, 16) };
        vec![saved(&recipe.generate(1).unwrap())]
    },
};

pub const RUNS: Reader = Reader {
    name: "runs",
    read: use_run,
    samples: || {
        let config = MapConfig { width: 3, height: 3, walks: 2, ..MapConfig::default() };
        let mut run = Run::new(1, config).unwrap();
        run.move_to(run.open_rooms()[0]).unwrap();
        run.tag(run.position(), "seen").unwrap();
        vec![saved(&run)]
    },
};

pub const TEXTS: Reader =
    Reader { name: "texts", read: use_text, samples: || vec!["#####\n#.+$#\n#####\n".into()] };

pub const EXAMPLES: Reader =
    Reader { name: "examples", read: use_example, samples: || vec![EXAMPLE.into()] };

pub const MODELS: Reader = Reader {
    name: "models",
    read: use_recipe,
    samples: || {
        let (mut texts, mut pictures) = (Examples::default(), Examples::default());
        texts.add_text(EXAMPLE).unwrap();
        let picture = "###\n#.#\n###".parse::<Level>().unwrap().to_png();
        pictures.add_png(&picture, Slicing { tile_size: 8, ..Slicing::default() }).unwrap();
        vec![saved(&texts.recipe(Some("#")).unwrap()), saved(&pictures.recipe(None).unwrap())]
    },
};

pub const ALL: [Reader; 7] = [CONFIGS, RECIPES, LEVELS, RUNS, TEXTS, EXAMPLES, MODELS];

const EXAMPLE: &str = "--------\n--------\n--------\n---##---\n##-#####\n";

fn saved(value: &impl serde::Serialize) -> Vec<u8> {
    to_ron(value).unwrap().into()
}

fn use_config(bytes: &[u8]) -> Option<()> {
    let config: MapConfig = from_ron(bytes).ok()?;
    assert_eq!(from_ron(saved(&config)).as_ref(), Ok(&config));
    (u64::from(config.width * config.height) < MOST_TILES).then_some(())?;
    let map = MapGenerator::new(&config).ok()?.generate(1).unwrap();
    assert_eq!(config.check(&map), []);
    use_map(&map);
    Some(())
}

fn use_map(map: &RunMap) {
    assert_eq!(from_ron(saved(map)).as_ref(), Ok(map));
    // Lists of edges may follow the picture, which ends with the source.
    let readout = map.to_string();
    let source = readout.lines().nth(2 * map.height() as usize + 2).unwrap();
    assert_eq!(source.trim(), map.glyph(map.source()).unwrap().to_string());
    roxmltree::Document::parse(&map.to_svg()).unwrap();
}

fn use_run(bytes: &[u8]) -> Option<()> {
    let mut run: Run = from_ron(bytes).ok()?;
    assert_eq!(from_ron(saved(&run)).as_ref(), Ok(&run));
    use_map(run.map());
    run.release();
    // Where edges are two-way, always taking the first open room would go round in circles.
    let mut visits = BTreeMap::<Cell, u32>::new();
    while !run.is_at_sink() {
        let open = run.open_rooms().into_iter();
        let room = open.min_by_key(|room| (visits.get(room).copied(), Reverse(room.row))).unwrap();
        let count = visits.entry(room).or_default();
        *count += 1;
        assert!(*count < 10_000, "no sink can be reached");
        run.move_to(room).unwrap();
        run.release();
    }
    Some(())
}

fn use_recipe(bytes: &[u8]) -> Option<()> {
    let recipe: Recipe = from_ron(bytes).ok()?;
    let sides = [recipe.width, recipe.height, recipe.floors].map(u64::from);
    (sides.into_iter().fold(1, u64::saturating_mul) < MOST_TILES).then_some(())?;
    let level = recipe.generate(1).ok()?;
    assert_eq!((level.width(), level.height()), (recipe.width, recipe.height));
    use_level(&level);
    let mut replay = recipe.record(1).unwrap();
    assert_eq!(replay.level(), &level);
    let last = replay.frame_count() - 1;
    assert!((0..=last).all(|frame| replay.floor(frame) < level.floor_count()));
    assert_eq!(replay.seek(last - 1).to_string(), level.to_string());
    Some(())
}

fn use_level(level: &Level) {
    assert_eq!(from_ron(saved(level)).as_ref(), Ok(level));
    if u64::from(level.bounds().size() * level.floor_count()) < MOST_TILES {
        roxmltree::Document::parse(&level.to_tmx("tiles.png")).unwrap();
        _ = (level.is_connected(), level.to_gridmapper());
    }
}

fn use_text(bytes: &[u8]) -> Option<()> {
    let text = decode_text(bytes).ok()?;
    assert_eq!(Seed::from_text(&Seed::from_text(&text).to_string()), Seed::from_text(&text));
    let grid: Grid<char> = text.parse().ok()?;
    assert_eq!(grid.to_string().lines().count(), grid.height() as usize);
    text.parse().ok().map(|level| use_level(&level))
}

fn use_example(bytes: &[u8]) -> Option<()> {
    let mut examples = Examples::default();
    examples.add_text(bytes).ok()?;
    assert!(examples.to_string().starts_with("1 example"));
    use_recipe(&saved(&examples.recipe(bytes.contains(&b'#').then_some("#")).ok()?))
}
