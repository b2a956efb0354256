//! The text readout.

use std::fmt;

use crate::map::{
    look::plain_edge_kind,
    model::{Cell, Edge, RunMap},
};

const EMPTY_CELL: char = '-';
const EDGES_PER_LINE: usize = 4;

/// The sinks on top and the source at the bottom, with two characters to a column. A side way is
/// `>`, `<` or, if it is two-way, `=`. Beneath are listed the edges that cannot be drawn, the other
/// two-way edges, and the edges of each kind but the [plain one](crate::look::plain_edge_kind).
impl fmt::Display for RunMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = self.edges().filter_map(|(from, to)| self.edge(from, to));
        let edges: Vec<Edge> = edges.collect();
        let mut page = Page::with_rooms(self);
        let mut not_drawn = Vec::new();
        for edge in &edges {
            if !page.draw(edge) {
                not_drawn.push(edge);
            }
        }
        for line in page.lines.iter().rev() {
            writeln!(f, "{}", String::from_iter(line).trim_end())?;
        }

        write_list(f, "not drawn", &not_drawn)?;
        write_two_way_edges(f, self, &edges)?;
        let plain = plain_edge_kind(self);
        for (kind, _) in self.edge_kinds().filter(|&(kind, _)| Some(kind) != plain) {
            let own: Vec<_> =
                edges.iter().filter(|edge| edge.kind.as_ref() == Some(kind)).collect();
            write_list(f, kind, &own)?;
        }
        Ok(())
    }
}

/// Side ways aside, which show it in place.
fn write_two_way_edges(f: &mut fmt::Formatter<'_>, map: &RunMap, edges: &[Edge]) -> fmt::Result {
    let rises = |edge: &&Edge| edge.from.row < edge.to.row;
    let two_way: Vec<_> = edges.iter().filter(rises).filter(|edge| edge.is_two_way).collect();
    let mut inner = edges.iter().filter(|edge| edge.from != map.source() && !map.is_sink(edge.to));
    if !two_way.is_empty() && inner.all(|edge| edge.is_two_way) {
        return writeln!(f, "two-way: all but the edges of the source and the sinks");
    }
    write_list(f, "two-way", &two_way)
}

fn write_list(f: &mut fmt::Formatter<'_>, heading: &str, edges: &[&Edge]) -> fmt::Result {
    for line in edges.chunks(EDGES_PER_LINE) {
        write!(f, "{heading}:")?;
        for Edge { from, to, is_two_way, .. } in line {
            let sign = if *is_two_way { '=' } else { '>' };
            write!(f, " ({},{}){sign}({},{})", from.row, from.column, to.row, to.column)?;
        }
        writeln!(f)?;
    }
    Ok(())
}

/// The characters of the drawing.
struct Page<'a> {
    map: &'a RunMap,
    /// From the source's up, with a line for edges between any two for rooms.
    lines: Vec<Vec<char>>,
}

/// A character's place on the page.
#[derive(Clone, Copy)]
struct Place {
    x: i32,
    y: i32,
}

impl<'a> Page<'a> {
    fn with_rooms(map: &'a RunMap) -> Self {
        let (width, height) = (map.width() as usize, map.height() as usize);
        let mut page = Self { map, lines: vec![vec![' '; 2 * width - 1]; 2 * height + 3] };
        for row in 0..height {
            for column in 0..width {
                *page.at(page.place(Cell::at(row, column))) = EMPTY_CELL;
            }
        }
        for room in map.rooms() {
            *page.at(page.place(room)) = map.glyph(room).unwrap_or(EMPTY_CELL);
        }
        page
    }

    fn place(&self, cell: Cell) -> Place {
        Place { x: 2 * cell.column, y: 2 * (cell.row.min(self.map.height() as i32) + 1) }
    }

    fn at(&mut self, place: Place) -> &mut char {
        &mut self.lines[place.y as usize][place.x as usize]
    }

    /// Draws an edge, and says whether it could.
    fn draw(&mut self, edge: &Edge) -> bool {
        let (from, to) = (self.place(edge.from), self.place(edge.to));
        let (across, rise) = (to.x - from.x, to.y - from.y);
        let lean = across.signum();
        if rise == 0 {
            self.draw_side_way(from, to, edge.is_two_way);
        } else if rise == 2 && edge.from == self.map.source() {
            self.draw_stroke(Place { x: to.x - lean, y: to.y - 1 }, lean);
        } else if rise == 2 && self.leads_to_nearest_sink(edge) {
            self.draw_stroke(Place { x: from.x + lean, y: from.y + 1 }, lean);
        } else if across == lean * rise {
            return self.draw_line(from, lean, rise);
        } else {
            return false;
        }
        true
    }

    /// A stroke that leans towards the sinks stands for the first of them on that side.
    fn leads_to_nearest_sink(&self, edge: &Edge) -> bool {
        let (from, to) = (edge.from.column, edge.to.column);
        let between = from.min(to) + 1..from.max(to);
        self.map.is_sink(edge.to)
            && !self.map.sinks().iter().any(|sink| between.contains(&sink.column))
    }

    fn draw_side_way(&mut self, from: Place, to: Place, is_two_way: bool) {
        let arrow = if from.x < to.x { '>' } else { '<' };
        for x in from.x.min(to.x) + 1..from.x.max(to.x) {
            let mark = self.at(Place { x, y: from.y });
            // A skip that passes here stays in sight.
            if matches!(*mark, ' ' | EMPTY_CELL) {
                *mark = if is_two_way { '=' } else { arrow };
            }
        }
    }

    /// Draws a straight line unless a cell on the way is taken, and says whether it did.
    fn draw_line(&mut self, from: Place, lean: i32, rise: i32) -> bool {
        let places = (1..rise).map(|step| Place { x: from.x + lean * step, y: from.y + step });
        let mut cells = places.clone().filter(|place| place.y % 2 == 0);
        if !cells.all(|cell| *self.at(cell) == EMPTY_CELL) {
            return false;
        }
        for place in places {
            self.draw_stroke(place, lean);
        }
        true
    }

    fn draw_stroke(&mut self, place: Place, lean: i32) {
        let mark = self.at(place);
        *mark = match (*mark, lean) {
            (_, 0) => '|',
            ('X', _) | ('/', ..0) | ('\\', 1..) => 'X',
            (_, ..0) => '\\',
            (_, 1..) => '/',
        };
    }
}
