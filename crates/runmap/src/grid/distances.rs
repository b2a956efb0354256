//! Walking distances and shortest paths, by steps north, east, south and west.

use std::collections::BTreeMap;

use super::{Pos, Selection, selection::unpack};
use crate::common::bits::{bit, has};

/// A cell that may be walked on and has not been reached. Any other holds its distance plus 1, or
/// 0 if it may not be walked on.
const UNREACHED: u32 = u32::MAX;

/// How far each cell is on foot from the nearest of some sources.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    /// One more than the width. With a spare row above and below, every cell has four neighbours.
    stride: usize,
    cells: Vec<u32>,
    farthest: Option<(usize, u32)>,
}

impl Selection {
    /// The distances from `sources`, walking only on selected cells. A source's own is 0; one that
    /// is not selected is left out.
    pub fn distances<P: Into<Pos>>(&self, sources: impl IntoIterator<Item = P>) -> Distances {
        self.distances_with_links(sources, &[])
    }

    /// As [`distances`](Self::distances), with a step each way between the cells of each link.
    #[inline]
    pub(crate) fn distances_with_links<P: Into<Pos>>(
        &self,
        sources: impl IntoIterator<Item = P>,
        links: &[[Pos; 2]],
    ) -> Distances {
        let stride = self.width + 1;
        let mut field =
            Distances { stride, cells: vec![0; stride * (self.height + 2)], farthest: None };
        for (row, words) in
            field.cells[stride..].chunks_exact_mut(stride).zip(self.words.chunks_exact(self.stride))
        {
            for (cells, &word) in row.chunks_mut(64).zip(words).filter(|&(_, &word)| word != 0) {
                cells
                    .iter_mut()
                    .zip(&unpack(word))
                    .for_each(|(cell, &flag)| *cell = u32::from(flag != 0).wrapping_neg());
            }
        }

        let ends = links.iter().map(|link| link.map(|pos| field.index(pos)));
        let links: BTreeMap<_, _> =
            ends.flat_map(|[one, other]| [(one, other), (other, one)]).collect();
        // Looking every cell up in the map would take longer than the walk itself.
        let mut is_linked = vec![0_u64; links.last_key_value().map_or(0, |last| last.0 / 64 + 1)];
        links.keys().for_each(|index| is_linked[index / 64] |= bit(index % 64));

        let sources = sources.into_iter().map(Into::into).filter(|&source| self.contains(source));
        let mut front: Vec<u32> = sources.map(|source| field.index(source) as u32).collect();
        front.iter().for_each(|&source| field.cells[source as usize] = 1);
        let (mut next, mut len) = (Vec::new(), front.len());
        for distance in 0.. {
            let Some(&first) = front[..len].first() else { break };
            field.farthest = Some((first as usize, distance));
            if next.len() <= 5 * len {
                next.resize(10 * len, 0);
            }
            let mut count = 0;
            for &index in &front[..len] {
                let index = index as usize;
                // Every neighbour is written down, and kept only if it is new: there is no branch.
                let mut reach = |near: usize| {
                    let cell = &mut field.cells[near];
                    next[count] = near as u32;
                    count += usize::from(*cell == UNREACHED);
                    *cell = (*cell).min(distance + 2);
                };
                [index - stride, index - 1, index + 1, index + stride]
                    .into_iter()
                    .for_each(&mut reach);
                if is_linked.get(index / 64).is_some_and(|&word| has(word, index % 64)) {
                    reach(links[&index]);
                }
            }
            (front, next, len) = (next, front, count);
        }
        field
    }

    /// A shortest way over selected cells, with both its ends.
    pub fn shortest_path(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> Option<Vec<Pos>> {
        self.distances([to]).path_from(from)
    }
}

impl Distances {
    /// The distance of the cell at `pos`, if it can be reached.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<u32> {
        let pos = pos.into();
        let is_inside = (pos.x as u32 as usize) < self.stride
            && (pos.y as u32 as usize) < self.cells.len() / self.stride - 2;
        is_inside
            .then(|| self.cells[self.index(pos)])
            .filter(|&cell| cell != UNREACHED)?
            .checked_sub(1)
    }

    /// One of the farthest cells that can be reached, and its distance.
    pub fn farthest(&self) -> Option<(Pos, u32)> {
        self.farthest.map(|(index, distance)| (self.pos(index), distance))
    }

    /// A shortest way from `pos` to a source, with both its ends.
    pub fn path_from(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        let pos = pos.into();
        let nearer = |&pos: &Pos| {
            let distance = self.get(pos)?.checked_sub(1)?;
            pos.sides().into_iter().find(|&side| self.get(side) == Some(distance))
        };
        self.get(pos).map(|_| std::iter::successors(Some(pos), nearer).collect())
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        (pos.y as usize + 1) * self.stride + pos.x as usize
    }

    #[inline]
    fn pos(&self, index: usize) -> Pos {
        let (index, stride) = (index as u32, self.stride.max(1) as u32);
        Pos::new(
            index.checked_rem(stride).unwrap_or(0) as i32,
            index.checked_div(stride).unwrap_or(0) as i32 - 1,
        )
    }
}

/// Walks outwards from a cell only as far as asked, at a cost that does not depend on the grid.
pub(crate) struct Ripple {
    seen: Selection,
    reached: Vec<Pos>,
}

impl Ripple {
    pub fn new(like: &Selection) -> Self {
        Self { seen: like.cleared(), reached: Vec::new() }
    }

    /// The cells within `distance` steps over `open`. The first and the last of a way need not be open.
    pub fn spread(&mut self, open: &Selection, from: Pos, distance: u32) -> &[Pos] {
        self.reached.drain(..).for_each(|pos| _ = self.seen.remove(pos));
        self.seen.insert(from);
        self.reached.push(from);
        let mut front = 0..1;
        for _ in 0..distance {
            for index in front.clone() {
                let pos = self.reached[index];
                if index == 0 || open.contains(pos) {
                    self.reached
                        .extend(pos.sides().into_iter().filter(|&side| self.seen.insert(side)));
                }
            }
            front = front.end..self.reached.len();
            if front.is_empty() {
                break;
            }
        }
        &self.reached
    }

    /// What the last spread reached.
    pub fn reached(&self) -> &Selection {
        &self.seen
    }
}
