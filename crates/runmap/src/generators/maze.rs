//! Perfect mazes, and loops in them.

use serde::{Deserialize, Serialize};

use super::{GeneratorError, Watcher, settings};
use crate::{
    common::{
        check::{Check, Checked, check_percent},
        seed::SeedRng,
        share::percent_of,
    },
    grid::{Area, Grid, Pos},
};

settings! {
    /// Passages one cell wide, through the cells whose `x` and `y` are both odd.
    pub struct Maze {
        /// How it grows.
        pub algorithm: MazeAlgorithm,
        /// The share of dead ends that are opened into loops. At 0 the maze is perfect.
        #[cfg_attr(feature = "bevy", reflect(@0.0..=100.0_f32))]
        pub braid: f32,
    }
}

/// How a maze grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum MazeAlgorithm {
    /// Depth first: long, winding passages.
    Backtracker,
    /// From a random cell of the frontier: many short branches.
    Prim,
}

impl Default for Maze {
    fn default() -> Self {
        Self { algorithm: MazeAlgorithm::Backtracker, braid: 0.0 }
    }
}

impl Check for Maze {
    fn check(&self) -> Checked {
        check_percent("braid", self.braid)
    }
}

impl Maze {
    /// Sets the cells of the passages to `floor`.
    pub fn carve<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rng: &mut SeedRng,
    ) -> Result<(), GeneratorError> {
        self.carve_around(grid, floor, &[], rng, &mut ())
    }

    /// Fills all the space between `rooms`, with several mazes where they cut it apart.
    pub(crate) fn carve_around<T: Copy + PartialEq>(
        &self,
        grid: &mut Grid<T>,
        floor: T,
        rooms: &[Area],
        rng: &mut SeedRng,
        watcher: &mut impl Watcher<T>,
    ) -> Result<(), GeneratorError> {
        self.check()?;
        let mut lattice = Lattice::new(grid, floor, rooms, watcher);
        if lattice.total == 0 {
            return Err(GeneratorError::TooMany { what: "maze cells", wanted: 1, fit: 0 });
        }
        let mut pending = vec![Node::default(); lattice.total + 4];
        let (columns, rows) = (lattice.columns as u32, (lattice.total / lattice.columns) as u32);
        let mut start = Some(lattice.node(rng.below(columns) as usize, rng.below(rows) as usize));
        let mut searched = 0;
        while let Some(node) = start {
            match self.algorithm {
                _ if lattice.states[node.index as usize] != FREE => {}
                MazeAlgorithm::Backtracker => lattice.backtrack(node, &mut pending, rng),
                MazeAlgorithm::Prim => lattice.prim(node, &mut pending, rng),
            }
            let rest =
                if lattice.carved < lattice.total { &lattice.states[searched..] } else { &[] };
            start = rest.iter().position(|&state| state == FREE).map(|offset| {
                searched += offset;
                lattice.node(searched % (lattice.columns + 1), searched / (lattice.columns + 1) - 1)
            });
        }
        if self.braid > 0.0 {
            lattice.braid(self.braid, rng);
        }
        Ok(())
    }
}

/// States of a node, each a bit of its own so that four can be tested at once.
const BLOCKED: u8 = 0;
const FREE: u8 = 1;
const CARVED: u8 = 16;

/// A junction of the maze: its place in the lattice, and in the grid's list of cells.
#[derive(Clone, Copy, Default)]
struct Node {
    index: u32,
    cell: u32,
}

struct Lattice<'a, T, W> {
    grid: &'a mut Grid<T>,
    floor: T,
    watcher: &'a mut W,
    columns: usize,
    /// With a blocked node after each row, and a blocked row above and below.
    states: Vec<u8>,
    /// One step each way, in the lattice and in the grid.
    steps: [(i32, i32); 4],
    carved: usize,
    total: usize,
}

impl<'a, T: Copy + PartialEq, W: Watcher<T>> Lattice<'a, T, W> {
    fn new(grid: &'a mut Grid<T>, floor: T, rooms: &[Area], watcher: &'a mut W) -> Self {
        let (columns, rows) = ((grid.width() as usize - 1) / 2, (grid.height() as usize - 1) / 2);
        let mut states = vec![BLOCKED; (columns + 1) * (rows + 2)];
        states
            .chunks_exact_mut(columns + 1)
            .skip(1)
            .take(rows)
            .for_each(|row| row[..columns].fill(FREE));
        for pos in rooms.iter().flat_map(|room| room.cells()).filter(|pos| pos.x & pos.y & 1 == 1) {
            states[(pos.y as usize / 2 + 1) * (columns + 1) + pos.x as usize / 2] = BLOCKED;
        }
        let steps = Pos::SIDES.map(|side| {
            (side.y * (columns as i32 + 1) + side.x, side.y * grid.width() as i32 + side.x)
        });
        Self { grid, floor, watcher, columns, states, steps, carved: 0, total: columns * rows }
    }

    fn node(&self, column: usize, row: usize) -> Node {
        let cell = (2 * row + 1) * self.grid.width() as usize + 2 * column + 1;
        Node { index: ((row + 1) * (self.columns + 1) + column) as u32, cell: cell as u32 }
    }

    /// The sides of `node` that are free in the low four bits, and carved in the high four.
    #[inline]
    fn sides(&self, node: Node) -> u8 {
        let state = |side: usize| {
            self.states[node.index.wrapping_add_signed(self.steps[side].0) as usize] << side
        };
        state(0) | state(1) | state(2) | state(3)
    }

    #[inline]
    fn beside(&self, node: Node, side: usize) -> Node {
        let (in_lattice, in_grid) = self.steps[side];
        Node {
            index: node.index.wrapping_add_signed(in_lattice),
            cell: node.cell.wrapping_add_signed(2 * in_grid),
        }
    }

    /// Carves `node` and the wall between it and `from`.
    #[inline]
    fn carve(&mut self, node: Node, from: Node) {
        self.states[node.index as usize] = CARVED;
        self.grid.cells_mut()[node.cell as usize] = self.floor;
        self.grid.cells_mut()[(node.cell + from.cell) as usize / 2] = self.floor;
        self.carved += 1;
        self.watcher.progress(self.grid, self.carved, self.total);
    }

    fn backtrack(&mut self, mut node: Node, stack: &mut [Node], rng: &mut SeedRng) {
        self.carve(node, node);
        let (mut len, mut dice) = (0, Dice::default());
        loop {
            let free = self.sides(node) & 15;
            if free == 0 {
                let Some(below) = usize::checked_sub(len, 1) else { return };
                (len, node) = (below, stack[below]);
                continue;
            }
            // Only a node with another way on is worth coming back to.
            stack[len] = node;
            len += usize::from(free & (free - 1) != 0);
            let next = self.beside(node, dice.pick_side(free, rng));
            self.carve(next, node);
            node = next;
        }
    }

    fn prim(&mut self, mut node: Node, frontier: &mut [Node], rng: &mut SeedRng) {
        self.carve(node, node);
        let (mut len, mut dice) = (0, Dice::default());
        loop {
            for side in 0..4 {
                frontier[len] = self.beside(node, side);
                let state = &mut self.states[frontier[len].index as usize];
                len += usize::from(*state & FREE);
                *state &= !FREE;
            }
            if len == 0 {
                return;
            }
            let taken = rng.index(len);
            len -= 1;
            (node, frontier[taken]) = (frontier[taken], frontier[len]);
            self.carve(node, self.beside(node, dice.pick_side(self.sides(node) >> 4, rng)));
        }
    }

    fn braid(&mut self, percent: f32, rng: &mut SeedRng) {
        let walls = |lattice: &Self, node: Node| {
            let is_wall = |side: usize| {
                lattice.grid.cells()[node.cell.wrapping_add_signed(lattice.steps[side].1) as usize]
                    != lattice.floor
            };
            (0..4).fold(0_u8, |walls, side| walls | u8::from(is_wall(side)) << side)
        };
        let nodes =
            (0..self.total).map(|number| self.node(number % self.columns, number / self.columns));
        let mut ends: Vec<_> = nodes
            .filter(|&node| {
                self.states[node.index as usize] == CARVED && walls(self, node).count_ones() == 3
            })
            .collect();
        rng.shuffle(&mut ends);
        for &node in &ends[..percent_of(ends.len() as u32, percent) as usize] {
            let (walls, carved) = (walls(self, node), self.sides(node) >> 4);
            if walls.count_ones() == 3 && walls & carved != 0 {
                self.carve(node, self.beside(node, rng.pick_bit((walls & carved).into())));
            }
        }
    }
}

/// Many small choices from one draw.
#[derive(Default)]
struct Dice {
    bits: u64,
    rolls_left: u32,
}

impl Dice {
    /// One of the set bits among the low four of `sides`.
    #[inline]
    fn pick_side(&mut self, sides: u8, rng: &mut SeedRng) -> usize {
        /// Twelve rolls divide evenly among one, two, three or four sides.
        static SIDE: [[u8; 16]; 16] = {
            let mut table = [[0; 16]; 16];
            let mut entry = 12;
            while entry < 16 * 12 {
                let (sides, roll) = (entry / 12, entry % 12);
                let (mut rest, mut skip) = (sides, roll % usize::count_ones(sides) as usize);
                while skip > 0 {
                    (rest, skip) = (rest & (rest - 1), skip - 1);
                }
                table[sides][roll] = rest.trailing_zeros() as u8;
                entry += 1;
            }
            table
        };
        if self.rolls_left == 0 {
            // Twelve to the eighth leaves a bias of less than one in a billion.
            *self = Self { bits: rng.bits(), rolls_left: 8 };
        }
        let scaled = u128::from(self.bits) * 12;
        *self = Self { bits: scaled as u64, rolls_left: self.rolls_left - 1 };
        usize::from(SIDE[usize::from(sides & 15)][(scaled >> 64) as usize & 15] & 3)
    }
}
