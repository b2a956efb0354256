//! What a config says of each row.

use runmap::{Bounds, KindConfig, MapConfig, Row};

fn number(row: Row, height: i32) -> i64 {
    match row {
        Row::FromStart(rows) | Row::Every { from: rows, .. } => i64::from(rows),
        Row::FromEnd(rows) => i64::from(height - 1) - i64::from(rows),
        Row::Fraction(part) => (f64::from(part) * f64::from(height - 1) + 0.5001) as i64,
        _ => unreachable!(),
    }
}

/// Whether `row` is among those from `from` to `to`, or with no `to`, those that `from` names.
fn is_among(row: i32, from: Row, to: Option<Row>, height: i32) -> bool {
    let (row, first) = (i64::from(row), number(from, height));
    let (cycle, last) = match from {
        Row::Every { rows, .. } => (i64::from(rows), i64::MAX),
        _ => (1, first),
    };
    let last = to.map_or(last, |to| number(to, height));
    (first..=last).contains(&row) && (row - first) % cycle == 0
}

pub fn allows_row(kind: &KindConfig, row: i32, height: i32) -> bool {
    kind.rows.iter().any(|span| is_among(row, span.from, Some(span.to), height))
}

/// The index of the first kind that fixes `row`.
pub fn fixed_kind(kinds: &[KindConfig], row: i32, height: i32) -> Option<usize> {
    let is_this_row = |&name: &Row| is_among(row, name, None, height);
    kinds.iter().position(|kind| kind.fixed_rows.iter().any(is_this_row))
}

/// All that `row_widths` asks of `row`.
pub fn widths_of(config: &MapConfig, row: i32) -> impl Iterator<Item = Bounds> {
    let widths = config.row_widths.iter();
    widths
        .filter(move |width| is_among(row, width.row, width.to, config.height as i32))
        .map(|width| width.rooms)
}

/// The fewest first rooms that a generated map has, `first_rooms` aside.
pub fn least_first_rooms(config: &MapConfig) -> usize {
    if config.first_rooms.is_some() {
        return 1;
    }
    let mosts = widths_of(config, 0).filter_map(|rooms| rooms.most);
    mosts.chain([2, config.width, config.walks]).min().unwrap() as usize
}
