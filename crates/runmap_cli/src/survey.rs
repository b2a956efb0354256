//! `runmap survey`.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use runmap::{MapGenerator, Seed, Survey};

use crate::{
    Failure,
    input::{ConfigArgs, SeedArg},
    output::print,
};

/// A thread takes as many seeds at a time as have about this many cells.
const CELLS_PER_BATCH: u32 = 50_000;
/// A survey that is over sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct SurveyArgs {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    config: ConfigArgs,
    /// Covers seeds S to S + N - 1
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// A table, or one JSON document
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl SurveyArgs {
    pub fn run(self) -> Result<(), Failure> {
        let generator = self.config.generator()?;
        let survey = survey_on_all_cores(&generator, self.seed.or_fresh(), self.count);
        print(&match self.format {
            Format::Text => survey.to_string(),
            Format::Json => serde_json::to_string(&survey)? + "\n",
        })?;
        match survey.failed.len() {
            0 => Ok(()),
            failed => Err(Failure::Seeds { failed, all: survey.seeds }),
        }
    }
}

fn survey_on_all_cores(generator: &MapGenerator, first: Seed, count: u64) -> Survey {
    let config = generator.config();
    let batch = u64::from(CELLS_PER_BATCH.div_ceil(config.width * config.height).min(256));
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} seeds, {eta} left");
    let progress = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is valid"));
    let survey_batch = |index: u64| {
        let steps = index * batch..(index * batch).saturating_add(batch).min(count);
        let part = generator.survey(steps.map(|step| first.plus(step)));
        if progress.is_hidden() && progress.elapsed() > PATIENCE {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        progress.inc(part.seeds);
        part
    };
    let survey = (0..count.div_ceil(batch)).into_par_iter().map(survey_batch).reduce(
        || generator.survey([]),
        |mut whole, part| {
            whole.merge(part);
            whole
        },
    );
    progress.finish_and_clear();
    survey
}
