//! The `runmap` command.

mod input;
mod learn;
mod level;
mod map;
mod output;
mod preset;
mod survey;

use std::{io, process::ExitCode};

use clap::Parser;
use runmap::{UnknownPreset, files::FileError};

/// Seeded run maps and tile levels for roguelikes.
#[derive(Parser)]
#[command(name = "runmap", version)]
enum Command {
    /// Prints a run map
    Map(map::MapArgs),
    /// Shows what a config does over many seeds
    Survey(survey::SurveyArgs),
    /// Prints a tile level
    Level(level::LevelArgs),
    /// Writes a recipe that makes levels in the style of examples
    Learn(learn::LearnArgs),
    /// Lists the presets, or prints one as a commented file to start from
    Preset(preset::PresetArgs),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Preset(#[from] UnknownPreset),
    #[error("there is no file `{name}`, and {0}", name = .0.name)]
    NoSuchInput(UnknownPreset),
    #[error("`{0}` is a {1} preset; use `runmap {1} {0}`")]
    OtherCommand(String, &'static str),
    #[error("{input}: {cause}")]
    Unworkable { input: String, cause: Box<dyn std::error::Error> },
    #[error("{failed} of {all} seeds failed")]
    Seeds { failed: usize, all: u64 },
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
        Command::Level(args) => args.run(),
        Command::Learn(args) => args.run(),
        Command::Preset(args) => args.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Failure::Stdout(cause) | Failure::File(FileError::Write { cause, .. }))
            if cause.kind() == io::ErrorKind::BrokenPipe =>
        {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            output::note(format_args!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
