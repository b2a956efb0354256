//! Union-find.

/// Members numbered from 0, each in one set. Sets can be joined, and never part.
pub(crate) struct DisjointSets {
    /// A parent is never after its child, so each set is named by its first member.
    parents: Vec<u32>,
}

impl DisjointSets {
    /// `len` members, each in a set of its own.
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    /// Adds members, each in a set of its own, until there are `len`.
    pub fn grow(&mut self, len: usize) {
        self.parents.extend(self.parents.len() as u32..len as u32);
    }

    /// Joins two sets, and says whether they were apart.
    #[inline]
    pub fn unite(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        self.parents[one.max(other)] = one.min(other) as u32;
        one != other
    }

    /// Each member's set, numbered from 0 in order, and the number of sets.
    pub fn into_labels(mut self) -> (Vec<u32>, usize) {
        // Labels replace the parents in place: a member's parent has its label by then.
        let mut count = 0;
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            if parent == member {
                self.parents[member] = count;
                count += 1;
            } else {
                self.parents[member] = self.parents[parent];
            }
        }
        (self.parents, count as usize)
    }

    /// The first member of the set. It halves the way there for the next search.
    #[inline]
    fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_labelled_in_the_order_of_their_first_members() {
        let mut sets = DisjointSets::new(6);
        assert!(sets.unite(5, 3) && sets.unite(4, 1) && sets.unite(3, 0));
        assert!(!sets.unite(0, 5));
        assert_eq!(sets.into_labels(), (vec![0, 1, 2, 0, 1, 0], 3));
    }
}
