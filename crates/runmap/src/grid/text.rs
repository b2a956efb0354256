//! Grids to and from text.

use std::{fmt, str::FromStr};

use super::{Grid, GridError, check_size};

/// One cell for each `char`, and one row for each line.
///
/// A byte-order mark and blank lines round the text are dropped, and so are trailing spaces and
/// tabs. Since a space can be a cell, rows that this leaves short are filled up with spaces, if the
/// text has spaces elsewhere; if not, a short row is an error. In such a text a line of spaces as
/// wide as the rest is a row, too.
impl FromStr for Grid<char> {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let lines = || text.trim_start_matches('\u{feff}').lines();
        let width = lines().map(|line| trimmed(line).chars().count()).max().unwrap_or(0);
        let has_spaces = lines().any(|line| trimmed(line).contains(' '));
        let is_row = |line: &str| !trimmed(line).is_empty() || (has_spaces && line.len() >= width);
        let blank_before = lines().take_while(|line| !is_row(line)).count();
        let blank_after = lines().rev().take_while(|line| !is_row(line)).count();
        let height = lines().count().saturating_sub(blank_before + blank_after);
        let rows = lines().skip(blank_before).take(height).map(trimmed);
        check_size(width as u64, height as u64)?;

        let padding = std::iter::repeat_n(' ', if has_spaces { width } else { 0 });
        let padded = rows.map(|row| row.chars().chain(padding.clone()).take(width));
        let mut grid = Self::from_rows(padded);
        if let Err(GridError::Ragged { line, .. }) = &mut grid {
            // The error counts the text's lines, not the grid's rows.
            *line += blank_before;
        }
        grid
    }
}

fn trimmed(line: &str) -> &str {
    line.trim_end_matches([' ', '\t', '\r'])
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            for cell in row {
                cell.fmt(f)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
