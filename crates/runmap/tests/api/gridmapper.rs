//! Gridmapper links, read back by a small interpreter of its keystrokes, and the page of steps.

use std::collections::BTreeMap;

use runmap::level::{GridmapperError, Legend, Level, LevelPreset, Recipe, TileDef};

use crate::level_checker::{DOORS, Place, Plan};

#[derive(Default, Debug, PartialEq)]
struct Cell {
    floor: &'static str,
    /// The item on an edge, and that edge, with west as 0 and north as 1.
    edge: Option<(&'static str, usize)>,
    label: String,
}

fn interpret(link: &str) -> BTreeMap<Place, Cell> {
    let script = link.strip_prefix("https://campaignwiki.org/gridmapper.svg?").unwrap();
    assert!(
        link.len() <= 32_000
            && script.chars().all(|key| key.is_ascii_alphanumeric() || "(),%".contains(key))
    );
    let script = script.replace("%20", " ").replace("%22", "\"");
    let (mut keys, mut at, mut cells) =
        (script.chars().peekable(), (0, 0, 0), BTreeMap::<Place, Cell>::new());
    while let Some(key) = keys.next() {
        let mut count = |wanted: char| std::iter::from_fn(|| keys.next_if_eq(&wanted)).count();
        match key {
            ' ' => at.0 += 1,
            '(' => {
                let numbers: String = keys.by_ref().take_while(|&key| key != ')').collect();
                let numbers: Vec<i32> =
                    numbers.split(',').map(|number| number.parse().unwrap()).collect();
                at = (numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(at.2));
            }
            '"' => {
                cells.entry(at).or_default().label =
                    keys.by_ref().take_while(|&key| key != '"').collect();
            }
            'd' | 'w' => {
                let (side, variant) = (count(key), count('v'));
                let family = if key == 'd' {
                    ["door", "secret_door", "", "", "archway"]
                } else {
                    ["", "", "portcullis", "", ""]
                };
                cells.entry(at).or_default().edge = Some((family[variant], side));
            }
            _ => {
                let family: &[&str] = match key {
                    'f' => &["floor", "", "water"],
                    'o' => &["stairs_down", "stairs_up"],
                    't' => &["trap", "pit"],
                    'b' => &["statue"],
                    'p' => &["", "altar"],
                    'c' => &["chest", "bed", "table"],
                    other => panic!("{other:?} is an editor's command"),
                };
                let variant = count('v');
                assert_eq!(
                    std::mem::replace(&mut cells.entry(at).or_default().floor, family[variant]),
                    "",
                    "{at:?} is written twice"
                );
                at.0 += i32::from(key == 'f' && variant == 0);
            }
        }
    }
    cells
}

fn assert_shows(cells: BTreeMap<Place, Cell>, level: &Level) {
    let plan = Plan::of(level);
    assert_eq!(cells.len(), plan.places().filter(|&place| plan.name(place) != "wall").count());
    for (place @ (x, y, floor), cell) in cells {
        assert_eq!(cell.edge.map_or(cell.floor, |edge| edge.0), plan.name(place));
        if let Some((_, side)) = cell.edge {
            assert!(
                DOORS.contains(&plan.name(place))
                    && cell.floor == "floor"
                    && plan.is_open([(x - 1, y, floor), (x, y - 1, floor)][side])
            );
        }
        assert_eq!(
            cell.label,
            if Some(place) == plan.start {
                "S"
            } else if Some(place) == plan.exit {
                "X"
            } else {
                ""
            }
        );
    }
}

#[test]
fn links_read_back_as_their_levels() {
    for preset in [
        LevelPreset::Megadungeon,
        LevelPreset::MegadungeonClassic,
        LevelPreset::Vaults,
        LevelPreset::Islands,
        LevelPreset::Bsp,
    ] {
        for level in (0..3).map(|seed| preset.recipe().generate(seed).unwrap()) {
            let [link] = &level.to_gridmapper().unwrap()[..] else {
                panic!("{preset} needs several links")
            };
            assert_shows(interpret(link), &level);
        }
    }
}

#[test]
fn a_long_link_is_split_by_floor_and_a_long_floor_or_an_own_tile_is_an_error() {
    let level = Recipe { floors: 12, ..LevelPreset::Megadungeon.recipe() }.generate(1).unwrap();
    let links = level.to_gridmapper().unwrap();
    let floors = (0..).zip(&links).flat_map(|(floor, link)| {
        interpret(link).into_iter().map(move |((x, y, _), cell)| ((x, y, floor), cell))
    });
    assert_eq!(links.len(), 12);
    assert_shows(floors.collect(), &level);

    assert_eq!(
        LevelPreset::Caves.recipe().sized(400, 400).generate(1).unwrap().to_gridmapper(),
        Err(GridmapperError::TooLong(0))
    );
    let own = Level::from_glyphs(
        &"L".parse().unwrap(),
        Legend::with(&[TileDef::new("lava", 'L')]).unwrap(),
    )
    .unwrap();
    assert_eq!(own.to_gridmapper(), Err(GridmapperError::OwnTile("lava".into())));
}

#[test]
fn the_page_links_every_step_and_keeps_names_as_text() {
    let recipe: Recipe =
        runmap::from_ron(LevelPreset::Megadungeon.ron().replace("\"big_room\"", "\"<script>\""))
            .unwrap();
    let mut replay = recipe.record(1).unwrap();
    let page = replay.to_html();
    assert!(
        page.len() < 20_000_000 && !page.contains("<script") && page.contains("&lt;script&gt;")
    );

    let links: Vec<_> =
        page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(
        [links.len(), page.matches("src=\"data:image/png").count()],
        [replay.frame_count() - 1; 2]
    );
    for step in [1, links.len() / 2, links.len()] {
        assert_shows(interpret(links[step - 1]), replay.seek(step));
    }
}
