//! Many short lists in two allocations.

use std::ops::{Index, Range};

/// A list of numbers for each index, such as the next rooms of each room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    /// Where each list starts in `items`, and where the last ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    /// `count` lists from pairs of an index and an item, in any order. Each keeps the pairs' order.
    pub fn from_pairs(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Each list's start is first kept one place on, where filling it turns it into its end.
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(index, _)| starts[index as usize + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![0; starts[count + 1] as usize];
        pairs.for_each(|(index, item)| {
            let next_free = &mut starts[index as usize + 1];
            items[*next_free as usize] = item;
            *next_free += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Adds an item to the list that is being written.
    #[inline]
    pub fn push(&mut self, item: u32) {
        self.items.push(item);
    }

    /// Ends that list, and begins the next.
    #[inline]
    pub fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list lies among all items.
    #[inline]
    pub fn span(&self, index: usize) -> Range<usize> {
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    /// For each index, the lists that hold it.
    pub fn transposed(&self) -> Self {
        let pairs = |index| self[index].iter().map(move |&item| (item, index as u32));
        Self::from_pairs(self.len(), (0..self.len()).flat_map(pairs))
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, index: usize) -> &[u32] {
        &self.items[self.span(index)]
    }
}

#[cfg(test)]
mod tests {
    use super::Lists;

    #[test]
    fn pairs_are_grouped_in_their_order_and_turned_round() {
        let lists = Lists::from_pairs(3, [(2, 1), (0, 2), (2, 0)].into_iter());
        assert_eq!([&lists[0], &lists[1], &lists[2]], [&[2][..], &[], &[1, 0]]);
        let turned = lists.transposed();
        assert_eq!([&turned[0], &turned[1], &turned[2]], [&[2][..], &[2], &[0]]);
    }
}
