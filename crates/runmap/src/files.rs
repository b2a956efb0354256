//! Reading and writing files without losing anything.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;

use crate::{FormatError, from_ron, limits::MAX_TEXT_BYTES};

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "every variant has the same two fields")]
pub enum FileError {
    /// The file could not be opened or read.
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// The file does not hold what was asked for.
    #[error("{}: {cause}", path.display())]
    Format { path: PathBuf, cause: FormatError },
    /// The file could not be written, and is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// Reads a file, but no more than one byte past `limit`, so that its reader can refuse it quickly.
pub fn read(path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, FileError> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let read = File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// Reads a RON file as [`from_ron`] reads text.
pub fn read_ron<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, FileError> {
    let path = path.as_ref();
    from_ron(read(path, MAX_TEXT_BYTES)?)
        .map_err(|cause| FileError::Format { path: path.into(), cause })
}

/// Writes `value` as RON, replacing the file whole or not at all.
pub fn write_ron<T: serde::Serialize>(path: impl AsRef<Path>, value: &T) -> Result<(), FileError> {
    let path = path.as_ref();
    let text =
        crate::to_ron(value).map_err(|cause| FileError::Format { path: path.into(), cause })?;
    let mut file = Replacement::open(path)?;
    file.write(text.as_bytes())?;
    file.commit()
}

/// New contents for a file, which take its place on [`commit`](Self::commit). Dropped before
/// that, they leave the file as it was.
pub struct Replacement {
    path: PathBuf,
    target: Target,
}

enum Target {
    File(BufWriter<AtomicWriteFile>),
    /// A device or a pipe has no contents to keep, and must not be renamed over.
    Stream(File),
}

impl Replacement {
    /// Starts to replace the file at `path`, or the one that it links to.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref().to_owned();
        let target = match fs::metadata(&path) {
            Ok(existing) if !existing.is_file() => File::create(&path).map(Target::Stream),
            Ok(existing) if existing.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
            }
            _ => AtomicWriteFile::open(fs::canonicalize(&path).as_ref().unwrap_or(&path))
                .map(|file| Target::File(BufWriter::new(file))),
        };
        match target {
            Ok(target) => Ok(Self { path, target }),
            Err(cause) => Err(FileError::Write { path, cause }),
        }
    }

    /// Adds `bytes` to the new contents.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        match &mut self.target {
            Target::File(file) => file.write_all(bytes),
            Target::Stream(stream) => stream.write_all(bytes),
        }
        .map_err(|cause| FileError::Write { path: self.path.clone(), cause })
    }

    /// Puts the new contents in the file's place.
    pub fn commit(self) -> Result<(), FileError> {
        let Target::File(file) = self.target else { return Ok(()) };
        (file.into_inner().map_err(io::Error::from))
            .and_then(AtomicWriteFile::commit)
            .map_err(|cause| FileError::Write { path: self.path, cause })
    }
}
