//! Union-find.

pub(crate) struct DisjointSets {
    /// A parent is never after its child, so each set is named by its first member.
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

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
        let mut count = 0;
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count as usize)
    }

    #[inline]
    fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }
}
