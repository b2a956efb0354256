//! The text readout.

use std::fmt;

use crate::{
    common::bits::has,
    map::model::{Cell, RunMap},
};

/// The sink on top and the source at the bottom, with two characters to a column.
impl fmt::Display for RunMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width() as usize;
        let rows = self.row_shapes();
        let mut line = String::new();
        let mut write_line = |mark_at: &dyn Fn(usize) -> char| {
            line.clear();
            line.extend((0..2 * width - 1).map(mark_at));
            writeln!(f, "{}", line.trim_end())
        };
        let end = |cell: Cell| {
            let glyph = self.glyph(cell).unwrap_or(' ');
            move |at: usize| if at == 2 * cell.column as usize { glyph } else { ' ' }
        };

        write_line(&end(self.sink()))?;
        write_line(&fan(rows[rows.len() - 1].rooms, width / 2, ['/', '|', '\\']))?;
        for (row, shape) in rows.iter().enumerate().rev() {
            if row + 1 < rows.len() {
                write_line(&|at| match at % 2 {
                    0 if has(shape.straight, at / 2) => '|',
                    0 => ' ',
                    _ => match (has(shape.right, at / 2), has(shape.left, at / 2 + 1)) {
                        (true, true) => 'X',
                        (true, false) => '/',
                        (false, true) => '\\',
                        (false, false) => ' ',
                    },
                })?;
            }
            write_line(&|at| match at % 2 {
                0 => self.glyph(Cell::at(row, at / 2)).unwrap_or('-'),
                _ => ' ',
            })?;
        }
        write_line(&fan(rows[0].rooms, width / 2, ['\\', '|', '/']))?;
        write_line(&end(self.source()))
    }
}

/// The edges between `rooms` and the end in column `centre`, each leaning towards it.
fn fan(rooms: u64, centre: usize, [left, middle, right]: [char; 3]) -> impl Fn(usize) -> char {
    move |at| match (at % 2, at / 2) {
        (0, column) if column == centre && has(rooms, column) => middle,
        (1, column) if column < centre && has(rooms, column) => left,
        (1, column) if column >= centre && has(rooms, column + 1) => right,
        _ => ' ',
    }
}
