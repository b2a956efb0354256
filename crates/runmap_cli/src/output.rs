//! Where results go.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    path::Path,
};

use runmap::files::Replacement;

use crate::Failure;

/// Standard output, or a file that is replaced whole or not at all.
pub enum Output {
    Stdout(BufWriter<StdoutLock<'static>>),
    File(Replacement),
}

impl Output {
    pub fn open(file: Option<&Path>) -> Result<Self, Failure> {
        Ok(match file {
            Some(path) => Self::File(Replacement::open(path)?),
            None => Self::Stdout(BufWriter::new(io::stdout().lock())),
        })
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        match self {
            Self::Stdout(stdout) => stdout.write_all(bytes.as_ref()).map_err(Failure::Stdout),
            Self::File(file) => Ok(file.write(bytes.as_ref())?),
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self {
            Self::Stdout(mut stdout) => stdout.flush().map_err(Failure::Stdout),
            Self::File(file) => Ok(file.commit()?),
        }
    }
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut output = Output::open(None)?;
    output.write(text)?;
    output.finish()
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The format asked for, else the one that the file's name ends in, else the default.
pub fn format_for<F: clap::ValueEnum + Default>(asked: Option<F>, file: Option<&Path>) -> F {
    asked.or_else(|| F::from_str(file?.extension()?.to_str()?, true).ok()).unwrap_or_default()
}
