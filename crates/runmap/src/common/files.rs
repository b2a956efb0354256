//! Reading and writing files without losing anything.
//!
//! The web has no files, so there every read and write gives a [`FileError`].

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Read, Write},
    path::{Path, PathBuf, is_separator},
};

use serde::de::DeserializeOwned;

use crate::common::{
    format::{FormatError, from_ron, to_ron},
    limits::MAX_TEXT_BYTES,
};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Why a file could not be read or written.
///
/// ```
/// use runmap::files::{self, FileError};
///
/// let error = files::read("no/such/save.ron", 1024).unwrap_err();
/// assert!(matches!(error, FileError::Read { path, .. } if path.ends_with("save.ron")));
/// ```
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
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("file");
/// std::fs::write(&path, "0123456789")?;
/// assert_eq!(runmap::files::read(&path, 4)?, b"01234");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, FileError> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let read = File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// Reads a RON file as [`from_ron`] reads text.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("file");
/// std::fs::write(&path, "(width: 9)")?;
/// let config: runmap::MapConfig = runmap::files::read_ron(&path)?;
/// assert_eq!(config.width, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_ron<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, FileError> {
    let path = path.as_ref();
    from_ron(read(path, MAX_TEXT_BYTES)?)
        .map_err(|cause| FileError::Format { path: path.into(), cause })
}

/// Writes `value` as RON, replacing the file whole or not at all.
///
/// ```
/// use runmap::{Run, files};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("file");
/// let run = Run::from_seed(7);
/// files::write_ron(&path, &run)?;
/// assert_eq!(files::read_ron::<Run>(&path)?, run);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_ron<T: serde::Serialize>(path: impl AsRef<Path>, value: &T) -> Result<(), FileError> {
    let path = path.as_ref();
    let text = to_ron(value).map_err(|cause| FileError::Format { path: path.into(), cause })?;
    let mut file = Replacement::open(path)?;
    file.write(text.as_bytes())?;
    file.commit()
}

/// New contents for a file, which take its place on [`commit`](Self::commit). Until then they have
/// no name, so neither a drop nor the death of the process changes the file or leaves another.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("file");
/// std::fs::write(&path, "old")?;
///
/// let mut file = runmap::files::Replacement::open(&path)?;
/// file.write(b"new")?;
/// assert_eq!(std::fs::read(&path)?, b"old");
///
/// file.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"new");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replacement {
    path: PathBuf,
    target: Target,
}

enum Target {
    /// `destination` is where the path's links lead.
    File { destination: PathBuf, draft: BufWriter<File> },
    /// A device, a pipe or a file that the shell opened must be neither emptied nor renamed over.
    Stream(File),
}

impl Replacement {
    /// Starts to replace the file at `path`, or the one that it links to, which need not exist yet.
    /// A file that exists keeps its permissions. A [stream](Self::is_stream) is added to instead.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref().to_owned();
        match Target::open(&path) {
            Ok(target) => Ok(Self { path, target }),
            Err(cause) => Err(FileError::Write { path, cause }),
        }
    }

    /// Whether the path names a device, a pipe, or an open descriptor such as `/dev/stdout`. What
    /// is written to these arrives at once, after what they already hold.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream(_))
    }

    /// Adds `bytes` to the new contents.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        match &mut self.target {
            Target::File { draft, .. } => draft.write_all(bytes),
            Target::Stream(stream) => stream.write_all(bytes),
        }
        .map_err(|cause| FileError::Write { path: self.path.clone(), cause })
    }

    /// Puts the new contents in the file's place.
    pub fn commit(self) -> Result<(), FileError> {
        let Target::File { destination, draft } = self.target else { return Ok(()) };
        (draft.into_inner().map_err(io::Error::from))
            .and_then(|draft| replace(&destination, draft))
            .map_err(|cause| FileError::Write { path: self.path, cause })
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        if names_a_folder(&destination) {
            return Err(io::Error::new(ErrorKind::IsADirectory, "this names a folder, not a file"));
        }
        if is_descriptor(&destination) {
            return open_descriptor(&destination).map(Self::Stream);
        }
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => open_to_append(path).map(Self::Stream),
            Ok(existing) if existing.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
            }
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => {
                // Beside the file, since the system's temporary folder may be small or in memory.
                let draft = BufWriter::new(tempfile::tempfile_in(folder_of(&destination))?);
                Ok(Self::File { destination, draft })
            }
        }
    }
}

/// Where `path` leads. Unlike [`fs::canonicalize`], it follows a link to a file that does not exist,
/// and stops at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other(format!("its links form a loop, or a chain of more than {MOST_LINKS}")))
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn names_a_folder(path: &Path) -> bool {
    // `Path`'s own methods overlook a final `/` or `/.`.
    let text = path.to_string_lossy();
    matches!(text.rsplit(is_separator).next(), Some("" | "." | "..")) || path.is_dir()
}

/// Whether `path` is in the folder where the system lists a process's open files.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path)).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

fn open_descriptor(path: &Path) -> io::Result<File> {
    // A copy shares its position with the shell, whose next write then lands after ours. Only the
    // standard streams can be copied without `unsafe`.
    #[cfg(unix)]
    if fs::canonicalize(folder_of(path)).ok() == fs::canonicalize("/dev/fd").ok() {
        use std::os::fd::AsFd;

        if path.ends_with("1") {
            return io::stdout().as_fd().try_clone_to_owned().map(File::from);
        }
        if path.ends_with("2") {
            return io::stderr().as_fd().try_clone_to_owned().map(File::from);
        }
    }
    open_to_append(path)
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

/// On most systems an `AtomicWriteFile` is a hidden file that a killed process would leave behind,
/// so it lives only for as long as the finished draft takes to copy.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn replace(destination: &Path, mut draft: File) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(destination)?;
    io::Seek::rewind(&mut draft)?;
    io::copy(&mut draft, file.as_file_mut())?;
    file.commit()
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn replace(_destination: &Path, _draft: File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
