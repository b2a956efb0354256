//! `runmap level`.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use runmap::level::{Level, LevelPreset, Recipe};

use crate::{
    Failure,
    input::{SeedArg, load, unworkable},
    output::{Output, OutputArgs, note},
};

#[derive(clap::Args)]
pub struct LevelArgs {
    /// A preset's name or a recipe file
    #[arg(value_name = "PRESET|FILE")]
    input: PathBuf,
    #[command(flatten)]
    seed: SeedArg,
    /// Columns, in place of the recipe's
    #[arg(long, value_name = "W")]
    width: Option<u32>,
    /// Rows, in place of the recipe's
    #[arg(long, value_name = "H")]
    height: Option<u32>,
    /// Floors, in place of the recipe's
    #[arg(long, value_name = "N")]
    floors: Option<u32>,
    #[command(flatten)]
    output: OutputArgs<Format>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Ron,
    #[value(aliases = ["jsonl", "ndjson"])]
    Json,
    Png,
    Tmx,
    Gridmapper,
    #[value(alias = "htm")]
    Html,
}

impl LevelArgs {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.output.format()?;
        if matches!(format, Format::Png | Format::Tmx | Format::Html) && self.output.count > 1 {
            return Err(Failure::Usage(
                "this format holds one level; leave out --count or use another".into(),
            ));
        }
        if format == Format::Png && self.output.file().is_none() && std::io::stdout().is_terminal()
        {
            return Err(Failure::Usage("a terminal cannot show a PNG; name a file with -o".into()));
        }
        let mut recipe = load::<LevelPreset, Recipe>(&self.input)?;
        recipe.width = self.width.unwrap_or(recipe.width);
        recipe.height = self.height.unwrap_or(recipe.height);
        recipe.floors = self.floors.unwrap_or(recipe.floors);

        let first = self.seed.or_fresh();
        let mut output = self.output.open(&self.input)?;
        if format == Format::Html {
            output.write(
                recipe.record(first).map_err(|cause| unworkable(&self.input, cause))?.to_html(),
            )?;
            return output.finish();
        }
        for seed in (0..self.output.count).map(|step| first.plus(step)) {
            let level = recipe.generate(seed).map_err(|cause| unworkable(&self.input, cause))?;
            match format {
                Format::Text if self.output.count > 1 => {
                    output.write(format!("seed {seed}\n{level}\n"))?;
                }
                Format::Text | Format::Html => output.write(level.to_string())?,
                Format::Ron => output.write(runmap::to_ron(&level)?)?,
                Format::Json => output.write(serde_json::to_string(&level)? + "\n")?,
                Format::Gridmapper => {
                    let links =
                        level.to_gridmapper().map_err(|cause| unworkable(&self.input, cause))?;
                    output.write(links.join("\n") + "\n")?;
                }
                Format::Png => output.write(level.to_png())?,
                Format::Tmx => return write_tmx(&level, output, self.output.file()),
            }
        }
        output.finish()
    }
}

/// A map in a file gets its tileset beside it.
fn write_tmx(level: &Level, mut output: Output, file: Option<&Path>) -> Result<(), Failure> {
    let Some(file) = file.filter(|_| !output.is_stream()) else {
        note("the map needs tileset.png beside it; name a file with -o to have both written");
        output.write(level.to_tmx("tileset.png"))?;
        return output.finish();
    };
    // The map has to name the picture, and XML cannot hold all that a file's name can.
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(char::is_control, "_") + ".tileset.png";
    let image = file.with_file_name(&name);
    output.write(level.to_tmx(&name))?;
    let mut sheet = Output::open(Some(&image))?;
    sheet.write(level.tileset().to_png())?;
    sheet.finish()?;
    note(format_args!("tileset {}", image.display()));
    output.finish()
}
