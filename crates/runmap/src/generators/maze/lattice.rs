//! The junctions of a maze, and the ways to join them.
//!
//! ```text
//! #######
//! #o-o-o#    o  a junction
//! #|#|#|#    -  a wall between two, which may be carved
//! #o-o-o#
//! #######
//! ```

use std::hint::select_unpredictable;

use super::sides::{Around, Dice, Sides, State};
use crate::{
    common::{seed::SeedRng, share::percent_of},
    generators::watcher::Watcher,
    grid::{Area, Grid, Pos, worklist::Worklist},
};

/// The cells of `area` whose `x` and `y` are both odd.
pub(crate) fn junctions_in(area: Area) -> impl Iterator<Item = Pos> {
    area.cells().filter(|pos| pos.x % 2 == 1 && pos.y % 2 == 1)
}

/// A junction's place in the lattice's states, and in the grid's cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Junction {
    index: u32,
    cell: u32,
}

/// What a step to one side adds to a junction's index, and to a cell's.
#[derive(Clone, Copy)]
struct Offsets {
    index: i32,
    cell: i32,
}

pub(super) struct Lattice<'a, T, W> {
    grid: &'a mut Grid<T>,
    floor: T,
    watcher: &'a mut W,
    columns: usize,
    rows: usize,
    /// With one more after each row, and a row above and below, so every junction has four sides.
    states: Vec<State>,
    offsets: [Offsets; 4],
    carved: usize,
    /// No state before this one is free.
    searched: usize,
}

impl<'a, T: Copy + PartialEq, W: Watcher<T>> Lattice<'a, T, W> {
    /// All junctions of `grid` are free but those in `rooms`.
    #[inline]
    pub fn new(grid: &'a mut Grid<T>, floor: T, rooms: &[Area], watcher: &'a mut W) -> Self {
        let (columns, rows) = ((grid.width() as usize - 1) / 2, (grid.height() as usize - 1) / 2);
        let stride = columns + 1;
        let mut states = vec![State::Taken; stride * (rows + 2)];
        for row in 1..=rows {
            states[row * stride..][..columns].fill(State::Free);
        }
        for pos in rooms.iter().copied().flat_map(junctions_in) {
            states[(pos.y as usize / 2 + 1) * stride + pos.x as usize / 2] = State::Taken;
        }
        let offsets = Pos::SIDES.map(|side| Offsets {
            index: side.y * stride as i32 + side.x,
            cell: side.y * grid.width() as i32 + side.x,
        });
        Self { grid, floor, watcher, columns, rows, states, offsets, carved: 0, searched: 0 }
    }

    pub fn junction_count(&self) -> usize {
        self.columns * self.rows
    }

    pub fn random_junction(&self, rng: &mut SeedRng) -> Junction {
        self.junction(rng.index(self.columns), rng.index(self.rows))
    }

    pub fn is_free(&self, junction: Junction) -> bool {
        self.states[junction.index as usize] == State::Free
    }

    /// The first junction that is still free.
    #[inline]
    pub fn next_free(&mut self) -> Option<Junction> {
        if self.carved == self.junction_count() {
            return None;
        }
        self.searched +=
            self.states[self.searched..].iter().position(|&state| state == State::Free)?;
        let stride = self.columns + 1;
        Some(self.junction(self.searched % stride, self.searched / stride - 1))
    }

    /// Carves all that can be reached from `here`, depth first. `buffer` is longer than the number
    /// of junctions.
    #[inline]
    pub fn backtrack(&mut self, mut here: Junction, buffer: &mut [Junction], rng: &mut SeedRng) {
        let mut forks = Worklist::new(buffer);
        let mut dice = Dice::default();
        self.carve(here, here);
        loop {
            let free = self.around(here).free;
            if free.is_empty() {
                let Some(fork) = forks.pop() else { return };
                here = fork;
            } else {
                forks.push_if(free.has_several(), here);
                let next = self.beside(here, dice.pick(free, rng));
                self.carve(next, here);
                here = next;
            }
        }
    }

    /// Carves all that can be reached from `here`, each time joining on a random junction of the
    /// frontier. `buffer` is longer than the number of junctions.
    #[inline]
    pub fn prim(&mut self, mut here: Junction, buffer: &mut [Junction], rng: &mut SeedRng) {
        let mut frontier = Worklist::new(buffer);
        let mut dice = Dice::default();
        self.carve(here, here);
        loop {
            for side in 0..4 {
                let next = self.beside(here, side);
                let state = &mut self.states[next.index as usize];
                let is_free = *state == State::Free;
                frontier.push_if(is_free, next);
                *state = select_unpredictable(is_free, State::Taken, *state);
            }
            if frontier.len() == 0 {
                return;
            }
            here = frontier.swap_remove(rng.index(frontier.len()));
            let side = dice.pick(self.around(here).carved, rng);
            self.carve(here, self.beside(here, side));
        }
    }

    /// Opens `percent` of the dead ends into a passage beside them.
    pub fn braid(&mut self, percent: f32, rng: &mut SeedRng) {
        let mut dead_ends = Vec::new();
        for row in 0..self.rows {
            let junctions = (0..self.columns).map(|column| self.junction(column, row));
            dead_ends.extend(junctions.filter(|&junction| self.is_dead_end(junction)));
        }
        rng.shuffle(&mut dead_ends);
        dead_ends.truncate(percent_of(dead_ends.len() as u32, percent) as usize);
        for end in dead_ends {
            let choices = self.walls(end).intersection(self.around(end).carved);
            // Another may have been opened into this one by now.
            if self.is_dead_end(end) && !choices.is_empty() {
                self.carve(end, self.beside(end, choices.pick(rng)));
            }
        }
    }

    fn is_dead_end(&self, junction: Junction) -> bool {
        self.states[junction.index as usize] == State::Carved && self.walls(junction).len() == 3
    }

    fn walls(&self, junction: Junction) -> Sides {
        Sides::matching(|side| {
            let cell = junction.cell.wrapping_add_signed(self.offsets[side].cell);
            self.grid.cells()[cell as usize] != self.floor
        })
    }

    #[inline]
    fn around(&self, junction: Junction) -> Around {
        let state = |side: usize| self.states[self.beside(junction, side).index as usize];
        Around::new([state(0), state(1), state(2), state(3)])
    }

    fn junction(&self, column: usize, row: usize) -> Junction {
        let index = (row + 1) * (self.columns + 1) + column;
        let cell = (2 * row + 1) * self.grid.width() as usize + 2 * column + 1;
        Junction { index: index as u32, cell: cell as u32 }
    }

    #[inline]
    fn beside(&self, junction: Junction, side: usize) -> Junction {
        let offsets = self.offsets[side];
        Junction {
            index: junction.index.wrapping_add_signed(offsets.index),
            cell: junction.cell.wrapping_add_signed(2 * offsets.cell),
        }
    }

    /// Carves `junction`, and the wall between it and `from`.
    #[inline]
    fn carve(&mut self, junction: Junction, from: Junction) {
        let wall = (junction.cell + from.cell) / 2;
        self.states[junction.index as usize] = State::Carved;
        self.grid.cells_mut()[junction.cell as usize] = self.floor;
        self.grid.cells_mut()[wall as usize] = self.floor;
        self.carved += 1;
        self.watcher.progress(self.grid, self.carved, self.columns * self.rows);
    }
}
