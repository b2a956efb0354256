//! `runmap map`.

use crate::{
    Failure,
    input::{ConfigArgs, SeedArg},
    output::OutputArgs,
};

#[derive(clap::Args)]
pub struct MapArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    config: ConfigArgs,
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
    Svg,
}

impl MapArgs {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.output.format()?;
        if format == Format::Svg && self.output.count > 1 {
            return Err(Failure::Usage(
                "an SVG holds one map; leave out --count or use another format".into(),
            ));
        }
        let generator = self.config.generator()?;
        let first = self.seed.or_fresh();
        let mut output = self.output.open(&self.config.input)?;
        for seed in (0..self.output.count).map(|step| first.plus(step)) {
            let map = generator.generate(seed).map_err(|cause| self.config.failure(cause))?;
            output.write(match format {
                Format::Text if self.output.count > 1 => format!("seed {seed}\n{map}\n"),
                Format::Text => map.to_string(),
                Format::Ron => runmap::to_ron(&map)?,
                Format::Json => serde_json::to_string(&map)? + "\n",
                Format::Svg => map.to_svg(),
            })?;
        }
        output.finish()
    }
}
