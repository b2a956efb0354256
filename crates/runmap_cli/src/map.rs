//! `runmap map`.

use std::path::PathBuf;

use crate::{
    Failure,
    input::{ConfigArgs, SeedArg},
    output::Output,
};

#[derive(clap::Args)]
pub struct MapArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    config: ConfigArgs,
    /// Covers seeds S to S + N - 1; JSON has one document a line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// By default text, or what the output file's name ends in
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Replaces this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Ron,
    Json,
    Svg,
}

impl MapArgs {
    pub fn run(self) -> Result<(), Failure> {
        let format = crate::output::format_for(self.format, self.output.as_deref());
        if format == Format::Svg && self.count > 1 {
            return Err(Failure::Usage(
                "an SVG holds one map; leave out --count or use another format".into(),
            ));
        }
        let generator = self.config.generator()?;
        let first = self.seed.or_fresh();
        let mut output = Output::open(self.output.as_deref())?;
        for seed in (0..self.count).map(|step| first.plus(step)) {
            let map = generator.generate(seed).map_err(|cause| self.config.failure(cause))?;
            output.write(match format {
                Format::Text if self.count > 1 => format!("seed {seed}\n{map}\n"),
                Format::Text => map.to_string(),
                Format::Ron => runmap::to_ron(&map)?,
                Format::Json => serde_json::to_string(&map)? + "\n",
                Format::Svg => map.to_svg(),
            })?;
        }
        output.finish()
    }
}
