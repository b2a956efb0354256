//! Reading and writing the RON that configs, themes and saves are kept in.

mod any_case;
mod fault;
mod version;

use std::cell::Cell;

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use crate::common::limits::MAX_TEXT_BYTES;

use any_case::{AnyCase, Names};
pub use version::Version;

/// Why a text could not be read, or a value written.
///
/// ```
/// use runmap::{FormatError, MapConfig, from_ron};
///
/// let error = from_ron::<MapConfig>("(\n  width: 99)").unwrap_err();
/// assert!(matches!(error, FormatError::Content { line: 2, field, .. } if field == "width"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The text is past [`MAX_TEXT_BYTES`].
    #[error("the text is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    /// The bytes are not text.
    #[error(
        "line {line}: not UTF-8, or UTF-16 with a byte-order mark; save the file as UTF-8, with no \
         NUL characters"
    )]
    Encoding {
        /// The first line that could not be decoded, counted from 1.
        line: usize,
    },
    /// The text is not RON, or not what its type allows.
    #[error("line {line}, column {column}{}: {message}", in_field(field))]
    Content {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
        /// The way to the field, such as `kinds[2].weight`; empty outside any field.
        field: String,
        /// What is wrong, and what is allowed.
        message: String,
    },
    /// The value has no RON form.
    #[error("cannot be written as RON: {0}")]
    Unwritable(String),
}

fn in_field(field: &str) -> String {
    if field.is_empty() { String::new() } else { format!(", in `{field}`") }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, with every line ended by `\n`.
///
/// ```
/// assert_eq!(runmap::decode_text(b"\xEF\xBB\xBFone\r\ntwo")?, "one\ntwo");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode_text(bytes: &[u8]) -> Result<String, FormatError> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(FormatError::TooLarge);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(FormatError::Encoding { line: 1 + text[..at].matches('\n').count() }),
        None => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// Reads RON as editors save it: UTF-8 or UTF-16, any line ending, names in any letter case, and
/// `Some` left out or not.
///
/// Names are those of fields and variants, and an exact spelling comes first. Strings stay as they
/// are, as keys of maps too. Names must be exact where serde keeps them from the reader: within a
/// `flatten` field, and within an enum that is `untagged` or has a `tag`.
///
/// ```
/// let config: runmap::MapConfig = runmap::from_ron("(Width: 9, first_rooms: (MOST: 3))")?;
/// assert_eq!((config.width, config.first_rooms), (9, Some((..=3).into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_ron<T: DeserializeOwned>(bytes: impl AsRef<[u8]>) -> Result<T, FormatError> {
    let text = decode_text(bytes.as_ref())?;
    let wanted = Cell::<Names>::default();
    let refuse = |fault: SpannedError, field: &str| FormatError::Content {
        line: fault.span.end.line,
        column: fault.span.end.col,
        // The path has `.` for the top, and `?` for a name that could not be read.
        field: field.trim_matches(['.', '?']).into(),
        message: fault::explain(&fault, &text, wanted.take()),
    };

    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut reader = ron::Deserializer::from_str_with_options(&text, &options)
        .map_err(|fault| refuse(fault, ""))?;
    let value = serde_path_to_error::deserialize(AnyCase::new(&mut reader, &wanted));
    let value = value.map_err(|error| {
        let field = error.path().to_string();
        refuse(reader.span_error(error.into_inner()), &field)
    })?;
    reader.end().map_err(|error| refuse(reader.span_error(error), ""))?;
    Ok(value)
}

/// Writes indented RON, the same on every platform. It uses no extension, so `ron::from_str` reads
/// it as well as [`from_ron`].
///
/// ```
/// let text = runmap::to_ron(&runmap::Bounds::from(1..=3))?;
/// assert_eq!(text, "(\n    least: 1,\n    most: Some(3),\n)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_ron<T: Serialize>(value: &T) -> Result<String, FormatError> {
    to_ron_nested(value, 4)
}

/// As [`to_ron`], with all that is nested deeper than `depth` on one line.
///
/// ```
/// let rows = vec![vec![1, 2], vec![3]];
/// assert_eq!(runmap::to_ron_nested(&rows, 1)?, "[\n    [1, 2],\n    [3],\n]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_ron_nested<T: Serialize>(value: &T, depth: usize) -> Result<String, FormatError> {
    let style = PrettyConfig::new().new_line("\n").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style);
    text.map(|text| text + "\n").map_err(|error| FormatError::Unwritable(error.to_string()))
}
