//! The command, as a shell calls it.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Command, Stdio},
};

use runmap::{
    MapPreset, RunMap,
    level::{Level, LevelPreset, Recipe},
};

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runmap"));
    command.current_dir(folder).args(args.split(' '));
    command
}

fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}

fn run(args: &str) -> Outcome {
    finish(&mut command(Path::new("."), args))
}

#[test]
fn map_prints_what_the_library_gives() {
    let map = MapPreset::Spire.config().generate("ember").unwrap();
    assert_eq!(run("map Spire --seed EMBER").out, map.to_string());
    assert_eq!(run("map spire --seed ember --format svg").out, map.to_svg());
    assert_eq!(runmap::from_ron(run("map spire --seed ember --format RON").out), Ok(map));
}

#[test]
fn count_prints_one_json_document_a_line() {
    let out = run("map --seed 5 --count 3 --width 4 --height 2 --walks 1 --format json").out;
    let maps = out.lines().map(|line| serde_json::from_str::<RunMap>(line).unwrap());
    let found: Vec<_> = maps.map(|map| (map.seed().0, map.width(), map.room_count())).collect();
    assert_eq!(found, [(5, 4, 2), (6, 4, 2), (7, 4, 2)]);
}

#[test]
fn a_fresh_seed_is_shown_and_gives_the_same_map_again() {
    let fresh = run("map");
    assert_eq!(run(&format!("map --{}", fresh.err.trim())).out, fresh.out);
}

#[test]
fn every_listed_preset_prints_a_file_that_gives_its_maps() {
    let folder = tempfile::tempdir().unwrap();
    for name in MapPreset::ALL.map(MapPreset::name) {
        assert!(run("preset").out.lines().any(|line| line.trim().starts_with(name)));
        fs::write(folder.path().join("mine"), run(&format!("preset {name}")).out).unwrap();
        let from_file = finish(&mut command(folder.path(), "map mine --seed 1"));
        assert_eq!(from_file.out, run(&format!("map {name} --seed 1")).out);
    }
}

#[test]
fn failures_exit_1_and_wrong_usage_exits_2() {
    for (args, code, message) in [
        ("map spier", 1, "default, walks, spire, fair"),
        ("preset spier", 1, "default, walks, spire, fair"),
        ("map --width 65", 1, "from 1 to 64"),
        ("survey fair --height 3", 1, "every route needs 2 `rest`"),
        ("map Cargo.toml", 1, "Cargo.toml: line 1"),
        ("map --seed 1 -o no/such/folder", 1, "cannot write no/such/folder"),
        ("level bsp --width 5000 --height 5000", 1, "from 1 to 16777216"),
        ("level bsp --width 4", 1, "step 1 (Bsp)"),
        ("map --format pdf", 2, "text, ron, json, svg"),
        ("map --count 2 --format svg", 2, "one map"),
    ] {
        let outcome = run(args);
        assert_eq!((outcome.code, outcome.out.as_str()), (code, ""), "{args}");
        assert!(outcome.err.contains(message), "{args}: {}", outcome.err);
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.json");
    fs::write(&file, "old").unwrap();
    let failed = finish(&mut command(folder.path(), "map fair --height 4 --seed 0 -o out.json"));
    assert_eq!((failed.code, fs::read_to_string(&file).unwrap().as_str()), (1, "old"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    assert_eq!(finish(&mut command(folder.path(), "map --seed 0 -o out.json")).out, "");
    assert_eq!(fs::read_to_string(&file).unwrap(), run("map --seed 0 --format json").out);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut endless = command(Path::new("."), "map --seed 0 --count 1000000000");
    let mut child = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_survey_is_the_same_on_any_number_of_threads() {
    let on = |threads: &str| {
        let args = "survey fair --seed 3 --count 1500 --format json";
        finish(command(Path::new("."), args).env("RAYON_NUM_THREADS", threads)).out
    };
    let survey: serde_json::Value = serde_json::from_str(&on("1")).unwrap();
    assert_eq!(
        (survey["seeds"].as_u64(), survey["longest_forced_run"]["most"]["value"].as_f64()),
        (Some(1500), Some(2.0))
    );
    assert_eq!(on("1"), on("5"));
}

#[test]
fn level_prints_what_the_library_gives_and_a_tiled_map_gets_its_tileset() {
    let recipe = Recipe { floors: 2, ..LevelPreset::Caves.recipe().sized(30, 20) };
    let (level, args) =
        (recipe.generate(3).unwrap(), "level caves --seed 3 --width 30 --height 20 --floors 2");
    assert_eq!(run(args).out, level.to_string());
    assert_eq!(
        serde_json::from_str::<Level>(&run(&format!("{args} --format json")).out).unwrap(),
        level
    );

    assert_eq!(
        run(&format!("{args} --format gridmapper")).out.trim(),
        level.to_gridmapper().unwrap()[0]
    );
    assert_eq!(run(&format!("{args} --format html")).out, recipe.record(3).unwrap().to_html());

    let folder = tempfile::tempdir().unwrap();
    for file in ["a.png", "a.tmx"] {
        assert_eq!(finish(&mut command(folder.path(), &format!("{args} -o {file}"))).code, 0);
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("a.png") == level.to_png() && read("a.tileset.png") == level.tileset().to_png());
    assert!(read("a.tmx") == level.to_tmx("a.tileset.png").into_bytes());
}

#[test]
fn learn_writes_a_recipe_that_level_uses() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| finish(&mut command(folder.path(), args));
    let example = "------------\n------------\n------------\n-----##-----\n###-########\n";
    fs::write(folder.path().join("hill.txt"), example).unwrap();
    fs::write(
        folder.path().join("meadow.png"),
        include_bytes!("../../../assets/levels/meadow.png"),
    )
    .unwrap();

    let learned = run("learn hill.txt --solid # -o hill.level.ron");
    assert!(learned.code == 0 && learned.err.contains("12 x 5, with 2 distinct tiles"));
    let level: Level =
        runmap::from_ron(run("level hill.level.ron --seed 1 --width 90 --format ron").out).unwrap();
    assert_eq!(level.route().last().unwrap().x, 89);
    assert!(run("learn meadow.png -o meadow.level.ron").err.contains("14 distinct tiles"));

    let before = fs::read(folder.path().join("hill.level.ron")).unwrap();
    for (args, cause) in [
        ("learn meadow.png --tile-size 15 -o hill.level.ron", "1600 x 224"),
        ("learn hill.txt --solid Z -o hill.level.ron", "solid"),
        ("learn hill.txt -o hill.txt", "would replace the input"),
    ] {
        let refused = run(args);
        assert!(refused.code != 0 && refused.err.contains(cause), "{}", refused.err);
    }
    assert_eq!(fs::read(folder.path().join("hill.level.ron")).unwrap(), before);
}

#[test]
fn learn_drops_a_remainder_once_it_is_given_an_offset() {
    let learn = "learn ../../assets/levels/meadow.png --tile-size 15 -o -";
    assert!(run(learn).err.contains("give an offset"));
    for (offset, right, bottom) in [("0,0", 10, 14), ("3,0", 7, 14), ("0,4", 10, 10)] {
        let outcome = run(&format!("{learn} --offset {offset}"));
        let report = format!("dropped {right} pixel(s) at the right and {bottom} at the bottom");
        assert!(outcome.code == 0 && outcome.err.contains(&report), "{}", outcome.err);
        let recipe: Recipe = runmap::from_ron(outcome.out).unwrap();
        assert_eq!((recipe.width, recipe.height), (106, 14));
    }
}

#[test]
fn an_input_is_never_replaced_by_its_own_result() {
    let folder = tempfile::tempdir().unwrap();
    for (command_name, text) in [("map", MapPreset::Fair.ron()), ("level", LevelPreset::Bsp.ron())]
    {
        fs::write(folder.path().join("mine.ron"), text).unwrap();
        let outcome =
            finish(&mut command(folder.path(), &format!("{command_name} mine.ron -o ./mine.ron")));
        assert!(outcome.code == 2 && outcome.err.contains("would replace the input"));
        assert_eq!(fs::read_to_string(folder.path().join("mine.ron")).unwrap(), text);
    }
}

#[test]
fn an_ending_is_never_given_another_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args| finish(&mut command(folder.path(), args));
    assert!(run("map -o map.png").err.contains("use one of text, ron, json, svg"));
    assert_eq!(run("level bsp -o level.SVG").code, 2);
    assert_eq!(run("map --seed 1 -o -").out, run("map --seed 1").out);
    assert!(run("map bsp").err.contains("use `runmap level bsp`"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("../../docs/{page}.md")).unwrap();
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
fn the_manuals_commands_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("assets/levels")).unwrap();
    let picture = "assets/levels/meadow.png";
    fs::copy(Path::new("../..").join(picture), folder.path().join(picture)).unwrap();
    fs::write(folder.path().join("crypt.runmap.ron"), &blocks("rules", "ron")[0]).unwrap();

    let scripts =
        ["learning", "megadungeon", "rules"].map(|page| blocks(page, "sh").concat()).concat();
    let lines: Vec<_> = scripts.lines().filter_map(|line| line.strip_prefix("runmap ")).collect();
    for line in &lines {
        let args = line.split(" # ").next().unwrap().trim().replace('\'', "");
        let outcome = finish(&mut command(folder.path(), &args));
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.err);
    }
    assert_eq!(lines.len(), 6);
}

#[test]
fn the_manuals_json_loads() {
    let [map, level] = blocks("command", "json").try_into().unwrap();
    assert_eq!(serde_json::from_str::<RunMap>(&map).unwrap().room_count(), 1);
    assert!(serde_json::from_str::<Level>(&level).unwrap().is_connected());
}
