//! Where results go.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    path::{Path, PathBuf},
};

use runmap::files::Replacement;

use crate::Failure;

/// What `-o` takes for standard output.
const STDOUT: &str = "-";
/// Endings that promise something other than the text readout.
const NOT_TEXT: [&str; 10] =
    ["bmp", "gif", "html", "jpeg", "jpg", "pdf", "png", "svg", "tmx", "webp"];

/// Standard output, or a file that is replaced whole or not at all.
pub enum Output {
    Stdout(BufWriter<StdoutLock<'static>>),
    File(Replacement),
}

impl Output {
    pub fn open(file: Option<&Path>) -> Result<Self, Failure> {
        Ok(match file.filter(|&file| file != STDOUT) {
            Some(path) => Self::File(Replacement::open(path)?),
            None => Self::Stdout(BufWriter::new(io::stdout().lock())),
        })
    }

    pub fn is_stream(&self) -> bool {
        match self {
            Self::Stdout(_) => true,
            Self::File(file) => file.is_stream(),
        }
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

/// The flags of every command that makes one result for each seed.
#[derive(clap::Args)]
pub struct OutputArgs<F: clap::ValueEnum + Send + Sync + 'static> {
    /// Covers seeds S to S + N - 1; JSON has one document a line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
    /// By default text, or what the output file's name ends in
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<F>,
    /// Replaces this file, whole or not at all; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl<F: clap::ValueEnum + Default + Send + Sync> OutputArgs<F> {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != STDOUT)
    }

    /// The format asked for, else the one that the file's name ends in, else the default.
    pub fn format(&self) -> Result<F, Failure> {
        let ending = self.file().and_then(Path::extension).unwrap_or_default().to_string_lossy();
        match self.format.clone().or_else(|| F::from_str(&ending, true).ok()) {
            None if NOT_TEXT.iter().any(|other| other.eq_ignore_ascii_case(&ending)) => {
                let known = F::value_variants().iter().filter_map(F::to_possible_value);
                let known: Vec<_> = known.map(|format| format.get_name().to_owned()).collect();
                let known = known.join(", ");
                Err(Failure::Usage(format!(
                    "there is no format `{ending}` here; use one of {known}"
                )))
            }
            format => Ok(format.unwrap_or_default()),
        }
    }

    pub fn open(&self, input: &Path) -> Result<Output, Failure> {
        self.file().map_or(Ok(()), |file| spare(input, file))?;
        Output::open(self.file())
    }
}

/// Refuses an `output` that is the `input`, by any path.
pub fn spare(input: &Path, output: &Path) -> Result<(), Failure> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(one), Ok(other)) if one == other && one.is_file() => Err(Failure::Usage(format!(
            "-o would replace the input {}; name another file",
            input.display()
        ))),
        _ => Ok(()),
    }
}
