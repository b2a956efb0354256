//! Walking distances and shortest paths, by steps north, east, south and west.

use std::collections::BTreeMap;

use super::{
    geometry::Pos,
    selection::{Selection, fill_row},
    worklist::Worklist,
};
use crate::common::bits::{bit, has};

// A cell holds one of these two, or else its distance plus 1. In that order, the lesser of a cell's
// value and a new distance is right for every cell, and the walk needs no branch.
const CLOSED: u32 = 0;
const UNREACHED: u32 = u32::MAX;

/// A cell leads to its four sides, and along one link.
const MOST_WAYS_ON: usize = 5;

/// How far each cell is on foot from the nearest of some sources.
///
/// ```
/// # use runmap::grid::{Grid, Pos};
/// let grid: Grid<char> = ".#.\n...".parse()?;
/// let distances = grid.select('.').distances([(0, 0)]);
/// assert_eq!(distances.get((1, 1)), Some(2));
/// assert_eq!(distances.get((1, 0)), None);
/// assert_eq!(distances.farthest(), Some((Pos::new(2, 0), 4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    /// One more than the width. With a spare row above and below, every cell has four neighbours.
    stride: usize,
    cells: Vec<u32>,
    /// An index into `cells`, and its distance.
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
        let mut field = Distances::unreached(self);
        let links = Links::new(links.iter().map(|link| link.map(|pos| field.index(pos))));
        let sources = sources.into_iter().map(Into::into).filter(|&source| self.contains(source));
        let sources = sources.map(|source| field.index(source) as u32).collect();
        field.walk(sources, &links);
        field
    }

    /// A shortest way over selected cells, with both its ends.
    ///
    /// ```
    /// # use runmap::grid::Grid;
    /// let floor = ".#.\n...".parse::<Grid<char>>()?.select('.');
    /// assert_eq!(floor.shortest_path((0, 0), (2, 0)).map(|path| path.len()), Some(5));
    /// assert_eq!(floor.shortest_path((0, 0), (1, 0)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortest_path(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> Option<Vec<Pos>> {
        self.distances([to]).path_from(from)
    }
}

impl Distances {
    /// The distance of the cell at `pos`, if it can be reached.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<u32> {
        let pos = pos.into();
        let (x, y) = pos.unsigned();
        let height = self.cells.len() / self.stride - 2;
        if x >= self.stride || y >= height {
            return None;
        }
        match self.cells[self.index(pos)] {
            CLOSED | UNREACHED => None,
            value => Some(value - 1),
        }
    }

    /// One of the farthest cells that can be reached, and its distance.
    pub fn farthest(&self) -> Option<(Pos, u32)> {
        self.farthest.map(|(index, distance)| (self.pos(index), distance))
    }

    /// A shortest way from `pos` to a source, with both its ends.
    pub fn path_from(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        let mut pos = pos.into();
        let mut path = vec![pos];
        for distance in (0..self.get(pos)?).rev() {
            let Some(nearer) =
                pos.sides().into_iter().find(|&side| self.get(side) == Some(distance))
            else {
                break;
            };
            pos = nearer;
            path.push(pos);
        }
        Some(path)
    }

    /// A field in which the cells of `open` wait to be reached.
    fn unreached(open: &Selection) -> Self {
        let stride = open.width + 1;
        let mut cells = vec![CLOSED; stride * (open.height + 2)];
        for (row, words) in cells[stride..].chunks_exact_mut(stride).zip(open.rows()) {
            fill_row(row, words, UNREACHED);
        }
        Self { stride, cells, farthest: None }
    }

    /// Breadth first from `sources`: the front is all the cells at one distance.
    fn walk(&mut self, sources: Vec<u32>, links: &Links) {
        for &source in &sources {
            self.cells[source as usize] = 1;
        }
        // Both buffers are longer than what they hold, and take turns.
        let mut front_len = sources.len();
        let (mut front, mut next) = (sources, Vec::new());
        let mut distance = 0;
        while front_len > 0 {
            self.farthest = Some((front[0] as usize, distance));
            if next.len() <= MOST_WAYS_ON * front_len {
                next.resize(2 * MOST_WAYS_ON * front_len, 0);
            }
            distance += 1;
            front_len = self.advance(&front[..front_len], &mut next, distance, links);
            std::mem::swap(&mut front, &mut next);
        }
    }

    /// Gives `distance` to the unreached neighbours of `front`, lists them in `next` and counts
    /// them.
    #[inline]
    fn advance(&mut self, front: &[u32], next: &mut [u32], distance: u32, links: &Links) -> usize {
        let (cells, stride) = (self.cells.as_mut_slice(), self.stride);
        let mut next = Worklist::new(next);
        let mut reach = |index: usize| {
            let value = cells[index];
            next.push_if(value == UNREACHED, index as u32);
            cells[index] = value.min(distance + 1);
        };
        for &index in front {
            let index = index as usize;
            reach(index - stride);
            reach(index - 1);
            reach(index + 1);
            reach(index + stride);
            if let Some(other_end) = links.other_end(index) {
                reach(other_end);
            }
        }
        next.len()
    }

    #[inline]
    fn index(&self, pos: Pos) -> usize {
        (pos.y as usize + 1) * self.stride + pos.x as usize
    }

    #[inline]
    fn pos(&self, index: usize) -> Pos {
        Pos::new((index % self.stride) as i32, (index / self.stride) as i32 - 1)
    }
}

/// Steps between cells that are not side by side, such as stairs, by the cells' indices.
struct Links {
    other_ends: BTreeMap<usize, usize>,
    /// A bit for each cell, since looking every one up in the map would take longer than the walk.
    is_linked: Vec<u64>,
}

impl Links {
    fn new(links: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut other_ends = BTreeMap::new();
        for [one, other] in links {
            other_ends.insert(one, other);
            other_ends.insert(other, one);
        }
        let words = other_ends.last_key_value().map_or(0, |(last, _)| last / 64 + 1);
        let mut is_linked = vec![0; words];
        for index in other_ends.keys() {
            is_linked[index / 64] |= bit(index % 64);
        }
        Self { other_ends, is_linked }
    }

    #[inline]
    fn other_end(&self, index: usize) -> Option<usize> {
        let word = *self.is_linked.get(index / 64)?;
        has(word, index % 64).then(|| self.other_ends[&index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_one_step_either_way() {
        let mut open = Selection::empty(100, 1).invert();
        open.remove((50, 0));
        let links = [[Pos::new(2, 0), Pos::new(90, 0)]];
        assert_eq!(open.distances([(0, 0)]).get((99, 0)), None);
        assert_eq!(open.distances_with_links([(0, 0)], &links).get((99, 0)), Some(2 + 1 + 9));
        assert_eq!(open.distances_with_links([(99, 0)], &links).get((0, 0)), Some(9 + 1 + 2));
    }
}
