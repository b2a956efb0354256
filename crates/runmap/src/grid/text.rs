//! Grids to and from text.

use std::{fmt, str::FromStr};

use super::{Grid, GridError};

/// One cell for each `char`, and one row for each line.
///
/// A byte-order mark and blank lines round the text are dropped, and so are trailing spaces and
/// tabs. Since a space can be a cell, rows that this leaves short are filled up with spaces, if the
/// text has spaces elsewhere; if not, a short row is an error.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let lines = || {
            text.trim_start_matches('\u{feff}')
                .lines()
                .map(|line| line.trim_end_matches([' ', '\t', '\r']))
        };
        let skipped = lines().take_while(|line| line.is_empty()).count();
        let height = lines()
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
            .last()
            .map_or(0, |last| last.0 + 1 - skipped);
        let rows = || lines().skip(skipped).take(height);
        let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
        super::check_size(width as u64, height as u64)?;

        let has_spaces = rows().any(|row| row.contains(' '));
        let padding = || std::iter::repeat_n(' ', if has_spaces { width } else { 0 });
        Self::from_rows(rows().map(|row| row.chars().chain(padding()).take(width))).map_err(
            |error| match error {
                GridError::Ragged { line, found, expected } => {
                    GridError::Ragged { line: line + skipped, found, expected }
                }
                other => other,
            },
        )
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|cell| cell.fmt(f)).and_then(|()| writeln!(f))
        })
    }
}
