//! The `runmap` command.

mod input;
mod map;
mod output;
mod preset;
mod survey;

use std::{io, process::ExitCode};

use clap::Parser;
use runmap::{MapError, UnknownPreset, files::FileError};

/// Seeded run maps for roguelikes.
#[derive(Parser)]
#[command(name = "runmap", version)]
enum Command {
    /// Prints a run map
    Map(map::MapArgs),
    /// Shows what a config does over many seeds
    Survey(survey::SurveyArgs),
    /// Lists the presets, or prints one as a commented file to start from
    Preset(preset::PresetArgs),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Preset(#[from] UnknownPreset),
    #[error("there is no file `{name}`, and {0}", name = .0.0)]
    NoSuchInput(UnknownPreset),
    #[error("{input}: {cause}")]
    Map { input: String, cause: MapError },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Ron(#[from] runmap::FormatError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Map(args) => args.run(),
        Command::Survey(args) => args.run(),
        Command::Preset(args) => args.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Failure::Stdout(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            output::note(format_args!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
